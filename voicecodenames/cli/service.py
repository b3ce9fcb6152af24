"""`voicecodenames service`: installs or removes the files that start the game at boot."""

import argparse
import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import platformdirs
import segno

from voicecodenames.audio.devices import check_name
from voicecodenames.boot import kiosk, units
from voicecodenames.errors import UserError
from voicecodenames.screens import network, secrets
from voicecodenames.store import models, settings

UNITS = Path("/etc/systemd/system")
_LINGERING = "# Lingering was turned on for this service, for user "
"""A note in the game's unit, since the host may have turned it on for something else."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--key",
        choices=("kiosk", "console", "none"),
        help="how this machine's display shows the key (default: kiosk with a desktop, or else console)",
    )
    add("--mic", dest="microphone", metavar="NAME", help="part of the microphone's name; it is remembered")
    add("--speaker", metavar="NAME", help="part of the speaker's name; it is remembered")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--dry-run", action="store_true", help="print the files, and change nothing")
    either("--remove", action="store_true", help="stop the service and take it away")


def run(args: argparse.Namespace) -> int:
    if sys.platform != "linux" or not shutil.which("systemctl"):
        raise UserError(
            "Starting at boot needs Linux with systemd; here, run `voicecodenames play` yourself."
        )
    if os.geteuid() == 0 and os.environ.get("SUDO_USER"):
        raise UserError("Run this without sudo, so that the game uses your settings; it asks when it must.")
    if args.remove:
        _remove()
        print("The game no longer starts at boot. Saved games and settings are kept.")
        return 0
    files = _files(args.key or ("kiosk" if _has_desktop() else "console"))
    if args.dry_run:
        print("\n".join(f"# {path}\n{text}" for path, text in files.items()), end="")
        return 0
    _remember_devices(args)
    _download_models()
    _install(files)
    print("The game starts at the next boot: sudo reboot")
    _show_table_address()
    return 0


def _has_desktop() -> bool:
    target = subprocess.run(["systemctl", "get-default"], capture_output=True, text=True).stdout.strip()
    return target == "graphical.target" and (UNITS / "display-manager.service").exists()


def _autostart() -> Path:
    return platformdirs.user_config_path("autostart") / units.KIOSK


def _files(key: str) -> dict[Path, str]:
    files = {UNITS / units.GAME: units.game()}
    if key == "console":
        files[UNITS / units.CONSOLE] = units.console()
    elif key == "kiosk":
        if not kiosk.browser():
            raise UserError(
                "The kiosk needs Chromium; run `sudo apt install chromium`, or use --key console."
            )
        files[_autostart()] = units.kiosk()
    return files


def _remember_devices(args: argparse.Namespace) -> None:
    for kind in ("microphone", "speaker"):
        if (part := getattr(args, kind)) is not None:
            check_name(kind, part)
            settings.remember({kind: part})


def _download_models() -> None:
    """Now, since there may be no network at the party."""
    for name in [name for name, model in models.manifest().items() if not model.optional]:
        try:
            models.fetch(name)
        except models.Unavailable as error:
            print(error, file=sys.stderr)
    if not any(map(models.folder, models.recognizers())):
        raise UserError("No speech model is installed; run `voicecodenames models`, then this command again.")


def _install(files: dict[Path, str]) -> None:
    _remove()
    user = str(os.getuid())
    if not (lingered := _lingers(user)):
        files = files | {UNITS / units.GAME: f"{_LINGERING}{user}\n{files[UNITS / units.GAME]}"}
    for path, text in files.items():
        if path.parent == UNITS:
            _as_root("tee", str(path), text=text)
            _as_root("systemctl", "enable", "--quiet", path.name)
        else:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            except OSError as error:
                raise UserError(f"Can't write {path} ({error.strerror}); check the disk.") from None
    if not lingered:  # the user's sound server would stop ten seconds after the last logout
        _as_root("loginctl", "enable-linger", user)


def _lingers(user: str) -> bool:
    try:
        answer = subprocess.run(["loginctl", "show-user", user, "--property=Linger"], capture_output=True)
    except OSError:
        return False
    return answer.stdout.strip() == b"Linger=yes"


def _remove() -> None:
    with contextlib.suppress(OSError):
        if note := re.search(rf"{_LINGERING}(\d+)", (UNITS / units.GAME).read_text(errors="replace")):
            _as_root("loginctl", "disable-linger", note[1])
    for name in (units.GAME, units.CONSOLE):
        if (UNITS / name).exists():
            _as_root("systemctl", "disable", "--quiet", "--now", name)
            _as_root("rm", str(UNITS / name))
    _autostart().unlink(missing_ok=True)


def _as_root(*command: str, text: str = "") -> None:
    whole = command if os.geteuid() == 0 else ("sudo", *command)
    try:
        subprocess.run(whole, input=text.encode(), stdout=subprocess.DEVNULL, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise UserError(f"`{' '.join(whole)}` failed; run this as a user who may use sudo.") from None


def _show_table_address() -> None:
    """With only the key on the machine's display, this is how a phone finds the table."""
    chosen = settings.load(lambda warning: print(warning, file=sys.stderr))
    if not chosen.local_only and (address := network.lan_address()):
        rest = f"{chosen.port or network.USUAL_PORTS[0]}/table/{secrets.load().table}"
        segno.make_qr(f"http://{address}:{rest}").terminal(compact=True)
        print(f"For the table screen on a phone or a tablet, keep this address: http://{address}:{rest}")
        print(f"On another network it is: http://{socket.gethostname().partition('.')[0]}.local:{rest}")
