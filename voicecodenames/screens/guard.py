"""Keeps out other web pages, other machines and guessed codes."""

import socket
import time
from collections.abc import Callable
from typing import NoReturn

from aiohttp import web

from voicecodenames.errors import problem
from voicecodenames.screens.network import LOOPBACK
from voicecodenames.screens.secrets import same

WRONG_CODES = 10
WRONG_CODE_SECONDS = 60
_MOST_ADDRESSES = 1024


def turn_away(status: type[web.HTTPClientError], reason: str, **headers: str) -> NoReturn:
    """The server words it from its cause."""
    cause = problem(f"server.{reason}")
    raise status(text=str(cause), headers=headers) from cause


def on_machine(request: web.Request) -> bool:
    return request.remote == _reached_at(request) == LOOPBACK


def check_source(request: web.Request) -> None:
    """Refuses what another site sent, whether openly or through a name of its own that points here."""
    host = request.headers.get("Host", "").lower()
    machine = socket.gethostname().lower().partition(".")[0]
    if host.partition(":")[0] not in (_reached_at(request), "localhost", machine, f"{machine}.local"):
        turn_away(web.HTTPForbidden, "address")
    ours = f"http://{host}"
    # An image or a frame names no Origin. Were it let through, its wrong codes would lock out the host.
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    embedded = foreign and request.headers.get("Sec-Fetch-Dest") != "document"
    if embedded or request.headers.get("Origin", ours).lower() != ours:
        turn_away(web.HTTPForbidden, "other-site")


class CodeCheck:
    """After too many wrong codes, an address must wait, even with the right one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # Different codes are counted, so a forgotten tab that retries an old one locks nobody out.
        self._wrong: dict[str, dict[int, float]] = {}

    def check(self, address: str, given: str, secret: str) -> None:
        now = self._clock()
        tries = self._wrong.get(address, {})
        recent = {code: at for code, at in tries.items() if now - at < WRONG_CODE_SECONDS}
        if len(recent) >= WRONG_CODES:
            turn_away(web.HTTPTooManyRequests, "wrong-codes", **{"Retry-After": str(WRONG_CODE_SECONDS)})
        if not same(given, secret):
            self._wrong[address] = recent | {hash(given): now}
            if len(self._wrong) > _MOST_ADDRESSES:
                del self._wrong[next(iter(self._wrong))]
            turn_away(web.HTTPNotFound, "wrong-code")


def _reached_at(request: web.Request) -> str | None:
    name = request.get_extra_info("sockname")
    return str(name[0]) if name else None
