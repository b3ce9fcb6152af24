"""The narrator as the party sees it: it knows when everything has been said, and it may be muted."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from voicecodenames.party.threads import on_loop
from voicecodenames.referee.commands import Act
from voicecodenames.store.settings import Settings

if TYPE_CHECKING:
    from voicecodenames.voice.narrator import Narrator, Outcome


def adjust(settings: Settings, act: Act) -> Settings:
    """One step louder, quieter, faster or slower. Never so quiet that it can't be asked to come back."""
    if act is Act.LOUDER:
        return replace(settings, volume=min(1.0, round(max(settings.volume * 1.6, 0.15), 2)))
    if act is Act.QUIETER:
        return replace(settings, volume=min(settings.volume, round(max(settings.volume / 1.6, 0.15), 2)))
    rate = settings.rate + (0.15 if act is Act.FASTER else -0.15)
    return replace(settings, rate=round(min(2.0, max(0.5, rate)), 2))


class Narration:
    """Until `open` is called, lines take no time."""

    def __init__(self, on_quiet: Callable[[bool], None], on_fault: Callable[[str | None], None]) -> None:
        """`on_quiet` is told whether all the lines reached the room."""
        self.speaker_lost = False
        """The last line didn't reach the room."""
        self._all_heard = True
        self._narrator: Narrator | None = None
        self._unfinished = 0
        self._protected = 0
        """How many of the unfinished lines, from the first on, must be said to the end."""
        self._on_quiet = on_quiet
        self._on_fault = on_fault

    @property
    def is_open(self) -> bool:
        return self._narrator is not None

    @property
    def busy(self) -> bool:
        return self._unfinished > 0

    @property
    def sounding(self) -> str | None:
        """May be read from any thread."""
        narrator = self._narrator
        return narrator.sounding if narrator else None

    def open(self, settings: Settings) -> None:
        from voicecodenames.voice.engine import Voice
        from voicecodenames.voice.narrator import Narrator

        self.close()
        engine: Literal["piper", "pyttsx3"] = "piper" if settings.voice == "piper" else "pyttsx3"
        voice = Voice(engine, settings.voice_name, settings.rate, settings.volume)
        self._narrator = Narrator(voice, settings.speaker, on_loop(self._on_fault))

    def say(self, text: str, must_finish: bool = False) -> None:
        if self._narrator:
            self._unfinished += 1
            self._protected = self._unfinished if must_finish else self._protected
            self._narrator.say(text, on_loop(self._finished))

    def chime(self, name: Literal["win", "assassin", "time"]) -> None:
        if self._narrator:
            self._unfinished += 1
            self._narrator.chime(name, on_loop(self._finished))

    def prepare(self, lines: Iterable[str]) -> None:
        if self._narrator:
            self._narrator.prepare(list(lines))

    def hush(self) -> None:
        if self._narrator and not self._protected:
            self._narrator.hush()

    def close(self) -> None:
        narrator, self._narrator = self._narrator, None
        if narrator:
            narrator.close()

    def _finished(self, outcome: "Outcome") -> None:
        self._unfinished -= 1
        self._protected = max(0, self._protected - 1)
        if outcome.name != "HUSHED":
            self.speaker_lost = outcome.name == "UNHEARD"
            self._all_heard = self._all_heard and not self.speaker_lost
        if not self._unfinished:
            heard, self._all_heard = self._all_heard, True
            self._on_quiet(heard)
