from tests.support.table import Table, kinds
from voicecodenames.referee import signals


def timed(seconds=30, **rules):
    table = Table(turn_seconds=seconds, **rules)
    table.type("spymasters ready")
    return table


def restarted(table):
    again = Table()
    again.step(signals.GameOpened(table.referee.game, True, table.referee.turn_state(table.now)))
    return again


def test_a_limit_shows_before_it_starts():
    timer = Table(turn_seconds=30).referee.status(0).timer
    assert (timer.left, timer.running) == (30, False)


def test_a_stopped_limit_stays_stopped_for_the_turn():
    table = timed()
    table.type("stop the timer", "ocean 2", "whale")
    assert table.wait(90) == restarted(table).wait(90) == []
    table.type("we pass")
    assert kinds(table.wait(31)) == ["time", "turn"]


def test_two_empty_rounds_pause_the_game():
    table = timed(10)
    assert kinds(table.wait(300)) == [*["time", "turn"] * 4, "paused"]
    table.type("resume")
    assert kinds(table.wait(11)) == ["time", "turn"]


def test_a_restart_keeps_the_clock_and_the_pause():
    table = timed()
    table.wait(20)
    again = restarted(table)
    assert again.wait(9) == []
    assert kinds(again.wait(2)) == ["time", "turn"]
    table.type("pause")
    again = restarted(table)
    assert again.wait(60) == []
    again.type("resume")
    assert kinds(again.wait(11)) == ["time", "turn"]


def left(table):
    timer = table.referee.status(table.now).timer
    return timer and round(timer.left)


def test_a_timer_runs_on_through_a_mend_and_an_undo():
    table = Table()
    table.type("ocean 2", "start the timer", "make it three")
    table.wait(10)
    table.type("whale", "undo")
    assert left(table) == 50


def test_an_undo_gives_a_turn_back_with_the_time_that_it_had_left():
    table = timed()
    table.type("ocean 2", "whale")
    table.wait(12)
    table.type("undo")
    assert left(table) == 18
    table.type("castle")
    table.wait(5)
    table = restarted(table)
    table.type("undo")
    assert left(table) == 18


def test_a_seat_can_be_added_in_a_pause():
    table = Table()
    assert kinds(table.type("pause", "add a spymaster")) == ["paused"]
    assert isinstance(table.effects[-2], signals.KeyScreens)
