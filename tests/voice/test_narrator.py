import contextlib
import itertools
import threading
from concurrent.futures import Future

import numpy as np
import pytest

from tests.support.processes import children
from tests.support.waiting import wait_for
from voicecodenames.audio.speaker import MUTED
from voicecodenames.store import models
from voicecodenames.voice import renderer
from voicecodenames.voice.engine import Voice
from voicecodenames.voice.narrator import Narrator, Outcome

LONG = "This line goes on and on. " * 40


@pytest.fixture
def faults():
    return []


@pytest.fixture
def narrator(sound_card, faults):
    with contextlib.closing(Narrator(Voice(), "", faults.append)) as narrator:
        yield narrator


def say(narrator, text):
    outcome = Future()
    narrator.say(text, outcome.set_result)
    return outcome.result(30)


def loud_seconds(samples):
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    return np.sum(np.abs(frames).max(axis=1, initial=0) > 0.02) / 100


def sounds(narrator, sound_card):
    recording = sound_card.record()
    say(narrator, "Whale.")
    return wait_for(lambda: loud_seconds(recording()) > 0.2)


def test_lines_and_chimes_sound_in_order(sound_card, narrator, faults):
    recording, done = sound_card.record(), []
    narrator.say("Whale.", lambda _: done.append("whale"))
    narrator.chime("time", lambda _: done.append("chime"))
    narrator.say("Red.", lambda _: done.append("red"))
    wait_for(lambda: len(done) == 3)
    assert (done, narrator.sounding, faults) == (["whale", "chime", "red"], None, [])
    wait_for(lambda: loud_seconds(recording()) > 1)


def test_a_line_into_a_muted_speaker_is_unheard(sound_card, narrator, faults):
    assert say(narrator, "Red.") is Outcome.SAID
    sound_card.mute(part="speaker")
    assert (say(narrator, "Red."), faults) == (Outcome.UNHEARD, [MUTED])
    sound_card.mute(False, part="speaker")
    wait_for(lambda: faults == [MUTED, None])


def test_it_can_be_louder_than_full_volume_and_slower(sound_card):
    played = []

    def measure():
        played.clear()
        say(narrator, "Whale.")
        return np.sum(np.concatenate(played) ** 2), loud_seconds(np.concatenate(played))

    with contextlib.closing(Narrator(Voice(), "", print, played.append)) as narrator:
        energy, seconds = measure()
        narrator.volume = 1.5
        assert measure()[0] > 2 * energy
        narrator.volume = 1
        narrator.change_rate(0.6)
        assert measure()[1] > 1.3 * seconds


def test_hush_ends_the_present_line_and_drops_the_rest(sound_card, narrator):
    done = []
    narrator.say(LONG, done.append)
    narrator.say(LONG + "More.", done.append)
    wait_for(lambda: narrator.sounding == LONG)
    narrator.hush()
    assert sounds(narrator, sound_card)
    assert done == [Outcome.HUSHED] * 2


def test_closing_finishes_every_line_and_leaves_no_child(narrator):
    done = []
    narrator.say(LONG, lambda _: done.append(1))
    narrator.say("Whale.", lambda _: done.append(2))
    wait_for(lambda: narrator.sounding)
    narrator.close()
    wait_for(lambda: len(done) == 2)
    narrator.say("Late.", lambda _: done.append(3))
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
    outcome = Future()
    narrator.say(LONG, outcome.set_result)
    wait_for(lambda: narrator.sounding)
    breaks(sound_card)
    assert outcome.result(30) is say(narrator, LONG) is Outcome.UNHEARD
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
    with contextlib.closing(renderer.Renderer(Voice(), faults.append)) as lines:
        red, blue = (lines.order(text).result(30) for text in ("Red.", "Blue."))
        monkeypatch.setattr(renderer, "CACHE_BYTES", red[0].nbytes + blue[0].nbytes * 1.7)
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
    with contextlib.closing(renderer.Renderer(Voice("piper"), faults.append)) as lines:
        plain = lines.order("Red.").result(30)
        arrived.set()
        fresh = (f"Line {number}." for number in itertools.count())
        wait_for(lambda: lines.order(next(fresh)).result(60) and lines.order("Red.").result(60) is not plain)
        (engine,) = children("synthesis")
        assert any("piper" in library.path for library in engine.memory_maps())
    assert not any(faults)
