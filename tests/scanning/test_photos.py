"""The real reader, on cards that are drawn and photographed badly."""

import io
import json

import pytest
from PIL import Image

from tests.support import box
from tests.support.playing import QUIETLY, key, of_kind, play, run
from voicecodenames.errors import UserError
from voicecodenames.scanning import apart, board
from voicecodenames.scanning.print_reader import Printed

WORDS, ROLES = box.some_words(1), box.some_roles(1)


@pytest.mark.parametrize("turns", range(4))
def test_a_board_is_read_whichever_way_up(turns):
    words = box.some_words(turns)
    scan = apart.scan("board", box.board_photo(words, turns, turns))
    wrong = {at + 1 for at in range(25) if scan.cells[at] != words[at]}
    assert len(wrong) <= 1
    assert wrong <= set(scan.doubtful)
    assert len(scan.doubtful) < 10


def test_a_missing_card_leaves_its_place_empty():
    words = ["" if at in (0, 12) else word for at, word in enumerate(WORDS)]
    scan = apart.scan("board", box.board_photo(words, 1))
    assert (list(scan.cells), {1, 13} <= set(scan.doubtful)) == (words, True)


@pytest.mark.parametrize(
    ("kind", "photo", "sentence"),
    [
        ("board", lambda: box.board_photo(WORDS[:20], 1), "only part of a board"),
        ("board", lambda: box.key_photo(ROLES, 1), "no word cards"),
        ("key", lambda: box.board_photo(WORDS, 1), "key"),
        ("key", lambda: b"no picture", "is damaged"),
    ],
)
def test_a_photo_of_something_else_gets_a_sentence(kind, photo, sentence):
    with pytest.raises(UserError, match=sentence):
        apart.scan(kind, photo())


@pytest.mark.parametrize("seed", range(4))
def test_a_key_is_read(seed):
    assert list(apart.scan("key", box.key_photo(box.some_roles(seed), seed)).cells) == box.some_roles(seed)


def test_a_game_from_two_photos_says_what_to_lay_down(tmp_path, home):
    (tmp_path / "board.jpg").write_bytes(box.board_photo(WORDS, 1))
    Image.open(io.BytesIO(box.key_photo(ROLES, 1))).save(tmp_path / "key.png")
    assert json.loads(run("scan", "key", tmp_path / "key.png").stdout) == {"roles": ROLES, "doubtful": []}
    first = max(("red", "blue"), key=ROLES.count)
    agent, bystander = (WORDS[ROLES.index(role)] for role in (first, "bystander"))
    events = play(
        "--board", tmp_path / "board.jpg", "--key", tmp_path / "key.png", typed=["riddle 2", agent, bystander]
    )
    assert (of_kind(events, "dealt")[0]["team"], key()) == (first, dict(zip(WORDS, ROLES, strict=True)))
    said = " ".join(event["text"] for event in of_kind(events, "said")).lower()
    assert f"{agent} is {first}!" in said
    assert f"{bystander} is a bystander." in said
    assert sum(file.stat().st_size for file in home.rglob("*") if file.is_file()) < 10_000


def test_a_key_in_doubt_is_never_dealt_from_the_command_line(tmp_path, home):
    roles = list(ROLES)
    roles[roles.index("bystander")] = "assassin"
    (tmp_path / "key.jpg").write_bytes(box.key_photo(roles, 1))
    result = run("play", "--input", "keyboard", *QUIETLY, "--key", tmp_path / "key.jpg")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    for at in (at for at, role in enumerate(roles) if role == "assassin"):
        assert f"row {at // 5 + 1}, column {at % 5 + 1}" in result.stderr
    assert not (home / "games").exists()


@pytest.mark.parametrize(
    ("large", "small", "read"),
    [("SHOVE L", "SHOVEL", ("shovel", False)), ("ICECREAM", "ICE CREAM", ("ice cream", True))],
)
def test_a_space_that_only_one_of_a_cards_words_has(large, small, read):
    words = (Printed(text, 0.99, None, None, 1, 1, 1, False) for text in (large, small))
    assert board._word(board._Card(*words, None)) == read
