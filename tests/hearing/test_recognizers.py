"""The contract in hearing/recognizer.py, for every recognizer that the manifest lists."""

import itertools

import numpy as np
import pytest

from bench.simulation import lines, scenes
from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.hints import Due, Moment
from voicecodenames.hearing.history import FPS, HOP, History
from voicecodenames.hearing.loading import load, open_ear
from voicecodenames.hearing.recognizer import Hints
from voicecodenames.hearing.transcript import bare
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.resources import languages
from voicecodenames.store import models


@pytest.fixture(scope="module", params=models.recognizers())
def recognizer(request):
    return load(request.param, request.getfixturevalue(f"{request.param}_model"))


@pytest.fixture
def hints(phrases):
    return Hints(Moment(Vocabulary(phrases), Listening(Stage.GUESS, lines.BOARD), Due.GUESS, close=True))


def clip_of(text, voice="flite:rms"):
    speech = scenes.speak(text, voice)
    samples = np.pad(speech * (0.1 / scenes.loudest(speech)), (RATE, RATE + -len(speech) % HOP))
    history = History()
    for frame in samples.astype(np.float32).reshape(-1, HOP):
        history.add(frame)
    return Clip(history, [(FPS, history.now - FPS)], FPS // 4)


def test_readings_come_best_first_with_a_time_for_each_word(recognizer, hints):
    clip = clip_of("We guess hammer.")
    readings = recognizer.read(clip, hints)
    assert bare(readings[0].words) == ("we", "guess", "hammer")
    assert [it.score for it in readings] == sorted((it.score for it in readings), reverse=True)
    for reading in readings:
        marks = [mark for span in reading.times for mark in span]
        assert len(reading.times) == len(reading.words)
        assert all(-0.05 <= mark <= len(clip.samples) / RATE + 0.05 for mark in marks)
        assert all(later >= earlier - 0.001 for earlier, later in itertools.pairwise(marks))


def test_hints_do_not_turn_talk_into_a_move(recognizer, hints):
    best, *_ = recognizer.read(clip_of("I think we should wait."), hints)
    assert bare(best.words)[:2] == ("i", "think")


def test_what_it_has_read_before_changes_nothing(recognizer, hints):
    clip = clip_of("Lock in the candle.", "flite:slt")
    first = recognizer.read(clip, hints)[0]
    for text in lines.TALK[:8]:
        recognizer.read(clip_of(text.format("hammer", "candle"), "flite:awb"), hints)
    again = recognizer.read(clip, hints)[0]
    assert (again.words, again.score) == (first.words, pytest.approx(first.score, abs=0.05))
    assert np.allclose(again.times, first.times, atol=0.031)


def test_it_says_which_words_it_could_give(recognizer):
    assert recognizer.knows(("ice", "cream"))
    assert not recognizer.knows(("\N{CJK UNIFIED IDEOGRAPH-9BE8}",))


def test_a_language_with_no_recognizer_is_played_by_hand(phrases, monkeypatch):
    monkeypatch.setitem(languages()["en"], "recognizers", [])
    with pytest.raises(models.Unavailable, match="type or tap"):
        open_ear("auto", phrases, pytest.fail)
