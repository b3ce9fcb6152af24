"""The cards on the table, and their secret key."""

from dataclasses import dataclass, field, replace
from enum import StrEnum


class Role(StrEnum):
    RED = "red"
    BLUE = "blue"
    AGENT = "agent"
    """Duet's, which both sides are looking for."""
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
class Picture:
    id: str
    things: tuple[str, ...] = ()
    """What to say that it shows. Nothing, for a photo."""
    names: tuple[str, ...] = ()
    """Everything that a guest might call it."""


@dataclass(frozen=True)
class Mission:
    """How hard a game of counted turns is."""

    turns: int = 9
    bystanders: int | None = None
    """Each one past this many costs two turns."""
    step: int | None = None
    """Its place on the ladder, from 1."""


@dataclass(frozen=True)
class Deal:
    words: tuple[str, ...]
    key: tuple[Role, ...] = field(repr=False)  # kept out of every log and traceback
    first: Team
    columns: int = 5
    sounds_like: tuple[tuple[str, str], ...] = ()
    game: str = "classic"
    blue_key: tuple[Role, ...] = field(default=(), repr=False)
    """Where blue has a face of its own. `key` is then red's."""
    pictures: tuple[Picture, ...] = ()
    """What each card shows, where `words` are only their numbers."""
    mission: Mission | None = None
    real: bool = False
    """The cards lie on a real table, where someone must cover them."""
    language: str = "en"
    """Its code. A game from before there were languages is in this one."""

    def __post_init__(self) -> None:
        size = len(self.words)
        if not len(set(self.words)) == size == len(self.key):
            raise ValueError("a deal needs different words, and a role for each")
        if not {len(self.blue_key), len(self.pictures)} <= {0, size}:
            raise ValueError("a face, or the pictures, must fit the cards")

    def renamed(self, place: int, word: str) -> "Deal":
        return replace(self, words=(*self.words[:place], word, *self.words[place + 1 :]))

    def face(self, side: Team) -> dict[str, Role]:
        key = self.blue_key if side is Team.BLUE and self.blue_key else self.key
        return dict(zip(self.words, key, strict=True))
