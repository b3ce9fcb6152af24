"""The server's socket, and the addresses at which the house can reach it."""

import contextlib
import errno
import ipaddress
import socket
import sys
from pathlib import Path

import ifaddr

from voicecodenames.errors import UserError

LOOPBACK = "127.0.0.1"
# A few fixed ports come before a random one, so that open pages find a restarted server.
USUAL_PORTS = (8765, 8766, 8767)
ROUTES = Path("/proc/net/route")

_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = (
    *("docker", "podman", "br-", "bridge", "veth", "virbr", "lxdbr", "lxcbr", "incusbr", "cni"),
    *("vbox", "virtual", "vmnet", "vmware", "vnic"),
    *("tun", "tap", "wg", "wireguard", "tailscale", "zerotier", "vpn"),
)
_NOBODY = "192.0.2.1"  # reserved for documentation


def listen(port: int | None, local_only: bool) -> socket.socket:
    if port is None:
        for usual in USUAL_PORTS:
            try:
                return listen(usual, local_only)
            except UserError:
                continue
        return listen(0, local_only)
    if not 0 <= port <= 65535:
        raise UserError(f"There is no port {port}: give --port a number from 0 to 65535.")
    try:
        # macOS and Windows would let us listen everywhere while another program keeps the loopback's port.
        socket.create_server((LOOPBACK, port)).close()
        return socket.create_server((LOOPBACK if local_only else "", port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed here"
        raise UserError(f"Port {port} {cause}: name another with --port, or --port 0 for any.") from error


def lan_address() -> str | None:
    return next(iter(lan_addresses()), None)


def lan_addresses() -> list[str]:
    """The one that a phone is likeliest to reach comes first. Nothing is sent."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    ranks = {}
    route = default_route()
    for adapter in adapters:
        # A VPN may hold the default route; and Windows' own hotspot is virtual, yet may be all there is.
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                routed = route in (adapter.name, str(address))
                homes = [address not in network for network in _HOME_NETWORKS]
                ranks[str(address)] = (virtual, not routed, homes, address)
    return sorted(ranks, key=ranks.__getitem__)


def default_route() -> str | None:
    """Its adapter's name, or its address."""
    with contextlib.suppress(OSError, ValueError):
        if sys.platform == "linux":
            rows = [line.split() for line in ROUTES.read_text(encoding="utf-8").splitlines()[1:]]
            return min((int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000")[1]
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect((_NOBODY, 9))  # for UDP this only looks the route up
            return str(probe.getsockname()[0])
    return None
