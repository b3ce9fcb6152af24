"""Chooses a card for a clue, or passes. It is given nothing but what the whole table can see."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from voicecodenames.players.meanings import Meanings

Number = int | Literal["unlimited"]

_SEEN = 3.5
"""Below this score a link is too faint to risk a guess on, unless the card stands out."""
_FAINT = 2.0
_STANDS_OUT = 1.0
_PLAIN = 6.0
"""The score that a guess needs when the number doesn't call for it."""


def rank(meanings: Meanings, cards: Sequence[str], clue: str) -> list[str]:
    return [cards[place] for place in np.argsort(-meanings.scores(clue, cards), kind="stable")]


def guess(
    meanings: Meanings,
    cards: Sequence[str],
    clue: str,
    number: Number,
    guessed: int,
    unfinished: Sequence[str],
) -> str | None:
    scores = meanings.scores(clue, cards)
    owed = np.zeros_like(scores)
    for old in unfinished:
        owed = np.maximum(owed, meanings.scores(old, cards))
    if number == 0:  # the clue names what to keep away from
        choice = owed - (scores.clip(0) if unfinished else scores)
    elif number == "unlimited":
        choice = np.maximum(scores, owed) if guessed else scores
    elif guessed < number:
        choice = scores + 0.2 * owed  # a card that fits an earlier clue too wins a close call
    else:
        choice = owed
    best = cards[int(choice.argmax())]
    if guessed == 0 or choice.max() >= _PLAIN:
        return best
    if number == "unlimited" or guessed >= number:
        return None
    if _likely(np.sort(choice)[::-1].tolist(), number - guessed):
        return best
    return cards[int(owed.argmax())] if owed.max() >= _PLAIN else None


def _likely(scores: list[float], left: int) -> bool:
    """Whether the first of these scores is among the `left` cards that the clue still means."""
    rival = scores[left] if left < len(scores) else 0.0
    return scores[0] >= _SEEN or (scores[0] >= _FAINT and scores[0] - rival >= _STANDS_OUT)
