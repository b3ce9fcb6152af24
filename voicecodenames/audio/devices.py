"""Which microphones and speakers there are now. Each call starts PortAudio afresh, so it takes a moment."""

import contextlib
import sys

from voicecodenames.audio import portaudio
from voicecodenames.audio.child import Child, ChildFailed
from voicecodenames.audio.portaudio import Kind
from voicecodenames.errors import UserError

OPENING_SECONDS = 10
INSTALL_PORTAUDIO = (
    "run `sudo apt install libportaudio2`" if sys.platform == "linux" else "reinstall the sounddevice package"
)

# ALSA leaves a device out of its list while it is open, so the program's own are added back.
in_use: dict[Kind, str] = {}


def microphones() -> list[str]:
    return _names("microphone")


def speakers() -> list[str]:
    return _names("speaker")


def check_name(kind: Kind, part: str) -> None:
    if part and not portaudio.best_match(part, names := _names(kind)):
        cure = f"choose from: {', '.join(names)}" if names else "none was found, so plug one in"
        raise UserError(f'No {kind} has "{part}" in its name; {cure}.')


def portaudio_installed() -> bool:
    return _ask("speaker") != "no library"


def _names(kind: Kind) -> list[str]:
    answer = _ask(kind)
    names = answer if isinstance(answer, list) else []
    own = in_use.get(kind)
    return names if own is None or own in names else [*names, own]


def _ask(kind: Kind) -> object:
    try:
        with contextlib.closing(Child(portaudio.__name__)) as child:
            child.send((kind, None))
            return child.receive(OPENING_SECONDS)
    except ChildFailed:
        return None
