"""A synthetic host dictates boards to the ear and the referee."""

import argparse
import random
import statistics
import time
from collections import Counter
from pathlib import Path

import numpy as np

from bench.simulation import scenes
from tests.support.models import ear_for_benchmarks
from tests.support.table import Table
from voicecodenames.hearing.ear import Began, Ear
from voicecodenames.referee import signals
from voicecodenames.referee.commands import Act, Command
from voicecodenames.words import lists

VOICES = {
    "tuning": (
        "piper:kristin",
        "piper:norman",
        "af_sky",
        "flite:kal16",
        "am_onyx",
        "piper:bryce",
        "bm_daniel",
    ),
    "unseen": (
        "af_bella",
        "am_adam",
        "bf_emma",
        "bm_lewis",
        "af_sarah",
        "am_eric",
        "piper:john",
        "flite:awb",
    ),
}
PACES = ("named rows", "rows", "one by one")
_NUMBERS = ("one", "two", "three", "four", "five")
_BLOCK = scenes.RATE // 10
_SECONDS_TO_TYPE = 10


def nouns(voices):
    if voices == "unseen":
        return (
            Path(__file__)
            .with_name("data")
            .joinpath("dictation-words.txt")
            .read_text()
            .partition("\n")[2]
            .split()
        )
    # The ear favours the default list's cards.
    others = {word for name in lists.names() for word in lists.load(name).words if word.isalpha()}
    return sorted(others - set(lists.load(lists.DEFAULT).words))


def lines(cards, pace):
    if pace == "one by one":
        return [f"{card.capitalize()}." for card in cards]
    rows = [", ".join(cards[first : first + 5]) for first in range(0, len(cards), 5)]
    leads = [f"Row {number}: " if pace == "named rows" else "" for number in _NUMBERS]
    return [f"{lead}{row}.".capitalize() for lead, row in zip(leads, rows, strict=False)]


class Host:
    """Watches the table screen, and lets the referee finish. `speak` gives the sound of a line."""

    def __init__(self, ear, speak, room="quiet", seed=0):
        self._ear, self._speak, self._rng = ear, speak, np.random.default_rng(seed)
        self._crowd = scenes.crowd(600 * scenes.RATE, self._rng) * 10 ** (-scenes.ROOMS[room][0] / 20)
        self._voice = np.zeros_like(self._crowd)
        self._at = self._narrated = 0
        self._narrator_ends = None
        self.computing = 0.0
        self.table = Table()
        self.table.step(signals.Devices(screen=True))
        self.table.type("Referee, take down our board")
        self._wait(3)
        self.table.slow_narrator = True
        self.table.said.clear()
        self._began = self.table.now

    @property
    def seconds(self):
        return self.table.now - self._began

    @property
    def cards(self):
        return [card for row in self.table.referee.status(self.table.now).dictated or () for card in row]

    @property
    def dealt(self):
        return next((list(e.board) for e in self.table.effects if isinstance(e, signals.DealAgain)), None)

    def say(self, line, pause=1.2):
        said = self._speak(line)
        wet = scenes.reverberate(said, self._rng)
        self._voice[self._at : self._at + len(wet)] += wet / scenes.loudest(wet)
        self._wait(len(said) / scenes.RATE + pause)
        while self._narrator_ends is not None:
            self._wait(0.1)

    def read(self, lines):
        """Straight through, past any question."""
        for line in lines:
            self.say(line, self._rng.uniform(1, 2) if "," in line else self._rng.uniform(0.4, 1.2))
        self._wait(1)

    def mend(self, cards):
        """By voice twice, and then by typing. Gives the number of cards typed."""
        tries = Counter()
        while wrong := [place for place, card in enumerate(self.cards) if card != cards[place]]:
            place = wrong[0]
            tries[place] += 1
            if tries[place] <= 2:
                self.say(self._correction(cards, place, again=tries[place] == 2))
                continue
            if cards[place] in self.cards:
                self._tap(Act.MEND_CARD, "", self.cards.index(cards[place]))
            self._tap(Act.MEND_CARD, cards[place], place)
            self.table.now += _SECONDS_TO_TYPE
            self._narrator_ends = self._narrator_ends and self.table.now
            assert tries[place] < 10, f"{cards[place]} can't be typed in"
        return sum(count > 2 for count in tries.values())

    def deal(self):
        for _ in range(3):
            if not self.dealt:
                self.say("Yes.")

    def _correction(self, cards, place, again):
        shown, card = self.cards, cards[place]
        row, column = divmod(place, 5)
        if not again and shown[place + 1 : place + 2] == [card] and shown[place]:
            return f"Delete {shown[place]}."
        if not again and shown[place] in cards[place + 1 : place + 2]:
            if all(shown):
                return lines(cards, "named rows")[row]
            return f"{card.capitalize()} goes before {shown[place]}."
        if shown[place] and not again:
            return f"Not {shown[place]}, {card}."
        spelled = f"spelled {', '.join(card.upper())}" if again else card
        return f"Row {_NUMBERS[row]}, word {_NUMBERS[column]} is {spelled}."

    def _tap(self, act, word, place):
        self.table.step(signals.Touched(Command(act, word, place + 1)))

    def _wait(self, seconds):
        table = self.table
        for _ in range(round(seconds * 10)):
            block = slice(self._at, self._at + _BLOCK)
            self._at += _BLOCK
            start = time.process_time()
            self._ear.expect(table.referee.listening())
            events = self._ear.feed(((self._voice[block] + self._crowd[block]) * 0.08).astype(np.float32))
            self.computing += time.process_time() - start
            for event in events:
                began = isinstance(event, Began)
                table.step(
                    signals.SpeechBegan() if began else signals.SpeechJudged(event.heard, event.serial)
                )
            table.wait(0.1)
            if table.slow_narrator:
                self._narrate()

    def _narrate(self):
        """Its lines take their time, but make no sound."""
        table = self.table
        for line in table.said[self._narrated :]:
            length = len(scenes.speak(line, "flite:slt")) / scenes.RATE + 0.3
            self._narrator_ends = (self._narrator_ends or table.now) + length
        self._narrated = len(table.said)
        if self._narrator_ends is not None and table.now >= self._narrator_ends:
            self._narrator_ends = None
            table.step(signals.NarratorDone())


def _speaker(name):
    from bench.simulation import voices

    return lambda line: voices.speak(line, voices.Voice(name, other=name))


def main(argv):
    parser = argparse.ArgumentParser(prog="script/bench dictation", description=__doc__)
    parser.add_argument("--voices", choices=VOICES, default="unseen")
    parser.add_argument("--boards", type=int, default=16)
    parser.add_argument("--room", choices=("quiet", "party"), default="quiet")
    parser.add_argument("--recognizer", choices=("auto", "vosk", "whisper"), default="auto")
    parser.add_argument("--no-mending", action="store_true")
    options = parser.parse_args(argv)
    ear = ear_for_benchmarks(options.recognizer)
    voices, words = VOICES[options.voices], nouns(options.voices)
    right, anywhere, times, typed, load = {pace: [] for pace in PACES}, [], [], [], []
    for seed in range(options.boards):
        voice, pace, cards = (
            voices[seed % len(voices)],
            PACES[seed % 3],
            random.Random(seed).sample(words, 25),
        )
        host = Host(Ear(ear.recognizers, ear.phrases), _speaker(voice), options.room, seed)
        host.read(lines(cards, pace))
        misses = [f"{card}>{shown}" for card, shown in zip(cards, host.cards, strict=True) if card != shown]
        right[pace].append(1 - len(misses) / 25)
        anywhere.append(len(set(cards) & set(host.cards)) / 25)
        if not options.no_mending:
            typed.append(host.mend(cards))
            host.deal()
            times.append(host.seconds + host.computing if host.dealt == cards else float("inf"))
        load.append(host.computing / host.seconds)
        print(f"{voice}, {pace}: {25 - len(misses)} right, {host.seconds:.0f} s.", *misses, flush=True)
    right["all"] = [share for pace in PACES for share in right[pace]]
    for pace, shares in right.items():
        print(f"Right and in place before mending, {pace}: {statistics.mean(shares or [0]):.1%}")
    print(f"Right, in whatever place: {statistics.mean(anywhere):.1%}")
    if times:
        print(
            f"Seconds to a right board, dealt: median {statistics.median(times):.0f}, most {max(times):.0f}"
        )
        print(f"Within two minutes: {sum(each <= 120 for each in times)} of {len(times)}")
        print(f"Cards typed: {sum(typed)}")
    print(f"CPU seconds per second: {statistics.mean(load):.2f}")
    return 0
