"""Parakeet: large, but it hears many languages, and gives punctuation and times of its own."""

from pathlib import Path

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.recognizer import Expected, Hints, Reading, Sound
from voicecodenames.hearing.recognizers.parakeet.network import Network
from voicecodenames.hearing.recognizers.parakeet.search import Language, Search, Tokens, plain
from voicecodenames.language.folder import Words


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
        follows, language = hints.expected.follows(hints.heard()), self._language_of(hints.expected)
        return [
            Reading(it.words, it.score, tuple((min(a, seconds), min(b, seconds)) for a, b in it.times))
            for it in Search(self._network, self._tokens, follows, language).run(frames, end - start)
        ]

    def _language_of(self, expected: Expected) -> Language:
        if not self._language or self._language.words is not expected.language:
            self._language = Language(expected.language)
        return self._language
