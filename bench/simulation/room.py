"""A room in simulated time: players, a crowd and the narrator's echo go in at the party's microphone."""

import functools
from collections import deque
from unittest import mock

import numpy as np

from bench.simulation import guests, scenes
from tests.support import room as acoustics
from voicecodenames.audio.echo.canceller import EchoCanceller
from voicecodenames.audio.samples import BLOCK_SECONDS, RATE, resample
from voicecodenames.voice import chimes, narrator
from voicecodenames.voice.engine import Engine, Voice

SPEECH = 0.08
"""A player's loudest eighth of a second."""

_BLOCK = round(BLOCK_SECONDS * RATE)


@functools.cache
def narrated(text):
    return resample(*_engine().render(text), RATE)


@functools.cache
def _engine():
    return Engine(Voice())


def echo_gain(taps, decibels):
    """For an echo that is so much louder at the microphone than a player is."""
    line = acoustics.convolve(narrated("Red team, your guess."), taps)
    return SPEECH * 10 ** (decibels / 20) / scenes.loudest(line)


def as_heard(text, voice, taps, decibels=0.0):
    """The line at the microphone, and the seconds that it takes to say."""
    dry = guests.speak(text, voice)
    wet = acoustics.convolve(dry, taps)
    return wet * np.float32(SPEECH * 10 ** (decibels / 20) / scenes.loudest(wet)), len(dry) / RATE


class Narrator:
    """Stands in for the real one, with its voice and its pauses. `play` takes the speaker's place."""

    stalled = False

    def __init__(self):
        self._lines = deque()
        self._played = 0
        self.seconds = 0.0
        """For which it has had the floor."""

    @property
    def sounding(self):
        return self._lines[0][0] if self._lines else None

    def say(self, text, done):
        self._queue(text, narrated(text), done)

    def chime(self, name, done):
        self._queue(narrator.CHIME, resample(*chimes.chime(name), RATE), done)

    def hush(self):
        while self._lines:
            self._finish(narrator.Outcome.HUSHED)

    def prepare(self, _):
        pass

    change_rate = prepare

    def seconds_left(self):
        return (sum(len(sound) for _, sound, _ in self._lines) - self._played) / RATE

    def play(self):
        if not self._lines:
            return np.zeros(_BLOCK, np.float32)
        block = self._lines[0][1][self._played :][:_BLOCK]
        self._played += _BLOCK
        self.seconds += BLOCK_SECONDS
        if len(block) < _BLOCK:
            self._finish(narrator.Outcome.SAID)
        return np.pad(block, (0, _BLOCK - len(block)))

    def _queue(self, text, sound, done):
        self._lines.append((text, np.pad(sound, (0, round(narrator.PAUSE_SECONDS * RATE))), done))

    def _finish(self, outcome):
        self._played = 0
        self._lines.popleft()[2](outcome)


class Room:
    def __init__(self, name, seed, party, listener):
        self.narrator = Narrator()
        self.now = 0.0
        self._rng = rng = np.random.default_rng(seed)
        crowd_under, direct = scenes.ROOMS[name]
        self._crowd = scenes.crowd(47 * RATE, rng) * np.float32(SPEECH * 10 ** (-crowd_under / 20))
        self._seats = {voice: acoustics.response(rng, direct) for voice in guests.VOICES}
        taps = acoustics.response(rng, direct)
        gain = echo_gain(taps, rng.uniform(-3, 9))
        self.echo = acoustics.EchoPath(taps, gain, rng.uniform(0.1, 0.3), rng.uniform(-5e-5, 5e-5), 0.7)
        self._voices = np.zeros(20 * RATE, np.float32)
        self._canceller, self._listener = EchoCanceller(), listener
        party.has_microphone = True
        with mock.patch.object(narrator, "Narrator", return_value=self.narrator):
            party.narration.open(party.settings, party.language.code)

    def say(self, voice, text, decibels=0.0):
        """Begins a line, and returns its seconds."""
        sound, seconds = as_heard(text, voice, self._seats[voice], decibels + self._rng.uniform(-2, 2))
        self._voices[: len(sound)] += sound
        return seconds

    async def wait(self, seconds, until=lambda: False):
        """Returns whether `until` came true in time."""
        for _ in range(round(seconds / BLOCK_SECONDS)):
            if until():
                break
            await self._block()
        return until()

    async def _block(self):
        line, played = self.narrator.sounding, self.narrator.play()
        crowd = self._crowd.take(np.arange(_BLOCK) + round(self.now * RATE), mode="wrap")
        microphone = self._voices[:_BLOCK] + self.echo(played) + crowd
        self._voices = np.append(self._voices[_BLOCK:], np.zeros(_BLOCK, np.float32))
        self.now += BLOCK_SECONDS
        self._canceller.played(played)
        cleaned, hidden = self._canceller.clean(microphone.clip(-1, 1))
        await self._listener.hear(cleaned, line, hidden)
