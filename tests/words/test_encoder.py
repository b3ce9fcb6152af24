import shutil

import numpy as np
import pytest

from voicecodenames.errors import UserError
from voicecodenames.language.en.lexicon import english
from voicecodenames.players.computer import open_computer
from voicecodenames.store import models
from voicecodenames.words.encoder import MODEL, Encoder

WORDS = ["whale", "ice cream", "piano"]


@pytest.fixture
def folder(model_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path))
    return shutil.copytree(model_folder, tmp_path / MODEL)


def test_vectors_are_worked_out_once(folder):
    first = Encoder(folder).encode_once("words", WORDS)
    (cache,) = folder.glob("words-*")
    cache.write_bytes((-first).tobytes())
    assert np.array_equal(Encoder(folder).encode_once("words", WORDS), -first)


@pytest.mark.parametrize("spoil", [lambda whole: whole[:1001], lambda whole: bytes(len(whole))])
def test_a_cache_spoiled_by_a_power_cut_is_made_again(folder, spoil):
    first = Encoder(folder).encode_once("words", WORDS)
    (cache,) = folder.glob("words-*")
    cache.write_bytes(spoil(cache.read_bytes()))
    assert np.array_equal(Encoder(folder).encode_once("words", WORDS), first)


@pytest.mark.parametrize("file", ["tokenizer.json", "onnx/model_quantized.onnx"])
def test_a_damaged_model_is_named_with_its_cure(folder, file):
    (folder / file).write_text("damaged")
    models.failure_note(MODEL).touch()
    with pytest.raises(UserError, match=r"damaged.*run `voicecodenames models minilm`"):
        open_computer(english())


def test_a_model_that_cannot_be_had_is_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path))
    models.failure_note(MODEL).touch()
    with pytest.raises(UserError, match="could not be downloaded"):
        open_computer(english())
