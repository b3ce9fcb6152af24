"""Checks what pages send. Nothing from a page reaches the party without passing through here."""

import json
from collections.abc import Callable
from typing import Any

from voicecodenames.errors import UserError
from voicecodenames.game.house import SEATS
from voicecodenames.game.rules import HIGHEST_NUMBER
from voicecodenames.referee.commands import LONGEST_CLUE, Act, Command
from voicecodenames.screens.host import Panel

LARGEST_MESSAGE = 16 * 1024
LONGEST_LINE = 200
UNREADABLE = "That message made no sense: reload this page."

SPYMASTER_ACTS = frozenset({Act.CLUE, Act.MEND, Act.WRONG_CLUE, Act.PENALTY, Act.COVER, Act.YES, Act.NO})
# These take words that no page has a control for. They can still be typed.
_ONLY_SPOKEN = (Act.CHEER, Act.NUMBER, Act.NO_NUMBER, Act.NO_SUCH_CARD, Act.UNCLEAR)
TABLE_ACTS = frozenset(Act) - {Act.SEAT_COMPUTER, Act.SEAT_PERSON, Act.ROW, Act.MEND_ROW, *_ONLY_SPOKEN}


def read(data: object) -> dict[str, Any]:
    try:
        message = json.loads(data) if isinstance(data, str) else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise UserError(UNREADABLE)
    return message


def command(message: dict[str, Any], allowed: frozenset[Act], board: tuple[str, ...]) -> Command:
    name, word, number = message.get("act"), message.get("word"), message.get("number")
    if not (isinstance(name, str) and name in allowed):
        raise UserError("This screen can't do that: use the table screen.")
    act = Act(name)
    if act in (Act.GUESS, Act.COVER):
        if word not in board:
            raise UserError("That word is not on the board: tap a card.")
        return Command(act, word)
    if act not in (Act.CLUE, Act.MEND):
        return Command(act)
    mends_one_part = act is Act.MEND and (word is None) != (number is None)
    if not (mends_one_part and word is None):
        word = line(word, LONGEST_CLUE).lower()
    counted = number == "unlimited" or (type(number) is int and 0 <= number <= HIGHEST_NUMBER)
    if not (counted or (mends_one_part and number is None)):
        raise UserError("A clue needs a number: zero to nine, or unlimited.")
    return Command(act, word, number)


def line(value: object, longest: int = LONGEST_LINE) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not (0 < len(text) <= longest and text.isprintable()):
        raise UserError(f"Type 1 to {longest} ordinary characters.")
    return text


def board_text(value: str) -> str:
    if not "".join(value.split()).replace("\ufeff", "").isprintable():
        raise UserError("The board holds characters that can't be shown: type its words again.")
    return value


def _flag(value: object, _: Panel) -> bool:
    return isinstance(value, bool)


def _between(low: float, high: float, *types: type) -> Callable[[Any, Panel], bool]:
    return lambda value, _: type(value) in types and low <= value <= high


def _some_of(value: object, offered: tuple[object, ...]) -> bool:
    return isinstance(value, list) and all(item in offered for item in value)


def _wordlists(value: object, panel: Panel) -> bool:
    # A word list may be a path, and a page must not be able to put any file of the host's on the board.
    chosen = panel.settings.get("wordlists")
    return _some_of(value, (*panel.wordlists, *(chosen if isinstance(chosen, list | tuple) else ())))


SETTINGS: dict[str, Callable[[Any, Panel], bool]] = {
    "wordlists": _wordlists,
    **dict.fromkeys(("names", "acronyms", "hyphens", "clue_lead", "tap_to_confirm", "bold"), _flag),
    "turn_seconds": _between(0, 3600, int),
    "players": _between(2, 4, int),
    "computer": lambda value, _: _some_of(value, SEATS),
    "microphone": lambda value, panel: value in ("", *panel.microphones),
    "speaker": lambda value, panel: value in ("", *panel.speakers),
    "voice": lambda value, panel: value in panel.voices,
    "rate": _between(0.5, 2, int, float),
    "volume": _between(0, 1, int, float),
}


def settings(chosen: dict[str, object], panel: Panel) -> dict[str, object]:
    for name, value in chosen.items():
        if name not in SETTINGS:
            raise UserError(UNREADABLE)
        if not SETTINGS[name](value, panel):
            raise UserError(f"That choice of {name.replace('_', ' ')} is not on offer: pick another.")
    return chosen
