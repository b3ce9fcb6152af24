"""Dictation from the sound to the deal."""

import pytest

from bench import dictation, scenes
from voicecodenames.hearing.ear import Ear
from voicecodenames.hearing.loading import Recognizers
from voicecodenames.hearing.vosk_recognizer import Vosk
from voicecodenames.hearing.whisper_recognizer import Whisper

CARDS = """
    wallet cricket blender anthem falcon    girder napkin trophy helmet magnet
    tractor velvet puppet saddle lantern
    goblin pebble kettle statue ribbon    furniture ticket blanket chimney whistle
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def both(vosk_model, whisper_model):
    return Recognizers(Vosk(vosk_model), Whisper(whisper_model))


def host_of(recognizers):
    return dictation.Host(Ear(recognizers), lambda line: scenes.speak(line, "flite:rms"))


def count_right(host):
    return sum(map(str.__eq__, host.cards, CARDS))


@pytest.mark.long
def test_talk_between_the_rows_is_not_taken_down(both):
    host = host_of(both)
    host.read(dictation.lines(CARDS, "named rows")[:2])
    host.say("Where did you put the rest of the cards?")
    assert all(host.cards[:10])
    assert not any(host.cards[10:])


def test_a_mend_may_pause_and_a_spelling_ends_with_its_last_letter(both):
    host = host_of(both)
    host.table.type("wallet, cricket, blender, anthem, falcon")
    host.say("Not cricket,", pause=0.8)
    host.say("pocket.")
    host.say("Word five is spelled G, I, R, D, E, R.")
    assert host.cards[:6] == ["wallet", "pocket", "blender", "anthem", "girder", ""]


@pytest.mark.parametrize("without", ["vosk", "whisper"])
def test_either_recognizer_works_alone(both, without):
    host = host_of(both._replace(**{without: None}))
    host.read(dictation.lines(CARDS, "named rows")[:1])
    assert count_right(host) >= 4
