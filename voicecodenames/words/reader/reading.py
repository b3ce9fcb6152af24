"""What was made of a text: its cards, all that was left out, and each place that could mean two things."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voicecodenames.game.choosing import WORD_CARDS, WORD_COLUMNS
from voicecodenames.messages import Message

BOARD_WIDTH, BOARD_SIZE = WORD_COLUMNS, WORD_CARDS
MOST_WORDS = 100_000
KEEP = "keep"


class Unreadable(Exception):
    """The message goes on from "Line 3 of the file"."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def too_many(line: int) -> Unreadable:
    return Unreadable(line, Message("line.too-many", n=f"{MOST_WORDS:,}"))


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    text: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def quotes(self, cell: str) -> bool:
        return any(quote + cell in self.text.lower() for quote in '"“')


@dataclass(frozen=True, slots=True)
class Card:
    word: str
    sounds_like: str = ""
    line: int = 0


@dataclass(frozen=True, slots=True)
class Dropped:
    line: int
    text: str
    why: str
    may_keep: bool = False
    """The answer KEEP to its text makes it a card."""
    is_fault: bool = False
    """It was meant for a card. Then `why` goes on from "Line 3", and ends with the cure."""


@dataclass(frozen=True)
class Question:
    line: int
    doubt: str
    """Goes on from "Line 3". Answers go by this, so that they outlast a change to other lines."""
    cure: str
    options: tuple[str, ...]
    answer: str | None


@dataclass
class Reading:
    is_board: bool
    answers: Mapping[str, str]
    cards: list[Card] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.answer]

    def ask(self, line: int, doubt: str, cure: str, *options: str, assume: bool = False) -> int:
        """The place of the answer among the options. With none yet, reading goes on by the first."""
        answer = self.answers.get(doubt)
        if answer not in options:
            answer = options[0] if assume else None
        self.questions.setdefault(doubt, Question(line, doubt, cure, options, answer))
        return options.index(answer) if answer else 0

    def drop(self, line: int, text: str, why: str) -> None:
        self.dropped.append(Dropped(line, text, why))

    def drops_unless_kept(self, line: int, text: str, why: str) -> bool:
        if self.answers.get(text) == KEEP:
            return False
        self.dropped.append(Dropped(line, text, why, may_keep=True))
        return True
