"""One language, as the referee, the ear and the screens use it. It is made once, and handed down."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from voicecodenames import messages
from voicecodenames.errors import UserError
from voicecodenames.game.deal import Team
from voicecodenames.language.catalogue import Catalogue
from voicecodenames.language.folder import open_folder
from voicecodenames.language.phrases import Phrases
from voicecodenames.referee.commands import Act, Heard
from voicecodenames.referee.listening import Listening
from voicecodenames.referee.wording import Line
from voicecodenames.resources import FIRST_LANGUAGE

Say = Callable[..., str]
"""`Language.say`."""


class Language:
    def __init__(self, code: str = FIRST_LANGUAGE) -> None:
        self.code, self.folder = code, open_folder(code)
        self.lexicon = self.folder.spelling.lexicon
        about = self.folder.about
        self.lacks = [Act.DICTATE] * (not about.dictation) + [Act.SEAT_COMPUTER] * (not about.computer)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.folder)

    @cached_property
    def lines(self) -> Catalogue:
        tables = self.folder.read("lines")
        return Catalogue(tables, tables["forms"], lambda act, slots: self.phrases.taught(act, **slots))

    @cached_property
    def screens(self) -> Catalogue:
        return Catalogue(self.folder.read("screens"), self.lines.forms, self.lines.taught)

    def understand(self, text: str, listening: Listening, *, typed: bool = False) -> Heard | None:
        return self.phrases.understand(text, listening, typed=typed)

    def sentences(self, line: Line, turn: int = 0) -> list[str]:
        return self.lines.sentences(line, turn)

    def every_sentence(self, line: Line) -> list[str]:
        return self.lines.every_sentence(line)

    def say(self, key: str, wording: tuple[str, ...] = (), /, **values: object) -> str:
        """For a screen. `wording` names the overruling tables. A `team` brings its `other`."""
        if isinstance(team := values.get("team"), Team):
            values |= {"team": self.say(f"team.{team}"), "other": self.say(f"team.{team.other}")}
        line = Line(key, count=values.get("n"), **values)
        line.wording = wording
        return " ".join(self.screens.sentences(line))

    def require(self, act: Act) -> None:
        if act in self.lacks:
            raise UserError(" ".join(self.sentences(Line(f"refused.lacks-{act}"))))

    def worded(self, said: Any) -> Any:
        """The same text, list or dictionary, with each `Message` in it put in this language."""
        return messages.in_language(self.code, said)
