"""Tonight's guests, and their teams."""

import itertools
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicView
from voicecodenames.referee.wording import Refused

MOST_GUESTS = 30
LONGEST_NAME = 30
_SPLITS_TRIED = 400
_JOINERS = "\u200c\u200d"  # Persian and emoji need them


@dataclass(frozen=True)
class Teams:
    """Each with its spymaster first."""

    red: tuple[str, ...] = ()
    blue: tuple[str, ...] = ()

    @property
    def guests(self) -> tuple[str, ...]:
        return self.red + self.blue

    @property
    def spymasters(self) -> tuple[str, ...]:
        return self.red[:1] + self.blue[:1]

    def of(self, team: Team) -> tuple[str, ...]:
        return self.red if team is Team.RED else self.blue

    def team_of(self, guest: str) -> Team:
        return Team.RED if guest in self.red else Team.BLUE

    def without(self, guest: str) -> "Teams":
        return Teams(*(tuple(it for it in names if it != guest) for names in (self.red, self.blue)))

    def with_guest(self, guest: str, team: Team, *, as_spymaster: bool = False) -> "Teams":
        others = self.without(guest)
        names = (guest, *others.of(team)) if as_spymaster else (*others.of(team), guest)
        return Teams(names, others.blue) if team is Team.RED else Teams(others.red, names)

    def with_latecomers(self, guests: Iterable[str], sides: Sequence[Team]) -> "Teams":
        teams = self
        for guest in guests:
            sizes = {side: len(teams.of(side)) for side in sides}
            teams = teams.with_guest(guest, min(sizes, key=sizes.__getitem__))
        return teams

    def pairs(self) -> list[frozenset[str]]:
        return [
            frozenset(pair) for names in (self.red, self.blue) for pair in itertools.combinations(names, 2)
        ]


@dataclass(frozen=True)
class Match:
    best_of: int
    first: int
    """The number of its first game."""


@dataclass(frozen=True)
class Company:
    teams: Teams = Teams()
    picked: tuple[str, ...] = ()
    """Named as spymasters after a game, and so for the next one."""
    match: Match | None = None
    said_goodnight: bool = False


def sides_for_people(view: PublicView) -> list[Team]:
    rules = view.rules
    seated = [
        it
        for it in view.sides
        if not (rules.is_computer(it, "spymaster") and rules.is_computer(it, "guesser"))
    ]
    return seated or list(view.sides)


def names_in(text: str) -> list[str]:
    """From a typed or pasted list. Blank lines and a last comma are no names, but a gap between commas is."""
    lines = (line.strip().rstrip(",;") for line in text.splitlines() if line.strip())
    return [name for line in lines for name in re.split(r"[,;\t，、]", line)]  # noqa: RUF001


def checked(names: Iterable[str], here: Collection[str] = ()) -> tuple[str, ...]:
    """Tidied. Raises Refused."""
    new = tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in names)
    if not all(new):
        raise Refused("empty-name")
    if any(len(name) > LONGEST_NAME or not re.sub(f"[{_JOINERS}]", "", name).isprintable() for name in new):
        raise Refused("odd-name", most=LONGEST_NAME)
    counts = Counter(name.casefold() for name in (*here, *new))
    for name in new:
        if counts[name.casefold()] > 1:
            raise Refused("name-twice", name=name)
    if counts.total() > MOST_GUESTS:
        raise Refused("too-many-guests", most=MOST_GUESTS)
    return new


def split(
    guests: Sequence[str],
    sides: Sequence[Team],
    earlier: Sequence[Teams],
    avoid: Sequence[Teams],
    rng: random.Random,
) -> Teams:
    """Even teams. They share out those who are due to be spymaster, and part the pairs of `avoid`."""
    goes, together = _goes(earlier), Counter(pair for teams in avoid for pair in teams.pairs())
    fewest = min(goes[guest] for guest in guests)

    def cost(teams: Teams) -> tuple[int, int]:
        red, blue = (sum(goes[guest] == fewest for guest in teams.of(side)) for side in Team)
        return max(1, abs(red - blue)), sum(together[pair] for pair in teams.pairs())

    orders = (rng.sample(guests, len(guests)) for _ in range(_SPLITS_TRIED))
    return with_next_spymasters(min((Teams().with_latecomers(it, sides) for it in orders), key=cost), earlier)


def with_next_spymasters(teams: Teams, earlier: Sequence[Teams], picked: Collection[str] = ()) -> Teams:
    """On each team, whoever has had the fewest goes, and of those the one who has waited longest."""
    goes = _goes(earlier)
    last = {guest: at for at, each in enumerate(earlier) for guest in each.spymasters}
    for side in Team:
        for guest in sorted(teams.of(side), key=lambda it: (it not in picked, goes[it], last.get(it, 0)))[:1]:
            teams = teams.with_guest(guest, side, as_spymaster=True)
    return teams


def for_the_next_game(company: Company, sides: Sequence[Team], earlier: Sequence[Teams]) -> Company:
    teams = company.teams
    if any(bool(teams.of(side)) != (side in sides) for side in Team):  # the number of teams has changed
        teams = Teams().with_latecomers(teams.guests, sides)
    return replace(
        company, teams=with_next_spymasters(teams, earlier, company.picked), picked=(), said_goodnight=False
    )


def _goes(earlier: Sequence[Teams]) -> Counter[str]:
    return Counter(guest for teams in earlier for guest in teams.spymasters)
