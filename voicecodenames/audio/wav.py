"""Reads and writes recordings."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, Converter, Samples, mono
from voicecodenames.errors import UserError

__all__ = ["RATE", "Samples", "blocks", "read", "write"]

USUAL_RATES = range(4000, 768_001)
_CHUNK_OR_TAG = re.compile(rb"[\w ]{4}|ID3|TAG")


def blocks(path: Path | str, seconds: float = BLOCK_SECONDS) -> Iterator[Samples]:
    """The recording at RATE, read as it is needed. A bad file is refused here, not at the first block."""
    return _stream(_open(Path(path)), path, seconds)


def read(file: Path | str | BinaryIO) -> tuple[Samples, int]:
    """A short recording that the program made itself, whole and at its own rate."""
    frames, rate = soundfile.read(file, dtype="float32", always_2d=True)
    return mono(frames), rate


def write(path: Path | str, samples: Samples, rate: int = RATE) -> None:
    soundfile.write(path, np.clip(samples, -1, 1), rate, format="WAV", subtype="PCM_16")


def _open(path: Path) -> soundfile.SoundFile:
    if path.is_dir():
        raise UserError(f"{path} is a folder; name a WAV file.")
    try:
        # By descriptor, since libsndfile calls every failure "System error" and soundfile trusts a suffix.
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    except OSError as error:
        raise UserError(f"Can't read {path} ({error.strerror}); check the file's name.") from None
    try:
        sound = soundfile.SoundFile(descriptor)
        if sound.format in ("WAV", "WAVEX") and path.is_file() and (mended := _with_true_length(path)):
            sound.close()
            sound = soundfile.SoundFile(mended)
    except soundfile.SoundFileError:
        raise UserError(f"{path} is not a recording that can be read; save it as a WAV file.") from None
    if sound.samplerate not in USUAL_RATES:
        sound.close()
        raise UserError(f"{path} claims {sound.samplerate} samples a second; save it at 16000.")
    if not sound.frames:
        sound.close()
        raise UserError(f"{path} holds no sound; record it again.")
    return sound


def _with_true_length(path: Path) -> BinaryIO | None:
    """A recorder that was stopped short leaves a header which counts none of the sound, or only its start."""
    with path.open("rb") as file:
        if not file.read(12).startswith(b"RIFF"):
            return None
        while len(header := file.read(8)) == 8:
            start, length = file.tell(), int.from_bytes(header[4:], "little")
            file.seek(length + length % 2, os.SEEK_CUR)
            if header.startswith(b"data"):
                break
        else:
            return None
        if len(following := file.read(4)) < 4 or _CHUNK_OR_TAG.match(following):
            return None
    mended = io.BytesIO(path.read_bytes())
    with mended.getbuffer() as content:
        content[start - 4 : start] = min(len(content) - start, 2**32 - 1).to_bytes(4, "little")
    return mended


def _stream(sound: soundfile.SoundFile, path: Path | str, seconds: float) -> Iterator[Samples]:
    converter = Converter(sound.samplerate, seconds)
    with sound:
        while True:
            try:
                frames = sound.read(sound.samplerate, dtype="float32", always_2d=True)
            except soundfile.SoundFileError:
                raise UserError(f"{path} is damaged part of the way through; save it again.") from None
            yield from converter.feed(frames, last=not len(frames))
            if not len(frames):
                return
