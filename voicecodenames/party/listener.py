"""Runs the ear on its own thread, a block at a time. Microphones and files both come through here."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.hearing.ear import Began, Ear, Judged
from voicecodenames.party.party import Party
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import EVEN_ODDS, Act, Heard
from voicecodenames.referee.listening import Listening, Stage

_METER_SECONDS = 0.1
_BETWEEN_CHORES = 3.0
_OWN_WORDS_SECONDS = 1.0
"""From the end of a line until its echo would have been judged."""
_HIDDEN_WORD_SECONDS = 0.15
_SOONEST_ANSWER = 0.4
"""Seconds from the start of a question. A "fine" or a "yeah" that begins sooner is meant for someone else."""
_SOONEST_SURE_ANSWER = 1.0  # until then, the question may not have named its card


class Listener:
    def __init__(self, ear: Ear, party: Party) -> None:
        self._ear = ear
        self._party = party
        self._thread = ThreadPoolExecutor(1, "ear")
        self._expected: Listening | None = None
        self._unheard: tuple[str, ...] = ()
        self._chores: list[Callable[[], None]] = []
        """They are done in lulls, so that no move has to wait for one."""
        self._rested = 0.0
        self._skipped: float | None = None
        self._metered = 0.0
        self._hidden = 0.0
        self._asked_at = 0.0
        self._quoted: dict[str, float] = {}
        """The commands that the narrator has just taught, each with when it last sounded."""

    def warm_up(self) -> Future[list[Began | Judged]]:
        """The ear's first block takes long, as it makes its grammar."""
        return self._thread.submit(self._feed, np.zeros(0, np.float32), self._party.referee.listening(), None)

    async def hear(self, samples: Samples, line: str | None = None, hidden: float = 0.0) -> None:
        """`line` is what the narrator was saying. `hidden` seconds of the samples were lost with its echo."""
        party, listening = self._party, self._party.referee.listening()
        skipped, self._skipped = self._skipped, None
        results = await asyncio.get_running_loop().run_in_executor(
            self._thread, self._feed, samples, listening, skipped
        )
        party.unheard = self._unheard
        self._note_quotation(line)
        if not listening.asking:
            self._asked_at = party.now
        for result in results:
            party.in_speech = isinstance(result, Began)
            if isinstance(result, Judged):
                heard = None if self._agrees_within(_SOONEST_ANSWER, result, listening) else result.heard
                is_hasty = self._agrees_within(_SOONEST_SURE_ANSWER, result, listening)
                if heard and (is_hasty or self._is_quoted(heard, listening)):
                    heard = replace(heard, meant=min(heard.meant, EVEN_ODDS))
                party.step(signal.SpeechJudged(heard, result.serial))
            else:
                party.step(signal.SpeechBegan())
        self._hidden = self._hidden + hidden if party.referee.is_reading_back else 0.0
        if self._hidden > _HIDDEN_WORD_SECONDS and not party.in_speech:
            self._hidden = 0.0
            party.step(signal.SpeechJudged(None, listening.serial))  # like talk, it may hold an objection
        party.advance(len(samples) / RATE)
        if party.now - self._metered >= _METER_SECONDS:
            self._metered = party.now
            party.screens.level(self._ear.level)

    def skip(self, seconds: float) -> None:
        """Audio was lost, and an objection may have been in it."""
        self._skipped = (self._skipped or 0.0) + seconds
        self._party.in_speech = False
        self._party.step(signal.Deafened())
        self._party.advance(seconds)

    def idle(self, seconds: float) -> None:
        """The microphone is off. The ear would take that for the room's level, and then the room for talk."""
        if self._party.in_speech:
            self.skip(0)
        self._party.advance(seconds)

    def _note_quotation(self, line: str | None) -> None:
        now = self._party.now
        self._quoted = {words: at for words, at in self._quoted.items() if now - at < _OWN_WORDS_SECONDS}
        if line and (words := line.partition(":")[2].strip()):
            self._quoted[words] = now

    def _is_quoted(self, heard: Heard | None, listening: Listening) -> bool:
        """For the moments when the echo gets through, as when the speaker has just been turned up."""
        own = (self._party.language.understand(words, listening) for words in self._quoted)
        return heard is not None and any(one and one.command == heard.command for one in own)

    def _agrees_within(self, seconds: float, judged: Judged, listening: Listening) -> bool:
        agrees = judged.heard is not None and judged.heard.command.act is Act.YES
        return agrees and listening.asking and self._party.now - judged.age < self._asked_at + seconds

    def _feed(self, samples: Samples, listening: Listening, skipped: float | None) -> list[Began | Judged]:
        if skipped is not None:
            self._ear.skip(skipped)
        if listening != self._expected:
            self._ear.expect(listening)
            if self._expected is None or self._expected.board != listening.board:
                self._unheard = tuple(sorted(self._ear.unknown(listening.board)))
                self._chores = [] if listening.stage is Stage.DICTATION else self._ear.reader.ahead(listening)
            self._expected = listening
        self._rested += len(samples) / RATE
        is_calm = not (self._party.in_speech or listening.awaits_a_word)
        if self._chores and is_calm and self._rested > _BETWEEN_CHORES:
            self._rested = 0.0
            self._chores.pop(0)()
        return self._ear.feed(samples)
