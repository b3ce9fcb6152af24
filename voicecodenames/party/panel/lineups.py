"""The answers to "Who is playing?": for each number of people, the ways that they can play."""

from dataclasses import dataclass

from voicecodenames.game.house import SEATS, HouseRules

MANY = 4
_BLUE = ("blue-spymaster", "blue-guesser")
_SPYMASTERS = ("red-spymaster", "blue-spymaster")
_GUESSERS = ("red-guesser", "blue-guesser")


@dataclass(frozen=True)
class Lineup:
    people: int
    label: str
    players: int
    computer: tuple[str, ...] = ()
    any_seats: bool = False
    """The host may give the computer any of the seats."""

    def is_that_of(self, rules: HouseRules) -> bool:
        return self.players == rules.players and (self.any_seats or set(self.computer) == _seats(rules))


LINEUPS = (
    Lineup(1, "You guess; the computer gives the clues", 2, ("red-spymaster",)),
    Lineup(1, "You give the clues; the computer guesses", 2, ("red-guesser",)),
    Lineup(2, "One gives clues and one guesses, against the board", 2),
    Lineup(2, "Both guess; the computer gives the clues", 2, ("red-spymaster",)),
    Lineup(2, "One team, against the computer’s", 4, _BLUE),
    Lineup(2, "Rival guessers; the computer gives the clues", 4, _SPYMASTERS),
    Lineup(2, "Rival spymasters; the computer guesses", 4, _GUESSERS),
    Lineup(3, "Two spymasters, and one guesser for both", 3),
    Lineup(3, "One gives clues and two guess, against the board", 2),
    Lineup(3, "One team, against the computer’s", 4, _BLUE),
    Lineup(3, "Two teams; the computer gives blue’s clues", 4, ("blue-spymaster",)),
    Lineup(MANY, "Two teams", 4, any_seats=True),
    Lineup(MANY, "One team, against the board", 2),
)


def offered(people: int, rules: HouseRules) -> tuple[list[Lineup], Lineup]:
    """The line-ups, and the one that is chosen. Seats that only a flag or the file can give are added."""
    matches = [lineup for lineup in LINEUPS if lineup.is_that_of(rules)]
    if not matches:
        teams = "One team" if rules.one_team else "One guesser for both teams"
        label = f"{teams}; the computer is {seat_names(rules)}"
        matches = [Lineup(rules.players, label, rules.players, rules.computer)]
    chosen = min(matches, key=lambda lineup: lineup.people != people)
    return list(dict.fromkeys([*LINEUPS, chosen])), chosen


def seat_names(rules: HouseRules) -> str:
    return " and ".join(seat.replace("-", " ") for seat in SEATS if seat in _seats(rules))


def _seats(rules: HouseRules) -> set[str]:
    return {seat for seat in rules.computer if not (rules.one_team and seat in _BLUE)}
