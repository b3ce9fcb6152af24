import os
import struct
import threading

import numpy as np
import pytest
import soundfile

from voicecodenames.audio import wav
from voicecodenames.errors import UserError


def tone(rate, channels=1, seconds=1.5):
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(round(rate * seconds)) / rate)
    return np.tile(wave[:, None], channels)


def whole(path):
    return np.concatenate(list(wav.blocks(path)))


@pytest.mark.parametrize(
    ("rate", "channels", "kind", "depth"),
    [
        (8000, 1, "WAV", "PCM_U8"),
        (8000, 1, "WAV", "ULAW"),
        (11025, 2, "WAV", "PCM_16"),
        (16000, 1, "WAV", "PCM_16"),
        (22050, 1, "WAV", "FLOAT"),
        (44100, 2, "WAV", "PCM_24"),
        (48000, 6, "WAVEX", "PCM_32"),
        (96000, 2, "RF64", "DOUBLE"),
        (22050, 1, "AIFF", "PCM_16"),
        (44100, 2, "FLAC", "PCM_16"),
    ],
)
def test_every_usual_format_gives_the_same_sound(tmp_path, rate, channels, kind, depth):
    soundfile.write(tmp_path / "é.wav", tone(rate, channels), rate, format=kind, subtype=depth)
    blocks = list(wav.blocks(tmp_path / "é.wav"))
    assert {(block.dtype.name, block.shape) for block in blocks[:29]} == {("float32", (800,))}
    heard = np.concatenate(blocks)
    assert abs(len(heard) - 24000) <= 1
    assert np.abs(heard[200:23800] - tone(16000)[200:23800, 0]).max() < 0.03


def test_wild_floats_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, np.inf, -7, 0.25]), 16000, subtype="FLOAT")
    assert whole(tmp_path / "a.wav").tolist() == [0, 1, -1, 0.25]


def test_a_recording_cut_short_gives_what_it_has(tmp_path):
    wav.write(tmp_path / "a.wav", tone(16000)[:, 0], 16000)
    os.truncate(tmp_path / "a.wav", 44 + 2 * 1000)
    assert len(whole(tmp_path / "a.wav")) == 1000


def test_a_recording_of_no_length_has_no_blocks(tmp_path):
    wav.write(tmp_path / "a.wav", np.zeros(0), 44100)
    assert list(wav.blocks(tmp_path / "a.wav")) == []


def test_blocks_come_before_the_recording_has_ended(tmp_path):
    wav.write(tmp_path / "a.wav", tone(16000, seconds=4)[:, 0], 16000)
    content = (tmp_path / "a.wav").read_bytes()
    os.mkfifo(tmp_path / "pipe")
    first_block_read = threading.Event()
    in_time = []

    def record():
        with (tmp_path / "pipe").open("wb", buffering=0) as pipe:
            pipe.write(content[:64000])
            in_time.append(first_block_read.wait(20))
            pipe.write(content[64000:])

    threading.Thread(target=record, daemon=True).start()
    blocks = wav.blocks(tmp_path / "pipe")
    next(blocks)
    first_block_read.set()
    assert len(list(blocks)) == 79
    assert in_time == [True]


@pytest.mark.parametrize("name", ["notes.wav", "notes.raw"])
@pytest.mark.parametrize("content", [b"", b"ocean, two\n" * 50, b"RIFF\x24\0\0\0WAVEfmt "])
def test_a_file_that_is_not_audio_is_refused_at_the_call(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=f"{name} is not a recording"):
        wav.blocks(tmp_path / name)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(UserError, match="No such file"):
        wav.blocks(tmp_path / "a.wav")
    with pytest.raises(UserError, match="is a folder"):
        wav.blocks(tmp_path)


def test_an_absurd_rate_is_refused(tmp_path):
    wav.write(tmp_path / "a.wav", np.zeros(100), 16000)
    content = bytearray((tmp_path / "a.wav").read_bytes())
    struct.pack_into("<I", content, 24, 1)
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(UserError, match="1 samples a second"):
        wav.blocks(tmp_path / "a.wav")
