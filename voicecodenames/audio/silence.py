"""Tells a muted microphone from a quiet room.

A muted microphone gives pure zeros and no error, and so does a refused permission on macOS. But so
does a healthy one with a noise gate, whenever nobody speaks.
"""

SUSPICIOUS_SECONDS = 4.0
UNGATED_SECONDS = 15.0  # people pause for breath sooner than this, and a gate would close
STEADY_SECONDS = 5.0
LONGEST_STEADY_SECONDS = 600.0


class Silence:
    """Suspects a microphone that has never made a sound, or whose steady hiss has stopped."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._sound: float | None = None  # the length of the last unbroken sound
        self._steady = STEADY_SECONDS

    @property
    def suspicious(self) -> bool:
        return self.seconds >= SUSPICIOUS_SECONDS and (self._sound is None or self._sound >= self._steady)

    @property
    def ends_a_hiss(self) -> bool:
        """Whether this silence, however short, is more likely a switch than a gate."""
        return self.seconds > 0 and (self._sound or 0) >= max(self._steady, UNGATED_SECONDS)

    def explain(self) -> None:
        """The cause of this silence is known, so it needs no second warning."""
        self._sound = 0.0

    def add(self, seconds: float, *, silent: bool) -> None:
        if silent:
            self.seconds += seconds
            return
        if self.suspicious and self._sound is not None:
            # That may have been a gate closing after long talk, so ask for more before the next warning.
            self._steady = min(self._steady * 6, LONGEST_STEADY_SECONDS)
        self._sound = seconds if self.seconds or self._sound is None else self._sound + seconds
        self.seconds = 0.0
