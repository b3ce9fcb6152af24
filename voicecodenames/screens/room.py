"""What each open page is shown, and what it may ask for. The key leaves the server from this file alone."""

import asyncio
import functools
import hashlib
import time
from dataclasses import asdict
from typing import Any

from voicecodenames.errors import UserError
from voicecodenames.game.deal import Role
from voicecodenames.referee.commands import Act
from voicecodenames.screens import messages
from voicecodenames.screens.client import Client, Kind
from voicecodenames.screens.host import Host, Table
from voicecodenames.screens.seats import Seats, spymasters

# The least time between the announcement and the key, for people to look away.
LOOK_SECONDS = 3.0
PEEK_SECONDS = 1.5
# Stopping something is safe whatever the page last saw.
_ALWAYS_IN_TIME = (Act.NO, Act.PAUSE)


class Room:
    def __init__(self, host: Host, table_code: str) -> None:
        self.seats = Seats.load()
        self.clients: set[Client] = set()
        self.table: Table | None = None
        self.network: str | None = None
        """The server's address in the house, such as http://192.168.1.20:8765."""
        self.table_path = f"/{Kind.TABLE}/{table_code}"
        self._host = host
        self._key: dict[str, Role] = {}
        self._shown_at = 0.0
        self._narrator_silent = asyncio.Event()

    def show(self, table: Table, key: dict[str, Role]) -> None:
        if table.game_id != self.seats.game_id:
            for client in self.clients:
                client.cancel_glimpse()
        self.seats.follow(table.game_id)
        self.table, self._key, self._shown_at = table, key, time.monotonic()
        if table.ear == "speaking":
            self._narrator_silent.clear()
        else:
            self._narrator_silent.set()
        self.refresh()

    def refresh(self, only: Client | None = None) -> None:
        if not (self.table and self.clients):
            return
        public = asdict(self.table) | {
            "computers_move": self.table.game.computers_move,
            "board_stamp": _board_stamp(self.table),
            "prompt_stamp": _prompt_stamp(self.table),
            "age": round(time.monotonic() - self._shown_at, 2),
        }
        free = self.seats.free(self.table.game)
        for client in [only] if only else self.clients:
            if client.kind is Kind.TABLE:
                client.post("state", **public, **self._ways_to_the_key(client, self.table, free))
            elif self._seated(client):
                client.post("state", **public, **self._for_spymasters(client))
            else:
                thrown_out = client.code != self.seats.code
                client.post("state", seated=False, thrown_out=thrown_out, free=free)

    async def obey(self, client: Client, data: object) -> None:
        if self.table is None:
            return
        try:
            message = messages.read(data)
            if client.kind is Kind.TABLE:
                await self._obey_table(client, message, self.table)
            elif message.get("type") == "sit":
                self._sit(client, self.table)
            elif message.get("type") == "command" and self._seated(client):
                self._command(message, messages.SPYMASTER_ACTS, self.table)
            else:
                raise UserError("This screen can't do that: take a seat, or use the table screen.")
        except UserError as error:
            client.post("refusal", text=str(error))

    def _seated(self, client: Client) -> bool:
        if client.kind is Kind.KIOSK:
            return True
        names = self.seats.phones if client.kind is Kind.PHONE else self.seats.displays
        return client.code == self.seats.code and client.name in names

    def _ways_to_the_key(self, client: Client, table: Table, free: int) -> dict[str, object]:
        seats = self.seats
        return {
            "on_machine": client.on_machine,
            "table_link": self._link(self.table_path),
            "seats": {
                "spymasters": spymasters(table.game),
                "taken": len(seats.phones),
                "free": free,
                "link": self._link(f"/{Kind.PHONE}/{seats.code}") if free else None,
                "display": f"/{Kind.DISPLAY}/{seats.code}" if client.on_machine else None,
                "looked": seats.looked,
            },
        }

    def _for_spymasters(self, client: Client) -> dict[str, object]:
        return {
            "seated": True,
            "key": self._key,
            "cue": self.seats.cue,
            "ready": self.seats.ready,
            # Where the key panel is the machine's only display, it is the only way to the table's address.
            "table_link": self._link(self.table_path) if client.kind is Kind.KIOSK else None,
        }

    def _link(self, path: str) -> dict[str, object] | None:
        return {"address": self.network + path, "qr": _qr(self.network + path)} if self.network else None

    async def _obey_table(self, client: Client, message: dict[str, Any], table: Table) -> None:
        match message:
            case {"type": "command"}:
                self._command(message, messages.TABLE_ACTS, table)
            case {"type": "typed", "text": text}:
                _require_seen(message, _board_stamp(table))
                self._host.typed(messages.line(text))
            case {"type": "dismiss-offer"}:
                self._host.dismiss_offer()
            case {"type": "look" | "peek" as manner}:
                self._glimpse(client, long=manner == "look")
            case {"type": "look-done"}:
                client.cancel_glimpse()
            case _:
                raise UserError(messages.UNREADABLE)

    def _command(self, message: dict[str, Any], allowed: frozenset[Act], table: Table) -> None:
        command = messages.command(message, allowed, table.game.words)
        if command.act not in _ALWAYS_IN_TIME:
            _require_seen(message, _prompt_stamp(table) if command.act is Act.YES else _board_stamp(table))
        self._host.command(command)

    def _sit(self, client: Client, table: Table) -> None:
        if self._seated(client):
            return
        if client.code != self.seats.code:
            raise UserError("The key screens were reset: scan the new code on the table screen.")
        if client.kind is Kind.DISPLAY:
            self.seats.seat_display(client.name)
            self._host.announce("A key screen is now open on this computer.")
        elif self.seats.free(table.game):
            self.seats.seat_phone(client.name)
            self._host.announce(f"A spymaster's seat is taken. That makes {len(self.seats.phones)}.")
        else:
            raise UserError("No seat is free. Say: Referee, add a spymaster.")
        self.refresh()

    def _glimpse(self, client: Client, *, long: bool) -> None:
        if not client.on_machine:
            raise UserError("The key can be shown only on the computer that runs the game.")
        if long and self.seats.looked:
            raise UserError("The key has been shown once this game: hold to peek.")

        client.cancel_glimpse()
        self._host.announce(
            "Spymasters, here comes the key. Everyone else, look away."
            if long
            else "Look away: a spymaster is peeking."
        )
        client.glimpse = asyncio.create_task(self._send_key(client, long=long))

    async def _send_key(self, client: Client, *, long: bool) -> None:
        await asyncio.sleep(LOOK_SECONDS if long else PEEK_SECONDS)
        await self._narrator_silent.wait()  # the announcement may be queued behind other lines
        client.post("glimpse", key=self._key)
        if long:
            self.seats.note_look()
            self.refresh()


def _require_seen(message: dict[str, Any], stamp: str) -> None:
    if message.get("seen") != stamp:
        raise UserError("The game moved on just then, so nothing was done. Try again.")


def _board_stamp(table: Table) -> str:
    """Names what a tap was aimed at. It is made of public facts, and so is the same after a restart."""
    return _digest(table.game_id, table.game, table.status.lesson)


def _prompt_stamp(table: Table) -> str:
    """Names what a yes would agree to."""
    pending = table.status.pending
    return _digest(_board_stamp(table), table.status.question, pending and pending.command)


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


@functools.lru_cache(maxsize=4)
def _qr(address: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(address, error="m").matrix]
