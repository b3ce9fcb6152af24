"""What a group may choose about its game."""

from dataclasses import dataclass
from typing import Literal

from voicecodenames.game.deal import Team

Job = Literal["spymaster", "guesser"]
JOBS: tuple[Job, ...] = ("spymaster", "guesser")


@dataclass(frozen=True)
class Seat:
    team: Team
    job: Job

    @property
    def name(self) -> str:
        return f"{self.team}-{self.job}"


SEATS = tuple(Seat(team, job).name for team in Team for job in JOBS)


@dataclass(frozen=True)
class HouseRules:
    names: bool = False
    """A clue may be a name of several words."""
    acronyms: bool = True
    hyphens: bool = True
    clue_lead: bool = False
    """A spoken clue needs "My clue is"."""
    tap_to_confirm: bool = False
    """Speech only proposes a move."""
    turn_seconds: int = 0
    """A limit for every turn, or 0 for none."""
    players: int = 4
    """2 is one team against the board, 3 shares a guesser, and 4 stands for any more."""
    computer: tuple[str, ...] = ()
    """The SEATS that the computer fills."""
    bold: bool = False
    """The computer's clues take more risk."""
    computer_penalties: bool = False
    """As the other side's spymaster, the computer calls a penalty on an illegal clue."""

    @property
    def one_team(self) -> bool:
        return self.players == 2

    @property
    def shares_guesser(self) -> bool:
        return self.players == 3

    @property
    def for_clue_law(self) -> dict[str, bool]:
        """As the keywords of `law.judge_clue`."""
        return {"names": self.names, "acronyms": self.acronyms, "hyphens": self.hyphens}

    def is_computer(self, team: Team, job: Job) -> bool:
        return Seat(team, job).name in self.computer
