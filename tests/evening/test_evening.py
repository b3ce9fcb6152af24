"""The tally, the ladder, the choices and undo, over breaks and restarts."""

import pytest

from tests.evening.host import Host
from voicecodenames.evening.changes import BoardTyped, Chose, Seated
from voicecodenames.referee import signals
from voicecodenames.store import saves

HOUR = 3600


@pytest.mark.parametrize("dealt_again", [False, True])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_break_ends_the_evening_for_good(host, dealt_again, restarted):
    host.hit_the_assassin()
    host.type("new game" * dealt_again)
    assert host.wins == 1
    host.now += 13 * HOUR
    host.restart() if restarted else host.wait(0)
    assert host.wins == 0
    host.type("new game" * host.view.over)
    host.hit_the_assassin()
    host.restart()
    assert host.wins == 1


def test_a_long_game_with_no_break_keeps_the_tally_over_a_restart(host):
    host.hit_the_assassin()
    host.type("new game")
    for line in ("riddle 2", "undo", "riddle 3"):
        host.wait(5 * HOUR)
        host.type(line)
    host.restart()
    assert host.wins == 1


def test_undo_takes_back_the_deal_and_then_the_winning_move(host):
    host.hit_the_assassin()
    words = host.view.words
    assert "I took back the deal." in host.type("new game", "undo")
    assert (host.view.words, host.view.over, host.wins) == (words, True, 1)
    assert "is back" in host.type("undo")
    assert (host.view.over, host.wins) == (False, 0)
    assert "I took back the clue." in host.type("undo")
    assert "nothing to undo" in host.type("undo")


def test_undo_skips_no_deal(host):
    host.type("riddle 2", "new game")
    unplayed = host.view.words
    host.type("new game", "undo")
    assert host.view.words == unplayed == saves.newest().game.deal.words


@pytest.mark.parametrize("before_the_undo", ["", "new game", "restart"])
def test_undo_never_reaches_into_an_earlier_evening(monkeypatch, before_the_undo):
    host = Host(monkeypatch, game="ladder")
    host.win_at_duet()
    host.wait(72 * HOUR)
    host.restart() if before_the_undo == "restart" else host.type(before_the_undo)
    assert "nothing to undo" in host.type("undo")
    assert host.evening.highest_step == 1


def test_a_time_out_can_be_undone_in_any_game(monkeypatch):
    host = Host(monkeypatch, turn_seconds=30)
    host.type("riddle 2", "new game", "spymasters ready")
    first = host.view.team
    host.wait(31)
    assert host.view.team is not first
    assert "I took back the time-out." in host.type("undo")
    assert host.view.team is first


def test_the_seats_the_clock_and_the_choice_of_game_come_back_with_a_game(host):
    host.party.change(Seated(host.evening.current.seats.with_phone("a").with_phone("b")))
    host.type("riddle 2", "set a timer for two minutes")
    host.wait(20)
    host.type("let's play Duet")
    assert host.evening.current.seats.phones == ()
    host.restart()
    host.type("undo")
    assert host.evening.current.seats.phones == ("a", "b")
    assert host.party.referee.status(host.party.now).timer.left == 100
    assert host.evening.settings.game == "classic"


def test_a_phone_that_was_ejected_is_not_brought_back(host):
    host.party.change(Seated(host.evening.current.seats.with_phone("a")))
    code = host.evening.current.seats.code
    host.type("riddle 2", "new game", "reset the key screens", "undo")
    seats = host.evening.current.seats
    assert (seats.phones, seats.code == code, seats.free(host.view)) == ((), False, 2)


def test_the_ladder_that_was_chosen_by_voice_goes_on_after_a_restart(host):
    host.type("let's play the ladder")
    host.win_at_duet()
    host.restart()
    assert host.view.mission.step == 2


def test_the_step_that_is_shown_as_the_next_is_the_one_that_is_dealt(monkeypatch):
    host = Host(monkeypatch, game="ladder")
    host.win_at_duet()
    host.type("a harder game", "a harder game")
    shown = host.evening.next_step()
    host.type("new game")
    assert host.view.mission.step == shown == 3


def test_one_teams_loss_is_no_win_for_blue(host):
    host.hit_the_assassin()
    wins = host.evening.wins
    host.party.change(Chose({"players": 2}))
    assert "one team now" in host.type("new game")
    host.hit_the_assassin()
    host.party.change(Chose({"players": 4}))
    assert "two teams now" in host.type("new game")
    assert host.evening.wins == wins


def test_a_computer_that_gives_up_its_seat_has_it_again_at_the_next_deal(monkeypatch):
    host = Host(monkeypatch, players=1)
    without = host.party.referee.game.rules.__class__(players=2)
    host.party.step(signals.RulesChosen(without, by_computer=True))
    host.restart()
    assert host.view.rules.computer == ()
    host.type("new game")
    assert host.view.rules.computer == ("red-spymaster",)


def test_photos_that_are_lacking_stay_the_hosts_choice(host):
    host.party.change(Chose({"photos": "added"}))
    assert "Too few of your photos" in host.type("let's play Pictures")
    assert (len(host.view.pictures), host.evening.settings.photos) == (20, "added")


def test_a_typed_board_waits_for_the_next_deal_and_comes_back_with_an_undo(host):
    words = tuple(f"card {letter}" for letter in "abcdefghijklmnopqrstuvwxy")
    host.party.change(BoardTyped(tuple((word, "") for word in words)))
    host.restart()
    host.type("new game", "undo", "new game")
    assert host.view.words == words
    host.type("new game")
    assert not set(host.view.words) & set(words)


def test_a_line_that_the_host_edits_overrules_an_earlier_choice_by_voice(host, home):
    host.type("let's play Duet", "talk less")
    (home / "settings.toml").write_text('game = "pictures"')
    host.restart()
    assert (host.evening.settings.game, host.evening.settings.talk_less) == ("pictures", True)
