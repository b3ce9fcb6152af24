import random
from collections import Counter

import pytest

from tests.support.table import ASSASSIN, BLUE, DEAL, RED, WORDS
from voicecodenames.game import rules
from voicecodenames.game.deal import Deal, Role, Team
from voicecodenames.game.events import ClueGiven, Move, Phase
from voicecodenames.game.house import HouseRules
from voicecodenames.game.rules import IllegalMove
from voicecodenames.game.state import play, start
from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.views import public_view


def after(*moves, game=None, **house):
    """A number is a clue, a word is a guess, and anything else is a rule with its arguments."""
    game = game or start(DEAL, HouseRules(**house))
    for move in moves:
        if isinstance(move, int) or move == "unlimited":
            move = (rules.give_clue, ClueGiven("clue", move))
        elif isinstance(move, str):
            move = (rules.guess, move)
        rule, *arguments = move if isinstance(move, tuple) else (move,)
        game = play(game, rule(game, *arguments))
    return game


def test_the_starting_team_is_drawn_and_has_nine_agents():
    deals = [Classic().deal(WORDS, random.Random(seed)) for seed in range(40)]
    assert {deal.first for deal in deals} == set(Team)
    assert len({deal.key for deal in deals}) == 40
    for deal in deals:
        expected = {deal.first.agent: 9, deal.first.other.agent: 8, Role.BYSTANDER: 7, Role.ASSASSIN: 1}
        assert Counter(deal.key) == expected
        assert start(deal, HouseRules()).team is deal.first


def test_a_word_is_never_twice_on_a_board():
    with pytest.raises(ValueError, match="different words"):
        Deal((*WORDS[:24], WORDS[0]), DEAL.key, Team.RED)


def test_a_clue_comes_before_any_guess_and_only_one_a_turn():
    with pytest.raises(IllegalMove, match="clue-awaited"):
        after("whale")
    with pytest.raises(IllegalMove, match="guess-awaited"):
        after(1, 2)


@pytest.mark.parametrize("number", [-1, 10])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(IllegalMove, match="bad-number"):
        after(number)


def test_a_team_may_guess_the_number_plus_one():
    assert public_view(after(2, *RED[:2])).guesses_left == 1
    game = after(2, *RED[:3])
    assert (game.team, game.phase) == (Team.BLUE, Phase.CLUE)


@pytest.mark.parametrize("number", [0, 1, "unlimited"])
def test_one_guess_is_owed_before_a_pass(number):
    with pytest.raises(IllegalMove, match="guess-owed"):
        after(number, rules.pass_turn)
    assert after(number, "whale", rules.pass_turn).team is Team.BLUE


@pytest.mark.parametrize("number", [0, "unlimited"])
def test_zero_and_unlimited_lift_the_cap(number):
    game = after(number, *RED[:8])
    assert (game.team, game.phase, public_view(game).guesses_left) == (Team.RED, Phase.GUESS, None)


@pytest.mark.parametrize(("card", "blue_left"), [("mirror", 8), ("castle", 7)])
def test_a_bystander_or_their_agent_is_covered_and_ends_the_turn(card, blue_left):
    view = public_view(after(3, card))
    assert (view.team, view.phase, list(view.revealed)) == (Team.BLUE, Phase.CLUE, [card])
    assert view.agents_left == {Team.RED: 9, Team.BLUE: blue_left}


def test_revealing_their_last_agent_wins_it_for_them():
    assert after(1, "mirror", 0, *BLUE[:7], rules.pass_turn, 1, BLUE[7]).winner is Team.BLUE


def test_the_assassin_loses_at_once_and_play_stops():
    game = after(3, ASSASSIN)
    assert game.winner is Team.BLUE
    for move in ("whale", 2, rules.pass_turn, rules.penalise, rules.time_out, (rules.cover, "castle")):
        with pytest.raises(IllegalMove, match="game-over"):
            after(move, game=game)


def test_the_first_team_with_all_its_agents_covered_wins():
    assert after(9, *RED[:8]).winner is None
    assert after(9, *RED).winner is Team.RED


def test_a_revealed_guess_stands():
    with pytest.raises(IllegalMove, match="already-turned"):
        after(2, "whale", "whale")
    with pytest.raises(IllegalMove, match="clue-stands"):
        after(2, "whale", rules.withdraw_clue)


def test_undo_goes_one_move_back_even_from_a_win():
    for moves in ([2], [2, "whale"], [2, "mirror"], [2, ASSASSIN], [9, *RED], [2, rules.penalise]):
        assert public_view(after(*moves, rules.undo)) == public_view(after(*moves[:-1]))
    with pytest.raises(IllegalMove, match="nothing-to-undo"):
        after(2, rules.undo, rules.undo)


def test_undo_takes_back_the_computers_answers_with_the_move():
    game = after(2, "mirror")
    game = play(game, Move((ClueGiven("medieval", 1),), by_computer=True))
    undone = after(rules.undo, game=game)
    assert public_view(undone) == public_view(after(2))
    assert "medieval" in undone.spent_clues


def test_the_key_is_shown_only_after_the_game_and_closes_it():
    with pytest.raises(IllegalMove, match="key-secret"):
        after(rules.show_key)
    assert public_view(after(1, ASSASSIN)).key is None
    assert public_view(after(1, ASSASSIN, rules.show_key)).key["whale"] is Role.RED
    with pytest.raises(IllegalMove, match="key-shown"):
        after(1, ASSASSIN, rules.show_key, rules.undo)


def test_a_computers_targets_become_public_only_when_undo_can_open_no_card():
    game = play(start(DEAL, HouseRules()), Move((ClueGiven("sea", 2, meant=("whale", "boat")),), True))
    assert public_view(after("whale", game=game)).clues[0].meant == ()
    assert public_view(after("whale", ASSASSIN, game=game)).clues[0].meant == ()
    assert public_view(after("whale", ASSASSIN, rules.show_key, game=game)).clues[0].meant == (
        "whale",
        "boat",
    )


def test_a_penalty_ends_the_turn_and_allows_one_cover():
    game = after(2, rules.penalise, (rules.cover, "castle"))
    assert (game.team, game.phase, game.revealed) == (Team.BLUE, Phase.CLUE, ("castle",))
    with pytest.raises(IllegalMove, match="no-cover-due"):
        after((rules.cover, "tiger"), game=game)


def test_the_next_clue_waives_the_cover():
    with pytest.raises(IllegalMove, match="no-cover-due"):
        after(2, rules.penalise, 1, (rules.cover, "castle"))


@pytest.mark.parametrize(("card", "winner"), [("whale", None), ("mirror", None), (ASSASSIN, Team.RED)])
def test_a_cover_of_the_wrong_colour_counts_as_a_guess(card, winner):
    game = after(2, rules.penalise, (rules.cover, card))
    assert (game.revealed, game.winner) == ((card,), winner)
    assert winner or game.team is Team.RED


def test_with_two_players_the_other_turn_is_a_cover():
    game = after(1, "mirror", players=2)
    assert game.phase is Phase.COVER
    with pytest.raises(IllegalMove, match="cover-awaited"):
        after(1, game=game)
    assert after((rules.cover, "button"), game=game).phase is Phase.COVER
    game = after((rules.cover, "castle"), game=game)
    assert (game.team, game.phase) == (Team.RED, Phase.CLUE)


def test_two_players_score_the_agents_left_and_lose_when_none_is():
    assert public_view(after(1, "mirror", (rules.cover, "castle"), 0, *RED, players=2)).score == 7
    turns = [
        move
        for own, other in zip(RED, BLUE, strict=False)
        for move in (1, own, rules.pass_turn, (rules.cover, other))
    ]
    lost = public_view(after(*turns, players=2))
    assert (lost.winner, lost.score) == (Team.BLUE, None)


def test_a_game_keeps_its_number_of_teams():
    game = after((rules.set_rules, HouseRules(players=2, names=True)))
    assert game.rules == HouseRules(names=True)


def test_no_repr_tells_the_key():
    assert "assassin" not in repr(after(2)).lower()


def test_the_history_has_all_that_the_room_saw_in_order():
    moves = (3, rules.withdraw_clue, 2, "whale", rules.penalise, (rules.cover, "castle"), rules.time_out, 1)
    assert [(it.kind, it.team, it.clue, it.card, it.role) for it in after(*moves).history] == [
        ("clue", "red", 0, None, None),
        ("guess", "red", 0, "whale", "red"),
        ("penalty", "red", None, None, None),
        ("cover", "blue", None, "castle", "blue"),
        ("time-out", "blue", None, None, None),
        ("clue", "red", 1, None, None),
    ]


def test_a_card_can_be_renamed_until_it_is_guessed_and_an_undo_keeps_the_name():
    game = after(2, "whale", (rules.rename_card, 1, "goat"), rules.undo, "goat")
    assert public_view(game).revealed == {"goat": Role.RED}
    for place, word, reason in ((1, "coal", "already-turned"), (0, "tiger", "card-twice")):
        with pytest.raises(IllegalMove, match=reason):
            rules.rename_card(game, place, word)
