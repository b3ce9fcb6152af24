"""The microphone, less the narrator's echo, as a source of audio and of time."""

import asyncio
from collections import deque
from typing import NamedTuple

from voicecodenames.audio.echo.canceller import EchoCanceller
from voicecodenames.audio.microphone import Microphone
from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background, on_loop
from voicecodenames.referee.wording import Line

MOST_LAG = 3.0
"""Seconds. A command heard later than this would surprise the table, so the backlog is dropped."""
_PATIENCE = 0.25


class _Block(NamedTuple):
    samples: Samples
    line: str | None
    hidden: float
    switched_off: bool


class LiveAudio:
    def __init__(self, party: Party, listener: Listener) -> None:
        self._party = party
        self._listener = listener
        self._blocks: deque[_Block] = deque()
        self._arrived = asyncio.Event()
        self._changing = asyncio.Lock()
        warm = listener.warm_up()
        self._microphone = self._open(party.settings.microphone, wait=True)
        warm.result()  # or the first words would wait so long that they were dropped
        party.has_microphone = True

    async def change(self, name: str) -> None:
        async with self._changing:
            self._listener.skip(0)
            await in_background(self._microphone.close)
            self._party.fault("microphone", None)
            self._microphone = self._open(name, wait=False)

    def close(self) -> None:
        self._microphone.close()

    async def run(self) -> None:
        party, has_caught_up = self._party, False
        while True:
            self._microphone.watchful = party.referee.is_reading_back
            if party.lag > MOST_LAG:
                stale, party.lag = party.lag, 0.0
                self._blocks.clear()
                self._listener.skip(stale)
                if has_caught_up:  # what came while the game was starting was no move
                    party.say(Line("ear.behind"))
            elif self._blocks:
                samples, line, hidden, switched_off = self._blocks.popleft()
                party.lag = max(0.0, party.lag - len(samples) / RATE)
                if switched_off:
                    self._listener.idle(len(samples) / RATE)
                else:
                    await self._listener.hear(samples, line, hidden)
                has_caught_up |= not self._blocks
            else:
                await self._await_audio()

    async def _await_audio(self) -> None:
        self._arrived.clear()
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._arrived.wait()
        except TimeoutError:
            # Until a stall is known as a fault, time stands still: no card is turned while nobody can object.
            if "microphone" in self._party.faults:
                self._party.advance(_PATIENCE)

    def _open(self, name: str, *, wait: bool) -> Microphone:
        queue, narration, canceller = on_loop(self._queue), self._party.narration, EchoCanceller()
        narration.on_played = canceller.played

        def captured(samples: Samples) -> None:
            # On the microphone's thread: the canceller must keep time with the speaker, even if the ear lags.
            cleaned, hidden = canceller.clean(samples, microphone.switched_off)
            if len(cleaned):
                queue(_Block(cleaned, narration.sounding, hidden, microphone.switched_off))

        microphone = Microphone(name, captured, on_loop(self._fault), on_loop(lambda: self._listener.skip(0)))
        microphone.start(wait=wait)
        return microphone

    def _queue(self, block: _Block) -> None:
        self._blocks.append(block)
        self._party.lag += len(block.samples) / RATE
        self._arrived.set()

    def _fault(self, sentence: str | None) -> None:
        if sentence:
            self._listener.skip(0)
            self._party.screens.level(0.0)
        self._party.fault("microphone", sentence)
