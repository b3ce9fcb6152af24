"""A key card from the box, in place of the one that was dealt."""

import pytest

from tests.support.table import KEY, PICTURES, Table, duet, kinds
from voicecodenames.game.deal import Team
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command

BLUE_STARTS = [{"red": "blue", "blue": "red"}.get(role, role) for role in KEY]


def give(table, roles, side=None):
    return kinds(table.step(signals.Touched(Command(Act.GIVE_KEY, " ".join(roles), side=side))))


def test_the_key_decides_who_starts_and_comes_before_the_first_clue():
    table = Table()
    give(table, BLUE_STARTS)
    assert table.view.team == "blue"
    assert table.type("ocean 2", "whale")[-1]["role"] == "blue"
    assert give(table, KEY) == ["refused"]


@pytest.mark.parametrize("roles", [KEY[:-1], (*KEY[:-1], "red"), (*KEY, "agent"), ()])
def test_what_no_key_could_be_is_refused(roles):
    assert give(Table(), roles) == ["refused"]


def test_pictures_takes_a_key_of_twenty():
    table = Table(PICTURES)
    assert give(table, KEY) == ["refused"]
    give(table, PICTURES.key[::-1])
    assert table.referee.game.deal.key[0] == "assassin"


def test_duets_faces_count_once_both_are_in_and_fit_each_other():
    deal = duet()
    table = Table(deal)
    give(table, deal.key[::-1], Team.RED)
    assert table.referee.game.deal == deal
    assert give(table, deal.blue_key, Team.BLUE) == ["refused"]
    give(table, deal.blue_key[::-1], Team.BLUE)
    assert (table.referee.game.deal.key, table.referee.game.deal.blue_key) == (
        deal.key[::-1],
        deal.blue_key[::-1],
    )
