"""Files that only their owner can read, and that a crash leaves whole."""

import os
import sys
from pathlib import Path


def private_folder(folder: Path) -> Path:
    if not folder.is_dir():
        private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_private(path: Path, data: bytes) -> None:
    """Replaces the file in one step. A link stays one."""
    path = path.resolve()
    draft = private_folder(path.parent) / f".{path.name}.draft"
    try:
        _write(draft, data, os.O_CREAT | os.O_TRUNC)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    if sys.platform != "win32":  # a new name lasts only once its folder is on disk too
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def append(path: Path, data: bytes) -> None:
    _write(path, data, os.O_APPEND)


def _write(path: Path, data: bytes, flags: int) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | getattr(os, "O_BINARY", 0) | flags, 0o600), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
