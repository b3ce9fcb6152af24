"""Whisper: slower than Vosk and weaker in noise, but it knows any word, and its errors are other errors."""

from pathlib import Path

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.recognizer import Expected, Hints, Reading, Sound, spread
from voicecodenames.hearing.recognizers.whisper.network import Network
from voicecodenames.hearing.recognizers.whisper.search import Search, Tokens
from voicecodenames.language.folder import Words

_SHORTEST_SOUND = 4.0  # seconds; on less, it stammers


def load(folder: Path) -> "Whisper":
    return Whisper(Network(folder), Tokens(folder / "tokenizer.json"))


class Whisper:
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self._network, self._tokens = network, tokens

    def knows(self, words: Words) -> bool:
        return all(word.isascii() for word in words)

    def prepare(self, expected: Expected) -> None:
        pass

    def read(self, sound: Sound, hints: Hints) -> list[Reading]:
        seconds, (start, end) = len(sound.samples) / RATE, sound.speech
        self._network.listen(sound.samples, max(_SHORTEST_SOUND, seconds + 1.5))
        search = Search(self._network, self._tokens, hints.expected.prompt)
        found = search.run(hints.expected.follows(hints.heard()), end - start)
        return [Reading(words, score, spread(words, sound.speech)) for words, score in found]
