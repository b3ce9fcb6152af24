"""One open page."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from enum import StrEnum

from aiohttp import web

from voicecodenames.game.deal import Team

BEAT_SECONDS = 2.0


class Kind(StrEnum):
    """The values are the first part of a page's address."""

    TABLE = "table"
    PHONE = "seat"
    DISPLAY = "display"
    """A window on the machine that asks for a seat, as a phone does."""
    KIOSK = "key"
    """The machine's own key screen, which needs no seat."""


@dataclass(eq=False)
class Client:
    kind: Kind
    code: str
    name: str
    on_machine: bool
    coming_look: asyncio.Task[None] | None = None
    """The room is being told to look away from this screen."""
    looking: Team | None = None
    """Whose key it then shows."""
    _outbox: dict[str, dict[str, object]] = field(default_factory=dict)
    _posted: asyncio.Event = field(default_factory=asyncio.Event)

    def post(self, kind: str, /, **body: object) -> None:
        """Never waits. Only the newest message of each kind is kept, so a stalled page costs no memory."""
        self._outbox[kind] = {"type": kind, **body}
        self._posted.set()

    def end_look(self) -> None:
        if self.coming_look:
            self.coming_look.cancel()
        self.coming_look = self.looking = None

    async def deliver(self, socket: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                try:
                    async with asyncio.timeout(BEAT_SECONDS):
                        await self._posted.wait()
                except TimeoutError:
                    self.post("beat")  # a page can't see pings, and must be able to tell a dead link
                self._posted.clear()
                while self._outbox:
                    await socket.send_json(self._outbox.pop(next(iter(self._outbox))))
