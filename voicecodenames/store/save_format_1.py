"""Reads format 1, which saved why a clue was illegal as an English sentence."""

import re
from typing import Any

from voicecodenames.game.law import Rule

# Where two fit, the earlier is right.
_SENTENCES = {
    Rule.SEVERAL_WORDS: "a clue is one word",
    Rule.HYPHEN: "hyphenated words aren't allowed",
    Rule.ACRONYM: "acronyms aren't allowed",
    Rule.IS_CARD: "{card} is on the table",
    Rule.FORM_OF_CARD: "{clue} is a form of {card}",
    Rule.PART_OF_CARD: "{clue} is part of {card}",
    Rule.HOLDS_CARD: "{card} is part of {clue}",
    Rule.FORM_OF_PART: "{clue} is a form of (?P<part>.+), part of {card}",
    Rule.HOLDS_FORM: "{card} is a form of (?P<part>.+), part of {clue}",
    Rule.SHARES_PART: "{clue} and {card} share (?P<part>.+)",
}


def upgrade_move(record: dict[str, Any], cards: tuple[str, ...]) -> None:
    for event in record["events"]:
        if event.get("breach"):
            event["breach"] = _breach(event["breach"], event["word"], cards)


def _breach(sentence: str, clue: str, cards: tuple[str, ...]) -> dict[str, str | None]:
    for rule, shape in _SENTENCES.items():
        for card in cards:
            pattern = shape.format(clue=re.escape(_folded(clue)), card=re.escape(_folded(card)))
            if found := re.fullmatch(rf"{pattern}\.", _folded(sentence)):
                part = found.groupdict().get("part")
                return {"rule": rule, "card": card if "{card}" in shape else None, "part": part}
    raise ValueError("not a reason that format 1 gave")


def _folded(text: str) -> str:
    """The sentence began with a capital, and not every letter comes back from one."""
    return text.upper().casefold()
