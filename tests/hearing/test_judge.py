"""The decision, on given readings."""

import numpy as np
import pytest

from bench import lines
from voicecodenames.hearing.clue_words import clue_prior
from voicecodenames.hearing.grammar import Grammar
from voicecodenames.hearing.judge import judge
from voicecodenames.hearing.readings import Clip, Reading
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage

GUESSING = Grammar(Listening(Stage.GUESS, lines.TWINS))
CLUEING = Grammar(Listening(Stage.CLUE, lines.BOARD))


class Witness:
    def __init__(self, name, scores):
        self.name, self.spells_freely = name, name == "whisper"
        self.depth = 10 if self.spells_freely else 7
        self._readings = [Reading(tuple(text.split()), score) for text, score in scores.items()]

    def read(self, clip, grammar, hints=()):
        return self._readings

    def knows(self, words):
        return True


def decide(grammar, amid_talk=False, **readings):
    sound = np.zeros(16000, np.float32)
    clip = Clip(sound, sound, ((0.1, 0.9),), amid_talk)
    return judge(clip, grammar, [Witness(name, scores) for name, scores in readings.items()]).heard


@pytest.mark.parametrize(
    ("twin", "whisper", "sure"),
    [
        (-3, {"we guess cake": 0}, True),
        (-3, {"we guess cake": 0, "we guess lake": -5}, False),
        (-1, {"we guess cake": 0}, False),
        (-4, {"we guess coke": 0, "we guess cake": -2}, True),
        (-4, {"we guess coke": 0, "we guess cake": -4}, False),
    ],
)
def test_either_recognizers_doubt_makes_a_card_a_question(twin, whisper, sure):
    heard = decide(GUESSING, vosk={"we guess cake": 0, "we guess lake": twin}, whisper=whisper)
    assert (heard.command.word, heard.sure) == ("cake", sure)


@pytest.mark.parametrize("name", ["vosk", "whisper"])
def test_one_recognizer_asks_about_a_card_with_a_rival_in_sight(name):
    assert decide(GUESSING, **{name: {"we guess cake": 0}}).sure
    assert not decide(GUESSING, **{name: {"we guess cake": 0, "we guess lake": -6}}).sure


def test_a_pass_that_may_be_a_misheard_guess_is_a_question():
    assert not decide(GUESSING, whisper={"we guess pond": 0, "we pass": -2}).sure


def test_amid_talk_a_bare_clue_that_one_recognizer_doubts_is_a_question():
    readings = {
        "vosk": {"kitchen two": 0, "it was all over": -3},
        "whisper": {"it was all over": 0, "kitchen 2": -0.5},
    }
    assert decide(CLUEING, **readings).sure
    assert not decide(CLUEING, amid_talk=True, **readings).sure


def test_a_lead_and_a_hesitation_wait_for_the_card():
    vosk = {"we guess i'm": 0, "we guess an": -0.5, "we guess -": -1.5, "we guess hair": -4.5}
    assert decide(GUESSING, vosk=vosk, whisper={"we guess um": 0, "we guess": -1}) is None


@pytest.mark.parametrize(
    ("said", "act", "clear", "unclear"),
    [("end our turn", Act.PASS, -2, -4), ("we guess cake", Act.GUESS, -4, -6.5)],
)
def test_whisper_alone_is_not_sure_of_what_it_barely_made_out(said, act, clear, unclear):
    heard = [decide(GUESSING, whisper={said: score}) for score in (clear, unclear)]
    assert [(one.command.act, one.sure) for one in heard] == [(act, True), (act, False)]


@pytest.mark.parametrize(("name", "talk"), [("vosk", -3), ("whisper", -1.5)])
@pytest.mark.parametrize("said", ["we pass", "referee score"])
def test_amid_talk_one_recognizer_asks_about_what_it_would_act_on(name, talk, said):
    readings = {name: {said: 0, "it was all over": talk}}
    assert decide(GUESSING, **readings).sure
    assert not decide(GUESSING, amid_talk=True, **readings).sure


def test_amid_talk_a_doubtful_bare_clue_is_let_go_and_a_clear_one_taken():
    doubtful = {"vosk": {"kitchen tree": 0, "kitchen three": -2}, "whisper": {"kitchen": 0, "kitchen 3": -3}}
    assert decide(CLUEING, **doubtful).command == Command(Act.CLUE, "kitchen", 3)
    assert decide(CLUEING, amid_talk=True, **doubtful) is None
    assert decide(CLUEING, amid_talk=True, vosk={"kitchen three": 0}, whisper={"kitchen 3": 0}).sure


def test_the_board_settles_a_doubtful_clue_word():
    readings = {"my clue is sailing two": 0, "my clue is ceiling two": 0}
    for board, word in ((("boat", "cow"), "sailing"), (("floor", "cow"), "ceiling")):
        grammar = Grammar(Listening(Stage.CLUE, board))
        assert decide(grammar, vosk=readings).command.word == word


def test_cards_numbers_and_inflections_are_unlikely_clues():
    assert clue_prior("camel", lines.BOARD) < clue_prior("camel", ())
    assert clue_prior("four", ()) < clue_prior("floor", ()) - 4
    assert clue_prior("kitchens", ()) < clue_prior("kitchen", ()) - 2


@pytest.mark.parametrize(("rude", "plain"), [("shit", "sheet"), ("bitches", "beaches"), ("rape", "rope")])
def test_a_rude_word_is_the_clue_only_if_it_is_clearly_said(rude, plain):
    def word(behind):
        vosk = {f"my clue is {rude} two": 0, f"my clue is {plain} two": -behind}
        return decide(CLUEING, vosk=vosk, whisper=vosk).command.word

    assert (word(1.5), word(6.5)) == (plain, rude)


def test_unlimited_as_whisper_spells_it():
    assert decide(CLUEING, whisper={"garden and limited": 0}).command.number == "unlimited"
