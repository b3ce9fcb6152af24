import numpy as np
import pytest

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.ear import Ear
from voicecodenames.hearing.loading import load

BLOCK = RATE // 20


@pytest.fixture(scope="session")
def recognizers(vosk_model, whisper_model):
    return {"vosk": load("vosk", vosk_model), "whisper": load("whisper", whisper_model)}


@pytest.fixture
def ear(recognizers, phrases, request):
    """With all the recognizers, unless the test is marked to run with each in turn."""
    choice = getattr(request, "param", "both")
    return Ear({name: it for name, it in recognizers.items() if choice in (name, "both")}, phrases)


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
