import shutil
from pathlib import Path

import pytest

from tests.support.table import DEAL, PICTURES, Table
from voicecodenames.errors import UserError
from voicecodenames.game.house import HouseRules
from voicecodenames.game.law import Breach, Rule
from voicecodenames.game.views import public_view
from voicecodenames.store import save_format, saves

SAMPLES = Path(__file__).parent / "samples"


def create():
    return saves.create(saves.last_number() + 1, save_format.Header("id", DEAL, HouseRules()))


@pytest.fixture
def saved():
    table, saved = Table(), create()
    table.type("ocean 2", "whale", "boat")
    saved.keep(table.saved)
    return saved


def resume():
    warnings = []
    return saves.newest().game.revealed if saves.mend_newest(warnings.append) else None, warnings


@pytest.mark.parametrize("version", [1, 2])
def test_a_save_of_each_version_opens_whole(home, version):
    (home / "games").mkdir()
    shutil.copy(SAMPLES / f"game-{version}.jsonl", home / "games" / "000001.jsonl")
    decoded = saves.newest()
    view = public_view(decoded.game)
    assert not decoded.damaged
    assert view.revealed == {"whale": "red", "castle": "blue", "tiger": "blue", "spider": "assassin"}
    assert [(clue.word, clue.number, clue.meant) for clue in view.clues] == [
        ("sea", 2, ()),
        ("shoe", "unlimited", ()),
        ("stripes", 1, ("tiger",)),
    ]
    assert view.clues[1].breach == Breach(Rule.PART_OF_CARD, "horseshoe")
    assert (view.winner, view.key["café"], view.sounds_like) == ("red", "bystander", (("café", "caff ay"),))
    assert view.rules == HouseRules(names=True, turn_seconds=90, computer=("blue-spymaster",))


def sample(name):
    decoded = save_format.decode((SAMPLES / f"game-{name}.jsonl").read_bytes())
    assert not decoded.damaged
    return decoded


def test_the_samples_hold_every_kind_of_event():
    def kinds(name):
        return {type(event).__name__ for move in sample(name).moves for event in move.events}

    assert kinds("1") == kinds("2")
    assert kinds("2") | kinds("2-duet") | kinds("3") == set(save_format._KINDS)


def test_a_save_with_a_real_key_card_opens_whole():
    game = sample("3").game
    assert (game.deal.real, game.deal.first, public_view(game).revealed) == (True, "blue", {"spider": "blue"})


def test_saves_of_duet_and_pictures_open_whole():
    view = public_view(sample("2-duet").game)
    assert view.revealed == {"whale": "agent", "goat": "agent"}
    assert view.marks == {"knight": ("blue",), "piano": ("blue",)}
    assert (view.mission.turns, view.turns_left, view.ending) == (3, 0, "sudden-death")
    game = sample("2-pictures").game
    assert (game.deal, game.revealed, game.team) == (PICTURES, ("3", "16"), "blue")


@pytest.mark.parametrize(
    ("old", "new"), [(b'"duet"', b'"classic"'), (b'"duet"', b'"chess"'), (b'"turns": 3', b'"turns": "3"')]
)
def test_a_deal_that_does_not_fit_its_game_is_unreadable(old, new):
    with pytest.raises(save_format.Unreadable):
        save_format.decode((SAMPLES / "game-2-duet.jsonl").read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("A clue is one word.", Rule.SEVERAL_WORDS),
        ("Hyphenated words aren't allowed.", Rule.HYPHEN),
        ("Acronyms aren't allowed.", Rule.ACRONYM),
    ],
)
def test_format_1_keeps_the_house_rule_that_a_clue_broke(sentence, rule):
    content = (SAMPLES / "game-1.jsonl").read_text().replace("Shoe is part of horseshoe.", sentence)
    assert public_view(save_format.decode(content.encode()).game).clues[1].breach == Breach(rule)


def test_there_is_a_sample_of_every_version():
    assert all((SAMPLES / f"game-{version + 1}.jsonl").is_file() for version in range(save_format.VERSION))


def test_a_record_cut_short_anywhere_is_dropped_and_the_next_move_is_kept(saved):
    whole = saved.path.read_bytes()
    last = whole.splitlines(keepends=True)[-1]
    for kept in range(len(last) - 1):
        saved.path.write_bytes(whole[: len(whole) - len(last) + kept])
        assert resume() == (("whale",), [])
    ((again, _),) = saves.since(0)
    again.keep(save_format.decode(whole).moves)
    assert saved.path.read_bytes() == whole


def test_a_save_that_passed_through_windows_opens(saved):
    saved.path.write_bytes(b"\xef\xbb\xbf" + saved.path.read_bytes().replace(b"\n", b"\r\n"))
    assert resume() == (("whale", "boat"), [])


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        (b'{"format"', b"\xff\xfe", None),
        (b'"assassin"', b'"assassim"', None),
        (b'"columns": 5', b'"columns": 0', None),
        (b'"bold": false', b'"bold": "x"', None),
        (b'"word": "boat"', b'"word": "bolt"', ("whale",)),
        (b'"word": "whale", "role": "red"', b'"word": "whale", "role": "blue"', ()),
        (b'"number": 2', b'"number": null', ()),
        (b'"stays_open": false}], "by_computer": false}\n', b"\0" * 64, ()),
    ],
)
def test_a_damaged_save_is_set_aside_and_what_is_sound_goes_on(saved, old, new, left):
    damaged = saved.path.read_bytes().replace(old, new)
    saved.path.write_bytes(damaged)
    revealed, (warning,) = resume()
    create()
    (aside,) = saved.path.parent.glob("*.damaged")
    assert (revealed, aside.read_bytes()) == (left, damaged)
    assert aside.name in warning


def test_a_save_from_a_newer_version_is_refused_and_left(saved):
    saved.path.write_bytes(newer := b'{"format": 999}\n')
    with pytest.raises(UserError, match="newer"):
        resume()
    create()
    assert saved.path.read_bytes() == newer


def test_moves_wait_out_a_disk_that_refuses(home):
    (home / "games").touch()  # a file in the folder's place refuses even root
    saved, table = create(), Table()
    table.type("ocean 2", "whale")
    saved.keep(table.saved[:1])
    assert "can't save" in saved.fault
    (home / "games").unlink()
    saved.keep(table.saved)
    assert (saved.fault, resume()) == (None, (("whale",), []))
