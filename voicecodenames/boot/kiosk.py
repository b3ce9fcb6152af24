"""Keeps the key screen open in a full-screen browser. The desktop starts it at login."""

import os
import shutil
import socket
import subprocess
import time
from urllib.parse import urlsplit

from voicecodenames.screens import network, secrets
from voicecodenames.store import lock, paths
from voicecodenames.store.files import private_folder

# With no keyboard, nobody could dismiss a question about a keyring or a crashed session.
OPTIONS = [
    "--kiosk",
    "--start-maximized",  # the Pi's Wayland desktop is usually given both
    "--incognito",
    "--no-first-run",
    "--noerrdialogs",
    "--hide-crash-restore-bubble",
    "--password-store=basic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def browser() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


def _await_game() -> int:
    """Its port. A browser that comes too early would stay on an error page."""
    while True:
        try:
            if port := urlsplit(lock.running_address() or "").port:
                socket.create_connection((network.LOOPBACK, port), timeout=2).close()
                return port
        except OSError:
            pass
        time.sleep(0.5)


def _show(program: str) -> None:
    """Opens the browser again after a crash, but not after someone has closed it."""
    options = [*OPTIONS, f"--user-data-dir={private_folder(paths.home() / 'kiosk')}"]
    if os.geteuid() == 0:
        options.append("--no-sandbox")
    while subprocess.call([program, *options, f"--app={secrets.key_address(_await_game())}"]) != 0:
        time.sleep(2)


if __name__ == "__main__":
    _show(browser() or "chromium")
