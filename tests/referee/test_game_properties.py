"""Duet and Pictures, whatever is said, typed or tapped."""

from dataclasses import replace
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.referee.test_properties import BY_HAND, do, houses, scripts, seeded
from tests.support.table import PICTURES, WORDS, Table, duet
from voicecodenames.game.deal import Team
from voicecodenames.game.views import secret_key, spymaster_view
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.store import save_format

duets = st.builds(duet, st.sampled_from([1, 2, 9]), st.sampled_from([None, 0]))
sides = st.lists(st.sampled_from([None, *Team]), min_size=5, max_size=5)


def fitted(script, deal, named):
    """The classic game's script, with this deal's cards, and with sides named or given as answers."""
    cards = dict(zip(WORDS, deal.words * 2, strict=False))
    for at, step in enumerate(script):
        if not isinstance(step, signals.Touched | Heard):
            yield step
            continue
        command, side = step.command, named[at % len(named)]
        guess = command.act is Act.GUESS
        word = cards.get(command.word, command.word)
        step = replace(step, command=replace(command, word=word, side=None if guess and at % 2 else side))
        yield replace(step, runners_up=()) if isinstance(step, Heard) else step
        if guess and at % 2 and side:
            yield replace(step, command=Command(Act.SIDE, side=side))


@settings(seeded, max_examples=25)
@given(scripts, houses, duets | st.just(PICTURES), sides)
def test_speech_turns_only_what_was_read_back_and_the_save_replays(script, house, deal, named):
    table = Table(deal, **house)
    for step in fitted(script, deal, named):
        before, pending = table.view, table.referee.status(table.now).pending
        do(table, step)
        turned = [entry for entry in table.view.history[len(before.history) :] if entry.card]
        if turned and not isinstance(step, BY_HAND):
            assert [entry.card for entry in turned] == [pending.command.word]
            assert before.phase != "sudden-death" or turned[0].team is pending.command.side.other
    header = save_format.encode_header(save_format.Header("id", deal, table.first.rules))
    decoded = save_format.decode(header + b"".join(map(save_format.encode_move, table.saved)))
    assert (decoded.game, decoded.damaged) == (table.referee.game, False)


@settings(seeded, max_examples=25)
@example([*map(signals.Typed, ["ocean 1", "bridge"])], {}, duet(), [None], Team.RED, Random(1))
@given(scripts, houses, duets, sides, st.sampled_from(Team), st.randoms(use_true_random=False))
def test_nothing_that_a_side_gets_depends_on_the_rest_of_the_other_face(
    script, house, deal, named, side, rng
):
    def record(deal):
        table, seen = Table(deal, **house), []
        for step in fitted(script, deal, named):
            do(table, step)
            referee, game = table.referee, table.referee.game
            # The rules themselves tell when the other face is done.
            if table.view.key or side.other in table.view.done:
                break
            told = [effect for effect in table.effects if not isinstance(effect, signals.Save)]
            public = told, referee.status(table.now), referee.listening(), referee.likely_lines()
            seen.append((table.view, public, secret_key(game, side), spymaster_view(game, side)))
            table.effects.clear()
        return seen

    first = record(deal)
    own, other = deal.face(side), deal.face(side.other)
    known = {entry.card for view, *_ in first for entry in view.history if entry.team is side.other}
    for role in set(own.values()):  # within each of this side's roles, so that the deal stays a legal one
        cards = [card for card in WORDS if own[card] is role and card not in known]
        other |= dict(zip(cards, rng.sample([other[card] for card in cards], len(cards)), strict=True))
    second = record(replace(deal, **{"blue_key" if side is Team.RED else "key": tuple(other.values())}))
    shared = min(len(first), len(second))
    assert first[:shared] == second[:shared]
