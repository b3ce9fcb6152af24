import io
import json
import subprocess
import sys

import pytest

from voicecodenames.cli import main
from voicecodenames.store import models
from voicecodenames.words.encoder import MODEL

BOARD = [
    *("piano", "carrot", "bank", "rocket", "ladder", "whale", "pillow", "tractor", "ice cream", "desk"),
    *("candle", "helmet", "pencil", "tiger", "castle", "button", "lemon", "mirror", "tennis", "robot"),
    *("doctor", "violin", "hammer", "camel", "jacket"),
]
GOOD = b'{"board": ["piano", "whale"], "clue": "ocean"}\n'


@pytest.fixture(autouse=True)
def board(tmp_path, monkeypatch):
    models.fetch(MODEL, retry=True)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text("\n".join(BOARD).upper())
    (tmp_path / "short.txt").write_text("\n".join(BOARD[1:]))


def test_prints_the_board_best_first(capsys):
    assert main(["suggest", "guesses", "--board", "board.txt", "--clue", "Ocean"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "whale"
    assert sorted(lines) == sorted(BOARD)


def test_batch_answers_each_line_with_the_cards_as_given():
    second = {"board": ["Café", "ROCKET", "pillow"], "clue": "astronaut", "targets": ["pillow"]}
    lines = b"\xef\xbb\xbf" + GOOD + b"\r\n" + json.dumps(second, ensure_ascii=False).encode()
    command = [sys.executable, "-m", "voicecodenames", "suggest", "guesses", "--batch"]
    output = subprocess.run(command, input=lines, capture_output=True, check=True).stdout
    first, last = map(json.loads, output.splitlines())
    assert first == ["whale", "piano"]
    assert (last[0], sorted(last)) == ("ROCKET", ["Café", "ROCKET", "pillow"])


@pytest.mark.parametrize(
    "line",
    [
        b"ocean",
        b"[]",
        b'{"clue": "ocean"}',
        b'{"board": [], "clue": "ocean"}',
        b'{"board": "whale", "clue": "ocean"}',
        b'{"board": ["whale", 2], "clue": "ocean"}',
        b'{"board": ["whale"], "clue": " "}',
        b'{"board": ["caf\xe9"], "clue": "ocean"}',
        b'{"board": ["\\ud83c"], "clue": "ocean"}',
        pytest.param(b"[" * 200_000, id="endless"),
    ],
)
def test_batch_names_a_bad_line(line, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GOOD + line)))
    assert main(["suggest", "guesses", "--batch"]) == 1
    output, error = capsys.readouterr()
    assert output == '["whale", "piano"]\n'
    assert error.startswith("Line 2 isn't")
    assert error.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--board", "board.txt"], "--clue WORD"),
        (["--board", "board.txt", "--clue", ""], "empty"),
        (["--board", "short.txt", "--clue", "ocean"], "24 words"),
        (["--board", "absent.txt", "--clue", "ocean"], "no file absent.txt"),
        (["--batch", "--clue", "ocean"], "leave out"),
    ],
)
def test_bad_arguments_get_one_sentence(arguments, cause, capsys):
    assert main(["suggest", "guesses", *arguments]) == 1
    output, error = capsys.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert cause in error


KEY = {"own": ["Violin", "carrot", "trumpet"], "others": ["bank", "coin", "oak"], "assassins": ["desk"]}


def pipe_in(monkeypatch, *lines):
    text = "".join(json.dumps(line) + "\n" for line in lines)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


@pytest.mark.parametrize("style", [[], ["--bold"]])
def test_gives_a_clue_for_each_key(style, monkeypatch, capsys):
    pipe_in(monkeypatch, KEY, {"own": ["whale"], "others": [], "bystanders": [], "assassins": []})
    assert main(["suggest", "clue", "--batch", *style]) == 0
    first, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(first) == ["clue", "number", "meant"]
    assert (first["number"], sorted(first["meant"])) == (2, ["Violin", "trumpet"])
    assert (last["number"], last["meant"]) == (1, ["whale"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["whale"], "isn't a key"),
        (KEY | {"own": []}, "isn't a key"),
        (KEY | {"others": "bank"}, "isn't a key"),
        (KEY | {"assassins": [7]}, "isn't a key"),
        (KEY | {"assassins": ["violin"]}, '"violin" twice'),
        ({"own": [f"card {number}" for number in range(51)]}, "at most 50"),
    ],
)
def test_a_bad_key_is_named(line, cause, monkeypatch, capsys):
    pipe_in(monkeypatch, line)
    assert main(["suggest", "clue", "--batch"]) == 1
    output, error = capsys.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert error.startswith("Line 1 ")
    assert cause in error


def test_one_known_agent_among_strange_cards_still_gets_a_clue(monkeypatch, capsys):
    strange = {"others": ["xqzzy", "выдра"], "assassins": ["东京"]}
    lines = "".join(json.dumps({"own": [card], **strange}) + "\n" for card in ("whale", "zzyqx"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert main(["suggest", "clue", "--batch"]) == 0
    known, unknown = map(json.loads, capsys.readouterr().out.splitlines())
    assert (known["meant"], unknown["clue"]) == (["whale"], None)
