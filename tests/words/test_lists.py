"""The project's own lists."""

import pytest
import vosk

from voicecodenames.errors import UserError
from voicecodenames.language.language import Language
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.resources import shipped
from voicecodenames.words import lists


def every_word():
    return lists.mix(map(lists.load, lists.names())).words


def test_there_is_a_long_default_and_at_least_three_more():
    default, *others = lists.names()
    assert default == lists.DEFAULT and len(lists.load(default).words) >= 400
    assert len(others) >= 3 and all(len(lists.load(name).words) >= 150 for name in others)


@pytest.mark.parametrize("name", lists.names())
def test_each_line_is_one_card(name):
    lines = (shipped("wordlists") / f"{name}.txt").read_text().splitlines()
    assert lists.load(name.upper()).words == tuple(line for line in lines if not line.startswith("#"))


def test_vosk_knows_every_word(vosk_model):
    model = vosk.Model(str(vosk_model))
    assert model.vosk_model_find_word("zorblax") < 0
    assert [card for card in every_word() if min(map(model.vosk_model_find_word, card.split())) < 0] == []


def test_no_card_is_a_command_or_a_number():
    phrases, asking = Language().phrases, Listening(Stage.GUESS, (), asking=True)
    assert phrases.understand("pass", asking)
    assert [word for word in every_word() if phrases.understand(word, asking)] == []
    assert not set(every_word()) & {*phrases.words.numbers, *phrases.words.calls, "row", "column"}


def test_mixing_keeps_each_word_once_with_its_sound():
    mixed = lists.mix([lists.WordList(("a", "b"), {"a": "ay"}), lists.WordList(("b", "c"), {"c": "see"})])
    assert mixed == lists.WordList(("a", "b", "c"), {"a": "ay", "c": "see"})


@pytest.mark.parametrize("name", ["fod", "", "~nobody-at-all/words.txt"])
def test_an_unknown_name_is_told_the_known_ones(name):
    with pytest.raises(UserError, match="one of classic, children, food"):
        lists.load(name)
