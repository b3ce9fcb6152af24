"""The command-line contract, typed."""

import json
import socket
import subprocess
import sys

import pytest

from tests.support.playing import QUIETLY, Playing, cards, key, of_kind, play, run
from tests.support.table import WORDS


@pytest.fixture
def board(tmp_path):
    file = tmp_path / "board.txt"
    file.write_text("\n".join(WORDS), encoding="utf-8")
    return file


def test_a_typed_game_from_the_deal_to_the_win_and_on():
    ready, dealt, *_ = play("--seed", 7)
    team, roles = dealt["team"], key()
    assert (ready["event"], dealt["event"], dealt["words"]) == ("ready", "dealt", list(roles))
    events = play(typed=["pass", "riddle unlimited", "gibberish", *cards(roles, team), "new game"])
    told = [event["event"] for event in events if event["event"] != "said"]
    assert told == ["ready", "resumed", "refused", "clue", "refused", *["revealed"] * 9, "won", "dealt"]
    assert of_kind(events, "won")[0]["team"] == team
    assert not set(of_kind(events, "dealt")[0]["words"]) & set(roles)


def test_play_resumes_an_unfinished_game_and_deals_after_a_finished_one(board):
    play("--board", board)
    roles = key()
    assert list(roles) == list(WORDS)
    bystander, assassin = cards(roles, "bystander")[0], cards(roles, "assassin")[0]
    (turn,) = of_kind(play(typed=["riddle 1", f"we guess {bystander}"]), "turn")
    resumed = play(typed=["riddle 1", f"we guess {assassin}"])[1]
    assert resumed == {
        "event": "resumed",
        "words": list(WORDS),
        "team": turn["team"],
        "revealed": {bystander: "bystander"},
    }
    assert play()[1]["event"] == "dealt"


def test_a_seed_gives_the_same_deal_and_key_whatever_came_before():
    play("--seed", 3)
    first = key()
    play("--new")
    assert not key().keys() & first.keys()
    play("--seed", 3)
    assert list(key().items()) == list(first.items())


def test_the_terminal_shows_the_board_and_the_lines_but_no_key(board):
    def shown(seed):
        flags = ["--input", "keyboard", "--mute", *QUIETLY, "--players", 2]
        return run(*flags, "--board", board, "--seed", seed, typed="[bold]x 2\n").stdout.partition("\n")[2]

    shown(0)  # the first evening has one line more
    first, first_key = shown(1), key()
    assert (shown(2), key() != first_key) == (first, True)
    assert "ICE CREAM" in first
    assert "Referee: [bold]x, two." in first


def test_bad_input_gets_one_sentence_and_leaves_the_save_alone(home, tmp_path, board):
    play("--board", board, typed=["riddle 2"])
    saved = {file: file.read_bytes() for file in (home / "games").iterdir()}
    (tmp_path / "short").write_text("\n".join(WORDS[:24]), encoding="utf-8")
    (tmp_path / "twice").write_text("\n".join([*WORDS[:24], "Whale"]), encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            (["--board", tmp_path / "short"], "24 words"),
            (["--board", tmp_path / "twice"], "twice"),
            (["--wordlist", tmp_path / "short"], "25 different words"),
            (["--wordlist", "nonesuch"], "no word list"),
            (["--input", board], "not a recording"),
            (["--port", taken.getsockname()[1]], "in use"),
            (["--port", 70000], "port"),
            (["--seed", "x"], "--seed"),
            (["--input", "mic", "--vosk-model", tmp_path / "nowhere"], "no Vosk model"),
            (["--input", "mic", "--recognizer", "vosk"], "Vosk"),
            (["--players", 2, "--computer", "blue"], "only the red team"),
        ]:
            result = run("play", "--new", "--json", "--mute", "--input", "keyboard", *QUIETLY, *arguments)
            assert (result.returncode > 0, result.stdout) == (True, ""), arguments
            assert cause in result.stderr
            assert len(result.stderr.splitlines()) == 1, result.stderr
    assert {file: file.read_bytes() for file in (home / "games").iterdir()} == saved


def test_odd_bytes_and_endless_lines_are_only_refused():
    typed = b"\xff\xfe\x00\n" + b"x" * 9000 + b" 1\n\xef\xbb\xbfriddle 2\r\n"
    command = [sys.executable, "-m", "voicecodenames", "--json", "--mute", "--input", "keyboard", *QUIETLY]
    events = [json.loads(line) for line in subprocess.check_output(command, input=typed).splitlines()]
    assert (len(of_kind(events, "refused")), of_kind(events, "clue")[0]["word"]) == (2, "riddle")


def test_the_keyboard_needs_no_model_and_no_sound_library(tmp_path, monkeypatch):
    for library in ("sounddevice", "vosk", "onnxruntime", "pyttsx3"):
        (tmp_path / f"{library}.py").write_text("raise OSError('not here')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path / "models"))
    result = run("--json", "--input", "keyboard", *QUIETLY, typed="riddle 2\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert '"Riddle, two."' in result.stdout
    assert not (tmp_path / "models").exists()


def test_with_no_microphone_or_speaker_it_says_why_and_takes_typed_moves(whisper_model):
    with Playing() as game:
        game.expect("fault", part="microphone")
        game.type("riddle 2")
        game.process.stdin.close()
        game.expect("clue")
        game.expect("listening")
        assert game.stop() == 0
    assert {event["part"] for event in of_kind(game.events, "fault")} == {"microphone", "speaker"}
    assert len([line for line in game.errors.splitlines() if "Vosk" in line]) == 1
