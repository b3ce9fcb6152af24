import contextlib
import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
import vosk

from tests.support.processes import children, ended
from tests.support.waiting import wait_for
from voicecodenames.audio.samples import resample
from voicecodenames.errors import UserError
from voicecodenames.voice.engine import Engine, EngineStopped, Voice

LINE = "Red agent! Two guesses left."


@pytest.fixture(scope="module")
def engine():
    with contextlib.closing(Engine(Voice())) as engine:
        yield engine


def render(text, **voice):
    with contextlib.closing(Engine(Voice(**voice))) as engine:
        return engine.render(text)


def seconds(sound):
    return len(sound[0]) / sound[1]


def test_every_line_is_whole_and_its_own(engine, capfd):
    lengths = np.array([[seconds(engine.render(text)) for text in ("Whale.", LINE)] for _ in range(25)])
    assert np.all((lengths > [0.25, 1.5]) & (lengths < [0.7, 3]))
    assert np.ptp(lengths, axis=0).max() < 0.1
    assert capfd.readouterr() == ("", "")


def test_a_line_has_no_silence_at_either_end(engine):
    samples, rate = engine.render(LINE)
    assert min(np.abs(samples[: rate // 50]).max(), np.abs(samples[-rate // 50 :]).max()) > 0.005


def test_rate_volume_and_name_can_be_set(engine):
    usual = engine.render(LINE)
    changed = render(LINE, rate=1.5, volume=0.5, name="scotland")
    assert seconds(changed) < 0.8 * seconds(usual)
    assert np.abs(changed[0]).max() == pytest.approx(np.abs(usual[0]).max() / 2)


@pytest.mark.parametrize("text", ["<b>whale</b>", "[[whale]]", "whale\0 shark", "$(café) -h \udcff"])
def test_any_words_are_said_as_text(engine, text):
    assert seconds(engine.render(text)) > 0.25


def test_nothing_to_say_makes_no_sound(engine):
    assert seconds(engine.render("")) == seconds(engine.render("…")) == 0


def test_an_unknown_voice_is_refused():
    with pytest.raises(UserError, match='No voice has "zzz"'):
        render(LINE, name="zzz")


def test_a_crashed_engine_starts_again(engine):
    engine.render(LINE)
    children("synthesis")[0].kill()
    with pytest.raises(EngineStopped):
        engine.render(LINE)
    assert seconds(engine.render(LINE)) > 1.5


def test_piper_says_the_line(piper_model, vosk_model):
    samples = resample(*render("The blue team wins the game.", engine="piper"), 16000)
    recognizer = vosk.KaldiRecognizer(vosk.Model(str(vosk_model)), 16000)
    recognizer.AcceptWaveform((np.pad(samples, 8000) * 32767).astype(np.int16).tobytes())
    assert (
        len({"blue", "team", "wins", "game"} & set(json.loads(recognizer.FinalResult())["text"].split())) >= 3
    )


@pytest.mark.parametrize("hung", [False, True])
def test_the_child_ignores_ctrl_c_and_dies_with_its_parent(hung):
    program = """
import signal, sys
from voicecodenames.voice.engine import Engine, Voice
signal.signal(signal.SIGINT, lambda *_: None)
engine = Engine(Voice())
for line in sys.stdin:
    print(len(engine.render(line)[0]) > 0, flush=True)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        [sys.executable, "-c", program], start_new_session=True, text=True, **pipes
    ) as parent:
        for _ in range(2):
            print("Whale.", file=parent.stdin, flush=True)
            assert parent.stdout.readline() == "True\n"
            os.killpg(parent.pid, signal.SIGINT)
        (child,) = children("synthesis", parent.pid)
        if hung:
            child.suspend()
            wait_for(lambda: child.status() == "stopped")
        parent.kill()
        wait_for(lambda: ended(child))
        assert parent.stdout.read() == ""
