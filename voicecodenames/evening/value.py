"""All that an evening is, and what can be worked out from it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from voicecodenames.evening.company import Company, Teams
from voicecodenames.evening.seats import Seats
from voicecodenames.game import choosing
from voicecodenames.game.deal import Deal, Team
from voicecodenames.game.events import Move
from voicecodenames.game.state import Game
from voicecodenames.game.views import PublicView, public_view
from voicecodenames.referee.status import TurnState
from voicecodenames.store.save_format import Header
from voicecodenames.store.settings import Settings

Board = tuple[tuple[str, str], ...]
"""Cards in order, each with how it sounds, or ""."""

BREAK = 6 * 3600
"""Seconds with no move that end an evening."""


@dataclass(frozen=True)
class Step:
    """Something that the host did between two moves, with what an undo puts back."""

    what: str
    depth: int
    """The game's, at the time."""
    company: Company
    card: tuple[int, str] | None = None
    """The place of a card that was swapped, and its word."""


@dataclass(frozen=True)
class Beside:
    """What goes with one game, and is in none of its moves. It comes back when the game does."""

    turn: TurnState = field(default_factory=TurnState)
    choices_before: dict[str, Any] = field(default_factory=dict)
    """The settings that asking for this deal changed, as they were."""
    board_before: Board = ()
    """The typed board that this deal used up."""
    company: Company = field(default_factory=Company)
    teams: Teams = field(default_factory=Teams)
    """As they played it. The company's may change once it is over."""
    givers: tuple[str, ...] = ()
    """Who gave each clue, or ""."""
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Round:
    """One game of the evening."""

    number: int
    """That of its file."""
    header: Header
    moves: tuple[Move, ...]
    game: Game
    played: float
    """When it was dealt or last moved in."""
    seats: Seats
    beside: Beside = field(default_factory=Beside)

    @cached_property
    def view(self) -> PublicView:
        return public_view(self.game)


@dataclass(frozen=True)
class Ladder:
    since: int = 0
    """The number of the first game that counts."""
    won_before: int = 0
    """The highest step that was won in a game which is not among the rounds."""


@dataclass(frozen=True)
class Evening:
    settings: Settings
    """What the host chose. What can't be had just now is never written back here."""
    rounds: tuple[Round, ...] = ()
    """The last is on the table."""
    first: int = 0
    """The number of tonight's first game. A round before it was left on the table on another day."""
    board: Board = ()
    """Typed for the next deal."""
    last_guests: tuple[str, ...] = ()
    """Those of the last evening that had any, to be offered again."""
    ladder: Ladder = field(default_factory=Ladder)
    seen_before: tuple[str, ...] = ()
    """Cards that were dealt lately, in games that are not among the rounds."""

    @property
    def current(self) -> Round:
        return self.rounds[-1]

    @property
    def tonight(self) -> tuple[Round, ...]:
        return tuple(each for each in self.rounds if each.number >= self.first)

    @property
    def company(self) -> Company:
        return self.current.beside.company if self.rounds else Company()

    def has_had(self, guests: Collection[str]) -> bool:
        """Whether just these were the guests at some time tonight."""
        companies = [each.beside.company for each in self.tonight]
        companies += (step.company for each in self.tonight for step in each.beside.steps)
        return any(set(guests) == set(company.teams.guests) for company in companies)

    def spymasters(self, teams: Teams | None = None) -> dict[Team, str]:
        """The guests who give the clues of the game on the table. In Duet, a whole side does."""
        view, teams = self.current.view, teams or self.company.teams
        people = {
            side: teams.of(side) for side in view.sides if not view.rules.is_computer(side, "spymaster")
        }
        return {side: it[0] for side, it in people.items() if len(it) == 1 or (it and not view.own_keys)}

    @property
    def seen(self) -> list[str]:
        """The cards that a deal should avoid, oldest first."""
        return [*self.seen_before, *(card for each in self.rounds for card in cards_of(each.game.deal))]

    @property
    def wins(self) -> dict[str, int]:
        """One team's games against the board are counted apart from those between two teams."""
        alike = (each.view for each in self.tonight if each.view.cooperative == self.current.view.cooperative)
        winners = [view.winner for view in alike]
        return {team.value: winners.count(team) for team in Team}

    @property
    def highest_step(self) -> int:
        counted = (each.view for each in self.rounds if each.number >= self.ladder.since)
        return max([self.ladder.won_before, *map(step_won, counted)])

    def next_step(self, asked: str | None = None) -> int:
        """Of the ladder. It goes by the game on the table, or else by the pair's progress."""
        counts = self.tonight and (asked or self.current.number >= self.ladder.since)
        step = choosing.step_after(self.current.game if counts else None, asked)
        return self.highest_step + 1 if step is None else step

    @property
    def last_act(self) -> str | None:
        """What an undo would take back."""
        current = self.current
        for step in current.beside.steps[-1:]:
            if step.depth >= current.game.depth:
                return step.what
        if current.game.depth:
            return "move" if self.tonight or not current.game.over else None
        return "deal" if len(self.tonight) > 1 else None


def step_won(view: PublicView) -> int:
    return (view.mission.step or 0) if view.mission and view.won else 0


def cards_of(deal: Deal) -> tuple[str, ...]:
    """As later deals know them, to avoid them."""
    return tuple(picture.id for picture in deal.pictures) or deal.words
