"""The turn's clock: a minute that someone starts, or the group's limit for every turn."""

from dataclasses import dataclass

from voicecodenames.game.deal import Team
from voicecodenames.game.events import (
    CardRenamed,
    ClueGiven,
    Event,
    KeyGiven,
    Phase,
    RulesSet,
    StartChosen,
    TurnBegan,
    Undone,
)
from voicecodenames.game.views import PublicView
from voicecodenames.referee.status import Countdown, TurnState

SAND_SECONDS = 60
EMPTY_ROUNDS = 2


@dataclass
class Timer:
    seconds: float
    ends: float
    paused_at: float | None = None

    def left(self, now: float) -> float:
        return max(0.0, self.ends - (now if self.paused_at is None else self.paused_at))

    def hold(self, held: bool, now: float) -> None:
        if held and self.paused_at is None:
            self.paused_at = now
        elif not held and self.paused_at is not None:
            self.ends += now - self.paused_at
            self.paused_at = None

    def countdown(self, now: float) -> Countdown:
        return Countdown(self.seconds, self.left(now), running=self.paused_at is None)


def can_be_timed(view: PublicView) -> bool:
    return view.phase in (Phase.CLUE, Phase.GUESS)


class Clock:
    """Under the group's limit the timer ends the turn. With none, it only tells the time."""

    def __init__(self) -> None:
        self.timer: Timer | None = None
        self.stopped = False
        """By request, for the rest of this turn."""
        self.earlier: tuple[tuple[int, Countdown | None, bool], ...] = ()
        """As in `TurnState`."""
        self._timed_out: list[Team] = []
        """The turns that have run out since anyone last did anything."""

    def restore(self, kept: TurnState | None, view: PublicView, now: float) -> None:
        self.earlier = kept.earlier if kept else ()
        if kept and kept.timer:
            self.timer = Timer(kept.timer.seconds, now + kept.timer.left)
        elif kept and kept.timer_stopped:
            self.stopped = True
        elif view.begun:
            self.start_limit(view, now)

    def countdown(self, view: PublicView, now: float) -> Countdown | None:
        """For the screens, which also show a limit that has yet to start."""
        limit = view.rules.turn_seconds
        if self.timer:
            return self.timer.countdown(now)
        return Countdown(limit, limit, False) if limit and can_be_timed(view) and not self.stopped else None

    def start(self, view: PublicView, now: float, seconds: int | None = None) -> Timer:
        if seconds or not (self.timer and view.rules.turn_seconds):
            seconds = seconds or view.rules.turn_seconds or SAND_SECONDS
            self.timer = Timer(seconds, now + seconds)
        self.stopped = False
        return self.timer

    def start_limit(self, view: PublicView, now: float) -> None:
        if view.rules.turn_seconds and can_be_timed(view) and not self.stopped:
            self.start(view, now)

    def stop(self) -> None:
        self.timer, self.stopped = None, True

    def follow(self, outcome: Event, before: PublicView, view: PublicView, now: float) -> None:
        timer, stopped = self.timer, self.stopped
        new_limit = view.rules.turn_seconds != before.rules.turn_seconds
        gave_the_clue = isinstance(outcome, ClueGiven) and before.phase is Phase.CLUE
        if isinstance(outcome, Undone):
            self._go_back(view, now)
        elif new_limit or isinstance(outcome, TurnBegan) or view.over or view.team is not before.team:
            self.timer, self.stopped = None, False
        elif gave_the_clue and not view.rules.turn_seconds:
            self.timer = None
        if view.begun or not isinstance(outcome, RulesSet | StartChosen | KeyGiven | CardRenamed):
            self.start_limit(view, now)
        if new_limit:
            self.earlier = ()
        elif not isinstance(outcome, Undone) and (self.timer is not timer or self.stopped != stopped):
            # The computer's answer is undone with the person's move before it, and adds no depth.
            self.earlier += ((view.depth - 1, timer.countdown(now) if timer else None, stopped),)

    def _go_back(self, view: PublicView, now: float) -> None:
        """To the timer as the undone move found it. One that had run out starts afresh."""
        undone = [each for each in self.earlier if each[0] >= view.depth]
        self.earlier = self.earlier[: len(self.earlier) - len(undone)]
        for _, was, stopped in undone[:1]:
            self.timer = Timer(was.seconds, now + was.left) if was and was.left else None
            self.stopped = stopped

    def note_someone(self) -> None:
        self._timed_out.clear()

    def note_time_out(self, team: Team) -> None:
        self._timed_out.append(team)

    @property
    def nobody_is_there(self) -> bool:
        # A round has a turn for each team whose time can run out, which the computer's never does.
        return len(self._timed_out) >= EMPTY_ROUNDS * max(1, len(set(self._timed_out)))
