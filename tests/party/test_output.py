"""A terminal or a pipe that takes no output holds up neither the game nor its exit."""

import json
import os
import pty
import signal
import subprocess
import termios
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.playing import COMMAND, QUIETLY
from tests.support.waiting import wait_for
from voicecodenames.store import lock, saves

PLAY = [*COMMAND, "--input", "keyboard", "--mute", *QUIETLY]


@pytest.mark.parametrize(
    ("flags", "stop", "status"), [([], signal.SIGTERM, 0), (["--json"], signal.SIGINT, 130)]
)
def test_ctrl_s_stops_only_the_text(flags, stop, status):
    keys, terminal = pty.openpty()
    assert termios.tcgetattr(terminal)[0] & termios.IXON
    os.write(keys, b"\x13")
    game = subprocess.Popen([*PLAY, *flags], stdin=terminal, stdout=terminal, stderr=terminal)
    try:
        os.write(keys, b"riddle 2\n")
        wait_for(lambda: any(decoded.moves for _, decoded in saves.since(0)))
        with urlopen(lock.running_address(), timeout=20) as page:
            assert page.status == 200
        game.send_signal(stop)
        assert game.wait(20) == status
    finally:
        game.kill()
        os.close(keys)
        os.close(terminal)


@pytest.mark.parametrize("blocking", [True, False])
def test_a_reader_that_comes_late_misses_nothing(blocking):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(writing, b" " * 4096)
    os.set_blocking(writing, blocking)
    with (
        subprocess.Popen([*PLAY, "--json"], stdin=subprocess.PIPE, stdout=writing) as game,
        os.fdopen(reading) as pipe,
    ):
        os.close(writing)
        game.stdin.write(b"riddle 2\n")
        game.stdin.close()
        wait_for(lambda: any(decoded.moves for _, decoded in saves.since(0)))
        events = [json.loads(line)["event"] for line in pipe]
    assert (game.returncode, events[0]) == (0, "ready")
    assert "clue" in events


def test_a_reader_that_leaves_ends_the_game_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*PLAY, "--json"], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdin.write(b"repeat\n" * 200)
        errors = game.stderr.read()
    assert (game.returncode, errors) == (0, b"")


def test_a_log_on_a_full_disk_does_not_end_the_game():
    with Path("/dev/full").open("wb") as full:
        assert subprocess.run(PLAY, input=b"riddle 2\n", stdout=full, timeout=60).returncode == 0
    assert saves.newest().moves
