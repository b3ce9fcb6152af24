"""Duet and Pictures by voice, from a recording, through the real recognizers."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.playing import of_kind, play
from tests.support.speech import silence, speak
from tests.support.table import PICTURES, duet
from tests.test_spoken_game import BOARD
from voicecodenames.audio import wav
from voicecodenames.game.house import HouseRules
from voicecodenames.store import save_format, saves


@pytest.fixture
def play_aloud(tmp_path, vosk_model, whisper_model):
    def play_aloud(deal, *lines):
        """A line that ends in a dash is answered at once."""
        saves.create(1, save_format.Header("id", deal, HouseRules()))
        parts = [silence(1)]
        for index, line in enumerate(lines):
            parts += [
                speak(line.rstrip(" -"), ("slt", "rms")[index % 2]),
                silence(1 if line[-1] == "-" else 3.5),
            ]
        sound = np.concatenate(parts)
        sound += np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)
        wav.write(tmp_path / "game.wav", sound, 16000)
        return play("--input", tmp_path / "game.wav", "--vosk-model", vosk_model)

    return play_aloud


def test_duet_into_sudden_death(play_aloud):
    events = play_aloud(
        replace(duet(2), words=tuple(BOARD.split())),
        "My clue is flowers, three.",
        "We guess garden.",
        "Final answer, piano.",  # a bystander on red's face, and an agent on blue's
        "My clue is music, two.",
        "We guess piano.",
        "We pass.",
        "Red guesses trumpet.",
        "We guess rocket. -",
        "Blue.",
        "Blue guesses tiger.",
    )
    assert [(event["word"], event["team"], event["role"]) for event in of_kind(events, "revealed")] == [
        ("garden", "red", "agent"),
        ("piano", "red", "bystander"),
        ("piano", "blue", "agent"),
        ("trumpet", "blue", "agent"),
        ("rocket", "red", "agent"),
        ("tiger", "red", "bystander"),
    ]
    assert of_kind(events, "sudden_death")
    assert of_kind(events, "lost")[0]["ending"] == "sudden-death"


def test_pictures_by_number_place_and_thing(play_aloud):
    events = play_aloud(
        PICTURES,
        "My clue is tiger, three.",
        "We guess the lighthouse.",
        "We guess card seven.",
        "We guess row one, column four.",
        "We pass.",
        "My clue is animals, three.",
        "We guess card thirteen.",
        "We guess number fifteen.",
        "We guess the umbrella. -",
        "No. -",
        "Yes.",
    )
    assert [event["word"] for event in of_kind(events, "revealed")] == ["1", "7", "4", "13", "15", "20"]
    assert of_kind(events, "won") == [{"event": "won", "team": "red"}]
