"""The answers to "Who is playing?": for each number of people, the ways that they can play."""

from dataclasses import dataclass

from voicecodenames.game import choosing
from voicecodenames.game.house import HouseRules

MANY = 4
_BLUE = ("blue-spymaster", "blue-guesser")
_SPYMASTERS = ("red-spymaster", "blue-spymaster")
_GUESSERS = ("red-guesser", "blue-guesser")
_DUETS = tuple(game for game in choosing.GAMES if choosing.variant(game, HouseRules()).own_keys)


@dataclass(frozen=True)
class Lineup:
    people: int
    label: str
    about: str
    """Both are keys under [lineup] in screens.toml."""
    players: int
    computer: tuple[str, ...] = ()
    any_seats: bool = False
    """The host may give the computer any of the seats."""
    games: tuple[str, ...] = tuple(game for game in choosing.GAMES if game not in _DUETS)

    def is_that_of(self, game: str, rules: HouseRules) -> bool:
        if game not in self.games:
            return False
        if game in _DUETS:  # the computer has a whole side or nothing, however many people there are
            return bool(self.computer) == bool(seats(game, rules))
        return self.players == rules.players and (self.any_seats or set(self.computer) == seats(game, rules))


_TOGETHER = "together"
_AS_RED = "as-red"
_PARTNER = "partner"
_SIDES = "sides"

LINEUPS = (
    Lineup(1, "you-guess", _TOGETHER, 2, ("red-spymaster",)),
    Lineup(1, "you-give", _TOGETHER, 2, ("red-guesser",)),
    Lineup(2, "one-and-one", _TOGETHER, 2),
    Lineup(2, "both-guess", _TOGETHER, 2, ("red-spymaster",)),
    Lineup(2, "two-against-it", _AS_RED, 4, _BLUE),
    Lineup(2, "guess-against", "it-gives-both", 4, _SPYMASTERS),
    Lineup(2, "give-against", "it-guesses-both", 4, _GUESSERS),
    Lineup(3, "two-give", "third-guesses", 3),
    Lineup(3, "one-and-two", _TOGETHER, 2),
    Lineup(3, "three-against-it", _AS_RED, 4, _BLUE),
    Lineup(
        3,
        "two-against-one",
        "third-is-blue",
        4,
        ("blue-spymaster",),
    ),
    Lineup(MANY, "two-teams", "red-against-blue", 4, any_seats=True),
    Lineup(MANY, "one-and-rest", _TOGETHER, 2),
    Lineup(1, "you-with-it", _PARTNER, 2, ("red-spymaster",), games=_DUETS),
    Lineup(2, "side-each", _SIDES, 2, games=_DUETS),
    Lineup(2, "both-with-it", _PARTNER, 4, _BLUE, games=_DUETS),
    Lineup(3, "two-and-one", _SIDES, 3, games=_DUETS),
    Lineup(3, "all-with-it", _PARTNER, 4, _BLUE, games=_DUETS),
    Lineup(MANY, "two-sides", _SIDES, 4, games=_DUETS),
    Lineup(MANY, "all-with-it", _PARTNER, 4, _BLUE, games=_DUETS),
)


def offered(people: int, game: str, rules: HouseRules) -> tuple[list[Lineup], Lineup]:
    """The line-ups, and the one that is chosen. Seats that only a flag or the file can give are added."""
    matches = [lineup for lineup in LINEUPS if lineup.is_that_of(game, rules)]
    if not matches:
        teams = "one-team" if rules.one_team else "one-guesser"
        matches = [Lineup(rules.players, teams, "own-seats", rules.players, rules.computer)]
    chosen = min(matches, key=lambda lineup: (lineup.people != people, lineup.players != rules.players))
    return list(dict.fromkeys([*LINEUPS, chosen])), chosen


def seats(game: str, rules: HouseRules) -> set[str]:
    variant = choosing.variant(game, rules)
    return {seat for seat in variant.in_force(rules).computer if seat.startswith(variant.sides)}
