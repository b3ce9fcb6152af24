"""The game's three sounds, made of bell-like notes."""

from typing import Literal

import numpy as np

from voicecodenames.voice.engine import Sound

Chime = Literal["win", "assassin", "time"]

RATE = 22050
PEAK = 0.7

# Each note is (start in seconds, semitones from concert A, length in seconds).
NOTES = {
    "win": [(0.0, 3, 0.4), (0.12, 7, 0.4), (0.24, 10, 0.4), (0.36, 15, 0.8), (0.36, 7, 0.8)],
    "assassin": [(0.0, -7, 0.4), (0.25, -8, 0.4), (0.5, -14, 0.9), (0.5, -20, 0.9)],
    "time": [(0.0, 12, 0.25), (0.22, 12, 0.45)],
}


def chime(name: Chime) -> Sound:
    sound = np.zeros(round(max(start + length for start, _, length in NOTES[name]) * RATE) + 1)
    for start, semitones, length in NOTES[name]:
        time = np.arange(int(length * RATE)) / RATE
        phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * time
        # The overtones carry a low note through a small speaker.
        tone = sum(np.sin(overtone * phase) / overtone**1.5 for overtone in (1, 2, 3, 4))
        envelope = np.minimum(time / 0.005, 1) * (1 - time / length) ** 2
        sound[int(start * RATE) :][: len(time)] += tone * envelope
    return np.clip(sound * PEAK / np.abs(sound).max(), -1, 1).astype(np.float32), RATE
