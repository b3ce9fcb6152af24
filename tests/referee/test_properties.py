"""Whatever is said, typed or tapped, in whatever order."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table import DEAL, RED, WORDS, Table
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Phase
from voicecodenames.game.house import SEATS
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.store import save_format

BY_HAND = signals.Touched | signals.Typed
seeded = settings(derandomize=True, max_examples=45, deadline=None, database=None)

cards = st.sampled_from(RED) | st.sampled_from(WORDS)
numbers = st.sampled_from([0, 1, 2, 3, "unlimited"])
guesses = st.builds(Command, st.just(Act.GUESS), cards)
clues = st.builds(Command, st.just(Act.CLUE), st.sampled_from(["ocean", "shoe", "night"]), numbers)
with_slots = (
    Act.CLUE,
    Act.GUESS,
    Act.COVER,
    Act.MEND,
    Act.SEAT_COMPUTER,
    Act.SEAT_PERSON,
    Act.ROW,
    Act.MEND_ROW,
    Act.MEND_CARD,
    Act.NUMBER,
    Act.NO_NUMBER,
)
others = st.one_of(
    st.builds(Command, st.sampled_from([act for act in Act if act not in with_slots])),
    st.builds(Command, st.sampled_from([Act.YES, Act.NO, Act.PASS, Act.UNDO, Act.PENALTY, Act.RESUME])),
    st.builds(Command, st.just(Act.COVER), cards),
    st.builds(Command, st.sampled_from([Act.MEND, Act.NUMBER]), st.none(), numbers),
    st.just(Command(Act.NO_NUMBER, "ocean")),
    st.builds(Command, st.sampled_from([Act.SEAT_COMPUTER, Act.SEAT_PERSON]), st.sampled_from(SEATS)),
)
commands = guesses | clues | others
single = st.one_of(
    st.builds(signals.Touched, commands),
    st.builds(Heard, commands, st.booleans(), st.booleans(), st.tuples(cards), st.sampled_from(Strength)),
    st.sampled_from([0.5, 2, 7, signals.SpeechBegan(), signals.Deafened(), None]),
    st.builds(signals.Devices, st.booleans(), st.booleans(), st.booleans()),
    st.builds(signals.TalkButton, st.booleans()),
    st.builds(signals.Typed, st.text(max_size=12)),
)
# Whole turns as well, or few scripts would get far into a game.
turns = st.builds(
    lambda clue, picks: [*map(signals.Touched, [clue, *picks])], clues, st.lists(guesses, max_size=5)
)
scripts = st.lists(st.lists(single, max_size=4) | turns, min_size=4, max_size=25).map(
    lambda runs: [step for run in runs for step in run]
)
houses = st.fixed_dictionaries(
    {
        "players": st.sampled_from([4, 3, 2]),
        "tap_to_confirm": st.booleans(),
        "turn_seconds": st.sampled_from([0, 8]),
    }
)


def do(table, step):
    if step is None or isinstance(step, Heard):
        return table.judge(step)
    return table.wait(step) if isinstance(step, int | float) else table.step(step)


@seeded
@given(scripts, houses)
def test_the_rules_invariants_hold(script, house):
    table = Table(**house)
    for step in script:
        before, pending = table.view, table.referee.status(table.now).pending
        events = do(table, step)
        view = table.view
        assert all(DEAL.face(Team.RED)[word] is role for word, role in view.revealed.items())
        assert len(set(table.referee.game.revealed)) == len(table.referee.game.revealed)
        assert len(view.revealed) <= len(before.revealed) + 1
        decided = Role.ASSASSIN in view.revealed.values() or 0 in view.agents_left.values()
        decided |= bool(view.winner) and any(getattr(m.events[-1], "conceded", 0) for m in table.saved)
        assert decided == (view.winner is not None) == (view.phase is Phase.OVER)
        assert view.agents_left[Team.RED] == 9 - list(view.revealed.values()).count(Role.RED)
        assert view.key is None or view.winner
        assert view.guesses_left is None or view.guesses_left > 0
        for clue in view.clues:
            assert clue.number in (0, "unlimited") or len(clue.guesses) <= clue.number + 1
            assert all(view.revealed[word] is clue.team.agent for word in clue.guesses[:-1])
        if before.winner and not any(event["event"] == "undone" for event in events):
            assert view.revealed == before.revealed
        if not isinstance(step, BY_HAND):
            turned = view.revealed.keys() - before.revealed.keys()
            assert not turned or (pending and not pending.needs_tap and turned == {pending.command.word})


@seeded
@given(scripts, houses)
def test_replaying_the_log_gives_the_same_game(script, house):
    table = Table(**house)
    for step in script:
        do(table, step)
    header = save_format.encode_header(save_format.Header("id", DEAL, table.first.rules))
    decoded = save_format.decode(header + b"".join(map(save_format.encode_move, table.saved)))
    assert (decoded.game, decoded.moves, decoded.damaged) == (table.referee.game, table.saved, False)


@seeded
@given(scripts, houses, st.randoms(use_true_random=False))
def test_unguessed_colours_change_nothing_public(script, house, rng):
    def public_record(deal):
        table, record = Table(deal, **house), []
        for step in script:
            do(table, step)
            if table.view.key:
                break
            told = [effect for effect in table.effects if not isinstance(effect, signals.Save)]
            referee = table.referee
            record.append(
                (told, table.view, referee.status(table.now), referee.listening(), referee.likely_lines())
            )
            table.effects.clear()
        return record

    first = public_record(DEAL)
    seen = {word for _, view, *_ in first for word in view.revealed}
    hidden = [DEAL.face(Team.RED)[word] for word in WORDS if word not in seen]
    rng.shuffle(hidden)
    key = tuple(DEAL.face(Team.RED)[word] if word in seen else hidden.pop() for word in WORDS)
    assert public_record(replace(DEAL, key=key)) == first


@settings(seeded, max_examples=8)
@given(scripts, houses)
def test_whatever_the_screens_offer_is_taken(script, house):
    table = Table(**house)
    for step in script:
        do(table, step)
    card = table.view.unguessed[0]
    for act in set(table.referee.status(table.now).allowed) - {*with_slots, Act.UNCLEAR} | {Act.GUESS}:
        twin = Table(**house)
        for step in script:
            do(twin, step)
        offered = act in twin.referee.status(twin.now).allowed
        events = twin.step(signals.Touched(Command(act, card if act is Act.GUESS else None)))
        assert offered != any(event["event"] == "refused" for event in events), act


@seeded
@given(scripts.map(lambda script: [step for step in script if not isinstance(step, BY_HAND)]))
def test_under_tap_to_confirm_speech_changes_nothing(script):
    table = Table(tap_to_confirm=True)
    table.type("ocean 2")
    for step in script:
        do(table, step)
    assert len(table.saved) == 1
    assert not any(isinstance(effect, signals.DealAgain | signals.KeyScreens) for effect in table.effects)
