"""A child process that exchanges messages with its parent and never outlives it.

PortAudio and the speech engines can hang, crash or print to the terminal. In a child, the cure for
each of these is the same and always works: kill it and start another.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, Any

_END = object()


class ChildFailed(Exception):
    """The child has ended, or hasn't answered in time."""


class Child:
    """The parent's end. The child runs `module`, which makes a `Parent`."""

    def __init__(self, module: str) -> None:
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-m", module],
                cwd=Path(__file__).parents[2],  # so that no file in the host's folder is taken for a module
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # A process group of its own keeps the terminal's Ctrl-C from it.
                process_group=None if os.name == "nt" else 0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise ChildFailed from error
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def send(self, message: object) -> None:
        """Never blocks, even if the child has hung."""
        self._outbox.put(message)

    def receive(self, seconds: float) -> Any:
        try:
            message = self._inbox.get(timeout=seconds)
        except queue.Empty:
            raise ChildFailed from None
        if message is _END:
            self._inbox.put(_END)
            raise ChildFailed
        return message

    def close(self) -> None:
        self._process.kill()
        self._inbox.put(_END)
        self._outbox.put(_END)
        with contextlib.suppress(
            subprocess.TimeoutExpired
        ):  # stuck in a driver; it will die when that returns
            self._process.wait(0.25)

    def _read(self, pipe: IO[bytes]) -> None:
        _pass_on(pipe, self._inbox)
        self._inbox.put(_END)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (message := self._outbox.get()) is not _END:
                pickle.dump(message, pipe)
                pipe.flush()


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        incoming, self._pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # What libraries print must not mix with the messages. And on Windows, loading a library can
        # hang while a thread waits on standard input.
        for standard in (0, 1):
            os.dup2(2, standard)
        if sys.platform != "win32":
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not put the room's sound on disk
        threading.Thread(target=self._read, args=[incoming], daemon=True).start()

    def send(self, message: object) -> None:
        pickle.dump(message, self._pipe)
        self._pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        _pass_on(pipe, self.inbox)
        os._exit(0)  # the pipe closes however the parent ends, even by kill -9


def _pass_on(pipe: IO[bytes], inbox: queue.SimpleQueue[Any]) -> None:
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
        while True:
            inbox.put(pickle.load(pipe))
