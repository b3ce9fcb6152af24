"""From readings to the two probabilities, with the weights that are shipped."""

import pytest

from voicecodenames.hearing.dictation import Dictation
from voicecodenames.hearing.evidence import Evidence
from voicecodenames.hearing.pooling import PooledReadings
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.confirming import is_enquiry, is_heeded, is_sure
from voicecodenames.referee.listening import Listening, Stage

BOARD = ("whale", "mail", "nail", "camel")
ALONE_AND_NEAR = {"prominence": 12, "over just before": 20, "over earlier": 20, "over just after": 15}


@pytest.fixture
def pooled(phrases):
    def pool(stage, *by_recognizer, sound=ALONE_AND_NEAR, **state):
        texts = [[(tuple(text.split()), score) for text, score in it.items()] for it in by_recognizer]
        evidence = Evidence(Listening(stage, BOARD, **state), (), (), sound, texts[0], texts)
        return PooledReadings(evidence, Vocabulary(phrases)).heard()

    return pool


def test_wordings_that_mean_the_same_add_up(pooled):
    heard = pooled(Stage.GUESS, {"we guess whale": 0, "we pick whale": -1}, {"we choose whale.": 0})
    assert heard.command == Command(Act.GUESS, "whale")
    assert min(heard.meant, heard.which) > 0.95


def test_doubt_about_the_card_is_no_doubt_about_the_decision(pooled):
    heard = pooled(
        Stage.GUESS, {"we guess mail": 0, "we guess nail": -1}, {"we guess nail.": 0, "we guess mail.": -1}
    )
    assert heard.meant > 0.9 and heard.which < 0.7
    assert {heard.command.word, heard.runners_up[0]} == {"mail", "nail"}


def test_a_turned_card_gives_way_to_one_that_sounds_like_it_unless_it_was_plainly_said(pooled):
    close = {"we guess mail": 0, "we guess nail": -1}, {"we guess mail.": 0, "we guess nail.": -1}
    plain = {"we guess mail": 0}, {"we guess mail.": 0}
    assert pooled(Stage.GUESS, *close).command.word == "mail"
    assert pooled(Stage.GUESS, *close, turned=frozenset({"mail"})).command.word == "nail"
    assert pooled(Stage.GUESS, *plain, turned=frozenset({"mail"})).command.word == "mail"


def test_doubt_about_the_decision_is_no_doubt_about_the_card(pooled):
    heard = pooled(
        Stage.GUESS, {"should we guess whale": 0, "we guess whale": -6}, {"should we guess whale?": 0}
    )
    assert heard.meant < 0.5 and heard.which > 0.95


@pytest.mark.parametrize(
    "whole", ["should we go with camel?", "if we go with camel,", "they'll go with camel."]
)
def test_a_guess_is_not_sure_if_a_recognizer_heard_the_word_that_makes_it_talk(pooled, whole):
    clipped = {"we go with camel": 0}
    assert is_sure(pooled(Stage.GUESS, clipped, clipped))
    assert not is_sure(pooled(Stage.GUESS, clipped, {whole: 0, "we go with camel.": -0.5}))


def test_a_guess_is_not_sure_if_a_recognizer_heard_it_of_the_other_team(pooled):
    leaning = {"there going to pick camel": 0, "we're going to pick camel": -1}
    free = {"they're, going to pick camel.": 0, "we're going to pick camel.": -1}
    assert not is_sure(pooled(Stage.GUESS, leaning, free))


def test_a_doubtful_request_is_not_offered_if_a_recognizer_heard_a_mere_remark(pooled):
    misheard = {"referee, i'll say and we want to pass, you know.": 0}
    assert pooled(Stage.GUESS, misheard, misheard).command.act is Act.PASS
    heard = pooled(Stage.GUESS, misheard, {"referee, i'll say when we want to pass, you know.": 0})
    assert is_enquiry(heard.command.act)


def test_recognizers_that_differ_on_the_number_make_a_question(pooled):
    assert is_sure(pooled(Stage.CLUE, {"kitchen, nine": 0}, {"kitchen, nine.": 0}))
    assert not is_sure(pooled(Stage.CLUE, {"kitchen, nine": 0, "kitchen, five": -5}, {"kitchen, five.": 0}))


def test_a_doubtful_clue_counts_for_less_in_a_conversation_and_a_plain_one_does_not(pooled):
    amid = ALONE_AND_NEAR | {"over earlier": 0}
    doubtful = {"garden seven": 0, "garden's even": -1}, {"garden's even.": 0, "garden seven.": -1}
    assert is_heeded(pooled(Stage.CLUE, *doubtful))
    assert not is_heeded(pooled(Stage.CLUE, *doubtful, sound=amid))
    assert is_sure(pooled(Stage.CLUE, {"kitchen, two": 0}, {"kitchen, two.": 0}, sound=amid))


def test_a_yes_is_not_sure_if_a_recognizer_heard_a_no(pooled):
    asked = {"asking": True, "about": Command(Act.GUESS, "whale")}
    assert is_sure(pooled(Stage.GUESS, {"that's right": 0}, {"that's right.": 0}, **asked))
    assert not is_sure(pooled(Stage.GUESS, {"that's right": 0}, {"that's wrong.": 0}, **asked))


def test_a_number_that_was_asked_for_is_as_sure_as_a_yes(pooled):
    short = ALONE_AND_NEAR | {"short": 0.5, "awaited": 1}
    asked = {"asking": True, "needs_number": True}
    heard = pooled(Stage.CLUE, {"three": 0, "free": -3}, {"three.": 0, "free.": -3}, sound=short, **asked)
    assert heard.command.number == 3 and is_sure(heard)


def test_two_moves_that_are_heard_equally_well_share_the_odds(pooled):
    either = {"we guess camel": 0, "we pass": 0}
    assert pooled(Stage.GUESS, either, either).meant < 0.7


def test_a_cry_stops_a_read_back_even_if_no_reading_has_a_word_for_it(pooled):
    reading_back = {"objectable": True, "about": Command(Act.GUESS, "whale")}
    cry = ALONE_AND_NEAR | {"short": 0.6, "amid words": 0}
    assert pooled(Stage.GUESS, {"": 0}, {"": 0}, sound=cry, **reading_back).command.act is Act.NO
    assert pooled(Stage.GUESS, {"": 0}, {"": 0}, sound=cry) is None


def test_a_hiss_after_a_card_is_no_plural_if_the_singular_was_heard_too(pooled):
    hissed = {"lock in camels": 0, "lock in camel": -4}, {"lock in camels.": 0, "lock in camel.": -2}
    assert is_sure(pooled(Stage.GUESS, *hissed))
    assert not is_sure(pooled(Stage.GUESS, {"lock in camels": 0}, {"lock in camels.": 0}))


@pytest.mark.parametrize("said", ["i wouldn't, lock in camel.", "i'd never, lock in camel."])
def test_a_hesitation_after_a_negation_makes_no_decision(pooled, said):
    assert not is_sure(pooled(Stage.GUESS, {said: 0}, {said: 0}))


def test_a_remark_counts_for_less_if_only_one_recognizer_hears_the_name(pooled):
    by_both = pooled(Stage.CLUE, {"ref, what a lovely day": 0}, {"ref, what a lovely day.": 0})
    by_one = pooled(Stage.CLUE, {"ref, what a lovely day": 0}, {"rough, what a lovely day.": 0})
    assert by_one.meant < 0.6 * by_both.meant


def test_a_rude_word_is_never_the_guess_at_a_clue(pooled):
    heard = pooled(Stage.CLUE, {"shit, two": 0, "ship, two": -4}, {"shit, two.": 0})
    assert heard.command == Command(Act.CLUE, "ship", 2)
    assert not heard.word_sure


def test_a_dictated_card_is_not_taken_for_a_rude_word(phrases):
    looks = [[(("lemon,", "shit"), 0.0), (("lemon,", "sheet"), -9.0)], [(("lemon,", "shit."), 0.0)]]
    heard = Dictation(looks, Vocabulary(phrases), Listening(Stage.DICTATION, ())).heard()
    assert [card.word for card in heard.dictated] == ["lemon", "sheet"]


def test_a_two_that_an_echo_turns_into_do_is_a_two(pooled):
    assert pooled(Stage.CLUE, {"ocean, do": 0}, {"ocean, do.": 0}).command == Command(Act.CLUE, "ocean", 2)
