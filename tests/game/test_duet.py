import random
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.test_rules import after
from tests.support.table import FACES, ONLY_BLUES, RED, WORDS, A, B, X, duet
from voicecodenames.game import choosing, rules
from voicecodenames.game.deal import Mission, Team
from voicecodenames.game.events import ClueGiven, Move, Phase
from voicecodenames.game.house import HouseRules, Seat
from voicecodenames.game.ladder import LADDER
from voicecodenames.game.refusals import IllegalMove
from voicecodenames.game.state import play, start
from voicecodenames.game.variants.duet import Duet
from voicecodenames.game.views import public_view, secret_key, spymaster_view

RED_SIDE, BLUE_SIDE = Team


def played(*moves, mission=(), **house):
    return after(*moves, game=start(duet(*mission), HouseRules(**house)))


def seen(*moves, **options):
    return public_view(played(*moves, **options))


def test_the_faces_overlap_as_the_rules_say():
    deals = [Duet().deal(WORDS, random.Random(seed)) for seed in range(20)]
    assert {deal.first for deal in deals} == set(Team)
    assert len({deal.key for deal in deals}) == 20
    for deal in deals:
        assert Counter(zip(deal.key, deal.blue_key, strict=True)) == {
            pair: len(cards) for pair, cards in FACES.items()
        }
        view = public_view(start(deal, HouseRules()))
        assert (view.agents_left, view.turns_left) == ({A: 15}, 9)


def test_only_the_clue_givers_face_counts_and_right_guesses_have_no_cap():
    view = seen(1, "lemon", "knight", "piano", "whale")  # lemon is an assassin on blue's
    assert (view.phase, view.guesses_left, view.agents_left) == (Phase.GUESS, None, {A: 11})
    assert view.actors == (Seat(BLUE_SIDE, "guesser"),)
    assert seen(1, "bridge").ending == "assassin"


def test_an_assassin_that_is_the_other_faces_agent_is_not_counted_as_found():
    assert seen(1, "bridge").agents_left == seen(1, "spider").agents_left == {A: 15}


def test_a_shared_agent_is_found_once_and_for_both():
    game = played(1, "whale", rules.pass_turn)
    assert public_view(game).agents_left == {A: 14}
    assert "whale" not in spymaster_view(game, BLUE_SIDE).own
    with pytest.raises(IllegalMove, match="already-turned"):
        after(1, "whale", game=game)


def test_a_bystander_costs_one_turn_and_is_closed_to_that_face_alone():
    game = played(1, "castle")
    view = public_view(game)
    assert (view.turns_left, view.team, view.marks, view.revealed) == (8, "blue", {"castle": ("red",)}, {})
    assert "castle" in view.banned
    assert "castle" not in spymaster_view(game, RED_SIDE).bystanders
    assert public_view(after(1, "castle", game=game)).revealed == {"castle": A}
    with pytest.raises(IllegalMove, match="known-bystander"):
        after(1, "mirror", 1, "castle", game=game)


def test_a_bystander_on_both_faces_is_covered():
    assert seen(1, "mirror", 1, "mirror").revealed == {"mirror": B}


def test_either_side_may_give_the_first_clue_and_then_they_alternate():
    blues = (rules.give_clue, ClueGiven("clue", 1), BLUE_SIDE)
    assert seen(blues).clue.team == seen((rules.choose_start, BLUE_SIDE), 1).clue.team == "blue"
    with pytest.raises(IllegalMove, match="other-sides-clue"):
        played(blues, "mirror", blues)
    with pytest.raises(IllegalMove, match="begun"):
        played(1, (rules.choose_start, BLUE_SIDE))
    with pytest.raises(IllegalMove, match="other-sides-guess"):
        played(1, (rules.guess, "whale", RED_SIDE))


def test_once_a_face_is_done_the_other_side_gives_every_clue():
    view = seen(9, *RED)
    assert (view.done, view.team, view.turns_left) == (("red",), "blue", 8)
    assert seen(9, *RED, 1, "mirror").team == "blue"
    won = seen(9, *RED, 6, *ONLY_BLUES)
    assert (won.won, won.ending, won.winner) == (True, "agents", None)


def test_the_other_sides_clue_can_finish_a_face():
    view = seen(6, *RED[3:], rules.pass_turn, 3, *RED[:3])
    assert (view.done, view.phase) == (("red",), Phase.GUESS)
    assert seen(6, *RED[3:], rules.pass_turn, 3, *RED[:3], rules.pass_turn).team == "blue"


def test_in_sudden_death_a_guess_is_judged_by_the_partners_face():
    game = played(1, "mirror", mission=(1,))
    assert (game.phase, game.turns_left) == (Phase.SUDDEN_DEATH, 0)
    for move, reason in (("whale", "side-needed"), (1, "sudden-death"), (rules.pass_turn, "sudden-death")):
        with pytest.raises(IllegalMove, match=reason):
            after(move, game=game)
    assert (
        after((rules.guess, "castle", RED_SIDE), (rules.guess, "lemon", BLUE_SIDE), game=game).ending is None
    )
    assert after((rules.guess, "castle", BLUE_SIDE), game=game).ending == "sudden-death"
    assert after((rules.guess, "lemon", RED_SIDE), game=game).ending == "assassin"


def test_in_sudden_death_the_last_side_with_agents_to_find_need_not_be_named():
    assert seen(9, *RED, *ONLY_BLUES, mission=(1,)).won


def test_in_sudden_death_a_person_guesses_first_and_the_computer_owes_a_guess():
    game = played(1, "mirror", mission=(1,), computer=("red-spymaster",))
    assert public_view(game).actors == (Seat(BLUE_SIDE, "guesser"),)
    game = after(rules.pass_turn, game=game)
    assert (public_view(game).computers_move, public_view(game).may_pass) == (True, False)
    game = play(game, Move(rules.guess(game, "castle").events, by_computer=True))
    assert not public_view(after(rules.pass_turn, game=game)).computers_move


def test_a_penalty_costs_one_more_turn_once_and_the_clue_is_played():
    view = seen(2, rules.penalise)
    assert (view.turns_left, view.phase, view.may_cover, view.may_penalise) == (8, Phase.GUESS, False, False)
    assert seen(2, rules.penalise, "whale", rules.pass_turn).turns_left == 7
    assert seen(2, rules.penalise, "whale", mission=(1,)).phase is Phase.GUESS


def test_each_bystander_past_the_limit_costs_two_turns():
    assert seen(1, "mirror", mission=(9, 1)).turns_left == 8
    assert seen(1, "mirror", 1, "coat", mission=(9, 1)).turns_left == 6
    assert seen(1, "mirror", mission=(1, 0)).turns_left == 0


def test_no_key_is_given_without_a_side_and_none_is_in_a_repr():
    game = played()
    with pytest.raises(ValueError, match="own key"):
        secret_key(game)
    assert (secret_key(game, RED_SIDE)["lemon"], secret_key(game, BLUE_SIDE)["lemon"]) == (A, X)
    assert "assassin" not in repr(game).lower()


@pytest.mark.parametrize(
    ("chosen", "in_force"),
    [
        (("red-spymaster",), ("red-guesser", "red-spymaster")),
        (("red-spymaster", "blue-spymaster"), ()),
        (("red-spymaster", "blue-spymaster", "blue-guesser"), ("blue-guesser", "blue-spymaster")),
    ],
)
def test_seats_from_another_game_give_the_computer_a_whole_side_or_none(chosen, in_force):
    assert seen(computer=chosen).rules.computer == in_force


def test_each_step_of_the_ladder_leaves_fewer_turns_to_play():
    @cache
    def turns_played(turns, free):
        if turns <= 0 or free is None:
            return max(turns, 0)
        missed = turns_played(turns - 1, free - 1) if free else turns_played(turns - 2, 0)
        return 1 + missed / 3 + turns_played(turns - 1, free) * 2 / 3

    expected = [turns_played(mission.turns, mission.bystanders) for mission in LADDER]
    assert all(easier > harder for easier, harder in pairwise(expected))


def test_a_win_climbs_a_step_and_a_loss_stays():
    on_step_3 = {"mission": (9, None, 3)}
    assert choosing.step_after(played(9, *RED, 6, *ONLY_BLUES, **on_step_3), None) == 4
    assert choosing.step_after(played(1, "spider", **on_step_3), None) == 3
    assert choosing.step_after(played(), "easier") == 2
    assert choosing.mission("ladder", 9, 99) == LADDER[-1]
    assert choosing.mission("duet", 9, 5) == Mission(9)


class Scorer:
    """The rules again, as a person with a pencil would keep them."""

    def __init__(self, deal):
        self.faces = {side: deal.face(side) for side in Team}
        self.giver, self.turns, self.free = deal.first, deal.mission.turns, deal.mission.bystanders
        self.found, self.marked, self.lost = set(), set(), False

    def to_find(self, face):
        return [card for card, role in self.faces[face].items() if role is A and card not in self.found]

    def open_on(self, face):
        return [card for card in WORDS if card not in self.found and (card, face) not in self.marked]

    def end_turn(self, cost=1):
        self.turns = max(0, self.turns - cost)
        self.giver = self.giver.other if self.to_find(self.giver.other) else self.giver

    def guess(self, card, face):
        role = self.faces[face][card]
        if role is A:
            self.found.add(card)
            if self.turns and not self.to_find(face) and self.to_find(face.other):
                self.end_turn()
        elif role is X or not self.turns:
            self.lost = True
        else:
            self.marked.add((card, face))
            self.end_turn(2 if self.free is not None and len(self.marked) > self.free else 1)


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(st.integers(0, 10**6), st.integers(1, 11), st.none() | st.integers(0, 3), st.sampled_from([0.6, 0.9]))
def test_any_game_goes_as_a_scorer_would_have_it(seed, turns, free, skill):
    rng = random.Random(seed)
    deal = Duet().deal(WORDS, rng, Mission(turns, free))
    game, scorer = start(deal, HouseRules()), Scorer(deal)
    while not game.over:
        view, chance = public_view(game), rng.random()
        if chance < 0.03 and game.phase is not Phase.SUDDEN_DEATH:
            move = rules.time_out(game)
            scorer.end_turn()
        elif game.phase is Phase.CLUE:
            assert view.team is scorer.giver
            move = rules.give_clue(game, ClueGiven("clue", rng.randrange(3)))
        elif chance < 0.08 and view.may_penalise:
            move, scorer.turns = rules.penalise(game), max(1, scorer.turns - 1)
        elif chance < 0.25 and view.may_pass:
            move = rules.pass_turn(game)
            scorer.end_turn()
        else:
            faces = [scorer.giver] if scorer.turns else [face for face in Team if scorer.to_find(face)]
            assert view.guessable == {face.other: tuple(scorer.open_on(face)) for face in faces}
            face = rng.choice(faces)
            card = rng.choice(scorer.to_find(face) if rng.random() < skill else scorer.open_on(face))
            move = rules.guess(game, card, face.other)
            scorer.guess(card, face)
        game = play(game, move)
        assert public_view(after(rules.undo, game=game)) == view
        view = public_view(game)
        assert (view.turns_left, view.agents_left) == (scorer.turns, {A: 15 - len(scorer.found)})
        assert view.won == (False if scorer.lost else True if len(scorer.found) == 15 else None)
        assert (view.phase is Phase.SUDDEN_DEATH) == (not scorer.turns and view.won is None)
