"""The secrets in the screens' addresses. They last from start to start, so that open pages do too."""

import functools
import secrets
from dataclasses import dataclass
from pathlib import Path

from voicecodenames.messages import Message
from voicecodenames.screens.network import LOOPBACK
from voicecodenames.store import paths
from voicecodenames.store.codes import Code, new_code
from voicecodenames.store.keeper import Form, Keeper


@dataclass(frozen=True)
class Secrets:
    """The third secret, which asks for a seat, changes with the seats and is kept with them."""

    table: Code
    key: Code


def same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)


def load() -> Secrets:
    return _kept(paths.home())[0]


def keeper() -> Keeper[Secrets]:
    return _kept(paths.home())[1]


def key_address(port: int) -> str:
    """The machine's own key screen. It answers on this machine only."""
    return f"http://{LOOPBACK}:{port}/key/{load().key}"


@functools.cache
def _kept(home: Path) -> tuple[Secrets, Keeper[Secrets]]:
    file = Keeper(home / "secrets.json", Form(Message("kept.addresses"), Secrets))
    codes = file.found or Secrets(new_code(), new_code())
    file.keep(codes)
    return codes, file
