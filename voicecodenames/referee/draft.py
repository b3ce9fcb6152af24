"""A board that is being dictated: where each card lands, and how the others make room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecodenames.referee.commands import Dictated

BLANK = Dictated("")


@dataclass(frozen=True)
class Draft:
    cards: tuple[Dictated, ...]
    columns: int
    cursor: int | None = 0
    """Where the next card lands. None once the board is full."""
    named_rows: frozenset[int] = frozenset()
    """The places that a "Row two" has pinned. No card is shifted across one."""
    rough_row: int | None = None
    """Where a row began that just came in one breath, a card short or a card over."""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(card.word for card in self.cards)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        return tuple(
            self.words[first : first + self.columns] for first in range(0, len(self.cards), self.columns)
        )

    @property
    def doubtful(self) -> list[int]:
        return [place for place, card in enumerate(self.cards) if not card.sure]

    def row(self, place: int) -> range:
        first = place - place % self.columns
        return range(first, first + self.columns)

    def at_row(self, row: int) -> "Draft":
        """`row` counts from 0."""
        first = row * self.columns
        return replace(self, cursor=first, named_rows=self.named_rows | {first}, rough_row=None)

    def with_cards(self, cards: Sequence[Dictated]) -> "Draft":
        """Those that are on the board already stay where they are, and the rest go on from the cursor."""
        start = self._start_for(cards)
        if start is None:
            return self
        board, place = list(self.cards), start
        again = start % self.columns == 0 and len(cards) >= self.columns - 1
        if again:
            board[start : start + self.columns] = [BLANK] * self.columns
        for card in cards:
            if place >= len(board) or card.word in (
                each.word for each in (*board[:place], *board[place + 1 :])
            ):
                continue
            if place not in self.row(start) and board[place].word:
                break
            board[place] = card
            place += 1
        rough = again and abs(place - start - self.columns) == 1
        carries_on = place < len(board) and (place % self.columns or not board[place].word)
        draft = replace(self, cards=tuple(board), cursor=place, rough_row=start if rough else None)
        return draft if carries_on else draft._at_first_blank()

    def with_card(self, place: int, card: Dictated) -> "Draft":
        draft = replace(self, cards=(*self.cards[:place], card, *self.cards[place + 1 :]))
        return draft._at_first_blank() if self.cursor in (place, None) or not card.word else draft

    def with_insertion(self, place: int, card: Dictated) -> "Draft | None":
        """None where there is no blank for the following cards to shift into."""
        end = self._end_of_run(place)
        if end == len(self.cards) or self.cards[end].word:
            return None
        cards = (*self.cards[:place], card, *self.cards[place:end], *self.cards[end + 1 :])
        return replace(self, cards=cards)._at_first_blank()

    def without(self, place: int) -> "Draft":
        end = self._end_of_run(place)
        cards = (*self.cards[:place], *self.cards[place + 1 : end], BLANK, *self.cards[end:])
        return replace(self, cards=cards)._at_first_blank()

    def _start_for(self, cards: Sequence[Dictated]) -> int | None:
        if len(cards) < self.columns - 1:
            return self.cursor
        said = {card.word for card in cards}
        for first in range(0, len(self.cards), self.columns):
            if sum(self.cards[place].word in said for place in self.row(first)) >= 2:
                return first  # that row, said again
        if self.rough_row is not None and self.rough_row + self.columns < len(self.cards):
            return self.rough_row + self.columns  # or one slip would shift every later row
        return self.cursor

    def _end_of_run(self, place: int) -> int:
        """The first blank, or the next named row."""
        for later in range(place, len(self.cards)):
            if not self.cards[later].word or (later > place and later in self.named_rows):
                return later
        return len(self.cards)

    def _at_first_blank(self) -> "Draft":
        blanks = (place for place, card in enumerate(self.cards) if not card.word)
        return replace(self, cursor=next(blanks, None))
