import contextlib
import itertools
import threading

import numpy as np
import pytest

from tests.support.processes import children
from tests.support.waiting import wait_for
from voicecodenames.audio.microphone import Microphone
from voicecodenames.store import models
from voicecodenames.voice import studio
from voicecodenames.voice.engine import Voice
from voicecodenames.voice.narrator import Narrator

LONG = "This line goes on and on. " * 40


@pytest.fixture
def faults():
    return []


@pytest.fixture
def narrator(sound_card, faults):
    with contextlib.closing(Narrator(Voice(), "", faults.append)) as narrator:
        yield narrator


def say(narrator, text):
    done = threading.Event()
    narrator.say(text, done.set)
    assert done.wait(30)


def loud_seconds(samples):
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    return np.sum(np.abs(frames).max(axis=1, initial=0) > 0.02) / 100


def sounds(narrator, sound_card):
    recording = sound_card.record()
    say(narrator, "Whale.")
    return wait_for(lambda: loud_seconds(recording()) > 0.2)


def test_lines_and_chimes_sound_in_order(sound_card, narrator, faults):
    recording, done = sound_card.record(), []
    narrator.say("Whale.", lambda: done.append("whale"))
    narrator.chime("time", lambda: done.append("chime"))
    narrator.say("Red.", lambda: done.append("red"))
    wait_for(lambda: len(done) == 3)
    assert (done, narrator.sounding, faults) == (["whale", "chime", "red"], None, [])
    wait_for(lambda: loud_seconds(recording()) > 1)


def test_the_echo_of_a_line_arrives_while_it_counts_as_sounding(sound_card, narrator):
    sound_card.echo()
    heard = []
    microphone = Microphone("", lambda block: heard.append((np.abs(block).max(), narrator.sounding)), print)
    with contextlib.closing(microphone):
        microphone.start()
        say(narrator, "Two guesses left.")
        count = len(heard)
        wait_for(lambda: len(heard) > count + 10)
    during = [line for level, line in heard if level > 0.02]
    assert during.count("Two guesses left.") > 0.6 * len(during) > 5


def test_hush_ends_the_present_line_and_drops_the_rest(sound_card, narrator):
    done = []
    narrator.say(LONG, lambda: done.append(1))
    narrator.say(LONG + "More.", lambda: done.append(2))
    wait_for(lambda: narrator.sounding == LONG)
    narrator.hush()
    assert sounds(narrator, sound_card)
    assert done == [1, 2]


def test_closing_finishes_every_line_and_leaves_no_child(narrator):
    done = []
    narrator.say(LONG, lambda: done.append(1))
    narrator.say("Whale.", lambda: done.append(2))
    wait_for(lambda: narrator.sounding)
    narrator.close()
    wait_for(lambda: len(done) == 2)
    narrator.say("Late.", lambda: done.append(3))
    assert done == [1, 2, 3]
    wait_for(lambda: children("portaudio") + children("synthesis") == [])


@pytest.mark.parametrize(
    ("breaks", "mends"),
    [
        pytest.param(lambda card: card.freeze(), lambda card: card.freeze(False), id="server hung"),
        pytest.param(lambda card: card.kill(), lambda card: card.start(), id="server killed"),
    ],
)
def test_a_speaker_that_goes_holds_up_no_line_and_comes_back(
    sound_card, narrator, faults, capfd, breaks, mends
):
    done = threading.Event()
    narrator.say(LONG, done.set)
    wait_for(lambda: narrator.sounding)
    breaks(sound_card)
    assert done.wait(30)
    say(narrator, LONG)
    mends(sound_card)
    wait_for(lambda: len(faults) == 2)
    assert sounds(narrator, sound_card)
    assert faults == ["The speaker has stopped; check its plug.", None]
    assert capfd.readouterr() == ("", "")


def test_a_hung_engine_is_replaced_and_its_line_is_still_said(sound_card, narrator, faults):
    say(narrator, "Red.")
    children("synthesis")[0].suspend()
    assert sounds(narrator, sound_card)
    assert faults == ["The voice has stopped, so I am restarting it.", None]
    assert len(children("synthesis")) == 1


def test_a_prepared_line_needs_no_engine(sound_card, narrator, faults):
    narrator.prepare(["Whale."])
    say(narrator, "Red.")  # long enough for the other to be rendered meanwhile
    say(narrator, "Blue.")
    children("synthesis")[0].suspend()
    assert sounds(narrator, sound_card)
    assert faults == []


def test_the_cache_drops_the_line_that_was_needed_least_lately(monkeypatch, faults):
    with contextlib.closing(studio.Studio(Voice(), faults.append)) as lines:
        red, blue = (lines.order(text).result(30) for text in ("Red.", "Blue."))
        monkeypatch.setattr(studio, "CACHE_BYTES", red[0].nbytes + blue[0].nbytes * 1.7)
        assert lines.order("Red.").result(30) is red
        lines.order("Green.").result(30)
        assert lines.order("Red.").result(30) is red
        assert lines.order("Blue.").result(30) is not blue


def test_without_any_engine_lines_are_done_at_once_and_the_cure_given_once(
    sound_card, faults, tmp_path, monkeypatch
):
    (tmp_path / "pyttsx3.py").write_text("raise OSError('libespeak-ng.so.1: not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with contextlib.closing(Narrator(Voice(), "", faults.append)) as narrator:
        say(narrator, LONG)
        say(narrator, LONG)
    assert faults == ["The narrator has no speech engine; run `sudo apt install espeak-ng`."]


@pytest.mark.parametrize(
    ("voice", "cause"), [(Voice(name="zzz"), "No voice has"), (Voice("piper"), "could not be downloaded")]
)
def test_the_standard_voice_stands_in(sound_card, faults, tmp_path, monkeypatch, voice, cause):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path))
    models.failure_note("piper").touch()
    with contextlib.closing(Narrator(voice, "", faults.append)) as narrator:
        assert sounds(narrator, sound_card)
    assert len(faults) == 1
    assert cause in faults[0]


def test_piper_takes_over_once_its_model_has_arrived(piper_model, faults, monkeypatch):
    arrived = threading.Event()
    monkeypatch.setattr(models, "folder", lambda name: None)
    monkeypatch.setattr(models, "fetch", lambda name: arrived.wait() and piper_model)
    with contextlib.closing(studio.Studio(Voice("piper"), faults.append)) as lines:
        plain = lines.order("Red.").result(30)
        arrived.set()
        fresh = (f"Line {number}." for number in itertools.count())
        wait_for(lambda: lines.order(next(fresh)).result(60) and lines.order("Red.").result(60) is not plain)
        (engine,) = children("synthesis")
        assert any("piper" in library.path for library in engine.memory_maps())
    assert not any(faults)
