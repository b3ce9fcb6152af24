"""Faults of Windows and macOS, injected."""

import asyncio
import errno
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from aiohttp.tcp_helpers import tcp_keepalive

from voicecodenames.party.ending import Ending
from voicecodenames.screens import network


def failing(error):
    def fail(*_):
        raise error

    return fail


def status_after(callback, *arguments):
    async def scenario():
        ending = Ending()
        ending.watch()
        asyncio.get_running_loop().call_soon(callback, *arguments)
        await asyncio.sleep(0)
        return ending.status

    return asyncio.run(scenario())


@pytest.fixture(autouse=True)
def own_signals(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)


def test_a_phone_that_drops_off_on_windows_ends_nothing(caplog):
    assert not status_after(failing(ConnectionResetError(10054, "forcibly closed"))).done()
    assert not caplog.records


def test_a_phone_that_drops_off_on_macos_ends_nothing(caplog):
    gone = SimpleNamespace(setsockopt=failing(OSError(errno.EINVAL, "Invalid argument")))
    assert not status_after(tcp_keepalive, SimpleNamespace(get_extra_info=lambda _: gone)).done()
    assert not caplog.records


def test_an_error_in_the_programs_own_callback_still_ends_it(monkeypatch):
    monkeypatch.setattr(socket, "create_server", failing(KeyError("a bug")))
    assert isinstance(status_after(network.listen, 0, True).exception(), KeyError)


def test_on_windows_numpy_is_imported_before_a_pipe_is_read():
    program = """
import asyncio, sys, types
from voicecodenames.party import keyboard
keyboard.sys = types.SimpleNamespace(platform="win32")
keyboard.in_background = lambda _: sys.exit("numpy" not in sys.modules)
asyncio.run(keyboard.read_moves(None))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
