"""Standard output and error that never make the game wait: for Ctrl-S, a pager, or a pipe nobody reads."""

import contextlib
import errno
import io
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

GRACE_SECONDS = 1.0
_POLL_SECONDS = 0.02


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports it as EINVAL, as it does a bad file name: but that error names the file."""
    as_on_windows = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (as_on_windows and sys.platform == "win32")


class _Backlog(io.RawIOBase):
    """Takes whatever is written at once, and passes it on from a thread."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        stream.flush()
        # Unbuffered, since a thread that holds the buffer's lock aborts the interpreter at exit.
        self._target: Any = getattr(stream.buffer, "raw", stream.buffer)
        self._waiting: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._reader_left = False
        self.thread = threading.Thread(target=self._pass_on, name="output", daemon=True)
        self.thread.start()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._target.isatty())

    def fileno(self) -> int:
        return int(self._target.fileno())

    def write(self, data: Any) -> int:
        if self._reader_left:
            raise BrokenPipeError
        self._waiting.put(bytes(data))
        return len(data)

    def finish(self) -> None:
        self._waiting.put(None)

    def _pass_on(self) -> None:
        while (data := self._waiting.get()) is not None:
            try:
                while data := data[self._target.write(data) or 0 :]:
                    time.sleep(_POLL_SECONDS)  # the stream is full, and was left non-blocking
            except OSError as error:  # any other, such as a log file's full disk, must not end the game
                self._reader_left |= is_closed_pipe(error)


@contextlib.contextmanager
def never_blocking(told_to_stop: Callable[[], bool]) -> Iterator[None]:
    """At the end it waits for the reader, but only for a moment once the program is told to stop."""
    originals = {name: getattr(sys, name) for name in ("stdout", "stderr")}
    backlogs: list[Any] = []
    for name, stream in originals.items():
        if isinstance(stream, io.TextIOWrapper):
            backlogs.append(_Backlog(stream))
            setattr(
                sys, name, io.TextIOWrapper(backlogs[-1], stream.encoding, stream.errors, write_through=True)
            )
    try:
        yield
    finally:
        grace = GRACE_SECONDS
        for backlog in backlogs:
            backlog.finish()
            while backlog.thread.is_alive() and grace > 0:
                backlog.thread.join(_POLL_SECONDS)
                grace -= _POLL_SECONDS * told_to_stop()
        for name, stream in originals.items():
            setattr(sys, name, stream)
