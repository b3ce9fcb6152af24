"""The canceller in a simulated room. Levels are in dB, and the narrator's echo is about 35 over the hiss."""

import numpy as np
import pytest

from tests.support import room
from tests.support.speech import silence, speak
from voicecodenames.audio.echo.canceller import EchoCanceller
from voicecodenames.audio.echo.room_filter import HOP
from voicecodenames.audio.samples import RATE

OPENING = "New game. Red starts. Red spymaster, your clue. Say a word and a number."
LINE = "That's blue! Two guesses left."
HISS = 0.002
BLOCK = 2 * HOP


class Table:
    def __init__(self, **path):
        self.rng = np.random.default_rng(1)
        self.path = room.EchoPath(room.response(self.rng), **path)
        self.canceller = EchoCanceller()
        self.narrate(OPENING)

    def narrate(self, line=LINE, voice=()):
        """Gives what came out. `voice` is said over the line."""
        return self.play(speak(line, "en-us") if line else silence(2), voice)

    def play(self, sound, voice=()):
        played = np.concatenate([silence(0.3), sound, silence(0.7)])
        played = played[: len(played) // BLOCK * BLOCK]
        self.near = self.rng.normal(0, HISS, len(played)).astype(np.float32)
        self.near[RATE // 2 :][: len(voice)] += voice
        out, self.hidden = [], 0
        for block, near in zip(played.reshape(-1, BLOCK), self.near.reshape(-1, BLOCK), strict=True):
            self.canceller.played(block)
            cleaned, hidden = self.canceller.clean(self.path(block) + near)
            out.append(cleaned)
            self.hidden += hidden
        return np.concatenate(out)[HOP:]

    def left(self):
        """The loudest eighth of a second that is left of a line, over the hiss."""
        out = self.narrate()
        return 20 * np.log10(out[: len(out) // 2000 * 2000].reshape(-1, 2000).std(axis=1).max() / HISS)

    def clarity(self):
        """A voice that talks over a line, over all else that comes out with it."""
        out = self.narrate(voice=0.3 * speak("No, we guess the other one.", "rms"))
        near = self.near[: len(out)]
        return 20 * np.log10(near.std() / (out - near).std())


@pytest.mark.parametrize("path", [{"delay": 0.02}, {"delay": 0.3, "gain": 1.0}, {"gain": 0.0}], ids=str)
def test_after_the_opening_the_narrator_is_gone_and_a_voice_over_it_is_clear(path):
    table = Table(**path)
    assert table.left() < 6
    assert table.clarity() > 15
    assert table.hidden == 0


def test_a_delay_far_beyond_bluetooths_is_learnt_a_line_later():
    table = Table(delay=0.7)
    table.narrate()
    assert table.left() < 6
    assert table.clarity() > 15


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda path: path.slip(0.04), id="later"),
        pytest.param(lambda path: path.slip(-0.1), id="sooner"),
        pytest.param(lambda path: setattr(path, "gain", 0.7), id="turned up"),
        pytest.param(lambda path: setattr(path, "gain", 0.0), id="headphones"),
    ],
)
def test_a_change_is_owned_up_to_and_followed(change):
    table = Table()
    change(table.path)
    table.narrate(OPENING)
    assert table.hidden > 0
    assert table.left() < 6
    assert table.clarity() > 15


@pytest.mark.parametrize("samples", [-8, 3, 12])
def test_a_slip_of_a_few_samples_after_a_silence_is_not_taken_for_drift(samples):
    table = Table()
    for _ in range(3):
        table.narrate(None)
    table.path.slip(samples / RATE)
    table.narrate()
    for _ in range(3):
        table.narrate(None)
        assert table.left() < 10


@pytest.mark.parametrize("word", ["Mirror.", "Red.", "Piano."])
def test_a_word_that_is_said_twice_is_not_taken_for_a_slip(word):
    """Its echo matches both places, and a canceller that moved would let the next line's start through."""
    table = Table(delay=0.1)
    once = np.concatenate([np.trim_zeros(speak(word, "en-us")), silence(0.3)])
    for _ in range(3):
        table.play(np.concatenate([once, once]))
        assert table.hidden == 0
        assert table.left() < 6


def test_a_speaker_whose_clock_drifts_is_followed_through_a_long_silence():
    table = Table(drift=8e-5)
    for _ in range(3):
        table.narrate()
    for _ in range(10):
        table.narrate(None)
    assert table.left() < 10
    assert table.hidden == 0


def test_after_a_muted_spell_the_echo_is_still_hidden_under_the_rooms_noise_and_not_under_silence():
    table = Table()
    for _ in range(160):
        table.canceller.played(np.zeros(BLOCK, np.float32))
        table.canceller.clean(table.path(np.zeros(BLOCK, np.float32)), switched_off=True)
    out = table.narrate()
    assert out[: len(out) // 2000 * 2000].reshape(-1, 2000)[1:].std(axis=1).min() > HISS / 2


def test_a_speaker_that_stops_in_mid_line_does_not_leave_the_ear_deaf():
    canceller, rng = EchoCanceller(), np.random.default_rng(0)
    canceller.played(speak("Whale.", "en-us")[: RATE // 4])
    hidden = [canceller.clean(rng.normal(0, HISS, BLOCK).astype(np.float32))[1] for _ in range(60)]
    assert any(hidden[:20])
    assert not any(hidden[25:])
