"""Builds scenes for the benchmarks: synthetic voices in a room with an echo and a crowd."""

import functools
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16000
VOICES = ("flite:awb", "flite:kal16", "flite:rms", "flite:slt")
ROOMS = {"quiet": (24, 6), "party": (12, 6), "sofa": (18, -3)}
"""In dB: speech over the crowd, loudest frame against loudest frame; and direct sound over reverberation."""

_CROWD_LINES = (
    "We drove up on Friday evening and the traffic was dreadful all the way to the coast",
    "Her brother has just started a job at the hospital so they are looking for a bigger flat",
    "You really have to try the lemon cake before the children finish the whole thing",
    "I never saw the last season because everybody told me how badly the story ended",
    "They said it would rain all weekend but it turned out to be quite warm after lunch",
    "My neighbour keeps chickens and every morning there are eggs on our front step",
    "Apparently the museum is closed until spring while they repair the glass roof",
    "He ran his first marathon in October and has not stopped talking about it since",
)


@functools.cache
def _piper(path: str):
    import onnxruntime
    from piper import PiperVoice

    voice = PiperVoice.load(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice.session = onnxruntime.InferenceSession(path, options)
    return voice


@functools.lru_cache(maxsize=2000)
def speak(text: str, voice: str = VOICES[0]) -> np.ndarray:
    """`voice` is flite:NAME, espeak:NAME or piper:FILE.onnx. Silence at both ends is cut off."""
    engine, name = voice.split(":", 1)
    if engine == "piper":
        chunks = list(_piper(name).synthesize(text))
        samples, rate = np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate
    else:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "line.wav")
            flite = ["flite", "-voice", name, "-t", text, "-o", path]
            subprocess.run(
                flite if engine == "flite" else ["espeak-ng", "-v", name, "-w", path, text], check=True
            )
            samples, rate = soundfile.read(path, dtype="float32")
    samples = soxr.resample(samples, rate, RATE)
    sounding = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    return samples[sounding[0] : sounding[-1] + 1]


def loudest(samples: np.ndarray) -> float:
    """The level of the loudest eighth of a second."""
    frames = np.pad(samples, (0, -len(samples) % 2000)).reshape(-1, 2000)
    return float(np.sqrt(np.mean(frames**2, axis=1).max()))


def reverberate(
    samples: np.ndarray, rng: np.random.Generator, decay: float = 0.5, under: float = 6
) -> np.ndarray:
    """Adds an echo, so many dB `under` the direct sound, that falls by 60 dB in `decay` seconds."""
    time = np.arange(int(decay * RATE)) / RATE
    response = rng.standard_normal(len(time)) * 10 ** (-3 * time / decay) * (time > 0.003)
    response *= 0.5 ** (under / 6) / np.linalg.norm(response)
    response[0] = 1
    size = len(samples) + len(response)
    fast = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(samples, fast) * np.fft.rfft(response, fast))[:size].astype(np.float32)


@functools.cache
def _babble(talkers: int = 8) -> np.ndarray:
    rng = np.random.default_rng(0)
    loop = np.zeros(47 * RATE, np.float32)
    for talker in range(talkers):
        pitch = rng.uniform(0.88, 1.15)
        parts = []
        for line in rng.permutation(_CROWD_LINES):
            said = soxr.resample(speak(str(line), VOICES[talker % len(VOICES)]), RATE * pitch, RATE)
            parts += [said / loudest(said), np.zeros(int(rng.uniform(0.1, 1.5) * RATE), np.float32)]
        loop += np.roll(np.resize(np.concatenate(parts), len(loop)), rng.integers(len(loop)))
    loop = reverberate(loop, rng, 0.8)[: len(loop)]
    loop += 0.1 * loop.std() * rng.standard_normal(len(loop), np.float32)
    return _levelled(loop)


def _levelled(noise: np.ndarray) -> np.ndarray:
    return noise / np.median([loudest(noise[at : at + 4 * RATE]) for at in range(0, len(noise), 4 * RATE)])


def crowd(size: int, rng: np.random.Generator) -> np.ndarray:
    """People talking further off, with the hiss of a room. Its loudest frame in a typical 4 s is 1."""
    return np.resize(np.roll(_babble(), rng.integers(len(_babble()))), size)


def mix(
    lines: Sequence[np.ndarray],
    room: str = "party",
    gap: float = 3.0,
    seed: int = 0,
    noise: np.ndarray | None = None,
) -> tuple[np.ndarray, list[tuple[float, float]]]:
    """The lines, `gap` seconds apart, as a microphone on the table hears them, and when each is said."""
    rng = np.random.default_rng(seed)
    scene = np.zeros(sum(len(line) + int(gap * RATE) for line in lines) + 4 * RATE, np.float32)
    spans, at = [], 3 * RATE
    for line in lines:
        wet = reverberate(line, rng, under=ROOMS[room][1])
        scene[at : at + len(wet)] += wet / loudest(wet) * 10 ** (rng.uniform(-2, 2) / 20)
        spans.append((at / RATE, (at + len(line)) / RATE))
        at += len(line) + int(gap * RATE)
    background = crowd(len(scene), rng) if noise is None else np.resize(_levelled(noise), len(scene))
    scene += background * 10 ** (-ROOMS[room][0] / 20)
    return scene * np.float32(0.08), spans
