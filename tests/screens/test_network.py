import asyncio
import socket
from types import SimpleNamespace

import aiohttp
import ifaddr
import pytest

from voicecodenames.language.language import Language
from voicecodenames.screens import network, server

HOTSPOT = "Microsoft Wi-Fi Direct Virtual Adapter #2"


@pytest.mark.parametrize(
    ("route", "ranked"),
    [
        ("10.0.0.7", {"en0": "10.0.0.7", "bridge100": "192.168.64.1"}),
        (None, {"wlan0": "10.0.0.7", "lxdbr0": "10.0.0.1"}),
        ("192.168.0.2", {"Intel(R) Wi-Fi 6": "192.168.1.9", "TAP-Windows Adapter V9": "192.168.0.2"}),
        ("wlan0", {"wlan0": "172.20.10.2", "unheard-of0": "192.168.1.1", "docker0": "172.17.0.1"}),
        (None, {HOTSPOT: "192.168.137.1"}),
    ],
)
def test_real_adapters_come_first_and_then_the_default_route(monkeypatch, route, ranked):
    found = {"lo": "127.0.0.1", "eth9": "169.254.1.1"} | dict(reversed(ranked.items()))
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(found[name], 24, name)]) for name in found]
    monkeypatch.setattr(network, "ifaddr", SimpleNamespace(get_adapters=lambda: listed))
    monkeypatch.setattr(network, "default_route", lambda: route)
    assert network.lan_addresses() == list(ranked.values())


def test_linux_names_the_cheapest_default_route(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "ROUTES", tmp_path / "route")
    rows = [
        "Iface Destination Gateway Flags RefCnt Use Metric Mask",
        "docker0 000011AC 00000000 0001 0 0 0 0000FFFF",
        "wlan0 00000000 0101A8C0 0003 0 0 600 00000000",
        "eth0 00000000 0100000A 0003 0 0 99 00000000",
    ]
    network.ROUTES.write_text("\n".join(rows))
    assert network.default_route() == "eth0"
    network.ROUTES.write_text("\n".join(rows[:2]))
    assert network.default_route() is None


def test_other_systems_give_the_routes_own_address(monkeypatch):
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(network, "_NOBODY", network.LOOPBACK)
    assert network.default_route() == network.LOOPBACK


def test_a_listener_that_the_system_closed_is_opened_again(monkeypatch):
    monkeypatch.setattr(server, "NETWORK_CHECK_SECONDS", 0.01)

    async def scenario():
        screens = server.Screens(None, Language(), port=0, local_only=True)
        address = await screens.start()
        (site,) = screens._runner.sites
        site._server.close()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((network.LOOPBACK, screens._port))
        async with asyncio.timeout(30), aiohttp.ClientSession() as phone:
            while len(screens._runner.sites) < 2:
                await asyncio.sleep(0.01)
            assert (await phone.get(address)).status == 200
        await screens.close()

    asyncio.run(scenario())
