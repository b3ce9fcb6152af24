"""Duet, the ladder and Pictures from the command line."""

import json
import signal

import pytest
from PIL import Image
from rich.console import Console

from tests.support.playing import QUIETLY, cards, key, of_kind, play, run
from tests.support.table import PICTURES, Table
from voicecodenames.cli import main
from voicecodenames.evening.keeping import EveningFiles
from voicecodenames.game.views import secret_keys
from voicecodenames.language.language import Language
from voicecodenames.screens import terminal
from voicecodenames.store import saves


def winning_lines(first):
    faces = secret_keys(saves.newest().game)
    own = cards(faces.pop(first), "agent")
    (other,) = faces.values()
    return ["everything 9", *own, "remainder 6", *(card for card in cards(other, "agent") if card not in own)]


def test_duet_has_a_key_for_each_side_and_resumes_with_its_marks(capsys):
    dealt = play("--game", "duet", "--turns", 2, "--seed", 1, "--players", 2)[1]
    assert (dealt["game"], dealt["turns_left"]) == ("duet", 2)
    main(["key", "--json", "--side", dealt["team"]])
    face = json.loads(capsys.readouterr().out)
    assert [len(cards(face, role)) for role in ("agent", "bystander", "assassin")] == [9, 13, 3]
    assert main(["key"])
    assert "--side red or --side blue" in capsys.readouterr().err
    miss = cards(face, "bystander")[0]
    play(typed=["ocean 1", miss])
    events = play(typed=["referee, new game"])
    assert (events[1]["turns_left"], events[1]["marks"]) == (1, {miss: [dealt["team"]]})
    assert of_kind(events, "dealt")[0]["turns_left"] == 2


def test_the_ladder_is_climbed_from_evening_to_evening():
    dealt = play("--game", "ladder")[1]
    assert (dealt["step"], dealt["turns_left"]) == (1, 11)
    lines = winning_lines(dealt["team"])
    assert of_kind(play(typed=[*lines, "undo"]), "won")
    assert EveningFiles(print).open({}, new=False).highest_step == 0
    events = play(typed=[lines[-1], "new game", "referee, an easier game", "referee, let's play duet"])
    assert [event.get("step") for event in of_kind(events, "dealt")] == [2, 1, None]
    assert play("--game", "ladder")[1]["step"] == 2


def test_an_evening_mixes_games_and_undo_goes_back_to_the_last():
    typed = ["ocean 1", "referee, let's play pictures", "new game", "undo", "undo", "new game"]
    events = [event for event in play("--game", "duet", typed=typed) if "words" in event]
    assert [event["game"] for event in events] == ["duet", *["pictures"] * 3, "duet", "duet"]
    first, second = ({tuple(things) for things in event["things"].values()} for event in events[1:3])
    assert len(first | second) == 40


def test_pictures_deals_the_hosts_photos_and_names_what_it_skips(tmp_path):
    for shade in range(20):
        Image.new("RGB", (8, 8), (shade * 12, 0, 0)).save(tmp_path / f"{shade}.png")
    (tmp_path / "notes.txt").write_text("not a photo")
    result = run("--photos", tmp_path, "--input", "keyboard", "--mute", *QUIETLY)
    assert "notes.txt" in result.stderr
    assert list(key()) == [str(number) for number in range(1, 21)]
    assert all(picture.id.startswith("photo-") for picture in saves.newest().game.deal.pictures)


def test_photos_that_have_gone_leave_the_drawings(home, tmp_path):
    (home / "settings.toml").write_text(f"game = 'pictures'\nphotos = '{tmp_path / 'gone'}'\n")
    assert all(play()[1]["things"].values())


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        ("--game duet --turns 0", "from 1 up"),
        ("--game classic --turns 5", "--turns is for --game duet"),
        ("--step 13", "from 1 to 12"),
        ("--game pictures --wordlist food", "Pictures has no words"),
        ("--photos added", "needs 20 different photos"),
    ],
)
def test_bad_flags_get_one_sentence_and_deal_nothing(flags, cure, capsys, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # SIGTERM must still fail the run
    assert main(["play", "--input", "keyboard", *QUIETLY, *flags.split()])
    assert cure in capsys.readouterr().err
    assert not saves.any_saved()


def test_the_terminal_breaks_no_pictures_thing_in_two(capsys):
    view = Table(PICTURES).view
    Console(width=80).print(terminal.board(Language().say, view, 80))
    shown = capsys.readouterr().out.split()
    assert all(thing in shown for picture in view.pictures.values() for thing in picture.things)
