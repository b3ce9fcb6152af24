"""Seen from outside, a game with its models on disk tries no connection and leaves no stray file."""

import os
import select
import socket
import subprocess
import sys

import pytest

from tests.support.playing import Playing

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")


@pytest.fixture
def proxy():
    """It never answers: a connection just waits in its queue."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def stranger(proxy, sound_card, tmp_path):
    """The environment of a user with an empty home, whose every request would go to the proxy."""
    dropped = (*SWITCHES, "XDG_", "HF_", "NO_PROXY", "CI")
    variables = {name: value for name, value in os.environ.items() if not name.upper().startswith(dropped)}
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        variables[name] = variables[name.upper()] = f"http://127.0.0.1:{proxy.getsockname()[1]}"
    for name in ("HOME", "TMPDIR"):
        (tmp_path / name).mkdir()
        variables[name] = str(tmp_path / name)
    return variables


def test_a_game_stays_in_the_house(stranger, proxy, sound_card, vosk_model, whisper_model, tmp_path):
    with Playing("--vosk-model", vosk_model, env=stranger) as game:
        word = game.expect("dealt")["words"][0]
        game.expect("listening")
        game.type(f"weather 2\n{word}")
        game.expect("revealed")
    assert game.wait() == 0
    connections, _, _ = select.select([proxy], [], [], 0)
    assert (connections, [path for path in tmp_path.rglob("*") if path.is_file()]) == ([], [])


def test_a_child_process_is_silenced_by_importing_the_package(stranger):
    program = f"import os, voicecodenames.audio.child; print(*map(os.environ.get, {SWITCHES}))"
    assert subprocess.check_output([sys.executable, "-c", program], env=stranger).split() == [b"1", b"1"]
