"""The small files: on a disk that refuses, when they are damaged, and as the last release left them."""

import os
import shutil
import time
from pathlib import Path

import pytest

from tests.evening.host import Host, on_disk
from voicecodenames.evening.changes import Seated
from voicecodenames.screens import secrets
from voicecodenames.store import saves
from voicecodenames.words import lists

RELEASED = Path(__file__).parents[1] / "store" / "samples" / "home-47bb7a6"
SMALL_FILES = ("ladder.json", "seats.json", "evening.json")


@pytest.fixture
def climber(monkeypatch):
    host = Host(monkeypatch, game="ladder")
    host.win_at_duet()
    host.type("new game")
    return host


@pytest.mark.parametrize("hours_ago", [1, 100])
def test_a_home_of_the_last_release_opens_whole(home, monkeypatch, hours_ago):
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)
    (home / "games" / "000001.jsonl").unlink()  # so that only ladder.json knows of its win
    os.utime(home / "games" / "000002.jsonl", (time.time() - hours_ago * 3600,) * 2)
    host = Host(monkeypatch)
    for _ in range(2):
        status, seats = host.party.referee.status(0), host.evening.current.seats
        assert (status.paused, 590 < status.timer.left < 600, host.view.clue.word) == (True, True, "riddle")
        assert (seats.phones, seats.ready, host.evening.highest_step) == (("a" * 32,), True, 1)
        assert not host.party.files.notices + host.faults()
        host.restart()
    assert secrets.load().table in (RELEASED / "secrets.json").read_text()
    assert lists.load("saved:Família").sounds_like == {"siobhan": "shove on"}
    assert not {"evening", "standing.json", "ready"} & on_disk().keys()


def test_a_full_disk_is_told_of_and_loses_nothing(monkeypatch):
    host = Host(monkeypatch, game="ladder")
    host.disk_is_full = True
    host.win_at_duet()
    host.type("new game", "new game", "riddle 2", "pause")
    host.disk_is_full = False
    host.party.files.catch_up()
    host.party.report_the_disk()
    assert (host.faults()[0], host.faults()[-1]) == ("fault", "recovered")
    host.start()
    assert (len(host.evening.rounds), host.evening.highest_step) == (3, 1)
    assert host.party.referee.status(0).paused


def test_a_pause_alone_meets_the_full_disk(host):
    host.disk_is_full = True
    assert "can't save" in host.type("pause")


def test_an_ejected_phone_stays_out_though_the_disk_never_recovers(host):
    host.party.change(Seated(host.evening.current.seats.with_phone("a")))
    code = host.evening.current.seats.code
    host.disk_is_full = True
    host.type("reset the key screens")
    host.start()
    assert (host.evening.current.seats.phones, host.evening.current.seats.code == code) == ((), False)


@pytest.mark.parametrize("name", SMALL_FILES)
@pytest.mark.parametrize(
    "damage", [b"", b'{"format": 1, "wo', b"[" * 9000, b"\xff", b'{"format": 1, "won": {"a": 1e999}}']
)
def test_a_damaged_file_is_kept_and_told_of(climber, home, name, damage):
    (home / name).write_bytes(damage)
    climber.start()
    (notice,) = climber.party.files.notices
    assert f"{name}.damaged" in notice
    assert on_disk()[f"{name}.damaged"] == damage
    assert (climber.evening.highest_step, climber.view.mission.step) == (1, 2)


@pytest.mark.parametrize("name", SMALL_FILES)
def test_a_newer_file_is_told_of_and_never_overwritten(climber, home, name):
    (home / name).write_bytes(newer := b'{"format": 99}')
    climber.start()
    climber.win_at_duet()
    assert "A newer Voice Codenames" in climber.party.faults["disk"]
    assert (on_disk()[name], climber.evening.highest_step) == (newer, 2)


def test_an_unreadable_file_is_told_of(climber, home):
    (home / "ladder.json").unlink()
    (home / "ladder.json").mkdir()  # which refuses even root
    climber.start()
    assert "can't read the ladder" in climber.party.faults["disk"]
    assert climber.evening.highest_step == 1


def test_removing_the_ladders_file_starts_it_again(climber, home):
    (home / "ladder.json").unlink()
    for _ in range(2):
        climber.start(game="ladder")
        assert climber.view.mission.step == 1


def test_games_dealt_while_no_file_can_be_made_each_get_their_own(home, monkeypatch):
    (home / "games").touch()  # a file in the folder's place refuses even root
    host = Host(monkeypatch)
    host.type("new game", "new game")
    (home / "games").unlink()
    host.party.files.catch_up()
    assert [decoded.header for _, decoded in saves.since(0)] == [each.header for each in host.evening.rounds]


def test_a_pause_is_on_disk_before_it_is_announced(host):
    host.party._log.event = lambda event: event["event"] == "paused" and seen.append(on_disk())
    seen = []
    host.type("pause")
    assert b'"paused":true' in seen[0]["evening.json"]


def test_with_no_note_of_the_first_game_a_long_break_begins_the_evening(host, home):
    for hours in (23, 5, 0):
        host.hit_the_assassin()
        host.now += hours * 3600
        host.type("new game")
    (home / "evening.json").unlink()
    host.start()
    assert host.wins == 2
