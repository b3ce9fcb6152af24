"""Every setting, once: what it may be, when it takes effect, and how the start panel offers it.

The file, the flags and the panel are all checked against this table. To add a setting, add a row here, a
field with its default to `Settings` or `HouseRules`, and a row to docs/settings.md. A flag whose `dest` is
the setting's name then overrules it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from voicecodenames.game import choosing
from voicecodenames.game.house import SEATS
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
    say: Callable[[Any], str] = str
    """A value, as the panel words it."""


def one_of(labels: Mapping[Any, str], control: str = "keys") -> Kind:
    return Kind(
        lambda value: any(value == option and type(value) is type(option) for option in labels),
        f"one of {', '.join(map(str, labels))}",
        {"type": control, "options": list(labels.items())},
        labels.__getitem__,
    )


def whole(low: int, high: int, offered: tuple[int, ...] = (), say: Callable[[int], str] = str) -> Kind:
    """The panel has a key for each of the `offered` numbers."""
    return Kind(
        lambda value: type(value) is int and low <= value <= high,
        f"a whole number from {low} to {high}",
        {"type": "keys", "options": [(number, say(number)) for number in offered]} if offered else {},
        say,
    )


def scale(low: float, high: float) -> Kind:
    return Kind(
        lambda value: type(value) in (int, float) and low <= value <= high,
        f"a number from {low} to {high}",
        {"type": "slider", "min": low, "max": high},
    )


def _as_time(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}" if seconds else "No limit"


SWITCH = Kind(
    lambda value: isinstance(value, bool),
    "true or false",
    {"type": "switch"},
    lambda on: "it on" if on else "it off",
)
TEXT = Kind(lambda value: isinstance(value, str), "text in quotes")
_DEVICE = Kind(TEXT.fits, TEXT.wanted, {"type": "menu", "options": [("", "The default")]})
_LISTS = Kind(
    lambda value: isinstance(value, tuple) and bool(value) and all(map(TEXT.fits, value)),
    "a list of one or more word lists",
)
_SEATS = Kind(
    lambda value: isinstance(value, tuple) and all(seat in SEATS for seat in value),
    f"a list of seats out of {', '.join(SEATS)}",
)
_GAMES = dict(
    zip(choosing.GAMES, ("Classic", "Duet", "Duet’s ladder", "Pictures", "Small board"), strict=True)
)
_TURNS = Kind(
    lambda value: type(value) is int and value >= 1,
    "a whole number from 1 up",
    {"type": "keys", "options": [(turns, str(turns)) for turns in range(7, 12)]},
)
_PHOTOS = Kind(
    TEXT.fits, TEXT.wanted, {"type": "keys", "options": [("", "Drawings"), (ADDED_PHOTOS, "Your photos")]}
)
_VOICES = dict(zip(VOICES, ("System voice", "Piper, a natural voice"), strict=True))


@dataclass(frozen=True)
class Setting:
    kind: Kind
    applies: Applies
    group: str = ""
    """Its heading on the start panel. With none, no page can change it."""
    label: str = ""
    only_with: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """The panel shows it only while each of these other settings has one of its values."""


WORDS, PLAYERS, _RULES, _SOUND = "Words", "Who is playing?", "House rules", "Sound"
_GAME = "Game"
_WITH_WORDS = {"game": (choosing.CLASSIC, choosing.DUET, choosing.LADDER, choosing.SMALL)}
_NOW, _DEAL, _START = Applies

SCHEMA = {
    "game": Setting(one_of(_GAMES), _DEAL, _GAME, "Game"),
    "turns": Setting(_TURNS, _DEAL, _GAME, "Turns to find every agent", {"game": (choosing.DUET,)}),
    "photos": Setting(_PHOTOS, _DEAL, _GAME, "Pictures", {"game": (choosing.PICTURES,)}),
    "wordlists": Setting(_LISTS, _DEAL, WORDS, "Word lists", _WITH_WORDS),
    "deal_short_lists": Setting(SWITCH, _DEAL, WORDS, "Put all of a short list in every deal", _WITH_WORDS),
    "people": Setting(whole(0, 4), _NOW, PLAYERS),
    "players": Setting(whole(1, 99), _NOW, PLAYERS),
    "computer": Setting(_SEATS, _NOW, PLAYERS),
    "bold": Setting(SWITCH, _NOW, PLAYERS, "The computer gives bold clues: more cards, more risk"),
    "turn_seconds": Setting(
        whole(0, 3600, (0, 60, 90, 120, 180), _as_time), _NOW, _RULES, "Time for each turn"
    ),
    "names": Setting(SWITCH, _NOW, _RULES, "Names of several words are clues"),
    "acronyms": Setting(SWITCH, _NOW, _RULES, "Acronyms are clues"),
    "hyphens": Setting(SWITCH, _NOW, _RULES, "Hyphenated words are clues"),
    "computer_penalties": Setting(SWITCH, _NOW, _RULES, "The computer calls penalties"),
    "clue_lead": Setting(SWITCH, _NOW, _RULES, "Clues must start “My clue is”"),
    "tap_to_confirm": Setting(SWITCH, _NOW, _RULES, "Speech proposes; a tap confirms"),
    "microphone": Setting(_DEVICE, _NOW, _SOUND, "Microphone"),
    "speaker": Setting(_DEVICE, _NOW, _SOUND, "Speaker"),
    "voice": Setting(one_of(_VOICES, "menu"), _NOW, _SOUND, "Voice"),
    "rate": Setting(scale(0.5, 2), _NOW, _SOUND, "Speed"),
    "volume": Setting(scale(0, 1), _NOW, _SOUND, "Volume"),
    "talk_less": Setting(SWITCH, _NOW, _SOUND, "Say only read-backs, results and questions"),
    "voice_name": Setting(TEXT, _START),
    "recognizer": Setting(one_of({name: name for name in RECOGNIZERS}), _START),
    "port": Setting(whole(0, 65535), _START),
    "local_only": Setting(SWITCH, _START),
}
ON_THE_PANEL = tuple(name for name, setting in SCHEMA.items() if setting.group)
