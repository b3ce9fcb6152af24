"""The answers to "Who is playing?": for each number of people, the ways that they can play."""

from dataclasses import dataclass

from voicecodenames.game import choosing
from voicecodenames.game.house import SEATS, HouseRules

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
    players: int
    computer: tuple[str, ...] = ()
    any_seats: bool = False
    """The host may give the computer any of the seats."""
    games: tuple[str, ...] = tuple(game for game in choosing.GAMES if game not in _DUETS)

    def is_that_of(self, game: str, rules: HouseRules) -> bool:
        if game not in self.games:
            return False
        if game in _DUETS:  # the computer has a whole side or nothing, however many people there are
            return bool(self.computer) == bool(_seats(game, rules))
        return self.players == rules.players and (self.any_seats or set(self.computer) == _seats(game, rules))


_TOGETHER = "No other team: find your agents before the turns run out."
_AS_RED = "You are red. The computer gives blue’s clues, and guesses them."
_PARTNER = "You and the computer take turns to give clues."
_SIDES = "The sides take turns to give each other clues."

LINEUPS = (
    Lineup(1, "You guess; the computer gives the clues", _TOGETHER, 2, ("red-spymaster",)),
    Lineup(1, "You give the clues; the computer guesses", _TOGETHER, 2, ("red-guesser",)),
    Lineup(2, "One gives the clues; the other guesses", _TOGETHER, 2),
    Lineup(2, "You both guess; the computer gives the clues", _TOGETHER, 2, ("red-spymaster",)),
    Lineup(2, "You two against the computer", _AS_RED, 4, _BLUE),
    Lineup(2, "You guess against each other", "The computer gives both teams’ clues.", 4, _SPYMASTERS),
    Lineup(2, "You give clues against each other", "The computer guesses for both teams.", 4, _GUESSERS),
    Lineup(3, "Two give clues against each other", "The third guesses for both teams.", 3),
    Lineup(3, "One gives the clues; two guess", _TOGETHER, 2),
    Lineup(3, "You three against the computer", _AS_RED, 4, _BLUE),
    Lineup(
        3,
        "Two against one",
        "Two are red. The third guesses for blue, from the computer’s clues.",
        4,
        ("blue-spymaster",),
    ),
    Lineup(
        MANY, "Two teams", "Red against blue. In each, one gives clues and the rest guess.", 4, any_seats=True
    ),
    Lineup(MANY, "One gives the clues; the rest guess", _TOGETHER, 2),
    Lineup(1, "You, with the computer as your partner", _PARTNER, 2, ("red-spymaster",), games=_DUETS),
    Lineup(2, "A side each", _SIDES, 2, games=_DUETS),
    Lineup(2, "Both on one side, with the computer as your partner", _PARTNER, 4, _BLUE, games=_DUETS),
    Lineup(3, "Two on one side, and one on the other", _SIDES, 3, games=_DUETS),
    Lineup(3, "All on one side, with the computer as your partner", _PARTNER, 4, _BLUE, games=_DUETS),
    Lineup(MANY, "Two sides", _SIDES, 4, games=_DUETS),
    Lineup(MANY, "All on one side, with the computer as your partner", _PARTNER, 4, _BLUE, games=_DUETS),
)


def offered(people: int, game: str, rules: HouseRules) -> tuple[list[Lineup], Lineup]:
    """The line-ups, and the one that is chosen. Seats that only a flag or the file can give are added."""
    matches = [lineup for lineup in LINEUPS if lineup.is_that_of(game, rules)]
    if not matches:
        teams = "One team" if rules.one_team else "One guesser for both teams"
        seats = " and ".join(seat.replace("-", " ") for seat in SEATS if seat in _seats(game, rules))
        matches = [Lineup(rules.players, teams, f"The computer is {seats}.", rules.players, rules.computer)]
    chosen = min(matches, key=lambda lineup: (lineup.people != people, lineup.players != rules.players))
    return list(dict.fromkeys([*LINEUPS, chosen])), chosen


def _seats(game: str, rules: HouseRules) -> set[str]:
    variant = choosing.variant(game, rules)
    return {seat for seat in variant.in_force(rules).computer if seat.startswith(variant.sides)}
