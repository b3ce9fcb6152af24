"""Takes down a board of real cards, row by row, with a read-back for each."""

from collections.abc import Collection

from voicecodenames.referee.commands import LONGEST_CLUE, Act, Command
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import DealAgain
from voicecodenames.referee.wording import Line, Refused

QUESTION = Line("dictation.right")


class Dictation:
    def __init__(self, size: int, columns: int, long_cards: Collection[str], out: Outbox) -> None:
        self.rows: list[tuple[str, ...]] = []
        self.asking = False
        """The last row has been read back, and awaits a yes."""
        self._current = 0
        """The place of that row, from 1."""
        self._height, self._columns = size // columns, columns
        self._long_cards = long_cards
        self._out = out
        out.say(Line("dictation.opening", count=columns))

    def check(self, command: Command) -> None:
        answers = (Act.YES, Act.NO, Act.UNDO) if self.asking else ()
        if command.act not in (Act.ROW, Act.MEND_ROW, *answers):
            raise Refused("dictating")

    def take(self, command: Command) -> None:
        place = command.number if isinstance(command.number, int) else 0
        match command.act:
            case Act.ROW:
                self._row(place, self._cards(command.word or ""))
            case Act.MEND_ROW if self.rows and command.word and 1 <= place <= self._columns:
                row = self.rows[self._current - 1]
                self._row(self._current, (*row[: place - 1], command.word.lower(), *row[place:]))
            case Act.YES if self.asking and len(self.rows) == self._height:
                self._out.add(DealAgain(tuple(word for row in self.rows for word in row)))
            case Act.YES if self.asking:
                self._prompt()
            case Act.NO | Act.UNDO if self.asking:
                self._out.say(Line("dictation.mend"))
            case _:
                self._out.refuse(Line("dictation.busy"))

    def _prompt(self) -> None:
        self.asking = False
        self._out.say(Line("dictation.next", count=len(self.rows) + 1))

    def _cards(self, text: str) -> tuple[str, ...]:
        if "," in text:
            return tuple(card for part in text.split(",") if (card := part.strip(" .")))
        words, index = text.split(), 0
        while len(words) > self._columns and index < len(words) - 1:
            if (pair := " ".join(words[index : index + 2])) in self._long_cards:
                words[index : index + 2] = [pair]
            index += 1
        return tuple(words)

    def _row(self, place: int, cards: tuple[str, ...]) -> None:
        others = [word for number, row in enumerate(self.rows, 1) if number != place for word in row]
        twice = [card for card in cards if card in others or cards.count(card) > 1]
        if not 1 <= place <= min(len(self.rows) + 1, self._height):
            self._out.refuse(Line("dictation.out-of-order", count=len(self.rows) + 1))
        elif len(cards) != self._columns or max(map(len, cards)) > LONGEST_CLUE:
            self._out.refuse(Line("dictation.wrong-length", count=self._columns, row=place))
        elif twice:
            self._out.refuse(Line("dictation.twice", card=twice[0], row=place))
        else:
            self.rows[place - 1 : place] = [cards]
            self.asking, self._current = True, place
            self._out.say(Line("answer.row", count=place), *(Line("card.name", card=card) for card in cards))
            self._out.say(QUESTION)
            self._out.report("asked", text=self._out.text(QUESTION), row=place, words=cards)
