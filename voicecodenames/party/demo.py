"""A short game between synthetic players. The referee gets only their sound, and they react to it."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, Samples
from voicecodenames.audio.speaker import Speaker
from voicecodenames.game.deal import Deal, Role, Team
from voicecodenames.language.language import Language
from voicecodenames.party.listener import Listener
from voicecodenames.party.party import Log, Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act, Command
from voicecodenames.voice.cast import Cast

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


class Script:
    """A language's demo.toml."""

    def __init__(self, language: Language) -> None:
        data = language.folder.read("demo")
        key = {word: Role(role) for role, words in data["cards"].items() for word in words.split()}
        self.deal = Deal(tuple(sorted(key)), tuple(key[word] for word in sorted(key)), Team.RED)
        self.players: list[str] = data["players"]
        self.guests = tuple(self.players[place] for place in (0, 2, 1, 3, 4))
        """They are seated in turn, red first."""
        self.types: str = data["types"]
        self.cues = [_cue(**cue) for cue in data["cues"]]


def _cue(who: int, text: str, act: str = "", objection: str | None = None, **details: Any) -> Cue:
    return Cue(who, text, Command(Act(act), **details) if act else None, objection)


class Players:
    """With `hurry`, the audio goes by as fast as it can be heard."""

    def __init__(self, script: Script, cast: Cast, speaker: Speaker | None, log: Log, *, hurry: bool) -> None:
        self._cast, self._speaker, self._log, self._hurry = cast, speaker, log, hurry
        self._script = script
        self._noise = np.random.default_rng(0)
        self._due = 0.0

    async def perform(self, party: Party, listener: Listener) -> None:
        self._party, self._listener = party, listener
        party.has_microphone = True
        for cue in self._script.cues:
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
        before, language = referee.view, self._party.language
        slots = {"word": means.word, "card": means.word, "number": language.lines.number(means.number)}
        for words in (text, f"{language.phrases.taught(means.act, **slots)}."):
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
        self._log.event({"event": "player", "who": self._script.players[who], "text": self._script.types})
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
                await self._say(who, f"{self._party.language.phrases.taught(Act.YES if right else Act.NO)}.")
            elif means.act is Act.CLUE:
                return
            else:
                while referee.listening().about == heard:
                    await self._pause(BLOCK_SECONDS)

    async def _say(self, who: int, text: str) -> None:
        speech = await in_background(lambda: self._cast.speak(who, text))
        self._log.event({"event": "player", "who": self._script.players[who], "text": text})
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
