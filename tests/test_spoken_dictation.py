"""A real board, from a recording of its dictation to the deal."""

import numpy as np

from tests.support.playing import key, of_kind, play
from tests.support.speech import silence, speak
from voicecodenames.audio import wav

SCRIPT = (
    "Referee, take down our board.",
    "Yes.",
    "Row one: wallet, cricket, blender, trophy, falcon.",
    "Tractor, velvet, puppet, saddle, lantern.",
    "Referee, whose turn?",
    *("Helmet.", "Magnet.", "Napkin.", "Statue.", "Ribbon."),
    "Not cricket, pocket.",
    "Row four: furniture, ticket, blanket, chimney, whistle.",
    "Row five: doctor, ambulance, kettle, newspaper, festival.",
    "Yes.",
)
BOARD = """
    wallet pocket blender trophy falcon    tractor velvet puppet saddle lantern
    helmet magnet napkin statue ribbon    furniture ticket blanket chimney whistle
    doctor ambulance kettle newspaper festival
"""


def test_a_board_is_dictated_at_any_pace_mended_and_dealt(tmp_path, vosk_model, whisper_model):
    parts = [part for line in SCRIPT for part in (silence(1.5), speak(line, "rms"))]
    sound = np.concatenate([*parts, silence(2)])
    sound += np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)
    wav.write(tmp_path / "board.wav", sound, 16000)

    events = play("--input", tmp_path / "board.wav", "--vosk-model", vosk_model)

    assert "I have ten cards so far." in [event["text"] for event in of_kind(events, "said")]
    assert list(key()) == BOARD.split()
