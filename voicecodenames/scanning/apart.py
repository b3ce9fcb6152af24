"""Scans in a process of its own, which gives its memory back while the game goes on."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

from voicecodenames.errors import UserError
from voicecodenames.pictures.scaling import MOST_BYTES
from voicecodenames.scanning import Scan
from voicecodenames.textfile import printable

Kind = Literal["board", "key"]

_PATIENCE = 180  # seconds, which is plenty for a Raspberry Pi
_one_at_a_time = threading.Lock()  # a Pi hasn't the memory for more


def scan(kind: Kind, photo: bytes) -> Scan:
    """Blocks. Raises UserError."""
    command = [sys.executable, "-m", __package__, kind]
    try:
        with _one_at_a_time:
            answer = json.loads(
                subprocess.run(command, input=photo, capture_output=True, timeout=_PATIENCE).stdout
            )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        raise UserError(
            "The photo reader failed: run `voicecodenames doctor`, or type the cards in."
        ) from None
    if "refusal" in answer:
        raise UserError(answer["refusal"])
    return Scan(tuple(answer["cells"]), tuple(answer["doubtful"]))


def scan_file(kind: Kind, path: Path) -> Scan:
    try:
        with path.open("rb") as file:
            photo = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"{printable(path)} can't be read ({error.strerror}): name a photo.") from None
    return scan(kind, photo)
