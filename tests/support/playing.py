"""Runs the real command line, as a host would."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.forking import Forked
from tests.support.waiting import wait_for

COMMAND = [sys.executable, "-m", "voicecodenames"]
QUIETLY = ["--no-browser", "--port", "0", "--local-only"]


def _start(arguments, **options):
    """From scratch in a benchmark, or if a test sets how it starts: by `Popen`'s options or PYTHONPATH."""
    arguments = [*map(str, arguments)]
    if "PYTEST_CURRENT_TEST" in os.environ and not options and "PYTHONPATH" not in os.environ:
        return Forked(arguments)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **{**pipes, "encoding": "utf-8", **options})


def run(*arguments, typed="", **options):
    """Runs a command to its end."""
    process = _start(arguments, **options)
    with process.stdout, process.stderr, ThreadPoolExecutor() as readers:
        output, errors = readers.submit(process.stdout.read), readers.submit(process.stderr.read)
        try:
            with contextlib.suppress(BrokenPipeError), process.stdin:
                process.stdin.write(typed)
            status = process.wait(240)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, status, output.result(), errors.result())


def play(*arguments, typed=()):
    """The events of a muted `play` that ends with its input: the typed lines, or a file given as --input."""
    flags = ["--json", "--mute", *QUIETLY, "--input", "keyboard", *arguments]
    result = run("play", *flags, typed="".join(f"{line}\n" for line in typed))
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def key():
    return json.loads(run("key", "--json").stdout)


def cards(roles, role):
    return [word for word, its in roles.items() if its == role]


def of_kind(events, kind):
    return [event for event in events if event["event"] == kind]


class Playing:
    """A running `play --json`, for a `with` block. Later arguments overrule QUIETLY's port."""

    def __init__(self, *arguments, command="play", flags=QUIETLY, **options):
        self.events = []
        self.errors = ""
        self._taken = 0
        self.process = _start([command, "--json", *flags, *arguments], **options)
        self._readers = [
            threading.Thread(target=read, daemon=True) for read in (self._read, self._read_errors)
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def table(self):
        return self._find(0, "ready", {}, 60)[1]["table"]

    def type(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()

    def expect(self, kind, seconds=60, **fields):
        """The next such event after the last one that was expected."""
        index, event = self._find(self._taken, kind, fields, seconds)
        self._taken = index + 1
        return event

    def stop(self):
        self.process.terminate()
        return self.wait()

    def wait(self, seconds=30):
        try:
            status = self.process.wait(seconds)
        finally:
            self.process.kill()
        for reader in self._readers:
            reader.join(5)
        return status

    def _find(self, start, kind, fields, seconds):
        wanted = {"event": kind, **fields}.items()

        def found():
            running = self._readers[0].is_alive()
            match = next(
                ((i, e) for i, e in enumerate(self.events[start:], start) if wanted <= e.items()), None
            )
            assert match or running, "it has ended"
            return match

        try:
            return wait_for(found, seconds)
        except AssertionError as error:
            raise AssertionError(
                f"no {dict(wanted)} ({error}) in {self.events[start:]}\n{self.errors}"
            ) from None

    def _read(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))

    def _read_errors(self):
        for line in self.process.stderr:
            self.errors += line
