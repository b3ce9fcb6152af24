"""The microphone as a source of audio and of time."""

import asyncio
from collections import deque

from voicecodenames.audio.microphone import Microphone
from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background, on_loop

MOST_LAG = 3.0
"""Seconds. A command heard later than this would surprise the table, so the backlog is dropped."""
_PATIENCE = 0.25


class LiveAudio:
    def __init__(self, party: Party, listener: Listener) -> None:
        self._party = party
        self._listener = listener
        self._blocks: deque[tuple[Samples, str | None]] = deque()
        self._arrived = asyncio.Event()
        self._changing = asyncio.Lock()
        self._microphone = self._open(party.settings.microphone, wait=True)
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
        party = self._party
        while True:
            if party.lag > MOST_LAG:
                stale, party.lag = party.lag, 0.0
                self._blocks.clear()
                self._listener.skip(stale)
            elif self._blocks:
                samples, narration = self._blocks.popleft()
                party.lag = max(0.0, party.lag - len(samples) / RATE)
                await self._listener.hear(samples, narration)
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
        queue = on_loop(self._queue)
        microphone = Microphone(
            name, lambda samples: queue(samples, self._party.narration.sounding), on_loop(self._fault)
        )
        microphone.start(wait=wait)
        return microphone

    def _queue(self, samples: Samples, narration: str | None) -> None:
        self._blocks.append((samples, narration))
        self._party.lag += len(samples) / RATE
        self._arrived.set()

    def _fault(self, sentence: str | None) -> None:
        if sentence:
            self._listener.skip(0)
            self._party.screens.level(0.0)
        self._party.fault("microphone", sentence)
