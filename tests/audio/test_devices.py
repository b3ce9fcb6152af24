"""Other machines' sound cards, by injection."""

import contextlib
from types import SimpleNamespace

import pytest

from voicecodenames.audio import alsa, devices, portaudio
from voicecodenames.audio.microphone import Microphone
from voicecodenames.errors import UserError

CARDS = """\
 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [USB            ]: USB-Audio - Jabra SPEAK 410 USB
                      Jabra SPEAK 410 USB at usb-0000:01:00.0-1.3, full speed
"""


@pytest.fixture
def held_microphone(tmp_path, monkeypatch):
    (tmp_path / "cards").write_text(CARDS)
    for device, free in (("pcm0c", 0), ("pcm0p", 1)):
        (tmp_path / "card1" / device).mkdir(parents=True)
        facts = f"card: 1\ndevice: 0\nname: USB Audio\nsubdevices_count: 1\nsubdevices_avail: {free}\n"
        (tmp_path / "card1" / device / "info").write_text(facts)
    monkeypatch.setattr(alsa, "CARDS", tmp_path)


def test_a_busy_card_may_be_named(held_microphone):
    devices.check_name("microphone", "Jabra SPEAK 410 USB: Audio")
    assert not devices.is_held("speaker", "jabra")
    with pytest.raises(UserError, match='No microphone has "yeti"'):
        devices.check_name("microphone", "yeti")


def test_a_busy_card_is_not_called_unplugged(held_microphone):
    faults = []
    with contextlib.closing(Microphone("jabra", print, faults.append)) as microphone:
        microphone.start()
    assert faults[0].startswith('The microphone "jabra" is in use')


def test_names_that_windows_cuts_are_matched_whole():
    whole = ["Microphone (Jabra Speak 510 Conference USB)", "Microphone (Jabra Speak 510 Conference Two)"]
    listed = [(0, name[:31]) for name in whole] + [(system, name) for system in (1, 2) for name in whole]
    windows = SimpleNamespace(
        default=SimpleNamespace(hostapi=0),
        query_devices=lambda: [
            {"index": index, "hostapi": system, "name": name, "max_input_channels": 1}
            for index, (system, name) in enumerate(listed)
        ],
    )
    found = portaudio._devices(windows, "microphone")
    parts = (*whole, "conference two", whole[0][:31])
    assert [found[portaudio.best_match(part, found)]["index"] for part in parts] == [0, 1, 1, 0]


def test_while_the_sound_server_hangs_the_last_lists_stand_in(sound_card, monkeypatch):
    assert (devices.microphones(), devices.speakers()) == (["default"], ["default"])
    sound_card.freeze()
    monkeypatch.setattr(devices, "PANEL_SECONDS", 0.5)
    assert devices.both_at_once() == (["default"], ["default"])
