"""Reads and writes recordings."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, Converter, Samples, mono
from voicecodenames.errors import UserError

__all__ = ["RATE", "Samples", "blocks", "read", "write"]

USUAL_RATES = range(4000, 768_001)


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
    except soundfile.SoundFileError:
        raise UserError(f"{path} is not a recording that can be read; save it as a WAV file.") from None
    if sound.samplerate not in USUAL_RATES:
        sound.close()
        raise UserError(f"{path} claims {sound.samplerate} samples a second; save it at 16000.")
    return sound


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
