"""Guesses and objections said over the narrator, through a virtual sound card with echo. Linux only."""

import argparse
import contextlib
import itertools
import json
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from bench import evening_room, lines, scenes
from bench.evening_room import SPEECH, as_heard
from bench.evening_voices import VOICES
from bench.scenes import RATE, ROOMS
from tests.support import room as acoustics
from tests.support.models import vosk_for_tests
from tests.support.playing import Playing, of_kind
from tests.support.sound_card import SoundCard
from tests.support.waiting import wait_for

_OBJECTIONS = ("No!", "No!", "No!", "Wait!", "Stop!", "Hang on!")
_ECHO_DB = 6
_CARD_DELAY = 0.1


class Air:
    """Mixes the crowd and the players into the echo, so that a player can start at a set point of a line."""

    def __init__(self, room, delay, rng):
        crowd_under, direct = ROOMS[room]
        taps = acoustics.response(rng, direct)
        self._echo = acoustics.EchoPath(
            taps, evening_room.echo_gain(taps, _ECHO_DB), delay - _CARD_DELAY, 3e-5, overdrive=0.7
        )
        self._delay = delay - _CARD_DELAY
        self._crowd = scenes.crowd(47 * RATE, rng) * np.float32(SPEECH * 10 ** (-crowd_under / 20))
        self.seats = {voice: acoustics.response(rng, direct) for voice in VOICES}
        self._now, self._voice, self._cued = 0, np.zeros(0, np.float32), None

    def cue(self, sound, after):
        """It begins so many seconds after the next line's echo does."""
        self._cued = np.pad(sound, (round((self._delay + after) * RATE), 0))

    def __call__(self, played):
        if self._cued is not None and np.abs(played).max() > 0.02:
            self._voice, self._cued = self._cued, None
        heard = self._echo(played) + self._crowd.take(np.arange(len(played)) + self._now, mode="wrap")
        self._now += len(played)
        if len(voice := self._voice):
            self._voice = voice[len(played) :]
            heard[: len(voice)] += voice[: len(played)]
        return heard.clip(-1, 1)


def _happens(game, start, kinds, seconds):
    with contextlib.suppress(AssertionError):
        return wait_for(lambda: next((e for e in game.events[start:] if e["event"] in kinds), None), seconds)
    return None


def _until_quiet(game):
    wait_for(lambda: game.events[-1]["event"] == "listening")
    time.sleep(0.6)


def _sounds(air, card, voice, rng):
    """They are made beforehand: rendering would starve the thread that carries the echo."""
    guess = as_heard(rng.choice(lines.GUESSES).format(card).capitalize(), voice, air.seats[voice])[0]
    mate = rng.choice(VOICES)
    return guess, as_heard(rng.choice(_OBJECTIONS), mate, air.seats[mate])[0]


def _trial(game, air, card, guess, objection, rng):
    """A guess over a long line, and then one objection over its read-back. Neither is ever repeated."""
    air.cue(guess, after=rng.uniform(0.3, 1.5))
    start = len(game.events)
    game.type(rng.choice(("referee, read the board", "referee, how do we play", "referee, help")))
    reaction = _happens(game, start, ("pending", "asked"), 7)
    if reaction and reaction["event"] == "pending":
        time.sleep(0.1)  # the line that was cut off is still on its way to the speaker
        air.cue(objection, after=rng.uniform(0.05, 0.35))
    heard = bool(reaction) and card in json.dumps(reaction).lower()
    counts = Counter(guesses=1, heard=heard, asked=heard and reaction["event"] == "asked")
    if reaction and reaction["event"] == "pending":
        ending = _happens(game, start, ("cancelled", "revealed"), 15)
        time.sleep(0.1)
        said = [event["text"] for event in of_kind(game.events[start:], "said")]
        counts.update(objections=1, held=ending["event"] == "cancelled", cancelled="Cancelled." in said)
        counts["wrong cards read back"] += not heard
    game.type("undo" if of_kind(game.events[start:], "revealed") else "no")
    return counts


def measure(room, delay, trials, seed):
    rng, counts = random.Random(seed), Counter()
    air = Air(room, delay, np.random.default_rng(rng.getrandbits(32)))
    words = rng.sample(lines.BOARD, trials)
    sounds = [_sounds(air, word, voice, rng) for word, voice in zip(words, itertools.cycle(VOICES))]
    with contextlib.closing(SoundCard()) as card, tempfile.TemporaryDirectory() as home:
        card.start()
        os.environ.update(card.variables, VOICECODENAMES_HOME=home)
        card.echo_through(air, _CARD_DELAY)
        (board := Path(home, "board")).write_text("\n".join(lines.BOARD))
        with Playing("--board", board, "--vosk-model", vosk_for_tests()) as game:
            game.expect("listening")
            game.type("riddle unlimited")
            game.expect("listening")
            for word, (guess, objection) in zip(words, sounds, strict=True):
                counts += _trial(game, air, word, guess, objection, rng)
                time.sleep(0.2)
                _until_quiet(game)
    return counts


def main(argv):
    parser = argparse.ArgumentParser(prog="script/bench overtalk", description=__doc__)
    parser.add_argument("--rooms", nargs="*", choices=ROOMS, default=list(ROOMS))
    parser.add_argument("--delays", nargs="*", type=float, default=[0.2, 0.3], help="in seconds, from 0.2")
    parser.add_argument("--trials", type=int, choices=range(1, 26), default=25, metavar="1-25")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args(argv)
    for room in args.rooms:
        for delay in args.delays:
            counts = measure(room, delay, args.trials, f"{args.seed} {room} {delay}")
            print(json.dumps({"room": room, "delay": delay, **counts}), flush=True)
