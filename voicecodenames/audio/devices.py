"""Which microphones and speakers there are now. Each call starts PortAudio afresh, so it takes a moment."""

import contextlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from voicecodenames.audio import alsa, portaudio
from voicecodenames.audio.child import Child, ChildFailed
from voicecodenames.audio.portaudio import Kind
from voicecodenames.errors import UserError
from voicecodenames.messages import Message

OPENING_SECONDS = 10
PANEL_SECONDS = 3
_LATE = "late"
INSTALL_PORTAUDIO = Message("sound.apt-portaudio" if sys.platform == "linux" else "sound.pip-portaudio")

# ALSA leaves a device out of its list while it is open, so the program's own are added back.
in_use: dict[Kind, str] = {}
_last_listed: dict[Kind, list[str]] = {}


def microphones() -> list[str]:
    return _names("microphone")


def speakers() -> list[str]:
    return _names("speaker")


def both_at_once() -> tuple[list[str], list[str]]:
    """For someone who is waiting: if the sound server hangs, the last lists soon stand in."""
    with ThreadPoolExecutor() as pool:
        found = pool.submit(_names, "microphone", PANEL_SECONDS)
        speakers = _names("speaker", PANEL_SECONDS)
        return found.result(), speakers


def is_held(kind: Kind, part: str) -> bool:
    """Whether another program has that card, which PortAudio then leaves out of its list."""
    return portaudio.best_match(part, alsa.busy_devices(kind)) is not None


def check_name(kind: Kind, part: str) -> None:
    if part and not portaudio.best_match(part, names := _names(kind)) and not is_held(kind, part):
        cure = f"choose from: {', '.join(names)}" if names else "none was found, so plug one in"
        raise UserError(f'No {kind} has "{part}" in its name; {cure}.')


def portaudio_installed() -> bool:
    return _ask("speaker") != "no-library"


def _names(kind: Kind, seconds: float = OPENING_SECONDS) -> list[str]:
    answer = _ask(kind, seconds)
    if answer != _LATE:
        _last_listed[kind] = answer if isinstance(answer, list) else []
    names = _last_listed.get(kind, [])
    own = in_use.get(kind)
    return names if own is None or own in names else [*names, own]


def _ask(kind: Kind, seconds: float = OPENING_SECONDS) -> object:
    began = time.monotonic()
    try:
        with contextlib.closing(Child(portaudio.__name__)) as child:
            child.send((kind, None))
            return child.receive(seconds)
    except ChildFailed:
        return _LATE if time.monotonic() - began >= seconds else None
