"""Where things are kept."""

import os
from pathlib import Path

import platformdirs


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
