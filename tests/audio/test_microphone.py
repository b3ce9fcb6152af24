"""Faults are timed in samples or not at all, so that a busy machine passes too."""

import contextlib

import numpy as np
import pytest

from tests.support.processes import children
from tests.support.waiting import wait_for
from voicecodenames.audio import devices
from voicecodenames.audio.microphone import MUTED, SILENT, Microphone
from voicecodenames.errors import UserError

TONE = 0.3 * np.sin(2 * np.pi * 500 * np.arange(8000) / 16000)


class Listener:
    def __init__(self, name=""):
        self.blocks, self.faults, self.blocks_at_fault = [], [], []
        self.microphone = Microphone(name, self.blocks.append, self._fault)
        self.microphone.start()

    def _fault(self, fault):
        self.blocks_at_fault.append(len(self.blocks))
        self.faults.append(fault)

    def tone_heard(self, since=0):
        """In seconds."""
        return sum(np.sum(block**2) for block in self.blocks[since:]) / np.mean(TONE**2) / 16000

    def hears(self, sound_card):
        since = len(self.blocks)
        sound_card.speak(TONE)
        return wait_for(lambda: self.tone_heard(since) > 0.4)

    def close(self):
        self.microphone.close()


@pytest.fixture
def listener(sound_card):
    with contextlib.closing(Listener()) as listener:
        yield listener


def test_a_silent_microphone_is_reported_once_and_loses_no_sound_afterwards(sound_card, listener):
    wait_for(lambda: listener.faults)
    assert listener.faults == [SILENT]
    assert listener.blocks_at_fault[0] * 0.05 < 5
    assert listener.hears(sound_card)
    assert listener.faults == [SILENT, None]
    assert not np.concatenate(listener.blocks[: listener.blocks_at_fault[1]]).any()

    assert {(block.dtype.name, block.shape) for block in listener.blocks} == {("float32", (800,))}
    heard = np.concatenate(listener.blocks)
    assert np.fft.rfftfreq(len(heard), 1 / 16000)[np.abs(np.fft.rfft(heard)).argmax()] == pytest.approx(
        500, 0.02
    )


def test_a_muted_microphone_is_reported_and_comes_back(sound_card, listener):
    assert listener.hears(sound_card)
    sound_card.mute()
    muted_at = len(listener.blocks)
    wait_for(lambda: listener.faults)
    assert (listener.blocks_at_fault[0] - muted_at) * 0.05 < 5
    sound_card.mute(False)
    assert listener.hears(sound_card)
    assert listener.faults == [MUTED, None]


@pytest.mark.parametrize(
    ("breaks", "mends"),
    [
        pytest.param(lambda card: card.stall(), lambda card: card.stall(False), id="stalled"),
        pytest.param(lambda card: card.unplug(), lambda card: card.plug_in(), id="unplugged"),
        pytest.param(lambda card: card.kill(), lambda card: card.start(), id="server killed"),
    ],
)
def test_a_microphone_that_stops_is_reported_and_comes_back(sound_card, listener, capfd, breaks, mends):
    assert listener.hears(sound_card)
    breaks(sound_card)
    wait_for(lambda: listener.faults)
    mends(sound_card)
    wait_for(lambda: len(listener.faults) == 2)
    assert listener.hears(sound_card)
    assert listener.faults == ["The microphone has stopped; check its plug.", None]
    assert capfd.readouterr() == ("", "")


def test_a_microphone_that_comes_later_is_found(sound_card):
    sound_card.kill()
    with contextlib.closing(Listener("DEF")) as listener:
        assert listener.faults == ['No microphone called "DEF" was found; plug it in, or choose another.']
        sound_card.start()
        wait_for(lambda: listener.faults[-1] is None)
        assert listener.hears(sound_card)
    assert children("portaudio") == []


def test_without_portaudio_the_cure_is_given(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with contextlib.closing(Listener()) as listener:
        assert "libportaudio2" in listener.faults[0]
    assert devices.speakers() == []


def test_devices_are_listed_and_names_checked(sound_card):
    assert devices.microphones() == devices.speakers() == ["default"]
    devices.check_name("speaker", "Def")
    with pytest.raises(UserError, match='No microphone has "jabra" in its name; choose from: default'):
        devices.check_name("microphone", "jabra")
