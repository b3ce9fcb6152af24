import pytest

from tests.support.table import WORDS
from voicecodenames.language.language import Language
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage

CLUE = Listening(Stage.CLUE, WORDS)
GUESS = Listening(Stage.GUESS, WORDS)
ENGLISH = Language().phrases


def parse(text, listening):
    heard = ENGLISH.understand(text, listening, typed=True)
    return heard and heard.command


@pytest.mark.parametrize(
    ("text", "word", "number"),
    [
        ("ocean 2", "ocean", 2),
        ("  Ocean,two. ", "Ocean", 2),
        ("ocean: 2", "ocean", 2),
        ("ocean - 2", "ocean", 2),
        ("Ocean for two", "Ocean", 2),
        ("My clue is ocean, two", "ocean", 2),
        ("My clue is ocean for two", "ocean", 2),
        ("okay, the clue is ocean 2 please", "ocean", 2),
        ("okay ocean 2", "ocean", 2),
        ("ocean zero", "ocean", 0),
        ("ocean infinity", "ocean", "unlimited"),
        ("eight 3", "eight", 3),
        ("B, 1", "B", 1),
        ("for 4", "for", 4),
        ("please 1", "please", 1),
        ("undo 2", "undo", 2),
        ("referee three", "referee", 3),
        ("mother-in-law 1", "mother-in-law", 1),
        ("Daniel Radcliffe 2", "Daniel Radcliffe", 2),
        ("<b>x</b> 1", "<b>x</b>", 1),
        ("\x07bell\x1b 1", "bell", 1),
    ],
)
def test_clues(text, word, number):
    assert parse(text, CLUE) == Command(Act.CLUE, word, number)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("whale", "whale"),
        ("WHALE!", "whale"),
        ("guess whale", "whale"),
        ("We’ll go with whale.", "whale"),
        ("Whale, final answer", "whale"),
        ("um, lock in whale please", "whale"),
        ("ice-cream", "ice cream"),
        ("cafe", "café"),
        ("pass", "pass"),
        ("stop", "stop"),
        ("we guess pass", "pass"),
        ("we guess two", "two"),
        ("referee two", "two"),
        ("We guess row two, column 4", "lemon"),
        ("we guess top row, second card", WORDS[1]),
        ("we guess bottom row, second card", WORDS[21]),
    ],
)
def test_guesses(text, card):
    assert parse(text, GUESS) == Command(Act.GUESS, card)


@pytest.mark.parametrize("text", ["we pass", "Referee, pass", "end our turn", "we're done"])
def test_passing_beats_the_card_pass(text):
    assert parse(text, GUESS) == Command(Act.PASS)


def test_a_card_that_is_only_quoted_is_not_said_to_be_missing():
    assert parse("Tom says whale, final answer", GUESS).act is not Act.NO_SUCH_CARD


def test_a_turned_card_frees_its_word():
    assert parse("pass", Listening(Stage.GUESS, WORDS, turned=frozenset({"pass"}))) == Command(Act.PASS)


def test_stop_objects_to_a_read_back_even_with_stop_on_the_board():
    reading_back = Listening(Stage.GUESS, WORDS, about=Command(Act.GUESS, "whale"), objectable=True)
    assert parse("stop", reading_back) == parse("no, no, no!", reading_back) == Command(Act.NO)


@pytest.mark.parametrize(
    ("text", "command"),
    [("no, stop", Command(Act.NO)), ("no boat", Command(Act.NO)), ("no, coat", Command(Act.GUESS, "coat"))],
)
def test_answers_to_a_question_about_a_card(text, command):
    assert (
        parse(text, Listening(Stage.GUESS, WORDS, asking=True, about=Command(Act.GUESS, "boat"))) == command
    )


def test_a_guess_out_of_turn_is_not_taken_for_a_clue():
    assert parse("we guess two", CLUE) == Command(Act.GUESS, "two")
    assert parse("Referee, two", CLUE) == Command(Act.GUESS, "two")
    assert parse("undo", Listening(Stage.CLUE, ("undo",))) == Command(Act.GUESS, "undo")
    assert parse("whale", CLUE) == Command(Act.GUESS, "whale")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?",
        "I think it might be whale",
        "Should we guess whale?",
        "don't lock in whale",
        "wale",
        "row 6 column 1",
        "x" * 999,
    ],
)
def test_talk_is_no_command(text):
    assert parse(text, GUESS) in (None, Command(Act.UNCLEAR))


def test_mending():
    assert parse("Referee, it's spelled O C E A N", GUESS) == Command(Act.MEND, "ocean")
    assert parse("make it 3", GUESS) == Command(Act.MEND, number=3)
    assert parse("make it zero", GUESS) == Command(Act.MEND, number=0)
