"""Checks what pages send. Nothing from a page reaches the party without passing through here."""

import json
import re
from collections.abc import Collection
from typing import Any

from voicecodenames.errors import problem
from voicecodenames.game.deal import Team
from voicecodenames.game.events import Number
from voicecodenames.game.rules import HIGHEST_NUMBER
from voicecodenames.game.views import PublicView
from voicecodenames.language.language import Language
from voicecodenames.referee.commands import ABOUT_A_GUEST, LONGEST_CLUE, Act, Command
from voicecodenames.referee.wording import printable
from voicecodenames.screens.scenes.standing import numeral

LARGEST_MESSAGE = 16 * 1024
LARGEST_PANEL_REQUEST = 12_000_000
"""Room for the largest word list, with the escapes of JSON."""
LONGEST_LINE = 200

# These take words that no page has a control for. They can still be typed.
_ONLY_SPOKEN = (Act.CHEER, Act.NUMBER, Act.NO_NUMBER, Act.SIDE, Act.NO_SIDE, Act.NO_SUCH_CARD, Act.UNCLEAR)
_WITH_WORDS = (Act.AND_THEN, Act.ASK_RULES, Act.ASK_ALLOWED, Act.ASK_NOTHING)
_DICTATED = (Act.ROW, Act.MEND_ROW, Act.INSERT_CARD, Act.REMOVE_CARD)
TABLE_ACTS = frozenset(Act) - {
    Act.SEAT_COMPUTER,
    Act.SEAT_PERSON,
    Act.GIVE_KEY,
    *_WITH_WORDS,
    *_DICTATED,
    *_ONLY_SPOKEN,
}


def read(data: object) -> dict[str, Any]:
    try:
        message = json.loads(data) if isinstance(data, str) else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise problem("refused.unreadable")
    return message


def command(
    message: dict[str, Any], allowed: Collection[Act], view: PublicView, language: Language
) -> Command:
    name, word, number = message.get("act"), message.get("word"), message.get("number")
    if not (isinstance(name, str) and name in allowed):
        raise problem("refused.not-here")
    match act := Act(name):
        case _ if act in (*ABOUT_A_GUEST, Act.GIVE_KEY):
            return Command(act, word if isinstance(word, str) else "")
        case Act.GUESS | Act.COVER | Act.SWAP_CARD:
            if word not in view.words:
                raise problem("refused.no-such-card")
            return Command(act, word, side=side(message) if view.own_keys else None)
        case Act.CLUE | Act.MEND:
            return _clue(act, word, number, language)
        case Act.MEND_CARD if type(number) is int:
            return Command(act, "" if word == "" else line(word, LONGEST_CLUE), number)
        case Act.GIVE_UP:
            return Command(act, side=side(message))
        case Act.START_SIDE:
            return Command(act, side=view.team.other)
        case _:
            return Command(act)


def side(message: dict[str, Any]) -> Team | None:
    return next((team for team in Team if message.get("side") == team), None)


def line(value: object, longest: int = LONGEST_LINE) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    if not (0 < len(text) <= longest and printable(text) == text):
        raise problem("refused.characters", n=longest)
    return text


def _clue(act: Act, text: object, picked: Any, language: Language) -> Command:
    """The number may be picked, or typed after the word. A mend may leave out either part."""
    if picked not in (None, "unlimited") and not (type(picked) is int and 0 <= picked <= HIGHEST_NUMBER):
        raise problem("refused.no-number")
    if act is Act.MEND and text is None and picked is not None:
        return Command(act, None, picked)
    word, typed = _split(line(text).lower(), language)
    if typed is not None and picked not in (None, typed):
        raise problem("refused.two-numbers", typed=numeral(typed), picked=numeral(picked), text=line(text))
    number = picked if typed is None else typed
    if number is None and act is Act.CLUE:
        raise problem("refused.no-number")
    return Command(act, line(word, LONGEST_CLUE), number)


def _split(text: str, language: Language) -> tuple[str, Number | None]:
    numbers = language.folder.words.numbers | {str(number): number for number in range(HIGHEST_NUMBER + 1)}
    joins = "|".join(map(re.escape, language.say("clue.joins").split()))
    gap = rf"[\s,:]+(?:-\s+)?(?:(?:{joins})\s+)?|(?=∞)"
    found = re.fullmatch(rf"(.+?)(?:{gap})({'|'.join(map(re.escape, numbers))})[.!]?", text)
    return (found[1], numbers[found[2]]) if found else (text, None)
