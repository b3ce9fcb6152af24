"""Weighs every clue with every number by the chance of winning that it leaves."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecodenames.players.chances import Race, Score
from voicecodenames.players.fairness import echoes, fit_to_say
from voicecodenames.players.guesser import Number
from voicecodenames.players.meanings import Card, Meanings
from voicecodenames.words.lexicon import Lexicon
from voicecodenames.words.links import Floats


@dataclass(frozen=True)
class Hint:
    word: str
    number: Number
    meant: tuple[Card, ...]
    """The plainest first."""


@dataclass(frozen=True)
class Style:
    """How much more it minds a mistake than the score alone would."""

    wrong_card: float
    """In agents. Above 0, or guessing at random would beat stopping."""
    assassin: float
    """As a multiple of what stopping short would have kept."""


CAUTIOUS = Style(wrong_card=0.38, assassin=8.0)
BOLD = Style(wrong_card=0.1, assassin=2.0)

_AGENT = 0.55
"""What each agent found adds to a turn's worth, as a share: so a side that is far ahead still tries."""
_DREAD = 0.5
"""What the assassin costs even in a game that is as good as lost."""
_DOUBT = 1.0
"""How far a guesser's sense of a link strays from its score."""
_SURE = 10.0
"""No link is plainer than this, whatever its score."""
_WRITTEN = 2.0
"""Added to a written link. The models also link mere siblings, like carrot and peach."""
_UNWRITTEN = 0.75
"""Taken off any other link to an own card: the best of thousands is often one that the models overrate."""
_PLURAL = 1.0
"""Taken off a plural, which has its singular's links but not its compounds: DRIFT is wood, and not woods."""
_SUSPECT = 1.4
"""Multiplies any other link to an assassin: it may be a plain one that was never written."""
_DETOURS = (1.0, 3.0)
"""Taken off a clue's second best way to an assassin, and off its best, which alone may be chance."""
_HUNCH = 1.0
"""Under this score, all cards are much alike to a guesser."""
_RECALLED = 0.55
"""The chance that guessers find a card that an earlier clue meant."""
_NO_NUMBER = 0.93
"""The share of its worth that a clue keeps with zero or unlimited, which leave the guessers to count."""
_LINKED = 3.0
"""Under this score, a card is found by luck and not by the clue."""
_LAST_THROW = 5
"""With up to this many agents left, going for them all may count on luck."""
_MOST = 9


@dataclass(frozen=True)
class Key:
    """The unguessed cards."""

    own: Sequence[Card]
    others: Sequence[Card]
    bystanders: Sequence[Card]
    assassins: Sequence[Card]

    @property
    def wrong(self) -> list[Card]:
        return [*self.others, *self.bystanders, *self.assassins]


class _Turn:
    """What each way to end a turn is worth, as a share of the side's chance of winning before it."""

    def __init__(self, key: Key, style: Style, score: Score) -> None:
        agents, now = len(key.own), score.now(len(key.own))

        def worth(**mistake: bool) -> Floats:
            chances = np.array([score.after(agents - found, **mistake) for found in range(agents + 1)])
            zest = np.exp(_AGENT * (np.arange(agents + 1) - style.wrong_card * bool(mistake)))
            return np.array(chances * zest / now, np.float32)

        self._stopped = worth()
        deadly = -_DREAD - style.assassin * self._stopped[np.arange(agents + 1).clip(1)]
        counts = [len(key.others), len(key.bystanders), len(key.assassins)]
        self.mistaken = np.repeat([worth(other=True), worth(bystander=True), deadly], counts, axis=0)
        """A row for each wrong card, a column for each count of agents found before it."""

    def ended(self, found: NDArray[np.intp], tries: NDArray[np.intp]) -> Floats:
        """Once `found` agents are, and the guessers have gone on to `tries` cards of earlier clues."""
        worth: Floats = self._stopped[found + tries]
        for tried in reversed(range(tries.max())):
            stop = self._stopped[found + np.minimum(tried, tries)]
            worth = _RECALLED * worth + (1 - _RECALLED) * stop
        return worth


class _Guessing(NamedTuple):
    """A row for each clue, a column for each number from 1."""

    plainest: NDArray[np.intp]
    """The place of the own card that is meant last."""
    all_right: Floats
    mistaken: Floats
    """The worth of the mistakes on the way, each by its chance."""


class Spymaster:
    def __init__(self, meanings: Meanings, lexicon: Lexicon) -> None:
        self._meanings = meanings
        self._lexicon = lexicon
        commonness = np.array([lexicon.commonness(clue) for clue in meanings.clues], np.float32)
        plural = np.array([clue[-1] == "s" and clue[:-1] in lexicon.lemmas(clue) for clue in meanings.clues])
        self._obscurity = (0.6 * (3.2 - commonness).clip(0) + _PLURAL * plural)[:, None].astype(np.float32)

    def clue(
        self,
        key: Key,
        style: Style,
        score: Score,
        earlier: Sequence[str],
        legal: Callable[[str], bool],
        hinted: Collection[Card],
    ) -> Hint:
        avoided = [*(card for card in (*key.own, *key.wrong) if isinstance(card, str)), *earlier]

        def allowed(word: str) -> bool:
            return (
                legal(word) and fit_to_say(word, self._lexicon) and not echoes(word, avoided, self._lexicon)
            )

        hints = self._best_first(key, _Turn(key, style, score), hinted)
        return next(hint for hint in hints if allowed(hint.word))

    def cover(self, own: Sequence[Card], candidates: Sequence[Card], assassins: Sequence[Card]) -> Card:
        """The candidate without which the best clues for `own` are worth most."""

        def outlook(covered: Card) -> float:
            key = Key(own, (), [card for card in candidates if card != covered], assassins)
            turn = _Turn(key, BOLD, Race(0))
            worth = _worth(_guess(*self._scores(key), turn), turn, np.zeros((1, 1), np.intp))
            return float(np.sort(worth.max(axis=1))[-10 * len(own) :].sum())

        return max(candidates, key=outlook)

    def _scores(self, key: Key) -> tuple[Floats, Floats]:
        cards = [*key.own, *key.wrong]
        scores, written = self._meanings.table(cards), self._meanings.written(cards)
        own, harmless, deadly = np.split(scores, [len(key.own), len(cards) - len(key.assassins)], axis=1)
        unwritten = np.hstack([own - _UNWRITTEN, harmless, deadly * _SUSPECT])
        own, wrong = np.split(np.where(written, scores + _WRITTEN, unwritten), [len(key.own)], axis=1)
        return np.logaddexp(own - self._obscurity, _HUNCH), np.logaddexp(wrong, _HUNCH)

    def _by_any_meaning(self, assassin: Card, own: Sequence[Card]) -> Floats:
        """How strongly each clue may point at it, for a guesser who thinks of the meaning that fits."""
        danger: Floats = (self._meanings.detours(assassin, own) - np.array(_DETOURS, np.float32)).max(axis=1)
        if subjects := self._meanings.subjects(assassin):
            scores = self._meanings.table(subjects) + _WRITTEN * self._meanings.written(subjects)
            danger = np.maximum(danger, scores.max(axis=1).astype(np.float32))
        return danger

    def _best_first(self, key: Key, turn: _Turn, hinted: Collection[Card]) -> Iterator[Hint]:
        own, wrong = self._scores(key)
        wary = wrong.copy()  # a zero needs `wrong` itself: it counts on the links that guessers surely see
        for column, assassin in enumerate(key.assassins, len(key.wrong) - len(key.assassins)):
            wary[:, column] = np.maximum(wrong[:, column], self._by_any_meaning(assassin, key.own))
        guessing = _guess(own, wary, turn)
        is_hinted = np.array([card in hinted for card in key.own])
        owed = is_hinted.sum() - is_hinted[guessing.plainest].cumsum(axis=1)
        counted = _worth(guessing, turn, owed.clip(max=1))
        unlimited = np.where(owed > 1, _NO_NUMBER * _worth(guessing, turn, owed), -np.inf)
        lucky = np.take_along_axis(own, guessing.plainest, axis=1) < _LINKED
        lucky[:, 0] = False  # there must be a clue, even for cards that it doesn't know
        if len(key.own) <= _LAST_THROW:
            lucky[:, -1] = False
        counted[lucky] = unlimited[lucky] = -np.inf
        # Zero names every wrong card that is left, and so means all the rest.
        avoiding = _guess(-own, -wrong, turn)
        zero = _NO_NUMBER * _worth(avoiding, turn, np.zeros((1, 1), np.intp))[:, -1:]
        zero[wrong.min(axis=1, initial=np.inf) < 5] = -np.inf
        if len(key.own) < 3 or not key.wrong:
            zero[:] = -np.inf

        worth, numbers = np.hstack([counted, unlimited, zero]), counted.shape[1]
        for row in np.argsort(-worth.max(axis=1), kind="stable"):
            kind, last = divmod(int(worth[row].argmax()), numbers)
            word = self._meanings.clues[row]
            meant = tuple(key.own[place] for place in guessing.plainest[row, : last + 1])
            if kind == 2:
                yield Hint(word, 0, tuple(key.own))
            else:
                yield Hint(word, "unlimited" if kind else len(meant), meant)


def _guess(own: Floats, wrong: Floats, turn: _Turn) -> _Guessing:
    """A guesser is taken to pick each card with odds that grow exponentially with its score."""
    plainest = np.argsort(-own, axis=1, kind="stable")
    own_odds, wrong_odds = (np.exp(scores.clip(max=_SURE) / _DOUBT) for scores in (own, wrong))
    # The odds of the own cards that are left once the plainest 0, 1, 2... are found
    right = np.sort(own_odds, axis=1).cumsum(axis=1)[:, ::-1]
    every = right + wrong_odds.sum(axis=1, keepdims=True)
    all_right = (right / every).cumprod(axis=1)
    mistaken = all_right / right * np.einsum("cw,wf->cf", wrong_odds, turn.mistaken[:, :-1])
    return _Guessing(plainest[:, :_MOST], all_right[:, :_MOST], mistaken.cumsum(axis=1)[:, :_MOST])


def _worth(guessing: _Guessing, turn: _Turn, tries: NDArray[np.intp]) -> Floats:
    found = np.arange(1, guessing.all_right.shape[1] + 1)
    worth: Floats = guessing.mistaken + guessing.all_right * turn.ended(found, tries)
    return worth
