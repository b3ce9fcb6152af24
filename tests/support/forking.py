"""Starts the program in a process of its own, forked from one that has its imports done.

Importing takes most of a short run's time, and the tests make hundreds.
"""

import multiprocessing
import os
import subprocess
import sys

from voicecodenames import cli
from voicecodenames.cli import key, play  # noqa: F401
from voicecodenames.language.language import Language
from voicecodenames.party import run  # noqa: F401

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([__name__])
_ = Language().phrases  # its parsed templates are kept


def _main(arguments, environment, ends):
    os.environ.clear()
    os.environ.update(environment)
    for number, end in enumerate(ends):
        os.dup2(end.fileno(), number)
        end.close()
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, 1, "utf-8", closefd=False) for number, mode in enumerate("rww")
    )
    sys.exit(cli.main(arguments))


class Forked:
    """As much of a `Popen` with three text pipes as the tests use."""

    def __init__(self, arguments):
        (reads, feeds), (output, writes), (errors, complains) = (_CONTEXT.Pipe(False) for _ in range(3))
        with reads, feeds, output, writes, errors, complains:
            ends = reads, writes, complains
            self._process = _CONTEXT.Process(target=_main, args=(arguments, dict(os.environ), ends))
            self._process.start()
            self.stdin, self.stdout, self.stderr = (
                os.fdopen(os.dup(end.fileno()), mode, encoding="utf-8")
                for end, mode in zip((feeds, output, errors), "wrr", strict=True)
            )
        self.args, self.pid = arguments, self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()
