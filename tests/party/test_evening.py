"""The tally of wins, over breaks and restarts, and the saves of games that met a full disk."""

import os
import time

import pytest

from tests.support.table import DEAL, Table
from voicecodenames.game.deal import Role
from voicecodenames.game.house import HouseRules
from voicecodenames.party.evening import Evening
from voicecodenames.store import saves
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists


class Host:
    """Plays through an `Evening` as the party does, by a clock that the test moves."""

    def __init__(self, monkeypatch):
        self.now = time.time()
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.evening = Evening(lists.pool((lists.DEFAULT,), True))
        self.evening.lay_out(DEAL, HouseRules())
        self.table = Table()

    def type(self, line):
        before = len(self.table.saved)
        self.table.type(line)
        assert self.table.saved[before:]
        for move in self.table.saved[before:]:
            self.evening.saved.add(move)
        os.utime(self.evening.saved.path, (self.now, self.now))
        self.wins()

    def win(self):
        self.type("ocean 2")
        self.type(*self.table.referee.game.hidden(Role.ASSASSIN))

    def deal(self):
        self.evening.deal(Settings(), after=self.table.referee.game)
        self.evening.lay_out(DEAL, HouseRules())  # cards that the test knows
        os.utime(self.evening.saved.path, (self.now, self.now))
        self.table = Table()

    def wait(self, hours):
        self.now += hours * 3600

    def restart(self):
        self.evening = Evening(self.evening.pool)
        if not self.evening.resume(pytest.fail):
            self.evening.lay_out(DEAL, HouseRules())
            self.table = Table()

    def wins(self):
        return sum(self.evening.wins(self.table.referee.game.winner).values())


@pytest.fixture
def host(monkeypatch):
    host = Host(monkeypatch)
    host.win()
    assert host.wins() == 1
    return host


@pytest.mark.parametrize("dealt_again", [False, True])
@pytest.mark.parametrize("noticed_by", ["wins", "restart", "deal"])
def test_a_break_ends_the_evening_for_good(host, dealt_again, noticed_by):
    if dealt_again:
        host.deal()
    host.wait(13)
    getattr(host, noticed_by)()
    assert host.wins() == 0
    if host.table.referee.game.winner:
        host.deal()
    host.win()
    assert host.wins() == 1
    host.restart()
    assert host.wins() == 1


def test_a_move_made_as_a_laptop_wakes_begins_a_new_evening(host):
    host.deal()
    host.wait(13)
    host.type("ocean 2")
    assert host.wins() == 0
    host.restart()
    assert host.wins() == 0


def test_a_long_game_with_no_break_keeps_the_tally_over_a_restart(host):
    host.deal()
    for line in ("ocean 2", "whale", "boat"):
        host.wait(5)
        host.type(line)
    assert host.wins() == 1
    host.restart()
    assert host.wins() == 1


def test_games_dealt_while_no_file_can_be_made_each_get_their_own(home):
    (home / "games").touch()  # a file in the folder's place refuses even root
    evening = Evening(lists.pool((lists.DEFAULT,), True))
    dealt = [evening.deal(Settings()).deal for _ in range(3)]
    (home / "games").unlink()
    evening.catch_up()
    assert [decoded.header.deal for decoded, _ in saves.recent()] == dealt[::-1]
