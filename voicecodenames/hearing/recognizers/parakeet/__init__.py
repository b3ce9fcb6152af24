"""Parakeet: large, but it hears many languages, and gives punctuation and times of its own."""

from pathlib import Path

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.recognizer import Expected, Hints, Reading, Sound
from voicecodenames.hearing.recognizers.parakeet.network import Network
from voicecodenames.hearing.recognizers.parakeet.search import Language, Search, Tokens, plain
from voicecodenames.language.folder import Words

_LEAN, _FIRM_LEAN = 3.0, 4.5
"""The nats that an unexpected word loses. With more, it drops the words that make talk of a move."""


def load(folder: Path) -> "Parakeet":
    return Parakeet(Network(folder))


class Parakeet:
    def __init__(self, network: Network) -> None:
        self._network, self._tokens = network, Tokens(network.pieces)
        self._language: Language | None = None

    def knows(self, words: Words) -> bool:
        return all(len(plain(word)) == len(word) for word in words)

    def prepare(self, expected: Expected) -> None:
        self._language_of(expected)

    def read(self, sound: Sound, hints: Hints) -> list[Reading]:
        frames, seconds = self._network.encode(sound.samples), len(sound.samples) / RATE
        start, end = sound.speech
        # What was heard before is left out: it is mostly its own reading, and would only confirm a slip.
        follows, language = hints.expected.follows(()), self._language_of(hints.expected)
        lean = _FIRM_LEAN if hints.expected.close and hints.expected.foreseen else _LEAN
        return [
            Reading(it.words, it.score, tuple((min(a, seconds), min(b, seconds)) for a, b in it.times))
            for it in Search(self._network, self._tokens, follows, language, lean).run(frames, end - start)
        ]

    def _language_of(self, expected: Expected) -> Language:
        if not self._language or self._language.words is not expected.language:
            self._language = Language(expected.language)
        return self._language
