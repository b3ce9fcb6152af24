"""Finds the cards in a person's text. docs/words.md states the rules."""

from collections.abc import Collection, Mapping

from voicecodenames.words.reader import cards, rows, tables
from voicecodenames.words.reader.reading import MOST_WORDS, Reading, too_many


def read(
    text: str, *, board: bool, answers: Mapping[str, str] | None = None, long_cards: Collection[str] = ()
) -> Reading:
    """Repeats stay in. `long_cards` are known cards of two words. Raises Unreadable."""
    reading = Reading(board, answers or {})
    for row in tables.rows_of_cards(rows.cut(text, reading, long_cards), reading):
        if len(reading.cards) + len(row.filled) > MOST_WORDS:
            raise too_many(row.line)
        for cell in row.filled:
            cards.add(cell, row, reading)
    return reading
