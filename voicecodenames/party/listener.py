"""Runs the ear on its own thread, a block at a time. Microphones and files both come through here."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.hearing.ear import Began, Ear, Judged
from voicecodenames.party.party import Party
from voicecodenames.referee import signals as signal
from voicecodenames.referee.listening import Listening

_METER_SECONDS = 0.1


class Listener:
    def __init__(self, ear: Ear, party: Party) -> None:
        self.in_speech = False
        self._ear = ear
        self._party = party
        self._thread = ThreadPoolExecutor(1, "ear")
        self._expected: Listening | None = None
        self._unheard: tuple[str, ...] = ()
        self._skipped: float | None = None
        self._metered = 0.0

    async def hear(self, samples: Samples, narration: str | None = None) -> None:
        party = self._party
        skipped, self._skipped = self._skipped, None
        results = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._feed, samples, narration, party.referee.listening(), skipped
        )
        party.unheard = self._unheard
        for result in results:
            self.in_speech = isinstance(result, Began)
            party.step(
                signal.SpeechJudged(result.heard, result.serial)
                if isinstance(result, Judged)
                else signal.SpeechBegan()
            )
        party.advance(len(samples) / RATE)
        if party.now - self._metered >= _METER_SECONDS:
            self._metered = party.now
            party.screens.level(self._ear.level)

    def skip(self, seconds: float) -> None:
        """Audio was lost, and an objection may have been in it."""
        self._skipped = (self._skipped or 0.0) + seconds
        self.in_speech = False
        self._party.step(signal.Deafened())
        self._party.advance(seconds)

    def _feed(
        self, samples: Samples, narration: str | None, listening: Listening, skipped: float | None
    ) -> list[Began | Judged]:
        if skipped is not None:
            self._ear.skip(skipped)
        if listening != self._expected:
            self._ear.expect(listening)
            if self._expected is None or self._expected.board != listening.board:
                self._unheard = tuple(sorted(self._ear.unknown(listening.board)))
            self._expected = listening
        return self._ear.feed(samples, narration)
