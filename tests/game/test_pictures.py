import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.test_rules import after
from tests.support.table import PICTURES
from voicecodenames.game import rules, variants
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Phase
from voicecodenames.game.house import HouseRules
from voicecodenames.game.refusals import IllegalMove
from voicecodenames.game.state import start
from voicecodenames.game.views import public_view


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.integers(0, 10**6), st.sampled_from([2, 3, 4]))
def test_any_game_keeps_the_classic_rules_on_twenty_cards(seed, players):
    rng, house = random.Random(seed), HouseRules(players=players)
    deal = variants.named("pictures", house).deal(PICTURES.words, rng)
    key, first = deal.face(deal.first), deal.first
    assert Counter(deal.key) == {first.agent: 8, first.other.agent: 7, Role.BYSTANDER: 4, Role.ASSASSIN: 1}
    game = start(deal, house)
    while not game.over:
        team, phase = game.team, game.phase
        if phase is Phase.CLUE:
            assert players > 2 or team is first
            game = after(number := rng.randint(1, 3), game=game)
            allowed = number + 1
            continue
        card = rng.choice(game.hidden(team.agent) if rng.random() < 0.7 else game.hidden())
        game = after((rules.cover, card) if phase is Phase.COVER else card, game=game)
        view, allowed = public_view(game), allowed - 1
        assert view.revealed[card] is key[card]
        cleared = [side for side in Team if all(it in view.revealed for it in key if key[it] is side.agent)]
        if key[card] is Role.ASSASSIN:
            assert view.winner is (first if phase is Phase.COVER else team).other
        elif cleared:
            assert [view.winner] == cleared
        elif phase is Phase.GUESS:
            assert (view.team is team) == (key[card] is team.agent and allowed > 0)


def test_no_card_restricts_a_clue_and_none_can_be_renamed():
    game = start(PICTURES, HouseRules())
    assert public_view(game).banned == ()
    with pytest.raises(IllegalMove, match="no-words"):
        rules.rename_card(game, 0, "whale")
