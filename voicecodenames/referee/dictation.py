"""Takes down a board of real cards. It keeps quiet while the host reads, and asks only about doubts."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from voicecodenames.referee.commands import LONGEST_CLUE, Act, Command, Dictated
from voicecodenames.referee.draft import BLANK, Draft
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import DealAgain
from voicecodenames.referee.wording import Line, Refused, printable

ACTS = (Act.ROW, Act.MEND_ROW, Act.MEND_CARD, Act.INSERT_CARD, Act.REMOVE_CARD)
_WHERE_ARE_WE = (Act.TURN, Act.SCORE, Act.ASK_CARDS_LEFT, Act.ASK_GUESSES_LEFT, Act.ASK_TURNS_LEFT)
ENQUIRIES = (Act.READ_BOARD, *_WHERE_ARE_WE)
"""These are answered about the new board, and not about the game that it will replace."""
_ALSO_TAKEN = (Act.YES, Act.NO, Act.UNDO, Act.NEW_GAME, Act.DICTATE, *ENQUIRIES)
# How long the host must have been quiet before the referee speaks.
_AFTER_A_ROW, _WITHIN_A_ROW = 1.0, 5.0
_MOST_DOUBTS_NAMED = 4


class Dictation:
    def __init__(self, words: Sequence[str], columns: int, long_cards: Collection[str], out: Outbox) -> None:
        """`words` has a place for every card, and "" in those still to come."""
        blank = next((place for place, word in enumerate(words) if not word), None)
        self.draft = Draft(tuple(map(Dictated, words)), columns, blank)
        self._earlier: list[Draft] = []
        self._long_cards = long_cards
        self._out = out
        self._last: int | None = None
        """The card that "No, boat" is about."""
        self._question: Line | None = None
        """About that card."""
        self._awaits_it = False
        """The host has said that it is wrong, so a single word replaces it."""
        self._asked: set[str] = set()
        self._read_out: set[tuple[str, ...]] = set()
        self._rejected: set[tuple[int, str]] = set()
        self._patience: float | None = None
        """Set while the referee owes a line."""
        self._quiet_since: float | None = None

    @property
    def question(self) -> Line | None:
        return self._question or (Line("dictation.deal") if all(self.draft.words) else None)

    def open(self) -> None:
        if any(self.draft.words):
            self._out.say(Line("dictation.resumed", count=sum(map(bool, self.draft.words))))
            self._patience = 0
        else:
            self._out.say(Line("dictation.opening"))

    def check(self, command: Command) -> None:
        if command.act not in (*ACTS, *_ALSO_TAKEN) or (command.act is Act.NEW_GAME and command.word):
            raise Refused("dictating")

    def take(self, command: Command, heard: Sequence[Dictated] = ()) -> None:
        """`heard` has the ear's doubts about the command's words. Raises Refused."""
        before, by_word = self.draft, {card.word: card for card in heard}
        text = printable(command.word or "").lower()
        words = self._split(text) if command.act is Act.ROW else [text]
        cards = [by_word.get(word, Dictated(word)) for word in words]
        if any(len(card.word) > LONGEST_CLUE for card in cards):
            raise Refused("not-a-card")
        question, awaited = self._question, self._awaits_it
        self._question, self._awaits_it, self._patience = None, False, 0
        match command.act:
            case Act.ROW if (
                not command.number and len(cards) == 1 and self._replaces(cards[0], question, awaited)
            ):
                self._mend(self._last, cards[0])
            case Act.ROW:
                self._list(command.number, cards, by_ear=bool(heard))
            case Act.YES:
                self._yes(bool(question))
            case Act.NO:
                self._no(bool(question))
            case Act.UNDO if self._earlier:
                self.draft, self._last = self._earlier.pop(), None
                self._out.say(Line("undone.other"))
            case Act.UNDO:
                raise Refused("nothing-to-undo")
            case Act.NEW_GAME:
                self.draft, self._last = Draft((BLANK,) * len(before.cards), before.columns), None
                self._out.say(Line("dictation.cleared"))
            case Act.READ_BOARD:
                self._read(before.rows)
            case act if act in _WHERE_ARE_WE:
                self._out.say(Line("dictation.under-way"))
                self._patience = None
                self.open()
                if question and self._last is not None:
                    self._ask_about(self._last)
            case act if act in ACTS:
                self._edit(act, command.number, cards[0])
        if self.draft != before and command.act is not Act.UNDO:
            self._earlier.append(before)
        if self.draft.cards != before.cards:
            self._out.report("dictated", words=self.draft.words)

    def tick(self, now: float, *, busy: bool, screen: bool) -> None:
        """`busy`: a player is speaking, or the referee is waiting on something else."""
        if busy or self._patience is None:
            self._quiet_since = None
            return
        self._quiet_since = now if self._quiet_since is None else self._quiet_since
        if now - self._quiet_since >= self._patience:
            self._patience = self._quiet_since = None
            self._prompt(screen)

    def _split(self, text: str) -> list[str]:
        if "," in text:
            return [card for part in text.split(",") if (card := part.strip())]
        words, index = text.split(), 0
        while len(words) != self.draft.columns and index < len(words) - 1:
            if (pair := " ".join(words[index : index + 2])) in self._long_cards:
                words[index : index + 2] = [pair]
            index += 1
        return words

    def _replaces(self, card: Dictated, question: Line | None, awaited: bool) -> bool:
        """After "Was that goat?", "Boat" is an answer, and "Castle" is the next card."""
        if self._last is None or not (question or awaited):
            return False
        old = self.draft.cards[self._last]
        alike = card.word in old.others or SequenceMatcher(None, old.word, card.word).ratio() >= 0.6
        return awaited or alike or self.draft.cursor is None

    def _list(self, row: object, cards: Sequence[Dictated], by_ear: bool) -> None:
        draft, old = self.draft, self.draft.words
        if row is not None:
            index = self._place(row, len(old) // draft.columns)
            # A mend that was misheard, such as "Row two, word forest spell R", must not wipe its row.
            strangers = all(draft.rows[index]) and not {card.word for card in cards} & set(draft.rows[index])
            if by_ear and strangers and len(cards) not in (1, draft.columns):
                raise Refused("unclear")
            draft = draft.at_row(index)
        self.draft = draft = draft.with_cards(cards) if cards else draft
        landed = [place for place, word in enumerate(draft.words) if word and word != old[place]]
        self._last = landed[-1] if landed else self._last
        if repeated := [card.word for card in cards if card.word in old and len(cards) == 1]:
            self._out.refuse(Line("refused.card-twice", card=repeated[0]))
        elif not landed or (draft.cursor == landed[-1] + 1 and draft.cursor % draft.columns):
            self._patience = _WITHIN_A_ROW
        elif by_ear:
            self._patience = _AFTER_A_ROW

    def _edit(self, act: Act, number: object, card: Dictated) -> None:
        draft, last = self.draft, self._last
        if act is not Act.MEND_ROW:
            place = self._place(number, len(draft.cards))
        elif last is None:
            raise Refused("no-card-yet")
        else:
            place = last if number is None else draft.row(last)[self._place(number, draft.columns)]
        if act is Act.REMOVE_CARD:
            self.draft, self._last = draft.without(place), None
            self._out.say(Line("dictation.removed", card=draft.words[place]))
        elif act is not Act.INSERT_CARD:
            self._mend(place, card)
        elif card.word in draft.words:
            raise Refused("card-twice", card=card.word)
        elif longer := draft.with_insertion(place, card):
            self.draft, self._last = longer, place
            self._out.say(Line("card.name", card=card.word))
        else:
            raise Refused("row-full")

    def _mend(self, place: int | None, card: Dictated) -> None:
        assert place is not None
        words = self.draft.words
        # An ear that misheard a card once will mishear it again.
        fresh = [word for word in (card.word, *card.others) if (place, word) not in self._rejected]
        if card.others and fresh and fresh[0] != card.word:
            card = Dictated(fresh[0], False, tuple(fresh[1:]))
        if card.word and card.word != words[place] and card.word in words:
            raise Refused("card-twice", card=card.word)
        if card.word == words[place]:
            card = replace(card, sure=True)
        else:
            self._rejected.add((place, words[place]))
        self.draft, self._last = self.draft.with_card(place, card), place
        if card.word and card.sure:
            self._out.say(Line("card.name", card=card.word))
        elif card.word:
            self._ask_about(place)

    def _yes(self, about_a_card: bool) -> None:
        if about_a_card and self._last is not None:
            self.draft = self.draft.with_card(self._last, Dictated(self.draft.words[self._last]))
        elif all(self.draft.words):
            self._patience = None
            self._out.add(DealAgain(self.draft.words))
        else:
            self._patience = _WITHIN_A_ROW

    def _no(self, about_a_card: bool) -> None:
        draft, place, self._patience = self.draft, self._last, None
        if about_a_card and place is not None:
            card = draft.cards[place]
            had_an_offer = any(at == place for at, _ in self._rejected)
            self._rejected.add((place, card.word))
            if not had_an_offer and (others := [word for word in card.others if word not in draft.words]):
                self.draft = draft.with_card(place, Dictated(others[0], False, tuple(others[1:])))
                self._ask_about(place)
            else:
                self._awaits_it = True
                self._out.say(Line("dictation.say-again"))
        elif all(draft.words) and draft.doubtful:
            self._ask_about(draft.doubtful[0])
        else:
            self._out.say(Line("dictation.mend"))

    def _prompt(self, screen: bool) -> None:
        draft, words = self.draft, self.draft.words
        if not screen:
            self._read([row if all(row) and not self._was_read(row) else () for row in draft.rows])
        unasked = [place for place in draft.doubtful if words[place] not in self._asked]
        if all(words):
            # Doubts are only named here, so that one yes always deals the board.
            named = tuple(words[place] for place in unasked[:_MOST_DOUBTS_NAMED])
            self._asked.update(named)
            self._out.ask(
                *([Line("dictation.doubts", cards=named)] if named else []),
                Line("dictation.deal"),
                command=Act.NEW_GAME,
            )
        elif unasked:
            self._ask_about(unasked[0])
        elif draft.cursor is not None:
            row, column = divmod(draft.cursor, draft.columns)
            if not column:
                self._out.ask(Line("dictation.next", row=row + 1), wants="card")
            elif any(words[draft.cursor :]):
                self._out.ask(Line("dictation.short-row", row=row + 1), wants="card")
            else:
                self._out.ask(Line("dictation.after", card=words[draft.cursor - 1]), wants="card")

    def _ask_about(self, place: int) -> None:
        word = self.draft.words[place]
        self._last, self._question, self._patience = place, Line("dictation.was-it", card=word), None
        self._asked.add(word)
        self._out.ask(self._question, command=Act.MEND_ROW, word=word)

    def _was_read(self, row: tuple[str, ...]) -> bool:
        """One card that was mended has been said already."""
        return any(len(set(row) - set(read)) <= 1 for read in self._read_out)

    def _read(self, rows: Sequence[tuple[str, ...]]) -> None:
        for number, row in enumerate(rows, 1):
            if names := [Line("card.name", card=word) for word in row if word]:
                self._read_out.add(row)
                self._out.say(Line("answer.row", count=number), *names)

    def _place(self, number: object, most: int) -> int:
        if not (isinstance(number, int) and 1 <= number <= most):
            raise Refused("no-such-place")
        return number - 1
