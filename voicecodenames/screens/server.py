"""The web server behind the table and key screens."""

import asyncio
import contextlib
import functools
import logging
import re
import socket
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict

from aiohttp import WSMsgType, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from voicecodenames import pictures
from voicecodenames.errors import UserError, problem
from voicecodenames.evening.seats import Seats
from voicecodenames.game.deal import Team
from voicecodenames.game.views import Key
from voicecodenames.language.language import Language
from voicecodenames.messages import Message
from voicecodenames.pictures import photos, scaling
from voicecodenames.scanning import apart
from voicecodenames.screens import assets, guard, network, secrets
from voicecodenames.screens.client import Client, Kind
from voicecodenames.screens.host import Host, Table
from voicecodenames.screens.links import Links
from voicecodenames.screens.messages import LARGEST_MESSAGE, LARGEST_PANEL_REQUEST
from voicecodenames.screens.open_pages import OpenPages

NETWORK_CHECK_SECONDS = 3.0
MOST_PAGES_PER_ADDRESS = 32
_PING_SECONDS = 30.0
_SECONDS_PER_MESSAGE = 0.01
_ON_MACHINE_ONLY = ("list-photos", "remove-photo")

# A browser that tries HTTPS first sends what looks like a broken request. That is no news for the host.
_log = logging.getLogger(__name__)
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class Screens:
    def __init__(self, host: Host, language: Language, *, port: int | None, local_only: bool) -> None:
        self._wanted_port, self._port = port, 0
        self._local_only = local_only
        self._host = host
        self._secrets = secrets.load()
        self._links = Links(f"/{Kind.TABLE}/{self._secrets.table}")
        self._open = OpenPages(host, self._links, language)
        self._codes = guard.CodeCheck()
        self._pages: list[str | None] = []
        self._level = 0.0
        self._runner: web.AppRunner | None = None
        self._network_watch: asyncio.Task[None] | None = None

    async def start(self) -> str:
        """Gives the table's address."""
        listener = network.listen(self._wanted_port, self._local_only)
        self._port = listener.getsockname()[1]
        app = web.Application(middlewares=[self._guarded], client_max_size=LARGEST_MESSAGE)
        page = f"/{{kind:{'|'.join(Kind)}}}/{{code}}"
        app.router.add_get("/", self._front_door)
        app.router.add_get("/pages/{name:.+}", _asset)
        app.router.add_get(page, self._page)
        app.router.add_post(f"{page}/key-photo", self._key_photo)
        app.router.add_get(f"{page}/live", self._live)
        app.router.add_get(f"{page}/picture/{{card}}", self._picture)
        app.router.add_post(f"/{{kind:{Kind.TABLE}}}/{{code}}/panel/{{action}}", self._panel)
        app.router.add_get(f"/{{kind:{Kind.TABLE}}}/{{code}}/panel/photo/{{card}}", self._added_photo)
        self._runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()
        if not self._local_only:
            self._use_network(network.lan_addresses())
        self._network_watch = asyncio.create_task(self._watch_network(self._runner, listener))
        return self.addresses()["table"]

    async def close(self) -> None:
        if self._network_watch:
            self._network_watch.cancel()
        runner, self._runner = self._runner, None
        if runner and runner.server:
            # A polite close would wait for every sleeping phone.
            for connection in runner.server.connections:
                if connection.transport:
                    connection.transport.abort()
            await runner.cleanup()

    def addresses(self) -> dict[str, str]:
        path, origins = self._links.table_path, self._links.origins
        found = {
            "table": f"http://{network.LOOPBACK}:{self._port}{path}",
            "key": secrets.key_address(self._port),
        }
        return found | ({"table-network": origins[0] + path} if origins else {})

    @property
    def table_is_open(self) -> bool:
        return any(client.kind is Kind.TABLE for client in self._open.clients)

    def show(self, table: Table, keys: dict[Team, Key], seats: Seats, language: Language) -> None:
        self._open.show(table, keys, seats, language)

    def level(self, value: float) -> None:
        value = round(min(1.0, max(0.0, float(value))), 2)
        if value != self._level:
            self._level = value
            for client in self._open.clients:
                if client.kind is Kind.TABLE:
                    client.post("level", value=value)

    async def _watch_network(self, runner: web.AppRunner, listener: socket.socket) -> None:
        while True:
            await asyncio.sleep(NETWORK_CHECK_SECONDS)
            if listener.fileno() == -1:  # on Windows, one failed accept closes it (cpython 93821)
                with contextlib.suppress(UserError):
                    listener = network.listen(self._port, self._local_only)
                    await web.SockSite(runner, listener).start()
            if not self._local_only:
                self._use_network(await asyncio.to_thread(network.lan_addresses))

    def _use_network(self, addresses: list[str]) -> None:
        origins = tuple(f"http://{address}:{self._port}" for address in addresses)
        if origins != self._links.origins:
            self._links.origins = origins
            self._open.refresh()

    def _admit(self, request: web.Request) -> Kind:
        kind = Kind(request.match_info["kind"])
        if kind in (Kind.KIOSK, Kind.DISPLAY) and not guard.on_machine(request):
            guard.turn_away(web.HTTPForbidden, "on-machine")
        secret = {Kind.TABLE: self._secrets.table, Kind.KIOSK: self._secrets.key}.get(kind)
        self._codes.check(
            request.remote or "", request.match_info["code"], secret or self._open.access.seats.code
        )
        return kind

    async def _page(self, request: web.Request) -> web.Response:
        name = "table" if self._admit(request) is Kind.TABLE else "key"
        return web.Response(text=assets.page(name, self._open.language), content_type="text/html")

    async def _picture(self, request: web.Request) -> web.Response:
        """Only those on the table: the host's other photos are nobody's business."""
        self._admit(request)
        card, table = request.match_info["card"], self._open.table
        dealt = table and any(picture.id == card for picture in table.game.pictures.values())
        picture = pictures.picture(card) if dealt else None
        if picture is None:
            raise web.HTTPNotFound
        return web.Response(body=picture.data, content_type=picture.media_type)

    async def _panel(self, request: web.Request) -> web.Response:
        self._admit(request)
        action = request.match_info["action"]
        if action in _ON_MACHINE_ONLY and not guard.on_machine(request):
            return web.json_response({"refusal": self._open.language.worded(Message("server.photos"))})
        is_photo = action in ("add-photo", "scan-board")
        return await self._answer(request, functools.partial(self._host.panel, action), is_photo=is_photo)

    async def _key_photo(self, request: web.Request) -> web.Response:
        """What is read goes back to that screen alone, to be confirmed there."""
        kind, name = self._admit(request), request.query.get("name", "")
        client = Client(kind, request.match_info["code"], name, guard.on_machine(request))
        if kind is Kind.TABLE or not self._open.access.is_seated(client):
            raise web.HTTPForbidden from problem("refused.not-seated")

        async def read(photo: bytes) -> Mapping[str, object]:
            return asdict(await asyncio.to_thread(apart.scan, "key", photo))

        return await self._answer(request, read, is_photo=True)

    async def _added_photo(self, request: web.Request) -> web.Response:
        self._admit(request)
        photo = photos.read(request.match_info["card"]) if guard.on_machine(request) else None
        if photo is None:
            raise web.HTTPNotFound
        return web.Response(body=photo, content_type="image/jpeg")

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        kind, name = self._admit(request), request.query.get("name", "")
        if kind in (Kind.PHONE, Kind.DISPLAY) and not re.fullmatch("[0-9a-f]{32}", name):
            guard.turn_away(web.HTTPBadRequest, "no-name")
        if self._pages.count(request.remote) >= MOST_PAGES_PER_ADDRESS:
            guard.turn_away(web.HTTPTooManyRequests, "many-pages")
        socket = web.WebSocketResponse(max_msg_size=LARGEST_MESSAGE, heartbeat=_PING_SECONDS, compress=False)
        await socket.prepare(request)
        client = Client(kind, request.match_info["code"], name, guard.on_machine(request))
        delivery = asyncio.create_task(client.deliver(socket))
        self._pages.append(request.remote)
        self._open.clients.add(client)
        try:
            self._open.refresh(only=client)
            async for message in socket:
                if message.type is WSMsgType.ERROR:
                    break
                self._open.obey(client, message.data)
                await asyncio.sleep(_SECONDS_PER_MESSAGE)  # a flood from one page leaves time for the game
        finally:
            self._pages.remove(request.remote)
            self._open.leave(client)
            delivery.cancel()
        return socket

    async def _answer(
        self,
        request: web.Request,
        answer: Callable[[bytes], Awaitable[Mapping[str, object]]],
        *,
        is_photo: bool,
    ) -> web.Response:
        try:
            limit = scaling.MOST_BYTES if is_photo else LARGEST_PANEL_REQUEST
            said = await answer(await request.clone(client_max_size=limit).read())
        except web.HTTPRequestEntityTooLarge:
            as_a_photo = Message("server.large-photo", n=scaling.MOST_MEGABYTES)
            said = {
                "refusal": as_a_photo if is_photo else Message("file.too-large", name=Message("subject.that"))
            }
        except UserError as error:
            said = {"refusal": str(error)}
        return web.json_response(self._open.language.worded(said))

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            guard.check_source(request)
            response = await handler(request)
        except web.HTTPClientError as refused:
            response = assets.refusal_page(request, refused, self._open.language)
        if not response.prepared:
            response.headers.update(assets.safety_headers(request.host))
        return response

    async def _front_door(self, _: web.Request) -> web.Response:
        return web.Response(text=self._open.language.say("page.front-door"))


async def _asset(request: web.Request) -> web.StreamResponse:
    return assets.asset(request.match_info["name"])
