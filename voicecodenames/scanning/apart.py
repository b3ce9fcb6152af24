"""Scans in a process of its own, which gives its memory back while the game goes on."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

from voicecodenames.errors import UserError, problem
from voicecodenames.messages import printable
from voicecodenames.pictures.scaling import MOST_BYTES
from voicecodenames.scanning import Scan

Kind = Literal["board", "key"]

_PATIENCE = 180  # seconds, which is plenty for a Raspberry Pi
_one_at_a_time = threading.Lock()  # a Pi hasn't the memory for more


def scan(kind: Kind, photo: bytes) -> Scan:
    """Blocks. Raises UserError."""
    command = [sys.executable, "-m", __package__, kind]
    try:
        with _one_at_a_time:
            answer: Scan | str = pickle.loads(
                subprocess.run(command, input=photo, capture_output=True, timeout=_PATIENCE).stdout
            )
    except (OSError, EOFError, pickle.UnpicklingError, subprocess.TimeoutExpired):
        raise problem("scan.failed") from None
    if isinstance(answer, str):
        raise UserError(answer)
    return answer


def scan_file(kind: Kind, path: Path) -> Scan:
    try:
        with path.open("rb") as file:
            photo = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"{printable(path)} can't be read ({error.strerror}): name a photo.") from None
    return scan(kind, photo)
