"""What an editor on the panel holds: a text, and the host's answers to questions about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from voicecodenames.errors import problem
from voicecodenames.messages import Message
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
        raise problem("refused.unreadable")

    def read(self, source: str = "", *, with_repeats: bool = False) -> Reading:
        """Raises UserError for a text that can't be read at all."""
        source = source or Message("subject.the-board" if self.is_board else "subject.the-list")
        return lists.read(self.text, source, self.answers, board=self.is_board, with_repeats=with_repeats)


def word_list(reading: Reading) -> WordList:
    """Raises UserError while it can't be used."""
    for question in reading.open_questions:
        raise problem("panel.answer-first", line=question.line)
    if reading.is_board:
        for card in reading.cards:
            if re.fullmatch(r"\?\d+", card.word):
                raise problem("panel.unread-card", n=card.word[1:])
        return lists.as_board(reading.cards, Message("subject.board-first"))
    if not reading.cards:
        raise problem("panel.no-words")
    return WordList.of(reading.cards)
