import subprocess
from shlex import join

import pytest

from tests.support.playing import COMMAND, Playing, cards, key, play, run
from tests.support.waiting import wait_for

LONG_WORDS = [f"{letter}bcdefghijklmn" for letter in "abcdefghijklmnopqrstuvwxy"]


@pytest.fixture
def console(tmp_path):
    """Runs a command in a real terminal of 60 by 20, and gives a way to read it."""
    tmux = ["tmux", "-S", tmp_path / "tmux", "-f", "/dev/null"]

    def start(*arguments):
        command = ["env", "-u", "COLUMNS", "-u", "LINES", *COMMAND, *arguments]  # readline leaves them set
        subprocess.run([*tmux, "new-session", "-d", "-x60", "-y20", join(command)], check=True)
        return lambda: subprocess.check_output([*tmux, "capture-pane", "-p"], text=True)

    yield start
    subprocess.run([*tmux, "kill-server"], check=False)


def test_before_any_game_it_says_how_to_start_one():
    result = run("key")
    assert (result.returncode, result.stdout) == (1, "")
    assert "voicecodenames play" in result.stderr


@pytest.mark.parametrize("words", [None, LONG_WORDS], ids=["dealt", "long"])
def test_the_whole_key_fits_a_small_console(console, tmp_path, words):
    (tmp_path / "board").write_text("\n".join(LONG_WORDS))
    play(*(["--board", tmp_path / "board"] if words else ["--seed", 1]))
    screen = console("key", "--watch")
    wait_for(lambda: "Agents left" in screen())
    roles, text = key(), screen()
    assert " starts." in text.splitlines()[0]
    assert all(word.upper() in text for word in roles)
    assassin = cards(roles, "assassin")[0].upper()
    assert f"X {assassin}" in text or f"X ASSASSIN {assassin}" in text


def test_the_console_follows_the_game_and_hides_each_new_key(console):
    screen = console("key", "--watch", "--after-ready")
    with Playing("--input", "keyboard", "--mute", "--seed", 1) as game:
        word = game.expect("dealt")["words"][0]
        wait_for(lambda: "is hidden" in screen())
        game.type("referee, spymasters ready")
        wait_for(lambda: word.upper() in screen())
        game.type(f"riddle 1\n{word}")
        wait_for(lambda: word in screen())
        game.type("new game")
        wait_for(lambda: "is hidden" in screen())
