"""What passes between the party and its screens. Every call is made on the party's loop."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from voicecodenames.evening.company import Teams
from voicecodenames.evening.seats import Seats
from voicecodenames.evening.story import Story
from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Command
from voicecodenames.referee.status import Status

EarState = Literal["listening", "addressed", "speaking", "paused", "no-microphone"]


@dataclass(frozen=True)
class Table:
    """All that a table screen may know."""

    game_id: str
    """New with each deal, and the same after a restart. It says nothing of the seed."""
    game: PublicView
    status: Status
    ear: EarState
    wins: dict[str, int]
    """Games won tonight, by team."""
    unheard: tuple[str, ...] = ()
    """Cards that must be named by their row and column."""
    warnings: tuple[str, ...] = ()
    """Faults that last, each with its cure."""
    offer: Literal["lesson", "old-game"] | None = None
    """Taken up with Act.LESSON or Act.NEW_GAME. Any move, or `Host.dismiss_offer`, ends it."""
    has_microphone: bool = False
    chimes: bool = False
    """The party's own speaker sounds the assassin and the win, so a page need not."""
    teams: Teams = field(default_factory=Teams)
    spymasters: dict[Team, str] = field(default_factory=dict)
    last_guests: tuple[str, ...] = ()
    story: Story | None = None
    """Once the evening has been ended."""
    other_languages: dict[str, dict[str, str]] = field(default_factory=dict)
    """Until the first move, the words in which each is offered to a browser that prefers it."""


class Host(Protocol):
    def command(self, command: Command) -> str | None:
        """A move by touch, made at once: a page asks for a second tap first. Gives any refusal."""

    def typed(self, text: str) -> str | None:
        """A line as it might be typed in the terminal. Gives any refusal."""

    def talk(self, held: bool) -> None:
        """The talk button: what is said while it is held is for the referee."""

    def announce(self, text: str) -> None:
        """Tells the room."""

    def reseat(self, seats: Seats) -> None:
        """The screens are shown them again before this returns."""

    def forget_guests(self) -> None:
        """Those of the last evening."""

    def dismiss_offer(self) -> None: ...

    async def panel(self, action: str, body: bytes) -> Mapping[str, object]:
        """Answers a request of the start panel's. Raises UserError, having changed nothing."""
