"""The state of the conversation, for the screens. All of it is public."""

from dataclasses import dataclass

from voicecodenames.referee.commands import Act, Command


@dataclass(frozen=True)
class Countdown:
    seconds: float
    left: float
    running: bool
    """False while it waits: for the narrator to finish, or for a pause to end."""


@dataclass(frozen=True)
class Pending:
    """A spoken move that is not made yet. Act.NO cancels it, and Act.YES makes it at once."""

    command: Command
    needs_tap: bool
    countdown: Countdown


@dataclass(frozen=True)
class TurnState:
    """What a restart must keep, beside the moves."""

    paused: bool = False
    timer: Countdown | None = None
    timer_stopped: bool = False
    dictated: tuple[str, ...] = ()
    earlier: tuple[tuple[int, Countdown | None, bool], ...] = ()
    """For each move that changed the timer: the game's depth before it, and the timer as it was."""


@dataclass(frozen=True)
class Status:
    paused: bool = False
    pending: Pending | None = None
    question: str | None = None
    """Answered with Act.YES or Act.NO."""
    incomplete: Command | None = None
    """Half a move, whose number, card or side has been asked for."""
    heard: str | None = None
    """The last spoken command, in the referee's own words. Never table talk."""
    said: str = ""
    """The referee's last lines."""
    hints: tuple[str, ...] = ()
    """What can be said now, most useful first."""
    timer: Countdown | None = None
    lesson: bool = False
    """A lesson is running: guesses are for practice, and Act.RESUME ends it."""
    dictated: tuple[tuple[str, ...], ...] | None = None
    """While a board is dictated, its rows, with "" for a card that is to come. Act.RESUME breaks it off."""
    doubtful: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """The place (from 0) of each dictated card that is in doubt, and what else it may be."""
    dictating_at: int | None = None
    """Where the next card lands."""
    allowed: tuple[Act, ...] = ()
    """What a tap may do now. Anything else would be refused, or do nothing."""
    breaches: tuple[str | None, ...] = ()
    """For each of the view's clues, why it is illegal, in words."""
