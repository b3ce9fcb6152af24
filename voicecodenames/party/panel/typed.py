"""What an editor on the panel holds: a text, and the host's answers to questions about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from voicecodenames.errors import UserError
from voicecodenames.screens.sentences import refusal
from voicecodenames.words import lists
from voicecodenames.words.lists import WordList
from voicecodenames.words.reader.reading import Reading

UNREAD = "?{}"
"""Keeps the place of a card that a photo didn't show."""


@dataclass(frozen=True)
class Typed:
    text: str
    answers: Mapping[str, str]
    is_board: bool

    @classmethod
    def of(cls, sent: object, *, board: bool = False) -> "Typed":
        """`sent` is from pages/panel/editor.js."""
        match sent:
            case {"text": str(text), "answers": dict(answers)}:
                return cls(text, answers, board)
        raise refusal("unreadable")

    def read(self, source: str = "", *, with_repeats: bool = False) -> Reading:
        """Raises UserError for a text that can't be read at all."""
        source = source or ("the board" if self.is_board else "the list")
        return lists.read(self.text, source, self.answers, board=self.is_board, with_repeats=with_repeats)


def word_list(reading: Reading) -> WordList:
    """Raises UserError while it can't be used."""
    for question in reading.open_questions:
        raise UserError(f"Answer the question about line {question.line} first.")
    if reading.is_board:
        for card in reading.cards:
            if re.fullmatch(r"\?\d+", card.word):
                raise UserError(f"Card {card.word[1:]} couldn’t be read: tap it, and type its word.")
        return lists.as_board(reading.cards, "The board")
    if not reading.cards:
        raise UserError("The list has no words yet: write them one a line.")
    return WordList.of(reading.cards)
