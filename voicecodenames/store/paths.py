"""Where things are kept."""

import os
import sys
import tempfile
from pathlib import Path

import platformdirs

from voicecodenames.errors import UserError

WINDOWS = sys.platform == "win32"


def _folder(variable: str, *default: str) -> Path:
    chosen = os.environ.get(variable)
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("voicecodenames", appauthor=False).joinpath(*default)


def home() -> Path:
    """Saved games, settings and secrets."""
    return _folder("VOICECODENAMES_HOME")


def models() -> Path:
    return _folder("VOICECODENAMES_MODELS", "models")


def ascii_temp() -> str:
    """A temporary folder for a library that on Windows opens only ASCII paths.

    The usual one there holds the user's name.
    """
    usual = tempfile.gettempdir()
    if not WINDOWS:
        return usual
    for folder in (usual, os.environ.get("PUBLIC", ""), os.environ.get("PROGRAMDATA", "")):
        if folder.isascii() and os.access(folder, os.W_OK):
            return folder
    raise UserError(
        f"Files can't be opened in {usual}; set TEMP to a folder whose path has only English letters."
    )
