"""Weighs every clue for guessers who see things a little differently, and plans for all the team's cards."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicecodenames.players.fairness import easy_to_hear, echoes
from voicecodenames.players.meanings import Meanings
from voicecodenames.words.lexicon import English
from voicecodenames.words.links import Floats


@dataclass(frozen=True)
class Hint:
    word: str
    number: int
    meant: tuple[str, ...]
    """The plainest first."""


@dataclass(frozen=True)
class Style:
    weakest_link: float
    """The lowest score of a card that a clue may mean."""
    unwritten: float
    """Taken off a link that only the models see: they also link mere siblings, like carrot and peach."""
    lead: float
    """How far each card meant must be ahead of every wrong card."""
    assassin: float
    """What it costs, in agents."""
    most: int


CAUTIOUS = Style(weakest_link=4.5, unwritten=0.75, lead=0.5, assassin=12.0, most=3)
BOLD = Style(weakest_link=3.5, unwritten=0.0, lead=0.5, assassin=9.0, most=4)

_DOUBT = 1.6
"""How far a guesser's sense of a link strays from its score."""
_SURE = 13.0
"""No link is plainer than this, whatever its score."""
_CLEAR_OF_ASSASSIN = 2.5
"""The highest score that the assassin may have."""
_GIFT = 0.3
"""What the other side's agent costs. A bystander costs only the rest of the turn."""
_TURNS_AN_AGENT = 0.7
_HINTED = 0.5
"""The worth of a card that the team may yet find from an earlier clue."""
_LAST_RESORT = 100.0
_OPTIONS = 60


@dataclass(frozen=True)
class Key:
    """The unguessed cards."""

    own: Sequence[str]
    others: Sequence[str]
    bystanders: Sequence[str]
    assassins: Sequence[str]

    @property
    def wrong(self) -> list[str]:
        return [*self.others, *self.bystanders, *self.assassins]


class Spymaster:
    def __init__(self, meanings: Meanings, lexicon: English) -> None:
        self._meanings = meanings
        self._lexicon = lexicon
        self._easy_to_hear = cache(lambda word: easy_to_hear(word, lexicon))
        commonness = np.array([lexicon.commonness(clue) for clue in meanings.clues], np.float32)
        self._obscurity = 0.15 * (3.5 - commonness).clip(0)

    def clue(
        self,
        key: Key,
        style: Style,
        earlier: Sequence[str],
        legal: Callable[[str], bool],
        hinted: Collection[str],
    ) -> Hint:
        avoided = [*key.own, *key.wrong, *earlier]

        @cache
        def allowed(word: str) -> bool:
            return not echoes(word, avoided, self._lexicon) and self._easy_to_hear(word) and legal(word)

        options = self._options(key, style, allowed)

        def news(hint: Hint) -> float:
            return options[hint] - (1 - _HINTED) * sum(card in hinted for card in hint.meant)

        return max(_plan(key.own, options), key=news)

    def cover(self, own: Sequence[str], candidates: Sequence[str], assassins: Sequence[str]) -> str:
        """The candidate without which the best clues for `own` are worth most."""

        def outlook(covered: str) -> float:
            rest = [card for card in candidates if card != covered]
            _, worth = self._weigh(Key(own, (), rest, assassins), BOLD)
            return float(np.sort(worth.max(axis=1).clip(0))[-10 * len(own) :].sum())

        return max(candidates, key=outlook)

    def _options(self, key: Key, style: Style, allowed: Callable[[str], bool]) -> dict[Hint, float]:
        """The best clue for each of the most promising sets of cards, and its worth. Never empty."""
        plainest, worth = self._weigh(key, style)
        options: dict[Hint, float] = {}
        served = set()
        for flat in np.argsort(-worth, axis=None, kind="stable").tolist():
            row, last = divmod(flat, worth.shape[1])
            if options and (worth[row, last] <= 0 or len(options) == _OPTIONS):
                break
            word = self._meanings.clues[row]
            meant = tuple(key.own[place] for place in plainest[row, : last + 1])
            if frozenset(meant) not in served and allowed(word):
                served.add(frozenset(meant))
                options[Hint(word, len(meant), meant)] = float(worth[row, last])
        return options

    def _weigh(self, key: Key, style: Style) -> tuple[NDArray[np.intp], Floats]:
        """For each clue, the places of the own cards that it fits best, and its worth with each number."""
        own, wrong = np.split(self._meanings.table([*key.own, *key.wrong]), [len(key.own)], axis=1)
        own = own - style.unwritten * (1 - self._meanings.written(key.own))
        plainest = np.argsort(-own, axis=1, kind="stable")[:, : style.most]
        meant = np.take_along_axis(own, plainest, axis=1)
        worth = _expected_gain(own, wrong, _costs(key, style))[:, : style.most] - self._obscurity[:, None]

        # A clue for one card that breaks a limit is kept, below all others, so that there always is a clue.
        faint = meant < np.maximum(
            style.weakest_link, wrong.max(axis=1, keepdims=True, initial=0) + style.lead
        )
        assassins = wrong[:, len(key.others) + len(key.bystanders) :]
        deadly = assassins.max(axis=1, initial=0) > _CLEAR_OF_ASSASSIN
        worth[:, 0] -= _LAST_RESORT * (faint[:, 0] + 2 * deadly)
        worth[:, 1:][faint[:, 1:] | deadly[:, None]] = -np.inf
        return plainest, worth


def _costs(key: Key, style: Style) -> Floats:
    # Their last agent would win them the game.
    agent = style.assassin if len(key.others) == 1 else _GIFT
    costs = np.array([agent, 0, style.assassin], np.float32)
    return np.repeat(costs, [len(key.others), len(key.bystanders), len(key.assassins)])


def _expected_gain(own: Floats, wrong: Floats, costs: Floats) -> Floats:
    """Agents found less the cost of a mistake: a row for each clue, a column for each number from 1.

    A guesser is taken to pick each card with odds that grow exponentially with its score.
    """
    own_odds, wrong_odds = (np.exp(scores.clip(max=_SURE) / _DOUBT) for scores in (own, wrong))
    right = np.sort(own_odds, axis=1).cumsum(axis=1)[:, ::-1]  # once the plainest 0, 1, 2... are found
    every = right + wrong_odds.sum(axis=1, keepdims=True)
    success = right / every
    risk = (wrong_odds * costs).sum(axis=1, keepdims=True) / every
    reached = success.cumprod(axis=1) / success
    gain: Floats = (reached * (success - risk)).cumsum(axis=1)
    return gain


def _plan(own: Sequence[str], options: dict[Hint, float]) -> tuple[Hint, ...]:
    """The clues that find all cards soonest: the best pair now may break up two pairs that are as good."""
    turns = {hint: 1 + _TURNS_AN_AGENT * (hint.number - worth) for hint, worth in options.items()}

    @cache
    def best(left: frozenset[str]) -> tuple[float, tuple[Hint, ...]]:
        if not left:
            return 0.0, ()
        first = min(left)
        later, hints = best(left - {first})
        plans = [(later + 1 + _TURNS_AN_AGENT, hints)]  # it waits for a better day
        for hint in options:
            if first in hint.meant and left.issuperset(hint.meant):
                later, hints = best(left.difference(hint.meant))
                plans.append((later + turns[hint], (hint, *hints)))
        return min(plans, key=lambda plan: plan[0])

    return best(frozenset(own))[1] or tuple(options)
