"""The text of the files that start the game and its key screen."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from voicecodenames.store import models, paths

GAME = "voicecodenames.service"
CONSOLE = "voicecodenames-key.service"
KIOSK = "voicecodenames-key.desktop"


def game() -> str:
    user = os.getuid()
    return _unit(
        "Voice Codenames",
        ["play", "--no-browser"],
        # The user's own manager runs the sound server, if there is one. A late microphone is found later.
        unit=[f"Wants=user@{user}.service", f"After=user@{user}.service"],
        service=[
            f"Environment=XDG_RUNTIME_DIR=/run/user/{user}",
            "SupplementaryGroups=audio",
            "StandardOutput=null",
        ],
    )


def console() -> str:
    return _unit(
        "Voice Codenames key on the console",
        ["key", "--watch", "--after-ready"],
        unit=["Conflicts=getty@tty1.service", "After=getty@tty1.service systemd-user-sessions.service"],
        service=[
            "Environment=TERM=linux",
            "TTYPath=/dev/tty1",
            "TTYReset=yes",
            "TTYVTDisallocate=yes",
            "StandardOutput=tty",
        ],
    )


def kiosk() -> str:
    """An autostart entry and not a unit, since only the desktop knows its own display."""
    command = ["env", *_variables(), sys.executable, "-m", "voicecodenames.boot.kiosk"]
    # Escaped once for the Exec key's quoting, and once more as any value of such a file.
    words = (re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%") for word in command)
    line = " ".join(f'"{word}"' for word in words)
    return f"[Desktop Entry]\nType=Application\nName=Voice Codenames key\nExec={line}\n"


def _unit(description: str, arguments: list[str], *, unit: Iterable[str], service: Iterable[str]) -> str:
    lines = [
        "[Unit]",
        f"Description={description}",
        "StartLimitIntervalSec=0",  # never give up: nobody has a keyboard to start it again
        *unit,
        "",
        "[Service]",
        f"User={os.getuid()}",
        f"ExecStart={_quoted(sys.executable)} -m voicecodenames {' '.join(arguments)}",
        *(f"Environment={_quoted(variable)}" for variable in _variables()),
        *service,
        "StandardError=journal",
        "Restart=on-failure",
        "RestartSec=2",
        "",
        "[Install]",
        "WantedBy=multi-user.target",
    ]
    return "\n".join(lines) + "\n"


def _variables() -> list[str]:
    """So that the service finds the games, settings and models that this shell does."""
    folders = {"VOICECODENAMES_HOME": paths.home(), "VOICECODENAMES_MODELS": paths.models()}
    for variable in map(models.own_variable, models.recognizers()):
        if own := os.environ.get(variable):
            folders[variable] = Path(own).expanduser()
    return [f"{name}={folder.absolute()}" for name, folder in folders.items()]


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
