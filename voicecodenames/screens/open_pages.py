"""What each open page is sent, and what becomes of its messages."""

import time
from dataclasses import asdict, replace
from typing import Any

from voicecodenames.errors import UserError, problem
from voicecodenames.evening.seats import Seats
from voicecodenames.game.deal import Team
from voicecodenames.game.views import Key
from voicecodenames.language.language import Language
from voicecodenames.referee.commands import Act
from voicecodenames.screens import messages, stamps
from voicecodenames.screens.client import Client, Kind
from voicecodenames.screens.host import Host, Table
from voicecodenames.screens.key_access import KeyAccess
from voicecodenames.screens.links import Links
from voicecodenames.screens.scenes.whole import key_screen_acts, table_scene

# Stopping something, or adding a name, is safe whatever the page last saw.
_ALWAYS_IN_TIME = (Act.NO, Act.PAUSE, Act.GUEST_JOINED)


class OpenPages:
    def __init__(self, host: Host, links: Links, language: Language) -> None:
        self.language = language
        self.clients: set[Client] = set()
        self.table: Table | None = None
        self.access = KeyAccess(
            host, links, self.refresh, lambda *key, **values: self.language.say(*key, **values)
        )
        self._host = host
        self._shown_at = 0.0
        self._talker: Client | None = None

    def show(self, table: Table, keys: dict[Team, Key], seats: Seats, language: Language) -> None:
        self.table, self.language, self._shown_at = table, language, time.monotonic()
        self.access.follow(table, keys, seats, self.clients)
        self.refresh()

    def refresh(self, only: Client | None = None) -> None:
        table = self.table
        if not (table and self.clients):
            return
        public = asdict(table) | {
            "language": self.language.code,
            "board_stamp": stamps.board(table),
            "prompt_stamp": stamps.prompt(table),
            "age": round(time.monotonic() - self._shown_at, 2),
        }
        scene = asdict(table_scene(self.language.say, table))
        for client in [only] if only else self.clients:
            if client.kind is Kind.TABLE:
                own = self.access.for_table(client, table) | {"look_stands": bool(client.coming_look)}
                client.post("state", **public, scene=scene, **own)
            elif self.access.is_seated(client):
                client.post("state", **public, **self.access.for_key_screen(client, table))
            else:
                client.post("state", language=self.language.code, **self.access.for_newcomer(client, table))

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        client.end_look()
        self._talk(client, held=False)

    def obey(self, client: Client, data: object) -> None:
        """A message with an `id` is answered even when it is taken."""
        if self.table is None:
            return
        message = {}
        try:
            message = messages.read(data)
            self._obey(client, message, self.table)
        except UserError as error:
            client.post("refusal", id=message.get("id"), text=self.language.worded(str(error)))
        else:
            if "id" in message:
                client.post("done", id=message["id"])

    def _obey(self, client: Client, message: dict[str, Any], table: Table) -> None:
        at_table = client.kind is Kind.TABLE
        match message:
            case {"type": "sit"} if not at_table:
                self.access.sit(client, table, messages.side(message))
            case _ if not (at_table or self.access.is_seated(client)):
                raise problem("refused.not-seated")
            case {"type": "command"}:
                self._command(client, message, table)
            case {"type": "look" | "peek" as manner}:
                self.access.look(client, table, messages.side(message), long=manner == "look")
            case {"type": "look-done"}:
                client.end_look()
                self.refresh(client)
            case {"type": "typed", "text": text} if at_table:
                _require_seen(message, stamps.board(table))
                _pass_on(self._host.typed(messages.line(text)))
            case {"type": "talk", "held": bool(held)} if at_table:
                self._talk(client, held)
            case {"type": "forget-guests"} if at_table:
                self._host.forget_guests()
            case {"type": "dismiss-offer"} if at_table:
                self._host.dismiss_offer()
            case _:
                raise problem("refused.unreadable")

    def _command(self, client: Client, message: dict[str, Any], table: Table) -> None:
        if client.kind is Kind.TABLE:
            command = messages.command(message, messages.TABLE_ACTS, table.game, self.language)
        else:
            side = self.access.side_of(client, table.game)
            command = messages.command(message, key_screen_acts(table.game, side), table.game, self.language)
            command = replace(command, side=side or command.side)
        if command.act not in _ALWAYS_IN_TIME:
            _require_seen(message, stamps.prompt(table) if command.act is Act.YES else stamps.board(table))
        _pass_on(self._host.command(command))

    def _talk(self, client: Client, held: bool) -> None:
        """Only the page that pressed last can let go."""
        if held or client is self._talker:
            self._talker = client if held else None
            self._host.talk(held)


def _require_seen(message: dict[str, Any], stamp: str) -> None:
    if message.get("seen") != stamp:
        raise problem("refused.moved-on")


def _pass_on(refused: str | None) -> None:
    if refused:
        raise UserError(refused)
