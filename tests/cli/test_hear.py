import json

import numpy as np
import pytest

from bench.simulation import lines
from tests.support.speech import silence, speak
from voicecodenames.audio import wav
from voicecodenames.audio.samples import RATE, resample
from voicecodenames.cli import main


@pytest.fixture
def hear(tmp_path, capsys, whisper_model, model_folder):
    def run(phase, texts, *flags, rate=RATE):
        board, audio = tmp_path / "board.txt", tmp_path / "audio.wav"
        board.write_text("\n".join(lines.BOARD))
        scene = np.concatenate([part for text in texts for part in (silence(3), speak(text, "rms"))])
        wav.write(audio, resample(scene, RATE, rate), rate)
        status = main(["hear", "--phase", phase, "--board", str(board), *map(str, flags), str(audio)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


@pytest.mark.parametrize("rate", [8000, 44100, 48000])
def test_any_microphone_rate(hear, vosk_model, rate):
    assert hear("guess", ["We guess hammer."], "--vosk-model", vosk_model, rate=rate) == (
        0,
        [{"at": pytest.approx(4.7, abs=0.6), "command": "guess", "word": "hammer", "sure": True}],
        "",
    )


def test_only_what_the_phase_would_act_on_is_printed(hear, vosk_model):
    said = ["We guess hammer.", "Yes.", "My clue is winter, three."]
    flags = ("--recognizer", "vosk", "--vosk-model", vosk_model)
    (clue,) = hear("clue", said, *flags)[1]
    assert clue == {"at": clue["at"], "command": "clue", "word": "winter", "number": 3, "sure": True}
    assert [line["command"] for line in hear("answer", said, *flags)[1]] == ["guess", "yes"]


def test_a_question_and_a_call_that_is_not_understood(hear, vosk_model):
    said = ["Referee, how many guesses are left?", "Referee, make me a sandwich.", "We guess dolphin."]
    heard = hear("guess", said, "--vosk-model", vosk_model)[1]
    assert [{key: line[key] for key in line if key != "at"} for line in heard] == [
        {"command": "ask-guesses-left", "sure": True},
        {"command": "unclear", "sure": False},
        {"command": "unclear", "reason": "no-such-card", "sure": False},
    ]


def test_without_vosk_it_says_so_and_goes_on_with_whisper(hear):
    status, heard, err = hear("guess", ["We pass."])
    assert (status, [line["command"] for line in heard]) == (0, ["pass"])
    assert err.count("\n") == 1 and "Whisper" in err
