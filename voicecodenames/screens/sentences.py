"""Words what the screens show, from the language's screens.toml."""

import functools
from typing import Any

from voicecodenames.errors import UserError
from voicecodenames.game.deal import Team
from voicecodenames.language import folder
from voicecodenames.language.catalogue import Catalogue
from voicecodenames.referee.wording import Line

LANGUAGE = "en"


@functools.cache
def tables() -> dict[str, Any]:
    return folder.read(LANGUAGE, "screens")


def say(key: str, wording: tuple[str, ...] = (), /, **values: object) -> str:
    """`wording` names the tables that overrule the plain one. A `team` brings its `other` with it."""
    if isinstance(team := values.get("team"), Team):
        values |= {"team": say(f"team.{team}"), "other": say(f"team.{team.other}")}
    line = Line(key, count=values.get("n"), **values)
    line.wording = wording
    return " ".join(_catalogue().sentences(line))


def refusal(reason: str, /, **values: object) -> UserError:
    return UserError(say(f"refused.{reason}", **values))


@functools.cache
def _catalogue() -> Catalogue:
    return Catalogue(LANGUAGE, file="screens")
