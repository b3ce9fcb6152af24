"""A card turns only when the table could hear the read-back, the referee the table, and nobody objected."""

from itertools import product

import pytest

from bench import wordings
from tests.support.table import ASSASSIN, Table, kinds
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.confirming import INCOMPLETE, Awaiting, Belief, Came, Step, step_for
from voicecodenames.referee.listening import Stage


@pytest.mark.parametrize(
    "words",
    [
        "Hang on",
        "Not yet",
        "That's not what we said",
        "Dave, are you mad",
        "Give us a tick",
        "Oi!",
        "Surely the boat is better",
    ],
)
def test_an_objection_stops_even_a_sure_card(table, words):
    table.speak("We guess whale")
    table.speak(words)
    table.wait(20)
    assert not table.view.revealed
    assert table.said[-1] in ("Cancelled.", "I'll leave it, then.")


@pytest.mark.parametrize("words", ["Come on!", "Yes!", "We guess whale", "I can't look", "Please be ours"])
@pytest.mark.parametrize("which", [1, 0.85])
def test_a_cheer_or_the_same_guess_holds_nothing_up(table, words, which):
    table.say("guess", "whale", which=which)
    assert kinds(table.speak(words) + table.wait(2.2)) == ["revealed"]


def test_chatter_stops_a_likely_card_and_not_a_sure_one(table):
    table.speak("We guess whale")
    assert kinds(table.speak("Who has the crisps") + table.wait(1.2)) == ["revealed"]
    table.say("guess", "boat", which=0.85)
    assert table.wait(2.1) == []
    assert table.speak("Who has the crisps")[-1]["text"] == "Still boat?"
    assert kinds(table.speak("Yes") + table.speak("Who has the crisps") + table.wait(1.2)) == ["revealed"]


@pytest.mark.parametrize("file", sorted(file.name for file in wordings.DATA.glob("objections-*.tsv")))
@pytest.mark.parametrize(("which", "least"), [(1, 0.95), (0.85, 1)])
def test_the_objections_of_a_set_stop_the_card(file, which, least):
    stopped = []
    for wording in wordings.read(wordings.DATA / file):
        if wording.expected == "no":
            table = Table()
            table.type("ocean 2")
            table.say("guess", "whale", which=which)
            table.speak(wording.line)
            table.wait(3)
            stopped.append("whale" not in table.view.revealed)
    assert sum(stopped) >= least * len(stopped) > 0


def test_repeat_starts_the_read_back_again(table):
    table.speak("We guess whale")
    table.wait(1)
    assert table.speak("Referee, repeat") == table.wait(1.1) == []
    assert table.said[-2:] == ["Whale.", "Whale."]
    assert kinds(table.wait(0.1)) == ["revealed"]


def test_a_question_during_a_read_back_is_answered_and_holds_the_card(table):
    table.speak("We guess whale")
    table.speak("Referee, how many guesses are left")
    assert table.said[-2:] == ["Three guesses left.", "Still whale?"]


@pytest.mark.parametrize(
    "loss",
    [
        signals.Devices(microphone=False),
        signals.Devices(speaker=False, screen=True),
        signals.NarratorDone(False),
    ],
)
def test_losing_the_microphone_or_the_speaker_cancels(table, loss):
    table.speak("We guess whale")
    assert kinds(table.step(loss) + table.wait(9)) == ["cancelled"]


def test_with_no_speaker_the_screen_stands_in_for_longer(table):
    table.step(signals.Devices(speaker=False, screen=True))
    table.speak("We guess whale")
    assert table.wait(3.9) == []
    assert kinds(table.wait(0.1)) == ["revealed"]
    table.speak("We guess boat")
    assert kinds(table.step(signals.Devices(speaker=False)) + table.wait(9)) == ["cancelled"]


def test_with_no_speaker_and_no_screen_speech_only_proposes(table):
    table.step(signals.Devices(speaker=False))
    assert kinds(table.speak("We guess whale") + table.speak("Yes") + table.wait(10)) == ["pending"]
    assert kinds(table.type("yes")) == ["revealed"]


def test_under_tap_to_confirm_neither_a_seat_nor_a_no_counts_without_a_tap():
    table = Table(tap_to_confirm=True)
    table.speak("Ocean, two")
    table.step(signals.Touched(Command(Act.YES)))
    table.speak("No")
    table.speak("Referee, the computer is red guesser")
    table.wait(30)
    assert (table.view.clue.word, table.view.rules.computer) == ("ocean", ())


def test_the_talk_button_hushes_the_narrator_and_stops_a_read_back(table):
    table.speak("We guess whale")
    assert kinds(table.step(signals.TalkButton(True)) + table.wait(5)) == ["cancelled"]
    assert table.effects[-2] == signals.Hush()
    assert kinds(table.speak("Boat") + table.step(signals.TalkButton(False)) + table.wait(2)) == [
        *("pending", "revealed")
    ]


def test_a_lessons_clue_and_guess_are_practice():
    table = Table()
    table.type("teach us", "history 2")
    assert kinds(table.speak(f"We guess {ASSASSIN}") + table.wait(2)) == ["pending", "cancelled"]
    assert "The lesson is over." in table.said
    assert table.saved == []
    assert table.referee.listening().stage is Stage.CLUE


def test_a_lesson_is_short_and_can_be_left():
    table = Table()
    table.said.clear()
    table.type("teach us", "history 2", "whale")
    assert len(" ".join(table.said).split()) <= 90  # 35 s at the narrator's pace
    assert kinds(table.type("teach us", "referee, resume", "ocean 2", "whale")) == ["clue", "revealed"]


def test_a_lesson_that_nobody_takes_lapses():
    table = Table()
    table.type("teach us")
    table.wait(26)
    assert not table.referee.in_lesson


def test_with_a_clue_in_play_a_lesson_waits_for_its_practice_guess(table):
    table.type("teach us")
    table.wait(60)
    assert kinds(table.speak("We guess whale") + table.wait(2)) == ["pending", "cancelled"]


def test_the_table_has_a_step_for_everything_and_speech_alone_never_turns_a_card_at_once():
    for awaiting, came, belief in product(Awaiting, Came, Belief):
        if came is Came.SAME and awaiting in Awaiting.NOTHING | Awaiting.TAKE_BACK | INCOMPLETE:
            continue  # nothing waits that it could be the same as
        step = step_for(awaiting, came, belief)
        if belief is not Belief.BY_HAND and awaiting not in Awaiting.QUESTION | Awaiting.COSTLY_QUESTION:
            assert step is not Step.CONFIRM
        if belief is not Belief.BY_HAND and came is Came.CARD:
            assert step is not Step.DO


def test_a_no_takes_back_a_pass_only_until_the_table_has_talked_of_something_else(table):
    table.speak("We guess whale")
    table.wait(2)
    team = table.view.team
    table.speak("We pass")
    table.speak("No")
    assert table.view.team == team
    for line in ("We pass", "They only need two", "No"):
        table.speak(line)
    assert table.view.team != team
