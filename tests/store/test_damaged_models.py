"""A damaged model takes away only itself. These use the real models."""

import json
import os
import shutil
import tempfile

import numpy as np
import pytest

from bench.simulation import lines
from tests.support.playing import run
from tests.support.speech import silence, speak
from voicecodenames.audio import wav
from voicecodenames.cli import main
from voicecodenames.hearing.loading import load
from voicecodenames.store import derived, models


@pytest.fixture
def store(tmp_path, monkeypatch, vosk_model, whisper_model, model_folder):
    """The models installed, with no way to download them again."""
    store = tmp_path / "models"
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(store))
    for name, source in (("vosk", vosk_model), ("whisper", whisper_model), (model_folder.name, model_folder)):
        shutil.copytree(source, store / name, ignore=shutil.ignore_patterns(".*"))
        models.failure_note(name).touch()
    return store


@pytest.fixture
def hear(tmp_path):
    """In a process of its own, since the fault was a crash."""
    (tmp_path / "board.txt").write_text("\n".join(lines.BOARD))
    wav.write(tmp_path / "a.wav", np.concatenate([silence(1), speak("We guess hammer.", "rms")]))

    def hear(*flags):
        result = run(
            "hear", "--phase", "guess", "--board", tmp_path / "board.txt", *flags, tmp_path / "a.wav"
        )
        return (
            result.returncode,
            [json.loads(line)["word"] for line in result.stdout.splitlines()],
            result.stderr,
        )

    return hear


def cut_in_half(file):
    os.truncate(file, file.stat().st_size // 2)


@pytest.mark.parametrize(
    ("name", "file", "other"),
    [("vosk", "graph/HCLr.fst", "Whisper"), ("whisper", "onnx/encoder_model_quantized.onnx", "Vosk")],
)
def test_the_other_recognizer_plays_on(store, hear, name, file, other):
    cut_in_half(store / name / file)
    status, heard, said = hear()
    assert (status, heard, said.count("\n")) == (0, ["hammer"], 1)
    assert f"{models.manifest()[name].title} is damaged" in said
    assert f"{other} listens alone" in said


def test_with_no_other_recognizer_it_is_one_sentence(store, hear):
    cut_in_half(store / "vosk" / "graph/disambig_tid.int")
    status, heard, said = hear("--recognizer", "vosk")
    assert (status, heard, said.count("\n")) == (1, [], 1)
    assert "is damaged" in said and "voicecodenames models vosk" in said


@pytest.mark.parametrize("file", ["graph/HCLr.fst", "graph/disambig_tid.int", "am/final.mdl"])
def test_the_hosts_own_damaged_vosk_is_never_loaded(store, file, monkeypatch):
    monkeypatch.setenv(models.own_variable("vosk"), str(store / "vosk"))
    cut_in_half(store / "vosk" / file)
    with pytest.raises(models.Unavailable, match="is damaged; unpack it again"):
        models.load_any(["vosk"], load, pytest.fail)


def test_the_hosts_own_vosk_may_differ_from_the_known_one(store, monkeypatch):
    monkeypatch.setenv(models.own_variable("vosk"), str(store / "vosk"))
    with (store / "vosk/conf/model.conf").open("a") as settings:
        settings.write("--beam=12\n")
    assert models.load_any(["vosk"], load, pytest.fail)["vosk"].knows(("whale",))


def test_a_recognizer_that_fails_to_load_is_left_out(store):
    def loader(name, folder):
        if name == "vosk":
            raise RuntimeError("no such instruction")
        return folder

    said = []
    assert models.load_any(["vosk", "whisper"], loader, said.append) == {"whisper": store / "whisper"}
    assert "can't be loaded (no such instruction)" in said[0]


def test_a_damaged_prepared_copy_is_made_again(store, capsys):
    def build(model, target):
        (target / "graph").write_text("whole")

    prepared = derived.kept(store / "whisper", "prepared", build)
    assert derived.kept(store / "whisper", "prepared", pytest.fail) == prepared
    cut_in_half(prepared / "graph")
    assert models.damaged("whisper")
    assert (derived.kept(store / "whisper", "prepared", build) / "graph").read_text() == "whole"
    assert "is damaged, so it is made again" in capsys.readouterr().err

    cut_in_half(prepared / "graph")
    assert main(["models", "whisper"]) == 0
    assert "its prepared copy was damaged" in capsys.readouterr().out
    assert not models.damaged("whisper")


def test_whisper_hears_after_its_prepared_copy_was_damaged(store, hear):
    load("whisper", store / "whisper")
    for file in (store / "whisper").glob("rebuilt-*/*.onnx"):
        file.write_text("damaged")
    status, heard, said = hear("--recognizer", "whisper")
    assert (status, heard) == (0, ["hammer"])
    assert "is damaged, so it is made again" in said


def test_vosk_loads_for_a_windows_user_whose_name_is_not_ascii(vosk_model, tmp_path, monkeypatch):
    import vosk

    def as_on_windows(path, real=vosk.Model):
        return real(path if path.isascii() else str(tmp_path / "misread"))

    for folder in ("Zoë", "Public"):
        (tmp_path / folder).mkdir()
    monkeypatch.setattr(vosk, "Model", as_on_windows)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Zoë"))
    monkeypatch.setattr("voicecodenames.store.paths.WINDOWS", True)
    monkeypatch.setenv("PUBLIC", str(tmp_path / "Public"))
    assert load("vosk", vosk_model).knows(("hammer",))
    assert list((tmp_path / "Public").iterdir()) == []


def test_with_no_ascii_folder_whisper_listens_alone(vosk_model, whisper_model, tmp_path, monkeypatch):
    (tmp_path / "Zoë").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Zoë"))
    monkeypatch.setattr("voicecodenames.store.paths.WINDOWS", True)
    said = []
    monkeypatch.setenv("VOICECODENAMES_VOSK_MODEL", str(vosk_model))
    assert list(models.load_any(models.to_hear("en", "auto"), load, said.append)) == ["whisper"]
    assert "set TEMP" in said[0] and "Whisper listens alone" in said[0]
