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


def test_a_recording_of_no_length_is_refused(tmp_path):
    wav.write(tmp_path / "a.wav", np.zeros(0), 44100)
    with pytest.raises(UserError, match="holds no sound"):
        wav.blocks(tmp_path / "a.wav")


@pytest.mark.parametrize(("kind", "depth"), [("WAV", "PCM_16"), ("WAV", "FLOAT"), ("WAVEX", "PCM_24")])
@pytest.mark.parametrize(("riff", "data"), [(0, 0), (36, 0), (4836, 4800), (2**32 - 1, 2**32 - 1)])
def test_a_header_that_was_never_finished_loses_no_sound(tmp_path, kind, depth, riff, data):
    soundfile.write(tmp_path / "a.wav", tone(44100, 2), 44100, format=kind, subtype=depth)
    content = bytearray((tmp_path / "a.wav").read_bytes())
    struct.pack_into("<I", content, 4, riff)
    struct.pack_into("<I", content, content.index(b"data") + 4, data)
    (tmp_path / "b.wav").write_bytes(content)
    assert np.array_equal(whole(tmp_path / "b.wav"), whole(tmp_path / "a.wav"))


@pytest.mark.parametrize("tag", [b"LIST\4\0\0\0INFO", b"ID3\4" + bytes(60), b"TAG" + bytes(125)])
def test_a_tag_after_the_sound_is_not_sound(tmp_path, tag):
    wav.write(tmp_path / "a.wav", tone(16000)[:, 0])
    with (tmp_path / "a.wav").open("ab") as file:
        file.write(tag)
    assert len(whole(tmp_path / "a.wav")) == 24000


@pytest.mark.parametrize(
    ("gains", "mixed"), [((1, -1), 1), ((1, -0.8), 0.9), ((0, 1), 0.5), ((1, -1, 1, -1), 1)]
)
def test_channels_of_opposite_phase_do_not_cancel(tmp_path, gains, mixed):
    soundfile.write(tmp_path / "a.wav", tone(16000) * gains, 16000)
    assert np.abs(whole(tmp_path / "a.wav") - mixed * tone(16000)[:, 0]).max() < 0.001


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
