"""Picks the cards of a deal."""

import random
from collections.abc import Sequence

from voicecodenames.errors import UserError
from voicecodenames.pictures.drawings import names

DEAL = 20

# With more games than this, too few of the deck would be left to keep its things apart.
_GAMES_AVOIDED = 5


def pick(pool: Sequence[str], rng: random.Random, used: Sequence[str] = ()) -> tuple[str, ...]:
    """Cards that share no name, if the pool allows. `used` is the earlier deals' cards, oldest first."""
    left = sorted(set(pool))
    if len(left) < DEAL:
        raise UserError(
            f"Pictures needs {DEAL} different photos and has {len(left)}: "
            f"add {DEAL - len(left)} more, or play with the drawings."
        )
    rng.shuffle(left)
    recency = {card: place for place, card in enumerate(used[-_GAMES_AVOIDED * DEAL :], 1)}
    called = {card: set(names(card)) for card in left}
    chosen: list[str] = []
    taken: set[str] = set()
    while len(chosen) < DEAL:
        best = min(left, key=lambda card: (recency.get(card, 0), len(called[card] & taken)))
        left.remove(best)
        chosen.append(best)
        taken |= called[best]
    rng.shuffle(chosen)
    return tuple(chosen)
