"""The server's socket, and the address at which the house can reach it."""

import errno
import ipaddress
import socket

import ifaddr

from voicecodenames.errors import UserError

LOOPBACK = "127.0.0.1"
# A few fixed ports come before a random one, so that open pages find a restarted server.
USUAL_PORTS = (8765, 8766, 8767)

_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "wg", "tailscale")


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
    """The address that a phone is likeliest to reach. It reads the adapters, and sends nothing."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return None
    ranked = []
    for adapter in adapters:
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (virtual or address.is_loopback or address.is_link_local):
                ranked.append(([address not in network for network in _HOME_NETWORKS], str(address)))
    return min(ranked)[1] if ranked else None
