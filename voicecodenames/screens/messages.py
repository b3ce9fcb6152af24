"""Checks what pages send. Nothing from a page reaches the party without passing through here."""

import json
from typing import Any

from voicecodenames.errors import UserError
from voicecodenames.game.rules import HIGHEST_NUMBER
from voicecodenames.referee.commands import LONGEST_CLUE, Act, Command

LARGEST_MESSAGE = 16 * 1024
LARGEST_PANEL_REQUEST = 12_000_000
"""Room for the largest word list, with the escapes of JSON."""
LONGEST_LINE = 200
UNREADABLE = "That message made no sense: reload this page."

SPYMASTER_ACTS = frozenset({Act.CLUE, Act.MEND, Act.WRONG_CLUE, Act.PENALTY, Act.COVER, Act.YES, Act.NO})
# These take words that no page has a control for. They can still be typed.
_ONLY_SPOKEN = (Act.CHEER, Act.NUMBER, Act.NO_NUMBER, Act.SIDE, Act.NO_SIDE, Act.NO_SUCH_CARD, Act.UNCLEAR)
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
