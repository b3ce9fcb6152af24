"""Runs the real command line, as a host would."""

import json
import subprocess
import sys
import threading

from tests.support.waiting import wait_for

COMMAND = [sys.executable, "-m", "voicecodenames"]
QUIETLY = ["--no-browser", "--port", "0", "--local-only"]


def run(*arguments, typed="", **options):
    """Runs a command to its end."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=240, **options)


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
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*COMMAND, command, "--json", *flags, *map(str, arguments)],
            **{"stdin": pipe, "stdout": pipe, "stderr": pipe, "encoding": "utf-8", **options},
        )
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
