"""The child process that uses PortAudio: it lists the devices, or runs one microphone or speaker.

PortAudio fixes its list of devices when it starts, and can't be restarted under an open stream. With a
process for each stream, each attempt sees a fresh list, and one device's fault never disturbs the other.

The parent first sends (kind, part of a name), with None for the part to get the list of names.
The child answers with a key of `stream.FAULTS`, or with (name, rate, channels). After that a microphone
sends float32 frames. A speaker takes (number, frames), which replace whatever it is playing, and keeps
sending the number of the last frames that have finished sounding.
"""

import contextlib
import os
import queue
import re
import time
from collections.abc import Iterable
from typing import Any, Literal

from voicecodenames.audio.child import Parent

Kind = Literal["microphone", "speaker"]

PERIOD = 0.025
BUFFERED = {"microphone": 0.2, "speaker": 0.075}  # seconds; only the speaker's buffer adds to the delay
HEARTBEAT = 0.5
BACKLOG = 10  # seconds that are kept for a parent that has been stopped, as by Ctrl-Z


def best_match(part: str, names: Iterable[str]) -> str | None:
    """The shortest name that holds `part`, so that "default" is not "sysdefault"."""
    return min((name for name in names if part.casefold() in name.casefold()), key=len, default=None)


def _devices(sounddevice: Any, kind: Kind) -> dict[str, Any]:
    # Windows lists each device once for each of its four sound systems.
    return {
        re.sub(r" \(hw:\d+,\d+\)$", "", device["name"]): device  # ALSA's numbers change from boot to boot
        for device in reversed(sounddevice.query_devices())
        if device[f"max_{_direction(kind)}_channels"] and device["hostapi"] == sounddevice.default.hostapi
    }


def _direction(kind: Kind) -> str:
    return "input" if kind == "microphone" else "output"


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
                latency=BUFFERED[kind],
                callback=callback,  # read() and write() hang on a stalled device
            )
            stream.start()
        except sounddevice.PortAudioError:
            continue
        return stream
    return None


class _Recorder:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._captured: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def callback(self, frames: Any, *_: object) -> None:
        if self._captured.qsize() * PERIOD < BACKLOG:
            self._captured.put(bytes(frames))

    def run(self, stream: Any) -> None:
        while stream.active:
            with contextlib.suppress(queue.Empty):
                self._parent.send(self._captured.get(timeout=HEARTBEAT))


class _Player:
    """Plays silence between lines: opening a stream is slow, and a dozing speaker swallows a word."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._number = 0
        self._rest = memoryview(b"")
        self._written: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._calls = 0

    def callback(self, frames: Any, *_: object) -> None:
        self._calls += 1
        while not self._parent.inbox.empty():
            self._number, sound = self._parent.inbox.get()
            self._rest = memoryview(sound)
        part, self._rest = self._rest[: len(frames)], self._rest[len(frames) :]
        frames[:] = bytes(part).ljust(len(frames), b"\0")
        if self._number and not self._rest:
            self._written.put(self._number)
            self._number = 0

    def run(self, stream: Any) -> None:
        sounded = 0
        calls = stream.latency / PERIOD + 2  # even a stalled device takes enough to fill its buffer
        while stream.active:
            if self._calls <= calls:
                time.sleep(PERIOD)
                continue
            calls = self._calls
            self._parent.send(sounded)
            with contextlib.suppress(queue.Empty):
                sounded = self._written.get(timeout=HEARTBEAT)
                time.sleep(stream.latency + PERIOD)


def _serve(parent: Parent) -> None:
    kind, part = parent.inbox.get()
    try:
        import sounddevice
    except (ImportError, OSError):  # the import itself fails without the PortAudio library
        return parent.send("no library")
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
