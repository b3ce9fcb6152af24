"""Follows the loudest voice, and cuts wherever it lets up. Others may talk on beneath it."""

from dataclasses import dataclass

import numpy as np

from voicecodenames.hearing.history import History, frames
from voicecodenames.referee.listening import Listening, Stage

OTHER_VOICE = 8.0
"""Decibels under a voice's peak from which a sound may be someone else's."""
_ECHO = 18.0  # and from which a voice has ended, and only its echo is left
_LONG_LULL = frames(0.4)


@dataclass(frozen=True)
class Utterance:
    start: int
    end: int
    peak: float

    def __len__(self) -> int:
        return self.end - self.start


def _limits(listening: Listening) -> tuple[int, int]:
    """The lull that ends an utterance, and the length after which one ends at its next weak moment."""
    if listening.addressed or listening.stage is Stage.DICTATION:
        return frames(0.46), frames(12)
    if listening.reading_back:  # the card waits for whatever is being said, and an objection comes first
        return frames(0.28), frames(1.4)
    return frames(0.38 if listening.stage is Stage.CLUE else 0.28), frames(4.5)  # a clue has a pause in it


class Cutter:
    def __init__(self, history: History) -> None:
        self.current: Utterance | None = None
        """The speech in progress, as far as it was last heard."""
        self._history = history
        self._rising_since = 0
        self._near_frames = 0
        self._threshold = 0.0
        self._last_loud = 0

    def step(self, listening: Listening, alert: bool) -> Utterance | None:
        """Takes in the last frame. Gives an utterance once a lull follows it, or it is too long.

        When it is `alert`, speech is expected, so a fainter sound will do.
        """
        lull, longest = _limits(listening)
        history, current = self._history, self.current
        if current is None:
            self._await_speech(alert)
            return None
        if history.level > current.peak:
            current = Utterance(current.start, history.now, history.level)
            self._threshold = self._level_of_a_lull(current)
        if history.prominence >= history.background.voiced and history.level >= self._threshold:
            current = Utterance(current.start, history.now, current.peak)
            if history.level >= current.peak - OTHER_VOICE:
                self._last_loud = history.now
        self.current = current
        if history.now - current.end >= lull or history.now - self._last_loud >= lull + _LONG_LULL:
            self.forget()
            return self._from_its_onset(current)
        is_weak = history.level < current.peak - OTHER_VOICE
        if len(current) >= longest + (0 if is_weak else frames(0.6)):
            self._open(history.now - 1)
            return current
        return None

    def forget(self) -> None:
        self.current, self._rising_since, self._near_frames = None, self._history.now, 0

    def _await_speech(self, alert: bool) -> None:
        history = self._history
        if history.prominence < history.background.voiced:
            self.forget()
            return
        self._near_frames += history.prominence >= history.background.near - 1.5 * alert
        self._rising_since = max(self._rising_since, history.now - frames(0.3))
        # An echo that is dying away stands out too, but doesn't rise.
        if (
            self._near_frames >= 3
            and history.level > history.levels(history.now - frames(0.2), history.now).min() + 2
        ):
            self._open(self._rising_since)

    def _open(self, start: int) -> None:
        self.current = Utterance(start, self._history.now, self._history.loudest(start, self._history.now))
        self._threshold, self._last_loud = self._level_of_a_lull(self.current), self._history.now

    def _onset(self, utterance: Utterance, within: float) -> int:
        return utterance.start + int(
            np.argmax(self._history.levels(utterance.start, utterance.end) > utterance.peak - within)
        )

    def _level_of_a_lull(self, utterance: Utterance) -> float:
        """Just over whatever was sounding before this voice began."""
        onset = self._onset(utterance, OTHER_VOICE)
        others = self._history.loudest(onset - frames(1.2), onset - frames(0.25))
        if others > utterance.peak - OTHER_VOICE / 2:  # as near as this voice, so it isn't underneath
            return utterance.peak - (OTHER_VOICE + _ECHO) / 2
        return min(max(others + 1, utterance.peak - _ECHO), utterance.peak - OTHER_VOICE)

    def _from_its_onset(self, utterance: Utterance) -> Utterance:
        """Without the murmur that a louder voice broke in on."""
        start = max(utterance.start, self._onset(utterance, OTHER_VOICE + 1) - frames(0.3))
        return Utterance(start, utterance.end, utterance.peak)
