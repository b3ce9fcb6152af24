"""What is easier to bring about with the server in this process: stalls, networks, disks and clocks."""

import asyncio
import contextlib
import random
import socket
import stat
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import aiohttp
import ifaddr
import pytest
from aiohttp import web

from tests.screens.games import BOARD
from tests.support.table import duet
from voicecodenames.errors import UserError
from voicecodenames.evening.seats import Seats
from voicecodenames.game import rules, state
from voicecodenames.game.events import ClueGiven
from voicecodenames.game.house import HouseRules
from voicecodenames.game.variants.one_team import OneTeam
from voicecodenames.game.views import public_view, secret_keys
from voicecodenames.language.language import Language
from voicecodenames.referee.status import Status
from voicecodenames.screens import guard, key_access, network, secrets, server
from voicecodenames.screens.host import Host, Table

DEAL = OneTeam().deal(BOARD, random.Random(0))
GAME = state.start(DEAL, HouseRules())
TABLE, KEY = Table("one", public_view(GAME), Status(), "listening", {}), secret_keys(GAME)
SEATS = Seats().for_game("one")


def serve(scenario, port=0, local_only=True):
    """Runs `scenario(screens, connect)`, where `connect()` opens a table's socket."""

    async def run():
        host = Mock(Host, reseat=lambda seats: screens.show(screens._open.table, KEY, seats, Language()))
        screens = server.Screens(host, Language(), port=port, local_only=local_only)
        async with (
            asyncio.timeout(60),
            aiohttp.ClientSession() as session,
            contextlib.AsyncExitStack() as end,
        ):
            address = await screens.start()
            end.push_async_callback(screens.close)
            screens.show(TABLE, KEY, SEATS, Language())
            return await scenario(screens, lambda: session.ws_connect(f"{address}/live"))

    return asyncio.run(run())


async def addresses(screens, _):
    return screens.addresses()


async def until(line, wanted):
    """The messages up to and including the wanted one."""
    received = [await line.receive_json()]
    while not wanted(received[-1]):
        received.append(await line.receive_json())
    return received


def adapters(monkeypatch, **found):
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(found[name], 24, name)]) for name in found]
    monkeypatch.setattr(network, "ifaddr", SimpleNamespace(get_adapters=lambda: listed))
    monkeypatch.setattr(network, "default_route", lambda: None)


def test_a_stalled_screen_holds_up_nobody_and_catches_up():
    def saying(number):
        return lambda message: message.get("status", {}).get("heard") == str(number)

    async def scenario(screens, connect):
        healthy, stalled, _never_wakes = await connect(), await connect(), await connect()
        for number in range(400):  # 40 MB, which is more than any socket's buffers
            screens.show(
                replace(TABLE, status=Status(heard=str(number), said="x" * 100_000)), KEY, SEATS, Language()
            )
            await until(healthy, saying(number))
        assert len(await until(stalled, saying(399))) < 200
        await screens.close()

    serve(scenario)


def test_the_key_waits_for_its_announcement_and_never_outlives_the_request(monkeypatch):
    monkeypatch.setattr(key_access, "LOOK_SECONDS", 0)
    speaking = replace(TABLE, ear="speaking")

    async def scenario(screens, connect):
        line = await connect()

        async def kinds_after(*kinds):
            for kind in (*kinds, "nonsense"):
                await line.send_json({"type": kind})
            received = await until(line, lambda message: "no sense" in message.get("text", ""))
            return ["key" if message.get("look") else message["type"] for message in received]

        screens.show(speaking, KEY, SEATS, Language())
        assert "key" not in await kinds_after("look", "look-done")
        screens.show(TABLE, KEY, SEATS, Language())
        assert "key" not in await kinds_after("dismiss-offer")
        screens.show(speaking, KEY, SEATS, Language())
        assert "key" not in await kinds_after("look")
        screens.show(replace(TABLE, game_id="two"), KEY, SEATS.for_game("two"), Language())
        assert "key" not in await kinds_after("dismiss-offer")
        assert "key" in await kinds_after("look")
        assert (await kinds_after("look")).count("refusal") == 2

    serve(scenario)


def test_a_network_that_comes_up_late_is_offered(monkeypatch):
    monkeypatch.setattr(server, "NETWORK_CHECK_SECONDS", 0.01)
    adapters(monkeypatch, lo="127.0.0.1", wlan0="169.254.3.4")

    async def scenario(screens, connect):
        line = await connect()
        assert (await line.receive_json())["seats"]["link"] is None
        assert set(screens.addresses()) == {"table", "key"}
        adapters(monkeypatch, docker0="172.17.0.1", eth0="10.1.2.3", wlan0="192.168.1.20")
        link = (await until(line, lambda message: message.get("table_link")))[-1]["seats"]["link"]
        offered = [each["address"].split(":")[1] for each in (link, *link["others"])]
        assert offered == ["//192.168.1.20", "//10.1.2.3", "//172.17.0.1"]
        found = screens.addresses()
        assert found["table-network"] == found["table"].replace("127.0.0.1", "192.168.1.20")

    serve(scenario, local_only=False)


def test_a_usual_port_gives_way_and_a_named_one_is_refused(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr(network, "USUAL_PORTS", (port,))
        assert f":{port}/" not in serve(addresses, port=None)["table"]
        with pytest.raises(UserError, match=f"Port {port} is in use"):
            serve(addresses, port=port)
    assert f":{port}/" in serve(addresses, port=None)["table"]


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"table": "a", "key": "a", "code": 1}'])
def test_damaged_secrets_are_replaced_by_private_ones(home, damage):
    (home / "secrets.json").write_bytes(damage)
    assert len(secrets.key_address(1).rpartition("/")[2]) == 12
    assert (home / "secrets.json.damaged").read_bytes() == damage
    assert stat.S_IMODE((home / "secrets.json").stat().st_mode) == 0o600


def test_a_disk_that_takes_nothing_stops_nothing(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("VOICECODENAMES_HOME", str(home / "file" / "home"))
    key = serve(addresses)["key"]
    assert key.endswith(secrets.key_address(0).rpartition("/")[2])


def test_wrong_codes_are_forgiven_after_a_minute():
    clock = Mock(return_value=0)
    codes = guard.CodeCheck(clock)
    for number in range(guard.WRONG_CODES):
        with pytest.raises(web.HTTPNotFound):
            codes.check("phone", str(number), "right")
    clock.return_value = 59
    with pytest.raises(web.HTTPTooManyRequests):
        codes.check("phone", "right", "right")
    clock.return_value = 60
    codes.check("phone", "right", "right")


@pytest.mark.parametrize(
    ("house", "at_first", "after_a_clue"),
    [
        (HouseRules(), 2, 0),
        (HouseRules(players=2), 1, 0),
        (HouseRules(computer=("red-spymaster",)), 1, 1),
        (HouseRules(computer=("red-spymaster", "blue-spymaster")), 0, 0),
    ],
)
def test_there_is_a_seat_for_each_person_until_one_gives_a_clue(house, at_first, after_a_clue):
    game, seats = state.start(DEAL, house), Seats()
    assert seats.free(public_view(game)) == at_first
    view = public_view(state.play(game, rules.give_clue(game, ClueGiven("ocean", 2))))
    assert seats.free(view) == after_a_clue
    assert seats.with_one_more(view).free(view) == after_a_clue + 1
    assert seats.reset(view).free(view) == at_first


def test_in_duet_the_first_clue_leaves_the_partner_a_seat():
    game, seats = state.start(duet(), HouseRules()), Seats().with_phone("first", "red")
    game = state.play(game, rules.give_clue(game, ClueGiven("ocean", 2)))
    assert seats.free_sides(public_view(game)) == ["blue"]
