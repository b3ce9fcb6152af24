"""What ends the party: a signal, the end of its input, or a bug. Never a connection's trouble."""

import asyncio
import signal
import sys
import traceback
from typing import Any

from voicecodenames.party.threads import on_loop

_PACKAGE = __name__.partition(".")[0]


class Ending:
    status: "asyncio.Future[int]"
    """The exit status. A bug ends the program too: the game is saved, and half a referee is no use."""

    def __init__(self) -> None:
        self.signalled = False

    def watch(self) -> None:
        """Call it on the loop."""
        loop = asyncio.get_running_loop()
        self.status = loop.create_future()
        loop.set_exception_handler(self._callback_failed)
        end = on_loop(self._end)

        def on_signal(number: int, _: object) -> None:
            self.signalled = True
            end(130 if number == signal.SIGINT else 0)

        signal.signal(signal.SIGTERM, on_signal)
        signal.signal(signal.SIGINT, on_signal)
        if sys.platform != "win32":  # or reading typed moves would freeze a game that runs in the background
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def job_done(self, task: "asyncio.Future[None]", last: bool) -> None:
        if not task.cancelled() and ((error := task.exception()) or last):
            self._end(error or 0)

    def _end(self, outcome: int | BaseException) -> None:
        if self.status.done():
            return
        if isinstance(outcome, int):
            self.status.set_result(outcome)
        else:
            self.status.set_exception(outcome)

    def _callback_failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        ours = error is not None and _passed_through_our_code(error)
        if error and ours and "handle" in context:
            self._end(error)
        elif ours or not isinstance(error, OSError):
            loop.default_exception_handler(context)
        # What is left is a phone that dropped off, which on Windows and macOS raises in asyncio's callbacks.


def _passed_through_our_code(error: BaseException) -> bool:
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(module.partition(".")[0] == _PACKAGE for module in modules)
