"""A short game between synthetic players. The referee gets only their sound, and they react to it."""

import asyncio
import time
from dataclasses import dataclass

import numpy as np

from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, Samples
from voicecodenames.audio.speaker import Speaker
from voicecodenames.game.deal import Deal, Role, Team
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Log, Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act, Command
from voicecodenames.voice.cast import Cast

_CARDS = {
    Role.RED: "island dolphin castle lemon rocket pencil garden mirror button",
    Role.BLUE: "piano trumpet tiger window doctor candle bridge forest",
    Role.BYSTANDER: "camel jacket ladder pepper robot tunnel wallet",
    Role.ASSASSIN: "conductor",
}
_KEY = {word: role for role, words in _CARDS.items() for word in words.split()}
DEAL = Deal(tuple(sorted(_KEY)), tuple(_KEY[word] for word in sorted(_KEY)), Team.RED)

GUESTS = ("Ana", "Cy", "Ben", "Di", "Eve")
"""They are seated in turn, red first."""
_WHO = ("Ana", "Ben", "Cy", "Di", "Eve")
_ROOM_NOISE = 0.002
_TRIES = 3


@dataclass(frozen=True)
class Cue:
    who: int
    text: str
    means: Command | None = None
    """The move, if it is one."""
    objection: str | None = None
    """The speaker thinks again, and says this during the read-back."""


SCRIPT = (
    Cue(0, "Let's try ocean, two.", Command(Act.CLUE, "ocean", 2)),
    Cue(1, "Should we guess dolphin?"),
    Cue(4, "If we pick bridge, it could be theirs."),
    Cue(1, "Fine, we're going with dolphin.", Command(Act.GUESS, "dolphin")),
    Cue(4, "We guess tunnel.", Command(Act.GUESS, "tunnel"), objection="No, wait!"),
    Cue(1, "I think they mean the island."),
    Cue(4, "Our guess is island.", Command(Act.GUESS, "island")),
    Cue(1, "Referee, how many guesses do we have left?"),
    Cue(1, "We'll stop there.", Command(Act.PASS)),
    Cue(2, "My word is music, and the number is two.", Command(Act.CLUE, "music", 2)),
    Cue(3, "We'll go with piano.", Command(Act.GUESS, "piano")),
    Cue(3, "Who stands in front of the orchestra?"),
    Cue(3, "Conductor, final answer.", Command(Act.GUESS, "conductor")),
)
_TAUGHT = {Act.CLUE: "My clue is {word}, {number}.", Act.GUESS: "We guess {word}.", Act.PASS: "We pass."}


class Players:
    """With `hurry`, the audio goes by as fast as it can be heard."""

    def __init__(self, cast: Cast, speaker: Speaker | None, log: Log, *, hurry: bool) -> None:
        self._cast, self._speaker, self._log, self._hurry = cast, speaker, log, hurry
        self._noise = np.random.default_rng(0)
        self._due = 0.0

    async def perform(self, party: Party, listener: Listener) -> None:
        self._party, self._listener = party, listener
        party.has_microphone = True
        for cue in SCRIPT:
            await self._let_the_referee_finish()
            if cue.objection:
                await self._think_again(cue.who, cue.text, cue.objection)
            elif cue.means:
                await self._make_move(cue.who, cue.text, cue.means)
            else:
                await self._say(cue.who, cue.text)
        await self._let_the_referee_finish()
        await self._pause(3)

    async def _make_move(self, who: int, text: str, means: Command) -> None:
        referee = self._party.referee
        before, number = referee.view, self._party.language.number(means.number)
        for words in (text, _TAUGHT[means.act].format(word=means.word, number=number)):
            await self._say(who, words)
            await self._answer(who, means)
            if referee.view != before:
                return
        self._type(who, means)

    async def _think_again(self, who: int, text: str, objection: str) -> None:
        await self._say(who, text)
        await self._say(who, objection)
        if self._party.referee.is_waiting:
            self._type(who, Command(Act.NO))

    def _type(self, who: int, means: Command) -> None:
        self._log.event({"event": "player", "who": _WHO[who], "text": "(isn't understood, so types it)"})
        self._party.step(signal.Touched(means))

    async def _answer(self, who: int, means: Command) -> None:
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

    async def _say(self, who: int, text: str) -> None:
        speech = await in_background(lambda: self._cast.speak(who, text))
        self._log.event({"event": "player", "who": _WHO[who], "text": text})
        if self._speaker:
            self._speaker.play(speech, RATE)
        await self._feed(speech)
        await self._pause(0.7)
        while self._party.in_speech:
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
