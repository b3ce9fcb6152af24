"""Follows the loudest voice, and cuts wherever it lets up. Others may talk on beneath it."""

from dataclasses import dataclass

import numpy as np

from voicecodenames.hearing.tape import Tape, frames

OTHER_VOICE = 8.0
"""Decibels under a voice's peak from which a sound may be someone else's."""
_ECHO = 18.0  # and from which a voice has ended, and only its echo is left
_LONG_LULL = frames(0.4)


@dataclass(frozen=True)
class Stretch:
    start: int
    end: int
    peak: float

    def __len__(self) -> int:
        return self.end - self.start


class Stretches:
    def __init__(self, tape: Tape) -> None:
        self.current: Stretch | None = None
        """The speech in progress, as far as it was last heard."""
        self.alert_until = 0
        """Up to this frame speech is expected, so a fainter sound will do."""
        self._tape = tape
        self._rising_since = 0
        self._near_frames = 0
        self._threshold = 0.0
        self._last_loud = 0

    def step(self, lull: int, longest: int) -> Stretch | None:
        """Takes in the tape's last frame. Gives a stretch once it is followed by a lull, or is too long."""
        tape, current = self._tape, self.current
        if current is None:
            self._await_speech()
            return None
        if tape.level > current.peak:
            current = Stretch(current.start, tape.now, tape.level)
            self._threshold = self._level_of_a_lull(current)
        if tape.prominence >= tape.background.voiced and tape.level >= self._threshold:
            current = Stretch(current.start, tape.now, current.peak)
            if tape.level >= current.peak - OTHER_VOICE:
                self._last_loud = tape.now
        self.current = current
        if tape.now - current.end >= lull or tape.now - self._last_loud >= lull + _LONG_LULL:
            self.forget()
            return self._from_its_onset(current)
        if len(current) >= longest:
            late = tape.levels(tape.now - frames(2), tape.now - frames(0.3))
            weakest = tape.now - frames(2) + int(np.convolve(late, np.ones(5), "valid").argmin()) + 2
            self._open(weakest)
            return Stretch(current.start, weakest, current.peak)
        return None

    def forget(self) -> None:
        self.current, self._rising_since, self._near_frames = None, self._tape.now, 0

    def _await_speech(self) -> None:
        tape = self._tape
        if tape.prominence < tape.background.voiced:
            self.forget()
            return
        self._near_frames += tape.prominence >= tape.background.near - 1.5 * (tape.now < self.alert_until)
        self._rising_since = max(self._rising_since, tape.now - frames(0.3))
        # An echo that is dying away stands out too, but doesn't rise.
        if self._near_frames >= 3 and tape.level > tape.levels(tape.now - frames(0.2), tape.now).min() + 2:
            self._open(self._rising_since)

    def _open(self, start: int) -> None:
        self.current = Stretch(start, self._tape.now, self._tape.loudest(start, self._tape.now))
        self._threshold, self._last_loud = self._level_of_a_lull(self.current), self._tape.now

    def _onset(self, stretch: Stretch, within: float) -> int:
        return stretch.start + int(
            np.argmax(self._tape.levels(stretch.start, stretch.end) > stretch.peak - within)
        )

    def _level_of_a_lull(self, stretch: Stretch) -> float:
        """Just over whatever was sounding before this voice began."""
        onset = self._onset(stretch, OTHER_VOICE)
        others = self._tape.loudest(onset - frames(1.2), onset - frames(0.25))
        if others > stretch.peak - OTHER_VOICE / 2:  # as near as this voice, so it isn't underneath
            return stretch.peak - (OTHER_VOICE + _ECHO) / 2
        return min(max(others + 1, stretch.peak - _ECHO), stretch.peak - OTHER_VOICE)

    def _from_its_onset(self, stretch: Stretch) -> Stretch:
        """Without the murmur that a louder voice broke in on."""
        start = max(stretch.start, self._onset(stretch, OTHER_VOICE + 1) - frames(0.3))
        return Stretch(start, stretch.end, stretch.peak)
