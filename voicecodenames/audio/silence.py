"""Tells a muted microphone from a quiet room.

A muted microphone gives pure zeros and no error, and so does a refused permission on macOS. But so
does a healthy one with a noise gate, whenever nobody speaks.
"""

import os
import subprocess

SERVER_DEVICES = ("default", "pulse", "pipewire")

SUSPICIOUS_SECONDS = 4.0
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


def muted_in_server() -> bool:
    """PulseAudio and PipeWire know for sure, unless the switch is on the microphone itself."""
    return _ask_server("get-source-mute", "@DEFAULT_SOURCE@") == "Mute: yes"


def server_lacks_microphone() -> bool:
    """When the last one goes, the server hands its listeners a copy of the speaker's sound instead."""
    return _ask_server("get-default-source").endswith(".monitor")


def _ask_server(*question: str) -> str:
    try:
        answer = subprocess.run(
            ["pactl", *question],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=1,
            env=os.environ | {"LC_ALL": "C"},
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.decode(errors="replace").strip()
