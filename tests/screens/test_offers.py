"""Whatever a scene offers, the referee takes: in every game, and every state that a walk through it meets."""

import random
from dataclasses import asdict, replace

import pytest

from tests.support import table as support
from tests.support.table import ENGLISH
from voicecodenames.errors import UserError
from voicecodenames.game.deal import Mission, Picture, Team
from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.variants.duet import Duet
from voicecodenames.game.variants.one_team import OneTeam
from voicecodenames.game.variants.pictures import Pictures
from voicecodenames.game.views import secret_keys
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command
from voicecodenames.screens import messages
from voicecodenames.screens.host import Table
from voicecodenames.screens.messages import TABLE_ACTS
from voicecodenames.screens.scenes.whole import key_scene, key_screen_acts, table_scene

NUMBERED = tuple(map(str, range(1, 21)))
GAMES = {
    "classic": (lambda rng: Classic().deal(support.WORDS, rng), {"turn_seconds": 60}),
    "two players": (lambda rng: OneTeam().deal(support.WORDS, rng), {"players": 2}),
    "computer": (lambda rng: Classic().deal(support.WORDS, rng), {"computer": ("red-spymaster",)}),
    "duet": (lambda rng: Duet().deal(support.WORDS, rng, Mission(3, 1, 4)), {}),
    "pictures": (
        lambda rng: replace(Pictures().deal(NUMBERED, rng), pictures=(Picture("bee", ("bee",)),) * 20),
        {},
    ),
}
BUTTONS = """pass undo penalty start-timer stop-timer pause resume repeat read-board help lesson show-key
wrong-clue start-side ready add-spymaster""".split()  # noqa: SIM905


def shown(party):
    return Table("one", party.view, party.referee.status(party.now), "listening", {})


def offers(scene, rng):
    """Each is a message, as a page would send it."""
    found = [{"act": act} for act in BUTTONS if act in scene.allowed]
    taps = [tap.message for card in scene.cards for tap in card.taps]
    found += rng.sample(taps, min(4, len(taps)))
    if scene.clue_form:
        found += [{"act": scene.clue_form.act, "word": "ocean 2"}] * 3
    return found


@pytest.mark.parametrize("name", GAMES)
def test_nothing_that_is_offered_is_refused(name):
    deal, rules = GAMES[name]
    taken, headlines = set(), set()
    for seed in range(4):
        rng = random.Random(seed)
        party = support.Table(deal(rng), **rules)
        for _ in range(70):
            if party.referee.computer_may_move:
                party.step(
                    signals.ComputerMoved(Command(Act.CLUE, "sea", 1), party.referee.listening().serial)
                )
            table, view = shown(party), party.view
            scene = table_scene(ENGLISH.say, table)
            headlines.add(scene.headline.main)
            choices = [(message, None) for message in offers(scene, rng)]
            for team, key in secret_keys(party.referee.game).items():
                side = team if view.own_keys else None
                choices += [
                    (message, side) for message in offers(key_scene(ENGLISH.say, table, key, side), rng)
                ]
            message, side = rng.choice(choices)
            command = messages.command(
                message, key_screen_acts(view, side) if side else TABLE_ACTS, view, ENGLISH
            )
            events = party.step(signals.Touched(replace(command, side=side or command.side)))
            assert "refused" not in support.kinds(events), (message, side, asdict(scene.headline))
            taken.add(command.act)
    assert taken >= {Act.CLUE, Act.GUESS, Act.UNDO, Act.PAUSE, Act.RESUME}
    assert headlines >= {"Paused", "ocean"}


@pytest.mark.parametrize(
    ("name", "computer", "ways_out", "marks"),
    [
        ("classic", (), ["Red gives up", "Blue gives up"], ["", ""]),
        ("classic", ("red-guesser",), ["Red gives up", "Blue gives up"], ["guesser", ""]),
        ("classic", ("blue-spymaster", "blue-guesser"), ["Red gives up"], ["", "team"]),
        ("duet", ("blue-spymaster", "blue-guesser"), ["Give up"], ["", "plays Blue"]),
    ],
)
def test_the_computers_team_is_marked_and_only_people_give_up(name, computer, ways_out, marks):
    scene = table_scene(
        ENGLISH.say, shown(support.Table(GAMES[name][0](random.Random(1)), computer=computer))
    )
    assert [offer.label for offer in scene.give_up] == ways_out
    assert [score.computer for score in scene.scores] == marks


@pytest.mark.parametrize("text", ["a\x1b[2J", "a\u202eb", "a\0"])
def test_a_typed_line_takes_no_control_character(text):
    with pytest.raises(UserError, match="ordinary characters"):
        messages.line(text)


def test_the_log_tells_of_penalties_covers_and_time_outs():
    party = support.Table(turn_seconds=60)
    party.type("ocean 2", "whale", "referee penalty", "cover castle")
    party.wait(61)
    told = [
        (entry.title, [chip.text for chip in entry.chips])
        for entry in table_scene(ENGLISH.say, shown(party)).log
    ]
    assert told == [
        ("ocean\N{NO-BREAK SPACE}2", ["whale"]),
        ("Penalty against Red", []),
        ("Cover", ["castle"]),
        ("Blue ran out of time", []),
    ]


def test_a_pause_and_an_owed_cover_are_the_headline_of_both_screens():
    party = support.Table()
    key = secret_keys(party.referee.game)[Team.RED]
    for lines, over, main in [
        (["ocean 2", "referee pause"], "Red team · OCEAN 2", "Paused"),
        (["referee resume", "referee penalty"], "Blue spymaster, before your clue", "Cover a blue agent"),
    ]:
        party.type(*lines)
        for scene in (
            table_scene(ENGLISH.say, shown(party)),
            key_scene(ENGLISH.say, shown(party), key, None),
        ):
            assert (scene.headline.over, scene.headline.main) == (over, main)


@pytest.mark.parametrize(
    ("typed", "picked", "word", "number"),
    [
        ("river", 1, "river", 1),
        ("river 1", 1, "river", 1),
        ("River, 1", None, "river", 1),
        ("river one", None, "river", 1),
        ("river One.", 1, "river", 1),
        ("river for two", None, "river", 2),
        ("river - 0", None, "river", 0),
        ("river ∞", None, "river", "unlimited"),
        ("river∞", "unlimited", "river", "unlimited"),
        ("eight", 3, "eight", 3),
        ("stone", 2, "stone", 2),
        ("apollo 13", 2, "apollo 13", 2),
        ("cloud nine 2", 2, "cloud nine", 2),
    ],
)
def test_a_clues_number_may_be_typed_picked_or_both(typed, picked, word, number):
    message = {"act": "clue", "word": typed, "number": picked}
    assert messages.command(message, TABLE_ACTS, support.Table().view, ENGLISH) == Command(
        Act.CLUE, word, number
    )


@pytest.mark.parametrize(
    ("picked", "typed", "cause"), [(2, "river 1", "two numbers"), (None, "river", "number too")]
)
def test_a_clue_with_two_numbers_or_none_is_refused(picked, typed, cause):
    with pytest.raises(UserError, match=cause):
        messages.command(
            {"act": "clue", "word": typed, "number": picked}, TABLE_ACTS, support.Table().view, ENGLISH
        )
