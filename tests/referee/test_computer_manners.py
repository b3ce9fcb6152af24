"""What the computer says and does beside its moves: penalties, and what it meant."""

import pytest

from tests.support.table import Table, kinds
from voicecodenames.game.deal import Role
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command

WATCHING = {"computer": ("blue-spymaster",), "computer_penalties": True}


def computer_says(table, word, *meant):
    table.step(
        signals.ComputerMoved(Command(Act.CLUE, word, len(meant)), table.referee.listening().serial, meant)
    )


def guess(table, *cards):
    table.type(*(f"we guess {card}" for card in cards))


def test_calls_a_penalty_on_a_typed_clue_that_the_law_forbids():
    table = Table(**WATCHING)
    assert kinds(table.type("whales 1")) == ["clue", "turn"]
    assert table.view.may_cover
    assert "The computer calls a penalty." in table.said
    assert not any("can say" in line for line in table.said)


def test_an_undo_takes_back_the_clue_with_its_penalty():
    table = Table(**WATCHING)
    table.type("whales 1", "undo")
    assert not table.view.clues
    assert not table.view.may_cover


@pytest.mark.parametrize(
    "rules", [{"computer": ("blue-spymaster",)}, {"computer": ("blue-guesser",), "computer_penalties": True}]
)
def test_calls_none_without_the_house_rule_or_the_seat(rules):
    assert kinds(Table(**rules).type("whales 1")) == ["clue"]


def test_calls_none_on_a_legal_clue_or_on_a_word_that_was_only_heard():
    assert kinds(Table(**WATCHING).type("ocean 1")) == ["clue"]
    table = Table(**WATCHING)
    table.say("clue", "whales", 1)
    table.wait(20)
    assert table.view.clue.breach


def test_explains_its_worst_clue_but_names_no_hidden_card_until_the_key_is_shown():
    table = Table(computer=("red-spymaster",))
    computer_says(table, "ocean", "whale", "boat")
    guess(table, "whale", "coat")
    table.type("royal 1")
    guess(table, "mirror")
    computer_says(table, "music", "piano")
    guess(table, *table.first.hidden(Role.ASSASSIN))
    assert "I can explain music." in table.said
    assert not any("piano" in line for line in table.said)
    table.type("show the key")
    assert table.said[-1] == "By music, I meant piano."


def test_names_no_turned_card_either_while_undo_could_open_it():
    table = Table(computer=("red-spymaster",))
    computer_says(table, "ocean", "whale", "boat")
    guess(table, "whale", "coat")
    table.type("sailing 1")
    guess(table, "boat")
    table.type("we give up")
    assert not any("I meant" in line for line in table.said)
    table.type("show the key")
    assert table.said.count("By ocean, I meant whale and boat.") == 1


def test_explains_any_of_its_clues_when_asked_after_the_game():
    table = Table(computer=("red-spymaster",))
    computer_says(table, "ocean", "whale", "boat")
    guess(table, "whale", "boat")
    table.type("we pass", "royal 1")
    guess(table, "mirror")
    computer_says(table, "music", "piano")
    table.speak("Referee, what did you mean by music?")
    guess(table, *table.first.hidden(Role.ASSASSIN))
    table.speak("Referee, what did you mean?")
    assert table.said[-2] == "I can explain music."
    assert not any("piano" in line for line in table.said)
    table.type("show the key")
    table.speak("Referee, what did you mean by ocean?")
    assert table.said[-1] == "By ocean, I meant whale and boat."
    table.said.clear()
    table.speak("What were you thinking, ref?")
    assert table.said == ["By music, I meant piano."]


def test_explains_nothing_when_every_clue_was_understood():
    table = Table(computer=("red-spymaster",))
    computer_says(table, "ocean", "whale", "boat")
    guess(table, "whale", "boat")
    table.type("we give up")
    assert table.view.over
    assert not any("meant" in line for line in table.said)
