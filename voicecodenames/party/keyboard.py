"""Typed moves, and the wall clock for when there is no audio to count."""

import asyncio
import importlib
import select
import sys
import time

from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act

_TICK = 0.1
_LONGEST_LINE = 4096


def stdin_is_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


async def wall_clock(party: Party) -> None:
    while True:
        before = time.monotonic()
        await asyncio.sleep(_TICK)
        party.advance(min(time.monotonic() - before, 1.0))  # a laptop's sleep is no part of a turn


async def read_moves(party: Party) -> None:
    """Returns at the end of input."""
    if sys.platform == "win32":
        importlib.import_module("numpy")  # later it would hang while a thread reads a pipe (numpy 24290)
    while line := await in_background(_read_line):
        if not stdin_is_terminal():
            await party.computer_has_moved()
        text = line.decode("utf-8-sig", errors="replace")
        heard = party.language.understand(text, party.referee.listening(), typed=True)
        if heard and heard.command.act is Act.UNCLEAR:
            await party.questions.answerable()
        party.step(signal.Typed(text))
    await party.computer_has_moved()
    await party.until(lambda: not party.narration.busy)


def _read_line() -> bytes:
    # Unbuffered, since a thread that holds the buffer's lock aborts the interpreter at exit.
    try:
        if sys.platform != "win32":
            select.select([0], [], [])  # or an idle, non-blocking input would look like its end
        with open(0, "rb", buffering=0, closefd=False) as stdin:
            line = rest = stdin.readline(_LONGEST_LINE)
            while rest and not rest.endswith(b"\n") and len(rest) == _LONGEST_LINE:
                rest = stdin.readline(_LONGEST_LINE)
    except OSError:
        return b""
    return line
