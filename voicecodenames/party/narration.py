"""The narrator as the party sees it: it knows when everything has been said, and it may be muted."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from voicecodenames.party.threads import on_loop
from voicecodenames.referee.commands import Act
from voicecodenames.store.settings import Settings

if TYPE_CHECKING:
    from voicecodenames.audio.samples import Samples
    from voicecodenames.voice.narrator import Narrator, Outcome

_LOUDER = 1.6
_QUIETEST = 0.15  # so that it can always be heard to come back


class Narration:
    """Until `open` is called, lines take no time."""

    def __init__(self, on_quiet: Callable[[bool], None], on_fault: Callable[[str | None], None]) -> None:
        """`on_quiet` is told whether all the lines reached the room."""
        self.on_played: Callable[[Samples], None] = lambda samples: None
        """Gets all that goes to the speaker, on the speaker's thread."""
        self._last_heard = self._all_heard = True
        self._boosted = False
        self._chosen: tuple[str, ...] | None = None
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
    def speaker_lost(self) -> bool:
        return not self._last_heard or bool(self._narrator and self._narrator.stalled)

    @property
    def sounding(self) -> str | None:
        """May be read from any thread."""
        narrator = self._narrator
        return narrator.sounding if narrator else None

    def open(self, settings: Settings, language: str) -> None:
        """The speaker stays open if it can, so that its echo needn't be found again."""
        from voicecodenames.voice.engine import Voice
        from voicecodenames.voice.narrator import Narrator

        chosen, self._chosen = self._chosen, (settings.voice, settings.voice_name, settings.speaker, language)
        if self._narrator is None or chosen != self._chosen:
            self.close()
            self._fault(None)
            voice = Voice.chosen(settings, language)
            self._narrator = Narrator(
                voice, settings.speaker, on_loop(self._fault), lambda samples: self.on_played(samples)
            )
        self._narrator.volume = _LOUDER if self._boosted and settings.volume == 1 else settings.volume
        self._narrator.change_rate(settings.rate)

    def adjust(self, settings: Settings, act: Act) -> Settings | None:
        """One step louder, quieter, faster or slower, if there is one. Full volume has one boost."""
        volume, boosted, rate = settings.volume, self._boosted and settings.volume == 1, settings.rate
        before = volume, boosted, rate
        if act is Act.LOUDER:
            volume, boosted = min(1.0, round(max(volume * _LOUDER, _QUIETEST), 2)), volume == 1
        elif act is Act.QUIETER and boosted:
            boosted = False
        elif act is Act.QUIETER:
            volume = min(volume, round(max(volume / _LOUDER, _QUIETEST), 2))
        else:
            rate = round(min(2.0, max(0.5, rate + (0.15 if act is Act.FASTER else -0.15))), 2)
        self._boosted = boosted
        return None if (volume, boosted, rate) == before else replace(settings, volume=volume, rate=rate)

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

    def _fault(self, sentence: str | None) -> None:
        self._last_heard = self._last_heard or sentence is None
        self._on_fault(sentence)

    def _finished(self, outcome: "Outcome") -> None:
        self._unfinished -= 1
        self._protected = max(0, self._protected - 1)
        if outcome.name != "HUSHED":
            self._last_heard = outcome.name == "SAID"
            self._all_heard = self._all_heard and self._last_heard
        if not self._unfinished:
            heard, self._all_heard = self._all_heard, True
            self._on_quiet(heard)
