"""Duet and Pictures, as the table hears them."""

from dataclasses import replace

import pytest

from tests.support.table import ONLY_BLUES, PICTURES, RED, Table, duet, kinds
from voicecodenames.game.deal import Picture
from voicecodenames.referee import signals


def answer(table, words, seconds=0):
    table.said.clear()
    table.speak(words)
    table.wait(seconds)
    return " ".join(table.said)


@pytest.fixture
def sudden_death():
    table = Table(duet(1))
    assert kinds(table.type("ocean 2", "mirror")) == ["clue", "revealed", "sudden_death"]
    return table


@pytest.fixture
def pictures():
    table = Table(PICTURES)
    table.type("ocean 2")
    table.wait(4)
    return table


def test_duets_events_name_the_clue_giver_and_the_turns_left():
    table = Table(duet())
    assert table.type("ocean 2", "castle")[1:] == [
        {"event": "revealed", "word": "castle", "role": "bystander", "cover": False, "team": "red"},
        {"event": "turn", "team": "blue", "turns_left": 8},
    ]
    assert kinds(table.type("death 1", "spider")) == ["clue", "revealed", "lost"]
    assert table.type("undo")[0]["marks"] == {"castle": ("red",)}


def test_the_narrator_always_names_whose_clue_is_next():
    table = Table(duet())
    for card, giver in (("mirror", "blue"), ("coat", "red"), ("pencil", "blue"), ("forest", "red")):
        table.type("ocean 1", card)
        assert giver in table.said[-1].lower()
    table.type("ocean 9", *RED)
    assert "All of red's agents are found." in table.said
    assert kinds(table.type("ocean 6", *ONLY_BLUES))[-1] == "won"


def test_the_sides_can_swap_the_first_clue():
    table = Table(duet())
    assert "Which side?" in answer(table, "Referee, I'll go first")
    assert table.speak("Referee, blue goes first") == [{"event": "turn", "team": "blue", "turns_left": 9}]
    assert not table.view.begun
    assert "The key says who starts: red." in answer(Table(), "Referee, blue goes first")


def test_an_illegal_clue_costs_a_turn_only_when_it_is_called():
    table = Table(duet())
    assert table.type("shoe 1")[0]["legal"] is False
    assert table.view.turns_left == 9
    assert table.type("referee, penalty") == [{"event": "penalty", "team": "red", "turns_left": 8}]
    assert kinds(table.type("make it 2", "wrong clue", "referee, penalty")) == ["refused"] * 3
    assert kinds(table.type("horseshoe")) == ["revealed"]


def test_in_sudden_death_a_guess_is_moved_to_the_other_side_by_naming_it(sudden_death):
    sudden_death.speak("Red guesses whale")
    assert sudden_death.speak("No, blue")[-1]["text"] == "Is blue guessing whale?"


def test_in_sudden_death_the_read_back_names_the_side(sudden_death):
    assert answer(sudden_death, "Red guesses castle") == "Red guesses castle."
    sudden_death.speak("No")
    assert answer(sudden_death, "Blue guesses lemon and piano", 4).count("Blue guesses") == 2
    assert list(sudden_death.view.revealed) == ["lemon", "piano"]


def test_each_guess_in_a_breath_keeps_its_own_side(sudden_death):
    said = answer(sudden_death, "Red guesses tiger and blue guesses piano", 4)
    assert "Red guesses tiger." in said
    assert "Blue guesses piano." in said
    assert list(sudden_death.view.revealed) == ["tiger", "piano"]
    assert not sudden_death.view.over


def test_a_guess_that_was_made_before_sudden_death_is_not_carried_into_it():
    table = Table(duet(1))
    table.type("ocean 2")
    assert answer(table, "Blue guesses mirror and tiger", 6).endswith("I didn't turn tiger.")
    assert not table.view.over


def test_a_second_guess_in_a_breath_is_not_given_to_the_first_ones_side(sudden_death):
    assert kinds(sudden_death.type("red guesses tiger and we guess piano")) == ["revealed", "asked"]
    assert answer(sudden_death, "Blue", 2).startswith("Blue guesses piano.")
    assert list(sudden_death.view.revealed) == ["tiger", "piano"]
    assert not sudden_death.view.over


def test_a_guess_with_no_side_is_asked_about_and_still_read_back(sudden_death):
    assert answer(sudden_death, "We guess castle", 3) == "Castle. Who guesses: red, or blue?"
    assert answer(sudden_death, "Red") == "Red guesses castle."
    assert not sudden_death.view.revealed
    sudden_death.wait(2)
    assert kinds(sudden_death.type("lemon", "blue")) == ["asked", "revealed"]
    assert kinds(sudden_death.type("blue piano")) == ["revealed"]
    assert list(sudden_death.view.revealed) == ["castle", "lemon", "piano"]


def test_the_same_card_for_the_other_side_stops_the_read_back(sudden_death):
    sudden_death.speak("Blue guesses castle")
    assert "Is red guessing castle?" in answer(sudden_death, "Red guesses castle", 10)
    assert not sudden_death.view.over


def test_an_unanswered_question_turns_nothing(sudden_death):
    answer(sudden_death, "We guess castle", 20)
    assert answer(sudden_death, "Blue", 5) == ""
    assert not sudden_death.view.revealed


def test_a_turn_that_runs_out_of_time_costs_one():
    table = Table(duet(2), turn_seconds=10)
    table.type("ocean 2")
    assert kinds(table.wait(60)) == ["time", "turn", "time", "sudden_death"]


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("how many turns do we have left", "Eight turns left."),
        ("score", "Step five of the ladder. Fifteen agents are left. Eight turns left. You can afford one"),
        ("what is on castle", "Castle is a bystander for red's clues."),
        ("how do we play", "You play together"),
        ("teach us", "Your partner guesses."),
        ("help", "Blue gives a word and a number."),
    ],
)
def test_duet_has_its_own_answers(question, reply):
    table = Table(duet(9, 2, 5))
    table.type("ocean 2", "castle")
    assert reply in answer(table, f"Referee, {question}")


@pytest.mark.parametrize(
    ("words", "asked"),
    [("let's play Duet", "duet"), ("switch to pictures", "pictures"), ("easier game", "easier")],
)
def test_a_game_is_chosen_by_voice_after_a_question(words, asked):
    table = Table()
    assert kinds(table.speak(f"Referee, {words}")) == ["asked"]
    table.speak("Yes")
    assert signals.DealAgain(game=asked) in table.effects


@pytest.mark.parametrize("name", ["card three", "number 3", "row one, column three", "the tiger", "guitar"])
def test_a_picture_is_guessed_by_number_place_or_thing(pictures, name):
    assert answer(pictures, f"We guess {name}") == "Three, tiger."
    assert pictures.wait(2) == [{"event": "revealed", "word": "3", "role": "red", "cover": False}]


@pytest.mark.parametrize("typed", [False, True])
def test_a_thing_on_two_cards_gets_a_question(pictures, typed):
    events = pictures.type("umbrella") if typed else pictures.speak("We guess the umbrella")
    assert events == [{"event": "asked", "text": "Did you say two, whale?", "command": "guess", "word": "2"}]
    assert answer(pictures, "No") == "Did you say twenty, rabbit?"
    answer(pictures, "Yes", 2)
    assert list(pictures.view.revealed) == ["20"]


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("joint", ["and then", "and we guess"])
def test_a_later_thing_on_two_cards_gets_a_question_too(pictures, typed, joint):
    (pictures.type if typed else pictures.speak)(f"We guess the tiger {joint} the umbrella")
    pictures.wait(4)
    assert pictures.said[-1] == "Did you say two, whale?"
    assert answer(pictures, "No") == "Did you say twenty, rabbit?"
    assert list(pictures.view.revealed) == ["3"]


@pytest.mark.parametrize(
    "name", ["rabbit with the umbrella", "umbrella with a rabbit", "rabbit and umbrella"]
)
def test_a_picture_is_guessed_by_two_of_its_things(pictures, name):
    assert answer(pictures, f"We guess the {name}") == "Twenty, rabbit."
    pictures.wait(6)
    assert list(pictures.view.revealed) == ["20"]
    assert not any("whale" in line or "card 2" in line for line in pictures.said)


def test_two_things_that_share_no_picture_turn_nothing(pictures):
    answer(pictures, "We guess the rabbit with the guitar", 6)
    assert not pictures.view.revealed


def test_a_picture_that_is_left_out_is_called_a_card(pictures):
    assert answer(pictures, "We guess the ghost, and then the tiger", 2).endswith("I didn't turn card 3.")


def test_a_clue_may_name_a_thing_or_a_number(pictures):
    for clue in ("tiger 1", "7 1"):
        assert Table(PICTURES).type(clue)[0]["legal"]
    assert kinds(pictures.type("tiger 2")) == ["refused"]


def test_a_photo_is_read_back_by_its_number():
    table = Table(replace(PICTURES, pictures=tuple(Picture(f"photo-{card}") for card in PICTURES.words)))
    table.type("ocean 2")
    assert "Or name a thing in it." not in table.said
    assert answer(table, "We guess card thirteen") == "Card thirteen."
