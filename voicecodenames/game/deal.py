"""The cards on the table, and their secret key."""

import random
from dataclasses import dataclass, field
from enum import StrEnum


class Role(StrEnum):
    RED = "red"
    BLUE = "blue"
    BYSTANDER = "bystander"
    ASSASSIN = "assassin"


class Team(StrEnum):
    RED = "red"
    BLUE = "blue"

    @property
    def other(self) -> "Team":
        return Team.BLUE if self is Team.RED else Team.RED

    @property
    def agent(self) -> Role:
        return Role(self.value)


@dataclass(frozen=True)
class Layout:
    """The grid's width and the key's make-up."""

    columns: int
    first_agents: int
    second_agents: int
    bystanders: int
    assassins: int

    @property
    def size(self) -> int:
        return self.first_agents + self.second_agents + self.bystanders + self.assassins


CLASSIC = Layout(columns=5, first_agents=9, second_agents=8, bystanders=7, assassins=1)


@dataclass(frozen=True)
class Deal:
    words: tuple[str, ...]
    key: tuple[Role, ...] = field(repr=False)  # kept out of every log and traceback
    first: Team
    columns: int = CLASSIC.columns
    sounds_like: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if not len(set(self.words)) == len(self.words) == len(self.key):
            raise ValueError("a deal needs different words, and a role for each")

    def role(self, word: str) -> Role:
        return self.key[self.words.index(word)]


def draw_key(
    words: tuple[str, ...], rng: random.Random, layout: Layout = CLASSIC, first: Team | None = None
) -> Deal:
    first = first or rng.choice(list(Team))
    key = (
        [first.agent] * layout.first_agents
        + [first.other.agent] * layout.second_agents
        + [Role.BYSTANDER] * layout.bystanders
        + [Role.ASSASSIN] * layout.assassins
    )
    rng.shuffle(key)
    return Deal(words, tuple(key), first, layout.columns)
