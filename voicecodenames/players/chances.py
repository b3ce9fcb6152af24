"""The chance of winning from a score, if both sides go on at a usual pace."""

from dataclasses import dataclass
from functools import cache
from typing import Protocol

# The chance that a turn finds 0, 1, 2... agents, with 1, 2, 3 or more of them left.
_PACES = ((0.01, 0.99), (0.04, 0.46, 0.5), (0.05, 0.35, 0.47, 0.13), (0.05, 0.27, 0.46, 0.19, 0.03))
_SUDDEN_DEATH = 0.05
"""The chance of finding an agent with no clue: one card out of twenty."""
_SLIM = 1e-4
"""No game is lost before it ends, so there is always something to play for."""


class Score(Protocol):
    """How a game stands for the side that is about to give a clue."""

    def now(self, own: int) -> float:
        """Its chance of winning, with this many agents to find."""

    def after(self, own: int, *, bystander: bool = False, other: bool = False) -> float:
        """The same once the turn is over, perhaps by a guess of a bystander or of the other side's agent."""


@dataclass(frozen=True)
class Race:
    """Against a team with `others` agents left; or, if `steady`, against a cover after each turn."""

    others: int
    steady: bool = False

    def now(self, own: int) -> float:
        return max(_SLIM, sum(chance * self.after(left) for left, chance in _turn(own)))

    def after(self, own: int, *, bystander: bool = False, other: bool = False) -> float:
        if not own or not self.others:
            return 1.0
        return _before_their_turn(own, self.others - other, self.steady)


@dataclass(frozen=True)
class Together:
    """Against the turns left, this one included. `theirs` are the agents that only the partner can see."""

    theirs: int
    turns: int
    bystander_turns: int = 1
    """What a turn costs if it ends on a bystander."""

    def now(self, own: int) -> float:
        return _in_time(own, self.theirs, self.turns)

    def after(self, own: int, *, bystander: bool = False, other: bool = False) -> float:
        return _in_time(self.theirs, own, self.turns - (self.bystander_turns if bystander else 1))


def _turn(agents: int) -> list[tuple[int, float]]:
    """How many agents a usual turn leaves, with each chance."""
    return [(agents - found, chance) for found, chance in enumerate(_PACES[min(agents, len(_PACES)) - 1])]


@cache
def _before_their_turn(own: int, others: int, steady: bool) -> float:
    if not own or not others:
        return float(not own)
    stuck, chance = 0.0, 0.0
    for theirs, their_chance in [(others - 1, 1.0)] if steady else _turn(others):
        for ours, our_chance in _turn(own) if theirs else []:
            if (ours, theirs) == (own, others):  # neither found any, and all is as it was
                stuck = their_chance * our_chance
            else:
                chance += their_chance * our_chance * _before_their_turn(ours, theirs, steady)
    return max(_SLIM / own, chance / (1 - stuck))


@cache
def _in_time(first: int, second: int, turns: int) -> float:
    """With the agents of the side whose clue comes next, and of the other."""
    if turns <= 0 or not first + second:
        return _SUDDEN_DEATH ** (first + second)
    if not first:
        return _in_time(second, first, turns)
    return sum(chance * _in_time(second, left, turns - 1) for left, chance in _turn(first))
