"""Every setting, once: what it may be, when it takes effect, and how the start panel offers it.

The file, the flags and the panel are all checked against this table. To add a setting, add a row here, a
field with its default to `Settings` or `HouseRules`, its label to each language's screens.toml, and a row to
docs/settings.md. A flag whose `dest` is the setting's name then overrules it.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from voicecodenames.game import choosing
from voicecodenames.game.house import SEATS
from voicecodenames.resources import languages
from voicecodenames.store import models

RECOGNIZERS = ("auto", *models.recognizers())
VOICES = ("pyttsx3", "piper")
ADDED_PHOTOS = "added"
"""As the setting `photos`: those that were added on the start panel."""


class Applies(StrEnum):
    NOW = "now"
    NEXT_DEAL = "next deal"
    NEXT_START = "next start"


@dataclass(frozen=True)
class Kind:
    fits: Callable[[Any], bool]
    wanted: str
    """Ends the sentence "The setting … must be"."""
    control: Mapping[str, object] = field(default_factory=dict)
    """For pages/panel/controls.js. Without one, the panel has a control of its own for it, or none."""


def one_of(options: Collection[str], control: str = "keys") -> Kind:
    return Kind(
        lambda value: isinstance(value, str) and value in options,
        f"one of {', '.join(options)}",
        {"type": control, "options": list(options)},
    )


def whole(low: int, high: int, offered: tuple[int, ...] = ()) -> Kind:
    """The panel has a key for each of the `offered` numbers."""
    return Kind(
        lambda value: type(value) is int and low <= value <= high,
        f"a whole number from {low} to {high}",
        {"type": "keys", "options": offered} if offered else {},
    )


def scale(low: float, high: float) -> Kind:
    return Kind(
        lambda value: type(value) in (int, float) and low <= value <= high,
        f"a number from {low} to {high}",
        {"type": "slider", "min": low, "max": high},
    )


SWITCH = Kind(lambda value: isinstance(value, bool), "true or false", {"type": "switch"})
TEXT = Kind(lambda value: isinstance(value, str), "text in quotes")
_DEVICE = Kind(TEXT.fits, TEXT.wanted, {"type": "menu", "options": [""]})
_LISTS = Kind(
    lambda value: isinstance(value, tuple) and bool(value) and all(map(TEXT.fits, value)),
    "a list of one or more word lists",
)
_SEATS = Kind(
    lambda value: isinstance(value, tuple) and all(seat in SEATS for seat in value),
    f"a list of seats out of {', '.join(SEATS)}",
)
_TURNS = Kind(
    lambda value: type(value) is int and value >= 1,
    "a whole number from 1 up",
    {"type": "keys", "options": range(7, 12)},
)
_PHOTOS = Kind(TEXT.fits, TEXT.wanted, {"type": "keys", "options": ["", ADDED_PHOTOS]})


@dataclass(frozen=True)
class Setting:
    kind: Kind
    applies: Applies
    group: str = ""
    """Its heading on the start panel. With none, no page can change it."""
    only_with: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """The panel shows it only while each of these other settings has one of its values."""


_GAME, WORDS, PLAYERS, _RULES, _SOUND = "game", "words", "players", "rules", "sound"
_WITH_WORDS = {"game": (choosing.CLASSIC, choosing.DUET, choosing.LADDER, choosing.SMALL)}
_NOW, _DEAL, _START = Applies

SCHEMA = {
    "language": Setting(one_of(languages()), _DEAL, _GAME),
    "game": Setting(one_of(choosing.GAMES), _DEAL, _GAME),
    "turns": Setting(_TURNS, _DEAL, _GAME, {"game": (choosing.DUET,)}),
    "photos": Setting(_PHOTOS, _DEAL, _GAME, {"game": (choosing.PICTURES,)}),
    "wordlists": Setting(_LISTS, _DEAL, WORDS, _WITH_WORDS),
    "deal_short_lists": Setting(SWITCH, _DEAL, WORDS, _WITH_WORDS),
    "people": Setting(whole(0, 4), _NOW, PLAYERS),
    "players": Setting(whole(1, 99), _NOW, PLAYERS),
    "computer": Setting(_SEATS, _NOW, PLAYERS),
    "bold": Setting(SWITCH, _NOW, PLAYERS),
    "turn_seconds": Setting(whole(0, 3600, (0, 60, 90, 120, 180)), _NOW, _RULES),
    "names": Setting(SWITCH, _NOW, _RULES),
    "acronyms": Setting(SWITCH, _NOW, _RULES),
    "hyphens": Setting(SWITCH, _NOW, _RULES),
    "computer_penalties": Setting(SWITCH, _NOW, _RULES),
    "clue_lead": Setting(SWITCH, _NOW, _RULES),
    "tap_to_confirm": Setting(SWITCH, _NOW, _RULES),
    "microphone": Setting(_DEVICE, _NOW, _SOUND),
    "speaker": Setting(_DEVICE, _NOW, _SOUND),
    "voice": Setting(one_of(VOICES, "menu"), _NOW, _SOUND),
    "rate": Setting(scale(0.5, 2), _NOW, _SOUND),
    "volume": Setting(scale(0, 1), _NOW, _SOUND),
    "talk_less": Setting(SWITCH, _NOW, _SOUND),
    "voice_name": Setting(TEXT, _START),
    "recognizer": Setting(one_of(RECOGNIZERS), _START),
    "port": Setting(whole(0, 65535), _START),
    "local_only": Setting(SWITCH, _START),
}
ON_THE_PANEL = tuple(name for name, setting in SCHEMA.items() if setting.group)
