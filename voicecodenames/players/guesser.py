"""Chooses a card for a clue, or passes. It is never given the key that its guess is judged by."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from voicecodenames.players.meanings import Card, Meanings
from voicecodenames.words.links import Floats

Number = int | Literal["unlimited"]

_SEEN = 3.5
"""Below this score a link is too faint to risk a guess on, unless the card stands out."""
_FAINT = 2.0
_STANDS_OUT = 1.0
_PLAIN = 5.5
"""The score that a guess needs when the number doesn't call for it."""


@dataclass(frozen=True)
class Known:
    """What a guesser knows beside the clue."""

    unfinished: Sequence[str] = ()
    """Earlier clues that are still owed cards."""
    leanings: Sequence[float] | float = 0.0
    """Log odds for each card, before any clue."""
    agents_left: int = 0
    """Its side's, or 0 if that is a secret."""


def rank(meanings: Meanings, cards: Sequence[str], clue: str) -> list[str]:
    return [cards[place] for place in np.argsort(-meanings.scores(clue, cards), kind="stable")]


def guess(
    meanings: Meanings, cards: Sequence[Card], clue: str, number: Number, guessed: int, known: Known
) -> Card | None:
    scores, owed = meanings.scores(clue, cards), _owed(meanings, cards, known)
    if number == 0:  # the clue names what to keep away from
        if np.sum(scores < _SEEN) <= known.agents_left:  # and that is every wrong card
            return cards[int(scores.argmin())]
        choice = owed - (scores.clip(0) if known.unfinished else scores)
    elif number == "unlimited":
        choice = np.maximum(scores, owed) if guessed else scores
    elif guessed < number:
        choice = scores + 0.2 * owed  # a card that fits an earlier clue too wins a close call
    else:
        choice = owed
    leanings = np.array(known.leanings, np.float32)
    choice, owed = choice + leanings, owed + leanings
    best = cards[int(choice.argmax())]
    if guessed == 0 or choice.max() >= _PLAIN:
        return best
    if number == "unlimited" or guessed >= number:
        return None
    if _likely(np.sort(choice)[::-1].tolist(), number - guessed):
        return best
    return cards[int(owed.argmax())] if owed.max() >= _PLAIN else None


def recall(meanings: Meanings, cards: Sequence[Card], known: Known, *, may_pass: bool) -> Card | None:
    """A guess with no new clue, as in sudden death."""
    choice = _owed(meanings, cards, known) + np.array(known.leanings, np.float32)
    return None if may_pass and choice.max() < _PLAIN else cards[int(choice.argmax())]


def _owed(meanings: Meanings, cards: Sequence[Card], known: Known) -> Floats:
    owed = np.zeros(len(cards), np.float32)
    for old in known.unfinished:
        owed = np.maximum(owed, meanings.scores(old, cards))
    return owed


def _likely(scores: list[float], left: int) -> bool:
    """Whether the first of these scores is among the `left` cards that the clue still means."""
    rival = scores[left] if left < len(scores) else 0.0
    return scores[0] >= _SEEN or (scores[0] >= _FAINT and scores[0] - rival >= _STANDS_OUT)
