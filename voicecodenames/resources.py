"""Finds the data that is shipped: the languages' folders, `wordlists/` and `models/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FIRST_LANGUAGE = "en"
"""That of the command line, and of a game unless another is chosen."""

_PACKAGE = Path(__file__).parent
_LANGUAGES = _PACKAGE / "language"


def shipped(name: str) -> Path:
    """It is inside the package in a wheel, and beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def language_file(code: str, name: str) -> dict[str, Any]:
    return tomllib.loads((_LANGUAGES / code / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def languages() -> dict[str, dict[str, Any]]:
    """Each folder's language.toml, by its code."""
    codes = sorted(file.parent.name for file in _LANGUAGES.glob("*/language.toml"))
    return {code: language_file(code, "language") for code in dict.fromkeys([FIRST_LANGUAGE, *codes])}
