"""Keeps the talk button down until all that was said under it has been heard."""

import math

LONGEST_HOLD = 30.0
"""Seconds. A screen may freeze, or something may lie on the key."""
_LAST_WORD = 0.5  # people let go as they say it
_LONGEST_JUDGING = 3.0


class TalkButton:
    """Its times are the party's: seconds of audio heard."""

    def __init__(self) -> None:
        self._up_at = math.inf

    def press(self, at: float) -> None:
        self._up_at = at + LONGEST_HOLD

    def release(self, at: float) -> None:
        if self._up_at < math.inf:
            self._up_at = min(self._up_at, at + _LAST_WORD)

    def comes_up(self, now: float, in_speech: bool) -> bool:
        """True once for each press."""
        if now < self._up_at + (_LONGEST_JUDGING if in_speech else 0):
            return False
        self._up_at = math.inf
        return True
