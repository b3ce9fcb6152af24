"""A short game between synthetic players. The referee gets only their sound, and they react to it."""

import asyncio
import time
from dataclasses import dataclass

import numpy as np

from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, Samples, resample
from voicecodenames.audio.speaker import Speaker
from voicecodenames.game.deal import Deal, Role, Team
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Log, Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act, Command
from voicecodenames.voice.engine import Engine

_CARDS = {
    Role.RED: "island dolphin castle lemon rocket pencil garden mirror button",
    Role.BLUE: "piano trumpet tiger window doctor candle bridge forest",
    Role.BYSTANDER: "camel jacket ladder pepper robot tunnel wallet",
    Role.ASSASSIN: "conductor",
}
_KEY = {word: role for role, words in _CARDS.items() for word in words.split()}
DEAL = Deal(tuple(sorted(_KEY)), tuple(_KEY[word] for word in sorted(_KEY)), Team.RED)

# One engine plays them all, each at a pitch of their own.
_PITCH = {"Red spymaster": 0.93, "Red guesser": 1.1, "Blue spymaster": 1.04, "Blue guesser": 0.97}
_ROOM_NOISE = 0.002
_TRIES = 3


@dataclass(frozen=True)
class Cue:
    who: str
    text: str
    means: Command | None = None
    """None for table talk."""


SCRIPT = (
    Cue("Red spymaster", "My clue is ocean, two.", Command(Act.CLUE, "ocean", 2)),
    Cue("Red guesser", "I think it could be the dolphin."),
    Cue("Red guesser", "We guess dolphin.", Command(Act.GUESS, "dolphin")),
    Cue("Red guesser", "Final answer, island.", Command(Act.GUESS, "island")),
    Cue("Red guesser", "End our turn.", Command(Act.PASS)),
    Cue("Blue spymaster", "The clue is music, two.", Command(Act.CLUE, "music", 2)),
    Cue("Blue guesser", "We guess piano.", Command(Act.GUESS, "piano")),
    Cue("Blue guesser", "Who stands in front of the orchestra?"),
    Cue("Blue guesser", "Final answer, conductor.", Command(Act.GUESS, "conductor")),
)


class Players:
    """With `hurry`, the audio goes by as fast as it can be heard."""

    def __init__(self, engine: Engine, speaker: Speaker | None, log: Log, *, hurry: bool) -> None:
        self._engine, self._speaker, self._log, self._hurry = engine, speaker, log, hurry
        self._noise = np.random.default_rng(0)
        self._due = 0.0

    async def perform(self, party: Party, listener: Listener) -> None:
        self._party, self._listener = party, listener
        party.has_microphone = True
        for cue in SCRIPT:
            await self._let_the_referee_finish()
            if cue.means:
                await self._make_move(cue, cue.means)
            else:
                await self._say(cue.who, cue.text)
        await self._let_the_referee_finish()
        await self._pause(3)

    async def _make_move(self, cue: Cue, means: Command) -> None:
        referee = self._party.referee
        before = referee.view
        for _ in range(_TRIES):
            await self._say(cue.who, cue.text)
            await self._answer(cue.who, means)
            if referee.view != before:
                return
        self._log.event(
            {"event": "player", "who": cue.who, "text": f"(not understood, so types it) {cue.text}"}
        )
        self._party.step(signal.Touched(means))

    async def _answer(self, who: str, means: Command) -> None:
        """Confirms a right question, and objects to a wrong move, until the referee waits for nothing."""
        referee = self._party.referee
        for _ in range(_TRIES):
            listening = referee.listening()
            heard = listening.about
            if heard is None:
                return
            await self._let_the_referee_finish()
            right = heard == means or (heard.act is means.act is Act.CLUE and heard.number == means.number)
            if listening.asking or not right:
                await self._say(who, "Yes." if right else "No.")
            elif means.act is Act.CLUE:
                return
            else:
                while referee.listening().about == heard:
                    await self._pause(BLOCK_SECONDS)

    async def _say(self, who: str, text: str) -> None:
        samples, rate = await in_background(lambda: self._engine.render(text))
        speech = resample(samples, rate * _PITCH[who], RATE)
        self._log.event({"event": "player", "who": who, "text": text})
        if self._speaker:
            self._speaker.play(speech, RATE)
        await self._feed(speech)
        await self._pause(0.7)
        while self._listener.in_speech:
            await self._pause(BLOCK_SECONDS)

    async def _let_the_referee_finish(self) -> None:
        while self._party.narration.busy:
            await self._pause(BLOCK_SECONDS)
        await self._pause(0.4 if self._party.narration.is_open else 0.8)

    async def _pause(self, seconds: float) -> None:
        await self._feed(np.zeros(round(seconds * RATE), np.float32))

    async def _feed(self, samples: Samples) -> None:
        heard = (samples + self._noise.normal(0, _ROOM_NOISE, len(samples))).astype(np.float32)
        size = round(BLOCK_SECONDS * RATE)
        for start in range(0, len(heard), size):
            block = heard[start : start + size]
            await self._listener.hear(block)
            if not self._hurry:
                self._due = max(self._due, time.monotonic() - BLOCK_SECONDS) + len(block) / RATE
                await asyncio.sleep(self._due - time.monotonic())
