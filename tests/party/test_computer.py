"""The computer in an empty seat of the running game, on its real model."""

import pytest
from PIL import Image

from tests.support.playing import Playing, cards, key, of_kind, play
from tests.support.table import WORDS
from voicecodenames.store import models
from voicecodenames.words.encoder import MODEL


@pytest.fixture(autouse=True, scope="module")
def _model(_private_machine):
    models.fetch(MODEL, retry=True)


def test_two_computer_teams_play_a_game_to_its_end():
    events = play("--seed", 2, "--computer", "red", "--computer", "blue")
    clues = of_kind(events, "clue")
    assert len(of_kind(events, "won")) == 1
    assert {clue["team"] for clue in clues} == {"red", "blue"}
    assert all(clue["legal"] for clue in clues)
    assert len({clue["word"] for clue in clues}) == len(clues)
    assert not of_kind(events, "refused")


def test_one_player_gets_clues_and_covers_from_the_computer_and_a_score():
    first = play("--seed", 4, "--players", 1)
    assert of_kind(first, "clue")[0]["team"] == "red"
    turns = [f"we guess {card}" for card in cards(key(), "red")]
    events = play(typed=[turns[0], "we pass", *turns[1:]])
    covered = [event["role"] for event in of_kind(events, "revealed") if event["cover"]]
    assert covered
    assert set(covered) == {"blue"}
    assert of_kind(events, "won") == [{"event": "won", "team": "red", "score": 8 - len(covered)}]


def test_a_computer_guesser_seated_by_a_phrase_follows_the_clue_and_not_the_key(tmp_path):
    (tmp_path / "board").write_text("\n".join(WORDS), encoding="utf-8")
    roles = set()
    for seed in (1, 2):
        typed = ["Referee, the computer is red guesser", "medieval 1"]
        first = of_kind(
            play("--board", tmp_path / "board", "--seed", seed, "--players", 2, typed=typed), "revealed"
        )[0]
        assert first["word"] in ("castle", "knight")
        roles.add((first["word"], first["role"]))
    assert len({word for word, _ in roles}) == 1
    assert len(roles) == 2


def test_without_its_model_the_seat_goes_back_to_people(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path))
    models.failure_note(MODEL).touch()
    with Playing("--input", "keyboard", "--mute", "--players", 1) as game:
        assert "voicecodenames models" in game.expect("fault", part="computer")["text"]
        game.type("riddle 2")
        game.expect("clue")


def test_it_plays_both_sides_of_duet_through_sudden_death():
    events = play("--seed", 1, "--game", "duet", "--turns", 2, "--computer", "red", "--computer", "blue")
    assert {clue["team"] for clue in of_kind(events, "clue")} == {"red", "blue"}
    assert of_kind(events, "sudden_death")
    assert of_kind(events, "lost")
    assert not of_kind(events, "refused")


def test_it_plays_pictures_by_their_things():
    events = play("--seed", 1, "--game", "pictures", "--computer", "red", "--computer", "blue")
    roles = [card["role"] for card in of_kind(events, "revealed")]
    assert of_kind(events, "won")
    assert roles.count("red") + roles.count("blue") > 0.8 * len(roles)


def test_it_leaves_its_seat_at_a_board_that_it_cannot_read(tmp_path):
    (tmp_path / "board").write_text(
        "\n".join(f"выдра{letter}" for letter in "абвгдежзиклмнопрстуфхцчшщ"), "utf-8"
    )
    events = play("--board", tmp_path / "board", "--players", 1, typed=["riddle 2"])
    assert "The computer doesn't know these words." in [line["text"] for line in of_kind(events, "said")]
    assert [clue["word"] for clue in of_kind(events, "clue")] == ["riddle"]


def test_it_says_that_it_cannot_see_photos(tmp_path):
    (tmp_path / "photos").mkdir()
    for shade in range(20):
        Image.new("RGB", (400, 400), (10 * shade, 0, 0)).save(tmp_path / "photos" / f"{shade}.png")
    events = play("--game", "pictures", "--photos", tmp_path / "photos", "--players", 1, typed=["riddle 2"])
    assert "The computer can't see photos." in [line["text"] for line in of_kind(events, "said")]
    assert [clue["word"] for clue in of_kind(events, "clue")] == ["riddle"]
