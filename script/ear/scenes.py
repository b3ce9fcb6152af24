"""Mixes the lines into scenes: a room, a crowd, other voices at the table, and what each line must give."""

import functools
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import soxr

from bench.simulation import voices
from bench.simulation.scenes import RATE, crowd, loudest
from script.ear import lines
from voicecodenames.language.en.lexicon import english
from voicecodenames.language.language import Language
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words.sounds import LookAlikes

PHRASES = Language().phrases
VOCABULARY = Vocabulary(PHRASES)
LINES_PER_SCENE = 14
# The kinds of line in each kind of scene. "chat" is talk that has nothing to do with the game.
_MIXES = {
    "guess": {
        "guess": 17,
        "own-guess": 7,
        "lead+word": 10,
        "command": 3,
        "talk": 9,
        "argument": 4,
        "chat": 2,
        "clue": 0.5,
        "call": 5,
    },
    "clue": {
        "clue": 15,
        "own-clue": 4,
        "word+digit": 6,
        "command": 1,
        "talk": 8,
        "argument": 3,
        "chat": 4,
        "guess": 0.7,
        "call": 3,
        "unlimited": 2,
    },
    "answer": {"answer": 8, "guess": 1, "talk": 5, "argument": 1, "chat": 2},
    "picture": {"picture": 3, "talk": 1},
    "addressed": {"word": 4, "command": 6, "guess": 1, "chat": 2},
    "chat-guess": {"chat": 1},
    "chat-clue": {"chat": 1},
}
_ORDER = (*("guess", "clue") * 3, "answer", "chat-clue", "chat-guess", "chat-clue")
_ORDER = (*_ORDER, *_ORDER[:-3], "picture", "addressed", "guess", "answer", "guess", "clue", "chat-clue")


@dataclass(frozen=True)
class Said:
    start: float
    end: float
    text: str
    means: Command | None
    kind: str
    setting: str
    voice: str
    near_miss: bool
    """It guesses a word that isn't on the board, where a look-alike is."""


@dataclass(frozen=True)
class Backgrounds:
    """Recordings at 16 kHz. Without them, synthetic voices stand in."""

    talk: np.ndarray | None = None
    noise: np.ndarray | None = None


@functools.cache
def _rendered():
    """By kind, the lifelike lines and the cheap ones."""
    found = defaultdict(lambda: ([], []))
    for cheap, rounds in enumerate(lines.ROUNDS):
        for line in lines.lines(rounds, cheap=bool(cheap)):
            if voices.is_rendered(line.text, line.voice) and _is_sound(line):
                found[line.kind][cheap].append(line)
    return found


@functools.cache
def _look_alikes():
    return LookAlikes(
        [word for word, _ in english().common_words(12000)[400:] if word.isalpha() and len(word) > 2],
        english(),
    )


def _could_be_a_card(word):
    return set(english().lemmas(word)) <= {word} and "word" in english().kinds(word)


def _is_sound(line):
    """Piper now and then babbles on after a short line."""
    return voices.seconds(line.text, line.voice) < 0.7 + 0.085 * len(line.text)


def _silence(rng, least, most):
    return np.zeros(int(rng.uniform(least, most) * RATE), np.float32)


def _decibels(value):
    return 10 ** (value / 20)


def _asked(samples):
    """Synthetic voices hardly rise at the end of a question, and people do."""
    rest = min(int(0.4 * RATE), len(samples) // 2)
    places = np.cumsum(np.linspace(1, 1.5, rest))
    return np.concatenate(
        [samples[:-rest], np.interp(places[places < rest], np.arange(rest), samples[-rest:])]
    )


def _trailing_off(samples, decibels):
    """Many people drop their voice on the last word, which is often the one that matters."""
    left = np.arange(len(samples))[::-1] / RATE
    return samples * _decibels(np.interp(left, [0.35, 0.6], [-decibels, 0])).astype(np.float32)


class Scene:
    def __init__(self, seed, backgrounds):
        self._rng = rng = np.random.default_rng(seed)
        self._backgrounds = backgrounds
        self.kind = _ORDER[seed % len(_ORDER)]
        self.over_noise = rng.choice(
            [rng.uniform(9, 15), rng.uniform(14, 21), rng.uniform(20, 48)], p=[0.4, 0.3, 0.3]
        )
        self._response = self._room(
            rng.uniform(-4, 3) if self.over_noise > 14 and rng.random() < 0.5 else rng.uniform(3, 16)
        )
        shares = np.array(list(_MIXES[self.kind].values()))
        kinds = rng.choice(
            list(_MIXES[self.kind]), LINES_PER_SCENE * (1 + ("chat" in self.kind)), p=shares / shares.sum()
        )
        spoken = [self._speak(str(kind)) for kind in kinds]
        self.listening, absent = self._listening([line for line, _ in spoken if line])
        self.said, self.chats = [], sum(line is None for line, _ in spoken)
        parts = [_silence(rng, 3, 3)]
        for line, samples in spoken:
            parts += [self._place(line, samples, sum(map(len, parts)), absent), _silence(rng, 0.9, 2.6)]
        self.samples = self._record(np.concatenate([*parts, _silence(rng, 1, 1)]))

    def _pick(self, kind):
        lifelike, cheap = _rendered()[kind]
        pool = lifelike if lifelike and self._rng.random() < 0.4 else cheap
        line = pool[self._rng.integers(len(pool))]
        samples = soxr.resample(
            voices.speak(line.text, line.voice), RATE * self._rng.uniform(0.9, 1.14), RATE
        )
        samples = _trailing_off(samples, self._rng.uniform(0, 9)) if self._rng.random() < 0.3 else samples
        return line, samples / loudest(samples)

    def _speak(self, kind):
        rng = self._rng
        if kind == "chat":
            return None, self._chat(rng.uniform(0.6, 3.5))
        if "+" not in kind:
            line, samples = self._pick(kind)
            sounds_decided = line.text.endswith("?") and PHRASES.understand(
                line.text[:-1], _guessing(line.cards)
            )
            return line, _asked(samples) if sounds_decided else samples
        (first, head), (second, tail) = map(self._pick, kind.split("+"))
        pause = _silence(rng, 0.03, 0.5) if rng.random() < 0.8 else _silence(rng, 0.5, 1.3)
        samples = np.concatenate([head, pause, tail * _decibels(rng.uniform(-5, 1))])
        text = f"{first.text.rstrip('.,')}, {second.text}"
        if kind == "lead+word":
            return replace(second, kind=kind, text=text, means=Command(Act.GUESS, second.cards[0])), samples
        clue = Command(Act.CLUE, first.cards[0], second.means.number)
        return replace(first, kind=kind, text=text, means=clue, cards=()), samples

    def _chat(self, seconds):
        talk, size = self._backgrounds.talk, int(seconds * RATE)
        if talk is None:
            return np.concatenate([self._pick("argument")[1] for _ in range(4)])[:size]
        while True:
            at = self._rng.integers(len(talk) - size - 2 * RATE)
            start, end = (
                place + self._quietest(talk[place : place + RATE // 2]) for place in (at, at + size)
            )
            if (
                end > start + RATE // 4
                and loudest(said := talk[start:end]) > loudest(talk[at : at + 8 * RATE]) / 3
            ):
                return said / loudest(said)

    @staticmethod
    def _quietest(samples):
        return 800 * int((samples.reshape(10, 800) ** 2).sum(axis=1).argmin()) + 400

    def _listening(self, spoken):
        """And the cards that are guessed but not on the board. Most have a look-alike there instead."""
        rng = self._rng
        if self.kind == "picture":
            return Listening(Stage.GUESS, tuple(map(str, range(1, 21)))), set()
        board, absent = (
            dict.fromkeys(card for line in spoken for card in line.cards if not card.isdigit()),
            set(),
        )
        for line in spoken:
            if line.means and line.means.act is Act.GUESS and line.means.word in board:
                alike, chance = (
                    list(filter(_could_be_a_card, _look_alikes().of(line.means.word))),
                    rng.random(),
                )
                if alike and chance < 0.4:
                    board[str(rng.choice(alike))] = None
                if chance < (0.2 if alike else 0.05):
                    absent.add(line.means.word)
        cards = [
            card
            for card in {**board, **dict.fromkeys(map(str, rng.choice(lines.words("cards"), 40)))}
            if card not in absent
        ]
        board = tuple(sorted(cards[:25]))
        if self.kind == "answer":
            return replace(_guessing(board), asking=True, about=Command(Act.PASS)), absent
        stage = Stage.CLUE if "clue" in self.kind else Stage.GUESS
        return Listening(stage, board, addressed=self.kind == "addressed"), absent

    def _meaning(self, line, absent):
        """What it was meant as, unless even as text it would plainly be something else."""
        if line.means and line.means.act is Act.GUESS and line.means.word in absent:
            return Command(Act.NO_SUCH_CARD)
        heard = PHRASES.understand(line.text, self.listening)
        return heard.command if heard and (heard.is_plain or line.means) else line.means

    def _place(self, line, samples, at, absent):
        rng = self._rng
        setting = str(rng.choice(["alone", "amid", "across"], p=[0.55, 0.2, 0.25]))
        setting = setting if line and not self.listening.addressed else "alone"
        start, mixed = 0, samples
        if setting == "amid":
            before, after = (self._remark(absent) for _ in range(2))
            before = [before, _silence(rng, 0.05, 0.9)] if rng.random() < 0.85 else []
            after = [_silence(rng, 0.15, 0.9), after] if rng.random() < 0.7 else []
            start, mixed = sum(map(len, before)), np.concatenate([*before, samples, *after])
        elif setting == "across":
            start = int(rng.uniform(0.5, 1.3) * RATE)
            mixed = np.pad(samples, (start, int(rng.uniform(0.6, 1) * RATE)))
            other = np.concatenate([self._chat(2) for _ in range(4)])
            mixed = mixed + np.resize(other, len(mixed)) * _decibels(rng.uniform(-15, -7))
        if line:
            span = (at + start) / RATE, (at + start + len(samples)) / RATE
            means = self._meaning(line, absent)
            alike = _look_alikes().of(line.means.word) if means == Command(Act.NO_SUCH_CARD) else ()
            near_miss = not set(alike).isdisjoint(self.listening.board)
            self.said.append(Said(*span, line.text, means, line.kind, setting, line.voice.name, near_miss))
        return mixed * _decibels(rng.uniform(-2.5, 2.5))

    def _remark(self, absent):
        """Talk that isn't a command even as text."""
        while True:
            line, samples = self._speak(
                str(self._rng.choice(["chat", "argument", "talk"], p=[0.5, 0.3, 0.2]))
            )
            if not (line and self._meaning(line, absent)):
                return samples * _decibels(self._rng.uniform(-5, 3))

    def _room(self, over_echo):
        """Its response, with a microphone's own colour."""
        rng = self._rng
        decay = rng.uniform(0.3, 0.9)
        time = np.arange(int(decay * RATE)) / RATE
        noise = rng.standard_normal(len(time)) * (time > 0.003)
        dull = np.convolve(noise, np.hanning(7) / 2, "same")  # high notes die away sooner
        response = noise * 10 ** (-5 * time / decay) + dull * 10 ** (-3 * time / decay)
        response *= _decibels(-over_echo) / np.linalg.norm(response)
        response[0] = 1
        return np.convolve(response, [1, rng.uniform(-0.6, 0.6)])

    def _record(self, dry):
        rng, size = self._rng, len(dry)
        fast = 1 << (size + len(self._response)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(dry, fast) * np.fft.rfft(self._response, fast))[:size]
        wet *= np.median(
            [loudest(dry[part]) / loudest(wet[part]) for part in _seconds(size, 4) if dry[part].any()]
        )
        noise = self._backgrounds.noise
        if noise is None or rng.random() < 0.25:
            noise = crowd(size, rng)
        else:
            noise = np.resize(np.roll(noise, rng.integers(len(noise))), size)
            noise = noise / np.median([loudest(noise[part]) for part in _seconds(size, 4)])
        mixed = (wet + noise * _decibels(-self.over_noise)) * _decibels(rng.uniform(-36, -18))
        return np.clip(mixed, -1, 1).astype(np.float32)


def _seconds(size, length):
    return [slice(at, at + length * RATE) for at in range(0, size, length * RATE)]


def _guessing(cards):
    return Listening(Stage.GUESS, tuple(cards))
