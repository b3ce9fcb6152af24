"""Who sees which key: by a seat, or by an announced look. A key leaves the server here alone."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace

from voicecodenames.errors import problem
from voicecodenames.evening.seats import Seats, spymasters
from voicecodenames.game.deal import Team
from voicecodenames.game.views import Key, PublicView
from voicecodenames.language.language import Say
from voicecodenames.screens import stamps
from voicecodenames.screens.client import Client, Kind
from voicecodenames.screens.host import Host, Table
from voicecodenames.screens.links import Links
from voicecodenames.screens.scenes.whole import key_scene

# The least time between the announcement and the key, for people to look away.
LOOK_SECONDS = 3.0
PEEK_SECONDS = 1.5


class KeyAccess:
    def __init__(self, host: Host, links: Links, changed: Callable[[], None], say: Say) -> None:
        self.seats = Seats()
        self._host, self._links, self._changed, self._say = host, links, changed, say
        self._keys: dict[Team, Key] = {}
        self._stamp = ""
        self._narrator_silent = asyncio.Event()

    def follow(self, table: Table, keys: dict[Team, Key], seats: Seats, clients: Iterable[Client]) -> None:
        stamp = stamps.board(table)
        # After a side's clue, its partner turns back to the screen.
        if table.game_id != self.seats.game_id or (table.game.own_keys and stamp != self._stamp):
            for client in clients:
                client.end_look()
        self.seats, self._keys, self._stamp = seats, keys, stamp
        if table.ear == "speaking":
            self._narrator_silent.clear()
        else:
            self._narrator_silent.set()

    def is_seated(self, client: Client) -> bool:
        if client.kind is Kind.KIOSK:
            return True
        names = self.seats.phones if client.kind is Kind.PHONE else self.seats.displays
        return client.code == self.seats.code and client.name in names

    def side_of(self, client: Client, view: PublicView) -> Team | None:
        """Whose a seated screen is just now, where each side has its own key."""
        if not view.own_keys:
            return None
        if _is_shared(client, view):
            return client.looking
        chosen = self.seats.sides.get(client.name) if client.kind is Kind.PHONE else None
        # A side that the computer has since taken over is no longer its holder's to see.
        return next(
            (side for side in spymasters(view) if client.kind is not Kind.PHONE or side == chosen), None
        )

    def for_table(self, client: Client, table: Table) -> dict[str, object]:
        seats, view, side = self.seats, table.game, client.looking
        free = seats.free(view)
        return {
            "on_machine": client.on_machine,
            "table_link": self._links.to(self._links.table_path),
            "photo_link": self._links.to(f"{self._links.table_path}#photograph"),
            "look": side
            and asdict(key_scene(self._say, table, self._keys[side], side if view.own_keys else None)),
            "seats": {
                "spymasters": len(spymasters(view)),
                "taken": len(seats.phones),
                "free": free,
                "link": self._links.to(f"/{Kind.PHONE}/{seats.code}") if free else None,
                "display": f"/{Kind.DISPLAY}/{seats.code}" if client.on_machine else None,
                "looked": seats.looked,
                "own_keys": view.own_keys,
                "looks": _looks(self._say, view),
            },
        }

    def for_key_screen(self, client: Client, table: Table) -> dict[str, object]:
        view = table.game
        side = self.side_of(client, view)
        key = None if view.own_keys and side is None else self._keys[side or view.first]
        return {
            "seated": True,
            "scene": asdict(key_scene(self._say, table, key, side)),
            "cue": self.seats.cue,
            "ready": self.seats.ready,
            "looks": _looks(self._say, view) if _is_shared(client, view) else [],
            "key_is_coming": bool(client.coming_look and not key),
            # Where the key panel is the machine's only display, it is the only way to the table's address.
            "table_link": self._links.to(self._links.table_path) if client.kind is Kind.KIOSK else None,
        }

    def for_newcomer(self, client: Client, table: Table) -> dict[str, object]:
        sides = self.seats.free_sides(table.game)
        return {
            "seated": False,
            "thrown_out": client.code != self.seats.code,
            "free": self.seats.free(table.game),
            "sides": [{"side": side, "label": self._say("seats.side", team=side)} for side in sides],
        }

    def sit(self, client: Client, table: Table, side: Team | None) -> None:
        seats, view = self.seats, table.game
        if self.is_seated(client):
            return
        if client.code != seats.code:
            raise problem("refused.reset")
        if client.kind is Kind.DISPLAY:
            self._host.reseat(seats.with_display(client.name))
            self._host.announce(self._say("announce.display"))
        elif not seats.free(view):
            raise problem("refused.no-seat")
        elif view.own_keys and side not in seats.free_sides(view):
            raise problem("refused.side-taken")
        else:
            self._host.reseat(seats.with_phone(client.name, side if view.own_keys else None))
            line = "announce.side" if view.own_keys else "announce.seat"
            self._host.announce(self._say(line, team=side, n=len(self.seats.phones)))

    def look(self, client: Client, table: Table, side: Team | None, *, long: bool) -> None:
        """Shows a key on a screen that others can see: the table's, or one that the sides share."""
        view = table.game
        if not client.on_machine or client.kind is Kind.PHONE:
            raise problem("refused.not-on-machine")
        if view.own_keys and side not in spymasters(view):
            raise problem("refused.no-key")
        once = long and not view.own_keys
        if once and self.seats.looked:
            raise problem("refused.looked")

        client.end_look()
        seconds: float | None = LOOK_SECONDS if once else PEEK_SECONDS
        if not view.own_keys:
            self._host.announce(self._say("announce.look" if long else "announce.peek"))
        elif len(spymasters(view)) > 1:
            self._host.announce(self._say("announce.side-looks", team=side))
        else:
            seconds = None  # the partner is the computer, so nobody need look away
        whose = side if side and view.own_keys else view.first
        client.coming_look = asyncio.create_task(self._begin_look(client, whose, seconds, once))
        self._changed()

    async def _begin_look(self, client: Client, side: Team, seconds: float | None, once: bool) -> None:
        if seconds is not None:
            await asyncio.sleep(seconds)
            await self._narrator_silent.wait()  # the announcement may be queued behind other lines
        client.looking = side
        if once:
            self._host.reseat(replace(self.seats, looked=True))
        self._changed()


def _is_shared(client: Client, view: PublicView) -> bool:
    return view.own_keys and client.kind is not Kind.PHONE and len(spymasters(view)) > 1


def _looks(say: Say, view: PublicView) -> list[dict[str, str]]:
    sides = spymasters(view)
    if not view.own_keys:
        return [{"side": view.first, "label": say("look.everyone")}]
    return [
        {"side": side, "label": say("look.side" if len(sides) > 1 else "look.own", team=side)}
        for side in sides
    ]
