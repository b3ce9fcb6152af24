"""What a microphone and a speaker share: staying open, saying when they can't, and trying again."""

import contextlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from voicecodenames.audio import devices, portaudio, sound_server
from voicecodenames.audio.child import Child, ChildFailed
from voicecodenames.messages import Message

OnFault = Callable[[str | None], None]

STALL_SECONDS = 3
FIRST_RETRY, SLOWEST_RETRY = 0.5, 4.0


def fault_of(cause: str, kind: portaudio.Kind, part: str = "") -> str:
    return Message(f"sound.{cause}", kind=Message(f"sound.{kind}"), part=part, cure=devices.INSTALL_PORTAUDIO)


class Stream(ABC):
    kind: portaudio.Kind

    def __init__(self, name: str, on_fault: OnFault) -> None:
        self.device = ""  # the full name, once it has been opened
        self._part = name
        self._on_fault = on_fault
        self._fault: str | None = None
        self._child: Child | None = None
        self._settled = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=self.kind, daemon=True)

    def start(self, *, wait: bool = True) -> None:
        """Waits until the device works or its fault has been reported: 10 s, if the sound server hangs."""
        self._thread.start()
        if wait:
            self._settled.wait()

    def close(self) -> None:
        self._closed.set()
        self._settled.set()
        if child := self._child:
            child.close()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(0.25)

    @property
    def _is_server(self) -> bool:
        return self.device in sound_server.DEVICES

    @abstractmethod
    def _run(self, child: Child, rate: float, channels: int) -> None:
        """Serves the open device until it fails, and calls `_report(None)` when it is seen to work."""

    def _report(self, fault: str | None) -> None:
        if fault != self._fault and not self._closed.is_set():
            self._fault = fault
            self._on_fault(fault)
        self._settled.set()

    def _keep_open(self) -> None:
        pause = FIRST_RETRY
        reported = None
        while not self._closed.is_set():
            cause = self._attempt()
            if cause == "absent" and self._part:
                cause = "held" if devices.is_held(self.kind, self._part) else "no-such-name"
            # One outage gets one report, though its cause may read differently at each attempt.
            if self._fault is None or self._fault != reported:
                reported = fault_of(cause, self.kind, self._part)
                self._report(reported)
                pause = FIRST_RETRY
            self._closed.wait(pause)
            pause = min(pause * 1.3, SLOWEST_RETRY)

    def _attempt(self) -> str:
        """Runs the device for as long as it lasts, and returns the cause that ended it."""
        cause = "absent"  # also where PortAudio crashes or can't start, as it may without a sound card
        with contextlib.suppress(ChildFailed), contextlib.closing(Child(portaudio.__name__)) as child:
            self._child = child
            if self._closed.is_set():
                return cause
            child.send((self.kind, self._part))
            answer = child.receive(devices.OPENING_SECONDS)
            if isinstance(answer, str):
                return answer
            self.device, rate, channels = answer
            cause = "lost"
            devices.in_use[self.kind] = self.device
            try:
                self._run(child, rate, channels)
            finally:
                devices.in_use.pop(self.kind, None)
        return cause
