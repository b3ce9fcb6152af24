"""What PulseAudio or PipeWire knows, and PortAudio doesn't. Where there is neither, every answer is no."""

import os
import re
import subprocess
from pathlib import Path

DEVICES = ("default", "pulse", "pipewire")
"""PortAudio's names for the server."""


def is_running() -> bool:
    """Told by its socket, since `pactl` may be missing."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return bool(folder and Path(folder, "pulse", "native").is_socket())


def microphone_muted() -> bool:
    """It can't know of a switch on the microphone itself."""
    return _ask("get-source-mute", "@DEFAULT_SOURCE@") == "Mute: yes"


def lacks_microphone() -> bool:
    """When the last one goes, the server hands its listeners a copy of the speaker's sound instead."""
    return _ask("get-default-source").endswith(".monitor")


def speaker_muted() -> bool:
    percentages = re.findall(r"(\d+)%", _ask("get-sink-volume", "@DEFAULT_SINK@"))
    return set(percentages) == {"0"} or _ask("get-sink-mute", "@DEFAULT_SINK@") == "Mute: yes"


def lacks_speaker() -> bool:
    """When the last one goes, the server plays into a dummy."""
    return _ask("get-default-sink") == "auto_null"


def _ask(*question: str) -> str:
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
