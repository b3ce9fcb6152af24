"""What the panel makes of typed words, with the host's answers and corrections, before anything is kept."""

import itertools
from collections.abc import Mapping
from dataclasses import asdict, replace

from voicecodenames.errors import UserError
from voicecodenames.language import audible
from voicecodenames.screens.sentences import refusal
from voicecodenames.words import lists
from voicecodenames.words.lists import BOARD_SIZE, WordList
from voicecodenames.words.reader.cards import checked, tidy
from voicecodenames.words.reader.reading import Card, Dropped, Unreadable

_MOST_SHOWN = 200
_MOST_CHECKED = 2000
"""Cards that are checked for their sound, which has to keep up with typing."""


class Preview:
    """`typed` is from pages/panel/editor.js. Raises UserError for a text that can't be read at all."""

    def __init__(self, typed: object, *, board: bool) -> None:
        match typed:
            case {"text": str(text), "answers": dict(answers), "mends": dict(mends)}:
                self._reading = lists.read(text, "the board" if board else "the list", answers, board=board)
            case _:
                raise refusal("unreadable")
        self._cards: list[tuple[str, Card]] = []
        """Each with its word as it was read, which a correction goes by."""
        seen = set()
        for read in self._reading.cards:
            card = _mended(read, mends[read.word]) if read.word in mends else read
            if not card.word or (card.word in seen and not board):
                why = "a repeat" if card.word else "removed"
                self._reading.dropped.append(Dropped(read.line, read.word, why, may_keep=True))
            else:
                self._cards.append((read.word, card))
                seen.add(card.word)

    def word_list(self) -> WordList:
        """Raises UserError while it can't be used."""
        cards = [card for _, card in self._cards]
        for question in self._reading.questions.values():
            if not question.answer:
                raise UserError(f"Answer the question about line {question.line} first.")
        if self._reading.is_board:
            return lists.as_board(cards, "The board")
        if not cards:
            raise UserError("The list has no words yet: write them one a line.")
        return WordList.of(cards)

    def describe(self, knows: audible.Knows | None) -> Mapping[str, object]:
        reading, count = self._reading, len(self._cards)
        sample = WordList.of([card for _, card in self._cards[:_MOST_CHECKED]])
        unknown = list(audible.unknown(sample, knows or audible.are_common))
        alike = [pair[:2] for pair in itertools.islice(audible.alike(sample), _MOST_SHOWN)]
        by_word = {card.word: {"read": read, **asdict(card)} for read, card in self._cards[:_MOST_CHECKED]}
        notes = []
        if not reading.is_board and 0 < count < BOARD_SIZE:
            notes.append(f"A deal needs {BOARD_SIZE}, so tick another list beside this one for the rest.")
        if count > _MOST_CHECKED:
            notes.append(f"Only the first {_MOST_CHECKED:,} were checked for their sound.")
        try:
            self.word_list()
            unfinished = None
        except UserError as error:
            unfinished = str(error)
        questions = list(reading.questions.values())
        if len(questions) > _MOST_SHOWN:
            questions.sort(key=lambda question: question.answer is not None)
        dropped = sorted(reading.dropped, key=lambda each: (not each.is_fault, each.line))
        return {
            "count": count,
            "missing": max(0, BOARD_SIZE - count),
            "cards": [{"read": read, **asdict(card)} for read, card in self._cards[:_MOST_SHOWN]],
            "unfinished": unfinished,
            "notes": notes,
            "questions": [asdict(question) for question in questions[:_MOST_SHOWN]],
            "dropped_count": len(dropped),
            "dropped": [asdict(each) for each in dropped[:_MOST_SHOWN]],
            "unknown_count": len(unknown),
            "unknown": [by_word[word] for word in unknown[:_MOST_SHOWN]],
            "unknown_is_estimate": knows is None,
            "alike": [[by_word[word] for word in pair] for pair in alike],
        }


def _mended(card: Card, mend: object) -> Card:
    match mend:
        case [str(word), str(sound)]:
            if "=" in sound or " =" in word:
                raise UserError("The sound has a box of its own: leave out the =.")
            try:
                return checked(replace(card, word=tidy(word), sounds_like=tidy(sound)))
            except Unreadable as fault:
                raise UserError(f"That card {fault}.") from None
    raise refusal("unreadable")
