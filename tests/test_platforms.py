"""What the documents of Windows, macOS and the hub's client say they do, injected."""

import errno
import io
import math
import subprocess
import sys
import tempfile
from dataclasses import replace
from types import SimpleNamespace

import pytest
from rich.console import Console
from rich.text import Text

from tests.support.playing import Playing, run
from tests.support.waiting import wait_for
from voicecodenames import cli
from voicecodenames.audio import portaudio
from voicecodenames.cli import key
from voicecodenames.doctor import machine
from voicecodenames.doctor.finding import Health
from voicecodenames.errors import UserError
from voicecodenames.screens import output
from voicecodenames.store import models
from voicecodenames.voice import synthesis
from voicecodenames.voice.engine import Engine, Voice

CURE = "install Microsoft's Visual C++ runtime"


def pretend(monkeypatch, module, platform):
    """Only for this module: the standard library must not believe it."""
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.fixture
def no_runtime(tmp_path, monkeypatch):
    message = "DLL load failed while importing onnxruntime_pybind11_state: The module could not be found."
    (tmp_path / "onnxruntime.py").write_text(f"raise ImportError({message!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_without_the_runtime_the_doctor_names_it(no_runtime):
    result = run("doctor", "--port", 0)
    assert (result.returncode, result.stderr) == (1, "")
    assert CURE in result.stdout
    assert "pip install" not in result.stdout


def test_without_the_runtime_the_computer_says_one_sentence(no_runtime, model_folder):
    result = run("suggest", "clue", "--batch", typed='{"own": ["whale"]}\n')
    (sentence,) = result.stderr.splitlines()
    assert CURE in sentence


def test_without_the_runtime_piper_says_why(no_runtime, monkeypatch):
    monkeypatch.setattr("voicecodenames.voice.engine.piper_installed", lambda: True)
    with pytest.raises(UserError, match="Visual C"):
        Engine(Voice("piper", "any.onnx")).render("Hello.")


@pytest.mark.parametrize(
    "flags", [("--recognizer", "vosk"), ("--recognizer", "auto"), ("--input", "keyboard")]
)
def test_without_the_runtime_a_game_goes_on(no_runtime, vosk_model, whisper_model, model_folder, flags):
    with Playing("--mute", "--vosk-model", vosk_model, *flags) as game:
        game.expect("dealt")
        wait_for(lambda: "commonest questions" in game.errors, 60)
        game.type("riddle 2")
        game.expect("clue")
        assert game.stop() == 0
    assert all(CURE in line for line in game.errors.splitlines())
    assert ("Vosk listens alone" in game.errors) == ("auto" in flags)


def test_the_doctor_tries_the_library_that_the_manifest_names(monkeypatch):
    added = replace(models.manifest()[models.recognizers()[0]], library="absent_library")
    monkeypatch.setattr(models, "manifest", lambda: {"added": added})
    (finding,) = machine.libraries()
    assert finding.text.startswith("absent_library doesn't load")


def test_the_doctor_tries_once_in_a_folder_that_refuses(home, monkeypatch):
    assert machine.disk().health is Health.GOOD
    assert list(home.iterdir()) == []
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as windows:  # where tempfile takes a refusal for a name that is in use
        windows.setattr(
            tempfile, "_os", SimpleNamespace(**vars(tempfile._os) | {"name": "nt", "open": refuse})
        )
        windows.setattr("pathlib.Path.open", refuse)
        finding = machine.disk()
    assert (finding.health, len(tries)) == (Health.BAD, 1)


@pytest.mark.parametrize(
    ("platform", "file", "quiet"), [("win32", None, True), ("win32", "a?.txt", False), ("linux", None, False)]
)
def test_einval_ends_a_command_quietly_only_for_a_pipe_on_windows(
    monkeypatch, tmp_path, platform, file, quiet
):
    pretend(monkeypatch, output, platform)
    monkeypatch.setattr(key, "run", raising(OSError(errno.EINVAL, "Invalid argument", file)))
    with (tmp_path / "out").open("w") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        if quiet:
            assert cli.main(["key"]) == 0
        else:
            with pytest.raises(OSError, match="Invalid argument"):
                cli.main(["key"])


def test_a_game_on_windows_learns_that_its_reader_has_left(monkeypatch):
    pretend(monkeypatch, output, "win32")
    pipe = SimpleNamespace(write=raising(OSError(errno.EINVAL, "Invalid argument")))
    backlog = output._Backlog(SimpleNamespace(flush=lambda: None, buffer=pipe))
    backlog.write(b"one")
    backlog.finish()
    backlog.thread.join()
    with pytest.raises(BrokenPipeError):
        backlog.write(b"two")


def test_the_old_windows_console_is_cleared_by_cls_and_written_only_by_rich(monkeypatch, capsys):
    screen, commands = io.StringIO(), []
    frames = iter([Text("WHALE", "red"), Text("WHALE", "red"), Text("WHALE", "blue")])
    console = Console(file=screen, force_terminal=True, legacy_windows=True, color_system="windows")
    monkeypatch.setattr(key, "Console", lambda: console)
    monkeypatch.setattr(key, "_frame", lambda *_: next(frames))
    monkeypatch.setattr(key, "_POLL_SECONDS", 0)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    with pytest.raises(StopIteration):
        key._watch(None, after_ready=False)
    assert (commands, screen.getvalue().count("WHALE"), capsys.readouterr().out) == (["cls"] * 2, 2, "")


def test_each_slower_and_faster_is_another_step_of_sapi(monkeypatch):
    pretend(monkeypatch, synthesis, "win32")
    rates = [0.5, 0.55, 0.7, 0.85, 1, 1.15, 1.3, 1.45, 1.6, 1.75, 1.9, 2]
    steps = [
        int(math.log(synthesis._words_a_minute(rate) / 156.63, 1.11)) for rate in rates
    ]  # as pyttsx3 does
    assert steps == sorted(set(steps))
    assert steps[rates.index(1)] == 0


@pytest.mark.parametrize(("platform", "seconds"), [("darwin", 0.025), ("linux", 0.2)])
def test_a_microphone_on_macos_asks_for_no_long_buffer(monkeypatch, platform, seconds):
    pretend(monkeypatch, portaudio, platform)
    sounddevice = SimpleNamespace(RawInputStream=lambda **asked: SimpleNamespace(start=lambda: None, **asked))
    device = {"index": 0, "default_samplerate": 48000, "max_input_channels": 1}
    assert portaudio._open(sounddevice, "microphone", device, None).latency == seconds


def test_the_hub_does_not_download_through_xet(monkeypatch):
    monkeypatch.delenv("HF_HUB_DISABLE_XET", raising=False)
    program = "import voicecodenames, huggingface_hub.constants as hub; print(hub.HF_HUB_DISABLE_XET)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"True"
