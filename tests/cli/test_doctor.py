import re
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.support.playing import COMMAND, run
from tests.support.speech import speak
from voicecodenames.doctor.machine import sound_server_tools
from voicecodenames.doctor.sound import levels


def test_the_doctor_speaks_hears_a_guess_and_measures_it(sound_card, vosk_model):
    sound_card.hiss(0.001)
    recording, report = sound_card.record(), ""
    command = [
        *COMMAND,
        "doctor",
        "--mic",
        "def",
        "--port",
        "0",
        "--recognizer",
        "vosk",
        "--vosk-model",
        vosk_model,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as doctor:
        for line in doctor.stdout:
            report += line
            if asked := re.search('Now say.*"(.*)"', line):
                sound_card.speak(speak(asked[1], "rms"))
    assert doctor.returncode == 0, report
    assert re.search('ok +hearing +Heard "We guess pirate"', report)
    speech, noise = map(int, re.search(r"ok +level +Speech (\S+) dB, noise (\S+) dB", report).groups())
    assert speech > -30
    assert noise == pytest.approx(-60, abs=2)
    assert np.abs(recording()).max() > 0.3


def test_each_failure_comes_with_its_cure(home, tmp_path, monkeypatch):
    (home / "settings.toml").write_text('rate = 9\nvoice_name = "zzz"\nlocal_only = true\n')
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("doctor", "--port", taken.getsockname()[1], "--vosk-model", tmp_path, "--mic", "jabra")
    failures = dict(re.findall(r"^FAIL +(\w+) +(.*)", result.stdout, re.MULTILINE))
    assert (result.returncode, result.stderr) == (1, "")
    assert failures.keys() == {"settings", "port", "model", "voice", "speaker", "microphone"}
    assert "must be a number from 0.5 to 2" in failures["settings"]
    assert "--port" in failures["port"]
    assert 'No microphone called "jabra" was found; plug it in' in failures["microphone"]


@pytest.mark.parametrize(
    ("module", "missing", "cure"),
    [("vosk", "libatomic.so.1", "libatomic1"), ("sounddevice", "PortAudio", "libportaudio2")],
)
def test_a_missing_system_library_is_named(tmp_path, monkeypatch, module, missing, cure):
    (tmp_path / f"{module}.py").write_text(f"raise OSError('{missing} not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = run("doctor", "--port", 0)
    assert result.returncode == 1
    assert f"run `sudo apt install {cure}`" in result.stdout


@pytest.mark.parametrize(
    ("noise", "speech", "advice"),
    [(0.001, 3, "gain down"), (0.05, 0.08, "nearer, and away"), (0, 0.003, "gain up")],
)
def test_bad_levels_get_advice(noise, speech, advice):
    wave = np.sin(np.arange(800, dtype=np.float32))
    room = [wave * noise] * 20
    assert advice in levels(room, room + [np.clip(wave * speech, -1, 1)] * 10).text


def test_a_sound_server_needs_pactl_and_a_bridge_from_alsa(sound_card, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    assert list(sound_server_tools()) == []
    (tmp_path / "pulse").symlink_to(Path(sound_card.variables["PULSE_SERVER"].removeprefix("unix:")).parent)
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        pactl, bridge = sound_server_tools()
    assert "apt install pulseaudio-utils" in pactl.text
    assert "apt install libasound2-plugins" in bridge.text
    with Path(sound_card.variables["ALSA_CONFIG_PATH"]).open("a") as config:
        config.write("pcm.pulse.type pulse\n")
    assert list(sound_server_tools()) == []
