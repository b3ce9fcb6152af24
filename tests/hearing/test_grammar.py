import pytest

from voicecodenames.hearing.grammar import Grammar, OverNarration
from voicecodenames.hearing.spoken import spoken_words, ways_to_say
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.phrases import PHRASES, When

BOARD = ("whale", "pass", "knight", "ice cream", "ice", "two")


def match(text, stage=Stage.GUESS, **state):
    found = Grammar(Listening(stage, BOARD, **state)).match(tuple(text.split()))
    return found and found.command


@pytest.mark.parametrize(
    "phrase", [p for p in PHRASES if p.when is When.AWAKE and "{" not in p.text], ids=str
)
def test_the_phrase_table_is_the_grammar(phrase):
    assert match(phrase.text) == Command(phrase.act)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("okay we guess um whale please", "whale"),
        ("we guess whale we guess whale", "whale"),
        ("we guess we guess whale", "whale"),
        ("we guess night", "knight"),
        ("we guess icecream", "ice cream"),
        ("we guess 2", "two"),
        ("we guess row 2 column one", "two"),
    ],
)
def test_ways_to_name_a_card(text, card):
    assert match(text) == Command(Act.GUESS, card)


@pytest.mark.parametrize(
    "text", ["whale", "we guess", "we guess whale or ice", "we guess whale we guess ice", ""]
)
def test_a_command_is_a_whole_utterance(text):
    assert match(text) is None


def test_everyday_phrases_need_a_lead_to_be_clues():
    for word, number, value in (("round", "two", 2), ("nice", "one", 1), ("me", "two", 2)):
        assert match(f"{word} {number}", Stage.CLUE) is None
        assert match(f"my clue is {word} {number}", Stage.CLUE) == Command(Act.CLUE, word, value)
    assert match("ocean two", Stage.CLUE, bare_clues=False) is None


def test_for_and_four_sound_the_same():
    assert match("ocean four two", Stage.CLUE) == Command(Act.CLUE, "ocean", 2)
    assert match("ocean for", Stage.CLUE) == Command(Act.CLUE, "ocean", 4)


def test_the_narrators_own_words_are_no_objection():
    grammar = OverNarration(Listening(Stage.GUESS, BOARD, objectable=True), "Stop.")
    assert grammar.match(("stop",)) is None
    assert grammar.match(("stop", "stop")).command == grammar.match(("no",)).command == Command(Act.NO)


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("Crème brûlée", "creme brulee"),
        ("r2-d2", "r two d two"),
        ("catch-22", "catch twenty two"),
        ("1984", "nineteen eighty four"),
        ("2001", "two thousand one"),
        ("fish & chips", "fish and chips"),
        ("o’clock", "o'clock"),
    ],
)
def test_how_cards_are_said(card, said):
    assert " ".join(spoken_words(card)) == said


def test_a_card_with_no_sound_has_no_way_to_be_said():
    assert ways_to_say("???", None) == []
