"""The secrets in the screens' addresses. They last from start to start, so that open pages do too."""

import contextlib
import functools
import json
import re
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeGuard

from voicecodenames.screens.network import LOOPBACK
from voicecodenames.store import paths
from voicecodenames.store.files import write_private

# Short, and without look-alikes, as a code may have to be typed with a television's remote control.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 12


@dataclass(frozen=True)
class Secrets:
    """The third secret, which asks for a seat, changes with the seats and is kept with them."""

    table: str
    key: str


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def is_code(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and re.fullmatch(f"[{_ALPHABET}]{{{_LENGTH}}}", value) is not None


def same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)


def load() -> Secrets:
    return _load(paths.home() / "secrets.json")


def key_address(port: int) -> str:
    """The machine's own key screen. It answers on this machine only."""
    return f"http://{LOOPBACK}:{port}/key/{load().key}"


def recall(file: Path) -> dict[str, Any]:
    """Empty for a missing or damaged file: new codes cost no more than a new scan."""
    try:
        kept = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return {}
    return kept if isinstance(kept, dict) else {}


def keep(file: Path, values: dict[str, Any]) -> None:
    """On a full or read-only disk the values last only until the next start."""
    with contextlib.suppress(OSError):
        write_private(file, json.dumps(values).encode())


@functools.cache
def _load(file: Path) -> Secrets:
    kept = recall(file)
    if is_code(kept.get("table")) and is_code(kept.get("key")):
        return Secrets(kept["table"], kept["key"])
    fresh = Secrets(new_code(), new_code())
    keep(file, asdict(fresh))
    return fresh
