"""Blocking work that must hold up neither the loop nor the exit."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


async def in_background(work: Callable[[], Result]) -> Result:
    """Unlike `asyncio.to_thread`, it isn't waited for at exit: it may be a download, or a read of stdin."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


def on_loop(callback: Callable[Arguments, object]) -> Callable[Arguments, None]:
    """Makes `callback` safe to call from any thread."""
    loop = asyncio.get_running_loop()

    def post(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: callback(*args, **kwargs))

    return post
