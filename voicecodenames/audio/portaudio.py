"""The child process that uses PortAudio: it lists the devices, or runs one microphone or speaker.

PortAudio fixes its list of devices when it starts, and can't be restarted under an open stream. With a
process for each stream, each attempt sees a fresh list, and one device's fault never disturbs the other.

The parent first sends (kind, part of a name), with None for the part to get the list of names.
The child answers with a cause for `stream.fault_of`, or with (name, rate, channels). After that a microphone
sends float32 frames. A speaker takes (number, frames), which replace whatever it is playing. It sends back
all that it plays, silence too, as (frames, the number of the last sound that has left the speaker).
Either sends BREAK where the device stopped for a while and then went on.
"""

import contextlib
import math
import os
import queue
import re
import sys
import time
from collections import deque
from collections.abc import Iterable
from typing import Any, Literal

from voicecodenames.audio.child import Parent

Kind = Literal["microphone", "speaker"]

PERIOD = 0.025
BUFFERED = {"microphone": 0.2, "speaker": 0.075}  # seconds; only the speaker's buffer adds to the delay
BREAK = None
BREAK_SECONDS = 0.5  # longer than any buffer, and long enough to hold a word
MME_NAME_LENGTH = 31  # Windows' default sound system cuts names here; its others give them whole
BACKLOG = 10  # seconds that are kept for a parent that has been stopped, as by Ctrl-Z


def best_match(part: str, names: Iterable[str]) -> str | None:
    """The shortest name that holds `part`, so that "default" is not "sysdefault"."""
    return min((name for name in names if part.casefold() in name.casefold()), key=len, default=None)


def _devices(sounddevice: Any, kind: Kind) -> dict[str, Any]:
    # Windows lists each device once for each of its four sound systems.
    listed = [device for device in sounddevice.query_devices() if device[f"max_{_direction(kind)}_channels"]]
    found: dict[str, Any] = {}
    for device in listed:
        if device["hostapi"] == sounddevice.default.hostapi:
            name = re.sub(r" \(hw:\d+,\d+\)$", "", device["name"])  # ALSA's numbers change from boot to boot
            if len(name) == MME_NAME_LENGTH:
                others = (other["name"] for other in listed if other["hostapi"] != device["hostapi"])
                name = next(
                    (whole for whole in others if whole.startswith(name) and whole not in found), name
                )
            found.setdefault(name, device)
    return found


def _direction(kind: Kind) -> str:
    return "input" if kind == "microphone" else "output"


def _latency(kind: Kind) -> float:
    # Elsewhere it is room to spare. macOS makes it the size of one buffer, and hands over only full ones.
    return PERIOD if kind == "microphone" and sys.platform == "darwin" else BUFFERED[kind]


def _open(sounddevice: Any, kind: Kind, device: Any, callback: Any) -> Any:
    """At the device's own rate, and in mono only if it will: many refuse anything else."""
    stream_type = sounddevice.RawInputStream if kind == "microphone" else sounddevice.RawOutputStream
    for channels in (1, device[f"max_{_direction(kind)}_channels"]):
        try:
            stream = stream_type(
                device=device["index"],
                samplerate=device["default_samplerate"],
                blocksize=round(device["default_samplerate"] * PERIOD),
                channels=channels,
                dtype="float32",
                latency=_latency(kind),
                callback=callback,  # read() and write() hang on a stalled device
            )
            stream.start()
        except sounddevice.PortAudioError:
            continue
        return stream
    return None


class _Worker:
    """Passes on what the callback gives, since a callback must never wait on a pipe."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._last_call: float | None = None

    def run(self, stream: Any) -> None:
        while stream.active:
            with contextlib.suppress(queue.Empty):
                self._parent.send(self._outbox.get(timeout=BREAK_SECONDS))

    def _post(self, message: object) -> None:
        if self._outbox.qsize() * PERIOD >= BACKLOG:
            return
        last, self._last_call = self._last_call, time.monotonic()
        if last is not None and self._last_call - last > BREAK_SECONDS:
            self._outbox.put(BREAK)
        self._outbox.put(message)


class _Recorder(_Worker):
    def callback(self, frames: Any, *_: object) -> None:
        self._post(bytes(frames))


class _Player(_Worker):
    """Plays silence between lines: opening a stream is slow, and a dozing speaker swallows a word."""

    def __init__(self, parent: Parent) -> None:
        super().__init__(parent)
        self._number = self._written = 0
        self._rest = memoryview(b"")
        self._buffered: deque[int] = deque()
        """For each period that may still be in the device's buffer, the last sound written by then."""
        self._latency = math.inf

    def run(self, stream: Any) -> None:
        self._latency = stream.latency
        super().run(stream)

    def callback(self, frames: Any, *_: object) -> None:
        while not self._parent.inbox.empty():
            self._number, sound = self._parent.inbox.get()
            self._rest = memoryview(sound)
        part, self._rest = self._rest[: len(frames)], self._rest[len(frames) :]
        frames[:] = bytes(part).ljust(len(frames), b"\0")
        if not self._rest:
            self._written = self._number
        self._buffered.append(self._written)
        # Even a stalled device takes enough to fill its buffer, so only what it takes beyond that counts.
        if len(self._buffered) > self._latency / PERIOD + 2:
            self._post((bytes(frames), self._buffered.popleft()))


def _serve(parent: Parent) -> None:
    kind, part = parent.inbox.get()
    try:
        import sounddevice
    except (ImportError, OSError):  # the import itself fails without the PortAudio library
        return parent.send("no-library")
    devices = _devices(sounddevice, kind)
    if part is None:
        return parent.send(sorted(devices, key=lambda name: devices[name]["index"]))
    if part:
        name = best_match(part, devices)
    else:
        default = sounddevice.default.device[_direction(kind)]
        name = min(devices, key=lambda name: devices[name]["index"] != default, default=None)
    if name is None:
        return parent.send("absent")
    worker = _Recorder(parent) if kind == "microphone" else _Player(parent)
    stream = _open(sounddevice, kind, devices[name], worker.callback)
    if stream is None:
        return parent.send("busy")
    parent.send((name, stream.samplerate, stream.channels))
    worker.run(stream)


if __name__ == "__main__":
    try:
        _serve(Parent())
    finally:
        os._exit(0)  # closing a stream whose device has gone can hang
