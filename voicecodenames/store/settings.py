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

from voicecodenames.errors import UserError
from voicecodenames.game.house import SEATS, HouseRules
from voicecodenames.store import paths
from voicecodenames.store.files import write_private
from voicecodenames.words import lists
from voicecodenames.words.textfile import printable, read_text

VERSION = 1
RECOGNIZERS = ("auto", "vosk", "whisper")
VOICES = ("pyttsx3", "piper")
_MOST_BAD_LINES = 10


@dataclass(frozen=True)
class Settings:
    wordlists: tuple[str, ...] = (lists.DEFAULT,)
    recognizer: str = "auto"
    microphone: str = ""
    speaker: str = ""
    voice: str = "pyttsx3"
    voice_name: str = ""
    rate: float = 1.0
    volume: float = 1.0
    port: int | None = None
    local_only: bool = False
    rules: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)

    def flat(self) -> dict[str, object]:
        """By the names of the file, where the house rules stand among the rest."""
        values = asdict(self)
        return {**values.pop("rules"), **values}


_Check = tuple[Callable[[Any], bool], str]


def _between(low: float, high: float, *kinds: type) -> _Check:
    noun = "a number" if float in kinds else "a whole number"
    return lambda value: type(value) in kinds and low <= value <= high, f"{noun} from {low} to {high}"


def _one_of(choices: tuple[str, ...]) -> _Check:
    return lambda value: value in choices, f"one of {', '.join(choices)}"


_SWITCH: _Check = (lambda value: isinstance(value, bool), "true or false")
_TEXT: _Check = (lambda value: isinstance(value, str), "text in quotes")
_CHECKS: dict[str, _Check] = {
    **dict.fromkeys(("names", "acronyms", "hyphens", "clue_lead", "tap_to_confirm", "bold"), _SWITCH),
    **dict.fromkeys(("microphone", "speaker", "voice_name"), _TEXT),
    "local_only": _SWITCH,
    "recognizer": _one_of(RECOGNIZERS),
    "voice": _one_of(VOICES),
    "rate": _between(0.5, 2, int, float),
    "volume": _between(0, 1, int, float),
    "port": _between(0, 65535, int),
    "turn_seconds": _between(0, 3600, int),
    "players": _between(2, 99, int),
    "wordlists": (
        lambda value: isinstance(value, tuple) and bool(value) and all(map(_TEXT[0], value)),
        "a list of one or more word lists",
    ),
    "computer": (
        lambda value: isinstance(value, tuple) and all(seat in SEATS for seat in value),
        f"a list of seats out of {', '.join(SEATS)}",
    ),
}
HOUSE_RULES = {field.name for field in fields(HouseRules)}


def path() -> Path:
    return paths.home() / "settings.toml"


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Raises UserError for a name or a value that is no setting."""
    for name, value in changes.items():
        if name not in _CHECKS:
            raise UserError(f"There is no setting {printable(name)}; see docs/settings.md.")
        if name in ("wordlists", "computer") and isinstance(value, list | str):
            value = tuple(value) if isinstance(value, list) else (value,)
        fits, wanted = _CHECKS[name]
        if not fits(value):
            raise UserError(f"The setting {name} must be {wanted}.")
        if name == "players":
            value = min(value, 4)
        if name in HOUSE_RULES:
            settings = replace(settings, rules=replace(settings.rules, **{name: value}))
        else:
            settings = replace(settings, **{name: value})
    return settings


def load(warn: Callable[[str], None]) -> Settings:
    """A mistake in the file costs that one setting, never the evening."""
    settings = Settings()
    try:
        values = _values(_lines(), warn)
    except UserError as error:
        warn(str(error))
        return settings
    values.pop("format", None)
    for name, value in values.items():
        try:
            settings = changed(settings, {name: value})
        except UserError as error:
            warn(f"{str(error).removesuffix('.')} (ignored in {path()}).")
    return settings


def remember(changes: Mapping[str, object]) -> None:
    """Keeps the host's own comments and order. Raises UserError, leaving the file as it was."""
    try:
        document = tomlkit.parse("".join(_lines()))
        document.setdefault("format", VERSION)
        document.update(changes)
        write_private(path(), tomlkit.dumps(document).encode())
    except TOMLKitError:
        raise UserError("The choices can't be remembered until settings.toml is mended.") from None
    except OSError as error:
        raise UserError(f"The choices can't be remembered ({error.strerror}); check the disk.") from None


def _lines() -> list[str]:
    if not os.path.isfile(path()):  # noqa: PTH113 (Path's own raises in a folder that may not be entered)
        return []
    return [f"{line}\n" for line in read_text(path()).lstrip("\ufeff").splitlines()]


def _values(lines: list[str], warn: Callable[[str], None]) -> dict[str, Any]:
    """Leaves out the lines that aren't TOML, one by one."""
    for _ in range(_MOST_BAD_LINES):
        try:
            return tomllib.loads("".join(lines))
        except tomllib.TOMLDecodeError as error:
            named = re.search(r"at line (\d+)", str(error))
            # The fault may lie before the place where it shows, as with a bracket that is never closed.
            above = range(min(int(named[1]), len(lines)) if named else len(lines), 0, -1)
            number = next(number for number in above if _parses(lines[: number - 1]))
            warn(f'Line {number} of {path()} is ignored; write each setting once, as name = "value".')
            lines[number - 1] = "\n"
    raise UserError(f"{path()} has too many mistakes, so it is ignored; mend it or remove it.")


def _parses(lines: list[str]) -> bool:
    try:
        tomllib.loads("".join(lines))
    except tomllib.TOMLDecodeError:
        return False
    return True
