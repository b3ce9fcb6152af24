"""The settings file. docs/settings.md describes it; its names must keep their meaning in every release."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from voicecodenames.errors import UserError, problem
from voicecodenames.game.choosing import CLASSIC
from voicecodenames.game.deal import Mission
from voicecodenames.game.house import HouseRules
from voicecodenames.messages import printable
from voicecodenames.resources import FIRST_LANGUAGE
from voicecodenames.store import paths
from voicecodenames.store.files import write_private
from voicecodenames.store.schema import SCHEMA
from voicecodenames.textfile import read_file

VERSION = 1
DEFAULT_LIST = "classic"
HOUSE_RULES = frozenset(field.name for field in fields(HouseRules))
_MOST_BAD_LINES = 10
_WINDOWS_PATH = re.compile(r'"[A-Za-z]:\\[^\\]')
_BACKSLASHES = "a backslash can't stand in double quotes, so write the path with / or in 'single quotes'"


@dataclass(frozen=True)
class Settings:
    language: str = FIRST_LANGUAGE
    game: str = CLASSIC
    turns: int = Mission.turns
    photos: str = ""
    wordlists: tuple[str, ...] = (DEFAULT_LIST,)
    deal_short_lists: bool = True
    people: int = 0
    """The panel's answer to "Who is playing?", which `players` and `computer` alone don't give; or 0."""
    recognizer: str = "auto"
    microphone: str = ""
    speaker: str = ""
    voice: str = "pyttsx3"
    voice_name: str = ""
    rate: float = 1.0
    volume: float = 1.0
    talk_less: bool = False
    port: int | None = None
    local_only: bool = False
    rules: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)

    def flat(self) -> dict[str, object]:
        """By the names of the file, where the house rules stand among the rest."""
        values = asdict(self)
        return {**values.pop("rules"), **values}


def path() -> Path:
    return paths.home() / "settings.toml"


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Raises UserError for a name or a value that is no setting."""
    values = {name: _checked(name, value) for name, value in changes.items()}
    if people := min(values.get("players", 0), 4):
        # One person can't be both spymaster and guesser.
        partner = {"computer": ("red-spymaster",)} if people == 1 else {}
        values = {"people": people, **partner, **values, "players": max(people, 2)}
    return restored(settings, values)


def restored(settings: Settings, earlier: Mapping[str, Any]) -> Settings:
    """Exactly those values, with none of the others that `players` implies. Raises UserError."""
    values = {name: _checked(name, value) for name, value in earlier.items()}
    rules = {name: values.pop(name) for name in HOUSE_RULES.intersection(values)}
    return replace(settings, **values, rules=replace(settings.rules, **rules))


def _checked(name: str, value: Any) -> Any:
    if name not in SCHEMA:
        raise UserError(f"There is no setting {printable(name)}; see docs/settings.md.")
    kind = SCHEMA[name].kind
    # A list of one may be written without its brackets.
    for form in (tuple(value),) if isinstance(value, list) else (value, (value,)):
        if kind.fits(form):
            return form
    raise UserError(f"The setting {name} must be {kind.wanted}.")


def load(warn: Callable[[str], None]) -> Settings:
    return changed(Settings(), remembered(warn))


def remembered(warn: Callable[[str], None]) -> dict[str, Any]:
    """What the file itself says. A mistake in it costs that one setting, never the evening."""
    try:
        values = _values(_lines(), warn)
    except UserError as error:
        warn(str(error))
        return {}
    values.pop("format", None)
    good = {}
    for name, value in values.items():
        try:
            good[name] = _checked(name, value)
        except UserError as error:
            warn(f"{str(error).removesuffix('.')} (ignored in {path()}).")
    return good


def remember(changes: Mapping[str, object]) -> None:
    """Keeps the host's own comments and order. Raises UserError, leaving the file as it was."""
    try:
        document = tomlkit.parse("".join(_lines()))
        document.setdefault("format", VERSION)
        document.update(changes)
        write_private(path(), tomlkit.dumps(document).encode())
    except TOMLKitError:
        raise problem("disk.settings-broken") from None
    except OSError as error:
        raise problem("disk.settings", why=error.strerror) from None


class SettingsFile:
    """What the file says, with the choices that it is to remember. While it can't be written, they wait."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        found = remembered(warn)
        self.values, self.names = changed(Settings(), found), frozenset(found)
        self.fault: str | None = None
        self._waiting: dict[str, object] = {}

    def keep(self, changes: Mapping[str, object]) -> None:
        self._waiting |= changes
        self.catch_up()

    def catch_up(self) -> None:
        try:
            if self._waiting:
                remember(self._waiting)
                self.values, self._waiting, self.fault = changed(self.values, self._waiting), {}, None
        except UserError as error:
            self.fault = str(error)


def _lines() -> list[str]:
    if not os.path.isfile(path()):  # noqa: PTH113 (Path's own raises in a folder that may not be entered)
        return []
    return [f"{line}\n" for line in read_file(path()).text.splitlines()]


def _values(lines: list[str], warn: Callable[[str], None]) -> dict[str, Any]:
    """Leaves out the lines that aren't TOML, one by one."""
    for number, line in enumerate(lines, 1):
        # "C:\temp\names.txt" is good TOML, but has a tab and a line break in it.
        if _WINDOWS_PATH.search(line) and not line.lstrip().startswith("#"):
            warn(f"Line {number} of {path()} is ignored; {_BACKSLASHES}.")
            lines[number - 1] = "\n"
    for _ in range(_MOST_BAD_LINES):
        try:
            return tomllib.loads("".join(lines))
        except tomllib.TOMLDecodeError as error:
            named = re.search(r"at line (\d+)", str(error))
            # The fault may lie before the place where it shows, as with a bracket that is never closed.
            above = range(min(int(named[1]), len(lines)) if named else len(lines), 0, -1)
            number = next(number for number in above if _parses(lines[: number - 1]))
            cure = _BACKSLASHES if "\\" in lines[number - 1] else 'write each setting once, as name = "value"'
            warn(f"Line {number} of {path()} is ignored; {cure}.")
            lines[number - 1] = "\n"
    raise UserError(f"{path()} has too many mistakes, so it is ignored; mend it or remove it.")


def _parses(lines: list[str]) -> bool:
    try:
        tomllib.loads("".join(lines))
    except tomllib.TOMLDecodeError:
        return False
    return True
