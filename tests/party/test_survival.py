"""Whatever happens to the program or its disk, the game is not lost."""

import os
import random
import resource
import signal
import stat
import time

import psutil
import pytest

from tests.support.killing import kill_at_a_random_moment
from tests.support.playing import QUIETLY, Playing, cards, key, of_kind, play, run
from tests.support.waiting import wait_for
from voicecodenames.store import saves

TYPED = ("--input", "keyboard", "--mute")


def test_every_announced_move_outlives_kill_9():
    rng = random.Random(1)
    results = [kill_at_a_random_moment(rng) for _ in range(2)]  # the benchmark does 200
    assert all(announced > 0 and lost == 0 for announced, lost in results)


def test_dictated_cards_outlive_a_crash_between_two_games(home):
    with Playing(*TYPED) as game:
        for line in ("give up", "take down our board", "tent, crown"):
            game.type(line)
        game.expect("dictated")
        wait_for(lambda: "crown" in (home / "evening.json").read_text(), 30)
        game.process.kill()
    (taken,) = of_kind(play(typed=["take down our board", "yard"]), "dictated")
    assert taken["words"][:4] == ["tent", "crown", "yard", ""]


def test_a_damaged_save_is_told_of_and_play_goes_on(home):
    play()
    (save,) = (home / "games").iterdir()
    save.write_text("rubbish\n")
    result = run("--json", *TYPED, *QUIETLY)
    assert '"dealt"' in result.stdout
    assert "damaged" in result.stdout
    assert f"{save}.damaged" in result.stderr


def test_a_full_disk_gives_a_warning_and_the_save_catches_up(home):
    with Playing(*TYPED) as game:
        word = game.expect("dealt")["words"][0]
        (save,) = (home / "games").iterdir()
        process = psutil.Process(game.process.pid)
        # The kernel then cuts a write short and refuses the rest, as on a full disk.
        process.rlimit(resource.RLIMIT_FSIZE, (save.stat().st_size + 20, resource.RLIM_INFINITY))
        game.type("riddle 2")
        game.expect("clue")
        assert "can't save" in game.expect("fault", part="disk")["text"]
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        game.type(word)
        game.expect("recovered", part="disk")
        game.process.kill()
    assert list(play()[1].get("revealed", [word])) == [word]
    assert len(save.read_bytes().splitlines()) == 3


@pytest.mark.parametrize("dealt_meanwhile", [False, True])
def test_a_full_disk_loses_nothing_of_a_later_game(home, dealt_meanwhile):
    with Playing(*TYPED) as game:
        game.expect("dealt")
        game.type("new game")
        words = game.expect("dealt")["words"]
        process = psutil.Process(game.process.pid)
        process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        for _ in range(2 * dealt_meanwhile):
            game.type("new game")
            words = game.expect("dealt")["words"]
        game.type("riddle 2")
        game.expect("clue")
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        if dealt_meanwhile:  # with no further move, and no clean stop
            game.expect("recovered", part="disk")
            game.process.kill()
    assert (list(saves.newest().header.deal.words), len(saves.newest().moves)) == (words, 1)
    assert all(save.stat().st_size for save in (home / "games").iterdir())


def test_a_home_that_takes_no_file_gives_a_warning_and_play_goes_on(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("VOICECODENAMES_HOME", str(home / "file" / "home"))
    events = play(typed=["riddle 2"])
    assert [fault["part"] for fault in of_kind(events, "fault")] == ["disk"]
    assert of_kind(events, "clue")


def test_a_second_copy_says_where_the_first_is_and_harms_nothing():
    with Playing(*TYPED) as game:
        words = game.expect("dealt")["words"]
        second = run("--new", *TYPED, *QUIETLY)
        assert second.returncode == 1
        assert game.table in second.stderr
        assert list(key()) == words
        game.type("riddle 2")
        game.expect("clue")


def test_ctrl_c_leaves_no_child_process(sound_card, whisper_model):
    with Playing(start_new_session=True) as game:
        game.expect("listening")
        children = psutil.Process(game.process.pid).children(recursive=True)
        os.killpg(game.process.pid, signal.SIGINT)
        assert game.wait() == 130
    assert children
    assert not [child for child in children if child.is_running()]
    assert "Traceback" not in game.errors


def test_only_their_owner_can_read_games_and_secrets(home, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_HOME", str(home / "new"))
    with Playing(*TYPED, umask=0) as game:
        game.type("spymasters ready\nriddle 2")
        game.expect("clue")
        kept = [home / "new", *(home / "new").rglob("*")]
        assert {"000001.jsonl", "secrets.json"} <= {path.name for path in kept}
        assert [path for path in kept if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_a_game_from_another_day_is_offered(home):
    play()
    assert "another day" not in str(play())
    for save in (home / "games").iterdir():
        os.utime(save, (time.time() - 86400,) * 2)
    events = play()
    assert events[1]["event"] == "resumed"
    assert "another day" in str(events)


def test_no_word_returns_in_an_evening_even_across_a_restart():
    deals = of_kind(play(typed=["new game"] * 5) + play("--new", typed=["new game"] * 5), "dealt")
    assert len({word for deal in deals for word in deal["words"]}) == 12 * 25
    assert len(cards(key(), "assassin")) == 1


def test_key_never_gives_the_last_games_key_for_one_that_could_not_be_saved(home):
    with Playing(*TYPED) as game:
        game.expect("dealt")
        psutil.Process(game.process.pid).rlimit(resource.RLIMIT_FSIZE, (0, 0))
        game.type("new game")
        game.expect("fault", part="disk")
        result = run("key", "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert "could never be saved" in str(play())
    assert all(save.stat().st_size for save in (home / "games").iterdir())


def test_a_resumed_game_keeps_its_rules_and_its_teams():
    play("--timer", 90)
    assert of_kind(play(typed=["start the timer"]), "timer")[0]["seconds"] == 90
    assert "add --new" in run(*TYPED, *QUIETLY, "--players", 2).stderr


def test_a_restart_keeps_the_pause_and_the_clock():
    with Playing(*TYPED, "--timer", "600") as game:
        game.type("ocean 2")
        game.expect("clue")
        time.sleep(1.6)
        game.type("pause")
        game.expect("paused")
        game.process.kill()
    events = play(typed=["resume", "start the timer"])
    assert [event["event"] for event in events if "paused" in event["event"]] == ["paused", "unpaused"]
    assert of_kind(events, "timer")[0]["seconds"] < 600


def test_an_undo_before_the_first_move_brings_back_the_game_that_ended():
    play()
    roles = key()
    play(typed=["ocean 2", cards(roles, "assassin")[0]])
    events = play(typed=["undo", "undo"])
    assert [event["words"] for event in of_kind(events, "resumed")] == [list(roles)]
    assert of_kind(events, "undone")[0]["revealed"] == {}
    assert key() == roles


def test_a_game_whose_key_was_shown_is_not_played_on():
    play()
    play(typed=["ocean 2", cards(key(), "assassin")[0], "show the key"])
    events = play(typed=["undo", "undo"])
    assert of_kind(events, "refused")
    assert not of_kind(events, "undone")


def test_the_voice_follows_requests_as_far_as_it_can():
    events = play(typed=[f"referee, {how}" for how in ("louder", "louder", "quieter", "louder", "slower")])
    assert [event["text"] for event in of_kind(events, "said")][-6:] == [
        *("Louder, like this.", "That's as loud as I go.", "Turn up the speaker."),
        *("Quieter, like this.", "Louder, like this.", "Slower, like this."),
    ]
