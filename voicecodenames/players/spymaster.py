"""Chooses the clue that is worth most to guessers who see things a little differently."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from voicecodenames.game.law import kinship, plain_words
from voicecodenames.players.encoder import Floats
from voicecodenames.players.meanings import Meanings
from voicecodenames.words.lexicon import English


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
    lead: float
    """How far each card meant must be ahead of every wrong card."""
    mistake: float
    """What a bystander costs, in agents. The other side's agent costs one more."""
    assassin: float
    most: int


CAUTIOUS = Style(weakest_link=5.5, lead=2.0, mistake=1.0, assassin=30.0, most=3)
BOLD = Style(weakest_link=4.5, lead=1.0, mistake=0.2, assassin=15.0, most=4)

_DOUBT = 1.4
"""How far a guesser's sense of a link strays from the score."""
_SURE = 9.0
"""No link is plainer than this, whatever its score."""
_CLEAR_OF_ASSASSIN = 2.5
"""The highest score that the assassin may have."""
_HINTED = 0.75
"""The worth of a card that the team may yet find from an earlier clue."""
_LAST_RESORT = 100.0

# Spelled alike and said in two ways, so a synthetic voice may pick the wrong one.
_TWO_SOUNDS = re.compile(
    "bass|bow|close|console|content|desert|dove|lead|live|minute|object|polish|present|read|record|row|"
    "sewer|sow|tear|tears|wind|wound"
)


@dataclass(frozen=True)
class Key:
    """The unguessed cards."""

    own: Sequence[str]
    others: Sequence[str]
    bystanders: Sequence[str]
    assassins: Sequence[str]

    @property
    def cards(self) -> list[str]:
        return [*self.own, *self.others, *self.bystanders, *self.assassins]


class Spymaster:
    def __init__(self, meanings: Meanings, lexicon: English) -> None:
        self._meanings = meanings
        self._lexicon = lexicon
        commonness = np.array([lexicon.commonness(clue) for clue in meanings.clues], np.float32)
        self._obscurity = 0.2 * (3.5 - commonness).clip(0)

    def clue(
        self,
        key: Key,
        style: Style,
        earlier: Sequence[str],
        legal: Callable[[str], bool],
        hinted: Collection[str],
    ) -> Hint:
        table = self._meanings.table(key.cards)
        plainest = np.argsort(-table[:, : len(key.own)], axis=1, kind="stable")[:, : style.most]
        worth = _worth(table, plainest, key, style, hinted) - self._obscurity[:, None]
        for row in np.argsort(-worth.max(axis=1), kind="stable"):
            word = self._meanings.clues[row]
            if self._fresh(word, earlier) and self._fair(word, key.cards) and legal(word):
                number = int(worth[row].argmax()) + 1
                return Hint(word, number, tuple(key.own[place] for place in plainest[row, :number]))
        raise ValueError("The clue law allows no word at all.")

    def cover(self, own: Sequence[str], candidates: Sequence[str], assassins: Sequence[str]) -> str:
        """The candidate without which the best clues for `own` are worth most."""
        table = self._meanings.table([*own, *candidates, *assassins])
        plainest = np.argsort(-table[:, : len(own)], axis=1, kind="stable")[:, : BOLD.most]

        def outlook(place: int) -> float:
            key = Key(own, (), [*candidates[:place], *candidates[place + 1 :]], assassins)
            worth = _worth(np.delete(table, len(own) + place, axis=1), plainest, key, BOLD, ())
            return float(np.sort(worth.max(axis=1).clip(0))[-10 * len(own) :].sum())

        return candidates[max(range(len(candidates)), key=outlook)]

    def _fresh(self, word: str, earlier: Sequence[str]) -> bool:
        return not any(kinship(word, old, self._lexicon) or _look_alike(word, old) for old in earlier)

    def _fair(self, word: str, cards: Sequence[str]) -> bool:
        """Whether it will be heard as itself, and nobody would want to object to it."""
        lexicon = self._lexicon
        if " " in word or _TWO_SOUNDS.fullmatch(word) or not lexicon.pronunciations(word):
            return False
        pieces = {*cards, *(piece for card in cards for piece in plain_words(card))}
        if any(_look_alike(word, piece) or lexicon.sound_the_same(word, piece) for piece in pieces):
            return False
        usual = lexicon.commonness(word) + 0.3
        return not any(lexicon.commonness(other) > usual for other in lexicon.homophones(word))


def _look_alike(a: str, b: str) -> bool:
    """The law allows "car" for CARPET, but guessers would take it for a hint about spelling."""
    short, long = sorted((a, b), key=len)
    return len(short) >= 3 and (long.startswith(short[:5]) or (len(short) > 3 and short in long))


def _worth(table: Floats, plainest: np.ndarray, key: Key, style: Style, hinted: Collection[str]) -> Floats:
    """The agents gained less the cost of mistakes: a row for each clue, a column for each number from 1.

    A guesser is taken to pick each card with odds that grow exponentially with its score.
    """
    own, wrong = np.split(table, [len(key.own)], axis=1)
    other_agent = (
        style.assassin if len(key.others) == 1 else style.mistake + 1
    )  # their last one wins for them
    costs = np.repeat(
        [other_agent, style.mistake, style.assassin],
        [len(key.others), len(key.bystanders), len(key.assassins)],
    )
    meant = np.take_along_axis(own, plainest, axis=1)
    own_odds, wrong_odds = (np.exp(scores.clip(max=_SURE) / _DOUBT) for scores in (meant, wrong))
    right = own_odds[:, ::-1].cumsum(axis=1)[:, ::-1]
    every = right + wrong_odds.sum(axis=1, keepdims=True)
    success = right / every
    reached = success.cumprod(axis=1) / success
    gains = np.array([_HINTED if card in hinted else 1.0 for card in key.own])[plainest]
    worth: Floats = (reached * (success * gains - (wrong_odds @ costs)[:, None] / every)).cumsum(axis=1)

    # A clue that breaks a limit stays in the running, below all that don't, so that there always is one.
    faint = meant < np.maximum(style.weakest_link, wrong.max(axis=1, keepdims=True, initial=0) + style.lead)
    assassins = wrong[:, wrong.shape[1] - len(key.assassins) :]
    deadly = assassins.max(axis=1, keepdims=True, initial=0) > _CLEAR_OF_ASSASSIN
    worth[:, 0] -= _LAST_RESORT * faint[:, 0]
    worth[:, 1:][faint[:, 1:]] = -np.inf
    worth -= _LAST_RESORT * deadly
    return worth
