import functools

import numpy as np
import pytest

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.ear import Ear
from voicecodenames.hearing.loading import Recognizers
from voicecodenames.hearing.vosk_grammar import Decoders
from voicecodenames.hearing.vosk_recognizer import Vosk
from voicecodenames.hearing.whisper_recognizer import Whisper

BLOCK = RATE // 20


@pytest.fixture(scope="session")
def recognizers(vosk_model, whisper_model):
    vosk, whisper = Vosk(vosk_model), Whisper(whisper_model)
    return {
        "both": Recognizers(vosk, whisper),
        "vosk": Recognizers(vosk),
        "whisper": Recognizers(None, whisper),
    }


@pytest.fixture(scope="module")
def kept_decoders():
    """A grammar takes longer to build than most tests take to run. What a decoder has read can tip a close
    call, so no file gets another's: which files share a worker changes from run to run."""
    return functools.cache(Decoders)


@pytest.fixture
def ear(recognizers, kept_decoders, request, monkeypatch):
    """With both recognizers, unless the test is marked to run with each in turn."""
    monkeypatch.setattr("voicecodenames.hearing.ear.Decoders", kept_decoders)
    return Ear(recognizers[getattr(request, "param", "both")])


@pytest.fixture
def events(ear):
    """Plays sounds one after another in a faintly hissing room."""

    def play(listening, *parts, hiss=3e-4):
        ear.expect(listening)
        rng, happened = np.random.default_rng(0), []
        for sound in (np.zeros(RATE), *parts, np.zeros(2 * RATE)):
            sound = (sound + rng.normal(0, hiss, len(sound))).astype(np.float32)
            for start in range(0, len(sound), BLOCK):
                happened += ear.feed(sound[start : start + BLOCK])
        return happened

    return play


@pytest.fixture
def hear(events):
    """Like `events`, but gives only the commands."""
    return lambda *args, **kwargs: [e.heard for e in events(*args, **kwargs) if getattr(e, "heard", None)]
