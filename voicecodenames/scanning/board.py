"""Reads a board. A card has its word twice: large and black, and above that small and upside down."""

import itertools
import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from voicecodenames.errors import problem
from voicecodenames.scanning import SIDE, Scan
from voicecodenames.scanning.lattice import Pixels, Points, find_grid, is_whole
from voicecodenames.scanning.print_reader import Printed, PrintReader, frame_of

LONGER_SIDE = 2000

_FEWEST_CARDS = 19
_LEGIBLE, _SURE = 0.6, 0.9
_ALIKE = 0.5
_APART = 4.0  # a card's two words, at most, in heights of the larger


@dataclass(frozen=True)
class _Card:
    large: Printed | None
    small: Printed | None
    centre: Points


def read(photo: Pixels) -> Scan:
    """Row by row, as seen by someone to whom the large words are upright. Raises UserError."""
    reader = PrintReader(photo)
    words = [word for word in reader.words() if word.score > _LEGIBLE and len(_tidy(word)) > 1]
    cards = _cards(words)
    alongs = np.array([card.large.along for card in cards if card.large and card.small]).reshape(-1, 2)
    if len(alongs) < 3:
        alongs = np.array([word.along for word in words]).reshape(-1, 2)
    grid = {}
    if len(cards) >= SIDE:
        across = np.median(alongs[alongs @ alongs[(alongs @ alongs.T).sum(axis=1).argmax()] > 0], axis=0)
        upright = np.array([card.centre for card in cards]) @ frame_of(across).T
        grid = find_grid(upright, np.array([1.0 if it.large and it.small else 0.6 for it in cards]))
    if len(grid) < SIDE:
        raise problem("scan.no-cards")
    if not is_whole(grid, _FEWEST_CARDS):
        raise problem("scan.part")
    places = [grid.get((column, row)) for row in range(SIDE) for column in range(SIDE)]
    texts, sure = zip(
        *(("", False) if at is None else _word(_with_its_twin(cards[at], reader)) for at in places),
        strict=True,
    )
    return Scan(
        texts, tuple(at + 1 for at, text in enumerate(texts) if not sure[at] or texts.count(text) > 1)
    )


def _cards(words: list[Printed]) -> list[_Card]:
    """The likest pairs first. A word with no twin stands where its card would be."""
    offers = [
        (_likeness(one, other), first, second)
        for (first, one), (second, other) in itertools.combinations(enumerate(words), 2)
        if _could_share_a_card(one, other)
    ]
    pairs, taken = [], set[int]()
    for likeness, *places in sorted(offers, reverse=True):
        if likeness >= _ALIKE and taken.isdisjoint(places):
            taken.update(places)
            pairs.append(sorted((words[at] for at in places), key=lambda word: -word.ink * word.height))
    cards = [_Card(large, small, (large.centre + small.centre) / 2) for large, small in pairs]
    alone = [word for at, word in enumerate(words) if at not in taken]
    if not pairs:
        return [_Card(word, None, word.centre) for word in alone]
    to_centre = np.median(
        [_in_its_frame(small.centre - large.centre, large) / 2 for large, small in pairs], axis=0
    )
    usual_way = np.median([large.along for large, _ in pairs], axis=0)
    for word in sorted(alone, key=lambda word: -word.ink * word.height):
        is_large = word.along @ usual_way > 0
        centre = word.centre + to_centre @ frame_of(word.along)
        # What is left of a card that has been placed is its other word, misread.
        if all(np.linalg.norm(centre - card.centre) > 1.5 * np.linalg.norm(to_centre) for card in cards):
            cards.append(_Card(word, None, centre) if is_large else _Card(None, word, centre))
    return cards


def _with_its_twin(card: _Card, reader: PrintReader) -> _Card:
    """The pale word is often too faint to be found, but can be read once its place is known."""
    if card.small or not (word := card.large) or (card.centre == word.centre).all():
        return card
    size = np.array([word.length + word.height, 0.9 * word.height])
    twin = reader.read(2 * card.centre - word.centre, -word.along, size)
    return _Card(word, twin, card.centre) if _tidy(twin) == _tidy(word) else card


def _in_its_frame(offset: Points, word: Printed) -> Points:
    return np.asarray(frame_of(word.along) @ offset)


def _could_share_a_card(one: Printed, other: Printed) -> bool:
    """They stand head to head."""
    (along, down), height = _in_its_frame(other.centre - one.centre, one), max(one.height, other.height)
    return bool(
        one.along @ other.along < -0.8 and -_APART * height < down < 0 and abs(along) < _APART * height
    )


def _tidy(word: Printed) -> str:
    text = unicodedata.normalize("NFC", word.text.lower())
    return " ".join(re.sub(r"[^\w' .&-]|_", " ", text).split()).strip(".-' ")


def _likeness(one: Printed, other: Printed) -> float:
    return SequenceMatcher(None, _tidy(one), _tidy(other)).ratio()


def _word(card: _Card) -> tuple[str, bool]:
    """And whether it is sure, which takes both words."""
    readings = [word for word in (card.large, card.small) if word]
    best = max(readings, key=lambda word: (not word.is_cut, word.score + 0.1 * (word is card.large)))
    spellings = sorted(map(_tidy, readings), key=len)
    if len(readings) == 2 and len({text.replace(" ", "") for text in spellings}) == 1:
        # A space is oftener missed than made up, unless it leaves a letter by itself.
        if spellings[0] != spellings[1] and min(map(len, spellings[1].split())) == 1:
            return spellings[0], False
        return spellings[-1], best.score >= _SURE and not all(word.is_cut for word in readings)
    return _tidy(best), False
