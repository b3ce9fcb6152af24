"""The turn's clock."""

from dataclasses import dataclass

from voicecodenames.referee.status import Countdown

SAND_SECONDS = 60


@dataclass
class Timer:
    seconds: float
    ends: float
    binding: bool
    """Set by the group as a limit for every turn, so it ends the turn."""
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


def start_timer(turn_seconds: int, now: float) -> Timer:
    seconds = turn_seconds or SAND_SECONDS
    return Timer(seconds, now + seconds, binding=turn_seconds > 0)
