"""Every way to name a card of one board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from voicecodenames.language.folder import Spelling, WordLists, Words, fold
from voicecodenames.language.tokens import Token

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Named:
    cards: tuple[str, ...]
    """More than one where the name fits several."""
    loose: bool = False
    """Not quite the card's name, as a plural isn't."""
    by_sound: bool = False
    """Another word with the same sound."""


class Names:
    def __init__(
        self,
        board: tuple[str, ...],
        columns: int,
        sounds_like: Pairs,
        things: Pairs,
        words: WordLists,
        spelling: Spelling,
    ) -> None:
        self.ways: dict[str, list[Words]] = {card: [] for card in board}
        """The spellings that a recognizer may give for each card, the likeliest first."""
        self.places: dict[str, list[Words]] = {card: [] for card in board}
        """The same for its place on the table."""
        self._named: dict[str, Named] = {}
        self._as_written = {card.casefold(): card for card in board}
        say = spelling.spoken_words
        numbered = [card for card in board if card.isdigit()]
        # In order of right to a name: a card's own spelling comes before another card's homophone.
        own = [(card, say(sound)) for card, sound in sounds_like]
        own += [(card, way) for card in board for way in spelling.ways_to_say(card)]
        own += [(card, say(form.format(card))) for card in numbered for form in words.numbered]
        own += [
            (card, say(form.format(nth)))
            for card, nth in zip(numbered, words.ordinals, strict=False)
            for form in words.nth_cards
            if card == str(words.ordinals.index(nth) + 1)
        ]
        self._add(own, self.ways)
        self._add([(card, say(thing)) for card, thing in things], self.ways)
        self._add([(card, say(thing)[-1:]) for card, thing in things], self.ways)
        self._add([(card, say(both)) for card, both in _two_things(things, words)], {})
        places = _places(board, columns, words) if columns else ()
        self._add([(card, say(place)) for card, place in places], self.places)
        alike = [
            (card, way) for card in board if not card.isdigit() for way in spelling.ways_to_mishear(card)
        ]
        self._add(alike, self.ways, by_sound=True)
        nouns = (*((card, card) for card in board), *things)
        self._add([(card, way) for card, noun in nouns for way in spelling.other_forms(noun)], {}, loose=True)
        if "1" in numbered:  # "We'll pick one."
            self._named[fold(say("1"))] = Named(("1",), loose=True)
        self._beginnings = {name[:end] for name in self._named for end in range(1, len(name) + 1)}

    def _add(self, names: list[tuple[str, Words]], ways: dict[str, list[Words]], **kind: bool) -> None:
        taken = dict(self._named)
        for card, way in dict.fromkeys(names):
            name = fold(way)
            if name and name not in taken:
                others = self._named[name].cards if name in self._named else ()
                self._named[name] = Named(tuple(dict.fromkeys((*others, card))), **kind)
            if name and card in self._named[name].cards and way not in ways.setdefault(card, []):
                ways[card].append(way)

    def at(self, tokens: Sequence[Token], start: int, typed: bool) -> Iterator[tuple[int, Named]]:
        """The names that begin at a token, each with its end."""
        name = ""
        for end in range(start + 1, len(tokens) + 1):
            name += tokens[end - 1].folded
            named = self._named.get(name)
            if typed or not name:
                written = " ".join(token.written for token in tokens[start:end]).casefold()
                named = Named((self._as_written[written],)) if written in self._as_written else named
            if named and not (typed and (named.by_sound or named.loose) and not named.cards[0].isdigit()):
                yield end, named
            if name not in self._beginnings:
                return


def _two_things(things: Pairs, words: WordLists) -> Iterator[tuple[str, str]]:
    names = dict.fromkeys((card, name) for card, thing in things for name in (thing, thing.split()[-1]))
    for (card, one), (other_card, other) in permutations(names, 2):
        if card == other_card:
            yield from ((card, form.format(one, other)) for form in words.two_things)


def _places(board: tuple[str, ...], columns: int, words: WordLists) -> Iterator[tuple[str, str]]:
    for index, card in enumerate(board):
        row, column = divmod(index, columns)
        top, bottom = words.outer_rows
        rows = [words.ordinals[row], *[top] * (row == 0), *[bottom] * (index + columns >= len(board))]
        for form, nth_row in product(words.places, rows):
            nth_column = words.ordinals[column]
            yield card, form.format(row=row + 1, column=column + 1, nth_row=nth_row, nth_column=nth_column)
    if len(board) > columns:
        yield from zip((board[0], board[columns - 1], board[-columns], board[-1]), words.corners, strict=True)
