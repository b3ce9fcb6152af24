"""Picks the cards of a deal."""

import random
from collections.abc import Callable, Iterable, Sequence

from voicecodenames.errors import problem
from voicecodenames.game.choosing import PICTURE_CARDS

DEAL = PICTURE_CARDS

# With more games than this, too few of the deck would be left to keep its things apart.
_GAMES_AVOIDED = 5


def require_enough(pool: Sequence[str]) -> None:
    if len(pool) < DEAL:
        raise problem("photos.too-few", needed=DEAL, n=len(pool), more=DEAL - len(pool))


def pick(
    pool: Sequence[str], rng: random.Random, names: Callable[[str], Iterable[str]], used: Sequence[str] = ()
) -> tuple[str, ...]:
    """Cards that share no name, if the pool allows. `used` is the earlier deals' cards, oldest first."""
    left = sorted(set(pool))
    require_enough(left)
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
