"""Dictation from the sound to the deal."""

import pytest

from bench import dictation
from bench.simulation import scenes

CARDS = """
    wallet cricket blender anthem falcon    girder napkin trophy helmet magnet
    tractor velvet puppet saddle lantern
    goblin pebble kettle statue ribbon    furniture ticket blanket chimney whistle
""".split()  # noqa: SIM905


def host_of(ear):
    return dictation.Host(ear, lambda line: scenes.speak(line, "flite:rms"))


def count_right(host):
    return sum(map(str.__eq__, host.cards, CARDS))


def test_talk_between_the_rows_is_not_taken_down(ear):
    host = host_of(ear)
    host.read(dictation.lines(CARDS, "named rows")[:2])
    host.say("Where did you put the rest of the cards?")
    assert all(host.cards[:10])
    assert not any(host.cards[10:])


def test_a_mend_may_pause_and_a_spelling_ends_with_its_last_letter(ear):
    host = host_of(ear)
    host.table.type("wallet, cricket, blender, anthem, falcon")
    host.say("Not cricket,", pause=0.8)
    host.say("pocket.")
    host.say("Word five is spelled G, I, R, D, E, R.")
    assert host.cards[:6] == ["wallet", "pocket", "blender", "anthem", "girder", ""]


@pytest.mark.parametrize("ear", ["vosk", "whisper"], indirect=True)
def test_either_recognizer_works_alone(ear):
    host = host_of(ear)
    host.read(dictation.lines(CARDS, "named rows")[:1])
    assert count_right(host) >= 4
