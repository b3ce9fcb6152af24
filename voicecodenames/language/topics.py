"""Tells what a question or a remark is about, by the examples that are nearest to it in meaning.

A wrong answer is harmless where a wrong act is not, so nothing is done on this alone: see offers.py.
"""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from voicecodenames.referee.commands import Act, Command

Vectors = NDArray[np.float32]

_SHARPNESS = 1.5
_SMOOTHING = 0.1
_WORDS_WEIGHT = 0.45
"""The share of a likeness that comes from the very words. To the encoder, "zero" is much like "three"."""
_LEAST_VOTE = 0.25


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors: ...
    def encode_once(self, name: str, texts: Sequence[str]) -> Vectors: ...
    def made_once(
        self, name: str, texts: Sequence[str], width: int, make: Callable[[], Vectors]
    ) -> Vectors: ...


class ByLetters:
    """For a language with no model of meanings. Texts are near if they share runs of letters."""

    _WIDTH = 2048

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(texts), self._WIDTH), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for run in re.findall("(?=(.{4}))", f" {text} "):
                vector[zlib.crc32(run.encode(errors="replace")) % self._WIDTH] = 1
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1))

    def encode_once(self, name: str, texts: Sequence[str]) -> Vectors:
        return self.encode(texts)

    def made_once(self, name: str, texts: Sequence[str], width: int, make: Callable[[], Vectors]) -> Vectors:
        return make()


def examples(data: Mapping[str, Mapping[str, str]]) -> dict[str, Command]:
    """From a folder's topics.toml."""
    kinds: dict[str, Callable[[str], Command]] = {
        "rules": lambda topic: Command(Act.ASK_RULES, topic),
        "questions": lambda topic: Command(Act(topic)),
        "requests": lambda topic: Command(Act(topic.partition(":")[0]), topic.partition(":")[2] or None),
        "remarks": lambda topic: Command(Act.ASK_NOTHING, topic),
    }
    return {
        line: kinds[kind](topic)
        for kind, topics in data.items()
        for topic, lines in topics.items()
        for line in lines.strip().splitlines()
    }


class Topics:
    """Each example votes for its topic, by its nearness. The votes are weighted so that every example
    would get its own topic, which keeps a topic with many examples from crowding out the others."""

    def __init__(self, known: Mapping[str, Command], encoder: Encoder) -> None:
        self._encode, self._vectors = encoder.encode, encoder.encode_once("topics", list(known))
        self._topics = list(dict.fromkeys(known.values()))
        self._holders: dict[str, list[int]] = {}
        for place, text in enumerate(known):
            for word in _words(text):
                self._holders.setdefault(word, []).append(place)
        self._rarity = {word: np.log(len(known) / len(places)) ** 2 for word, places in self._holders.items()}
        self._lengths = np.array([self._length(text) for text in known], np.float32)
        facts = [
            f"{text} {it.act} {it.word} {_SHARPNESS} {_SMOOTHING} {_WORDS_WEIGHT}"
            for text, it in known.items()
        ]
        self._votes = encoder.made_once("votes", facts, len(self._topics), lambda: self._weigh(known))
        self.nearest = lru_cache(maxsize=64)(self._nearest)

    def _weigh(self, known: Mapping[str, Command]) -> Vectors:
        nearness = np.stack([self._nearness(*pair) for pair in zip(known, self._vectors, strict=True)])
        nearness[np.diag_indices_from(nearness)] += _SMOOTHING
        own = np.array([[topic == its for topic in self._topics] for its in known.values()], np.float32)
        return np.asarray(np.linalg.solve(nearness, own), np.float32)

    def _nearest(self, texts: tuple[str, ...]) -> Command | None:
        """The texts are ways to put one thing."""
        votes = np.mean([self._nearness(text, self._encode([text])[0]) for text in texts], 0) @ self._votes
        return self._topics[int(votes.argmax())] if votes.max() >= _LEAST_VOTE else None

    def _nearness(self, text: str, vector: Vectors) -> Vectors:
        shared = np.zeros(len(self._lengths), np.float32)
        for word in _words(text) & self._holders.keys():
            shared[self._holders[word]] += self._rarity[word]
        shared /= self._lengths * self._length(text)
        likeness = _WORDS_WEIGHT * shared + (1 - _WORDS_WEIGHT) * (self._vectors @ vector)
        return np.asarray(np.exp(_SHARPNESS * (likeness - 1)), np.float32)

    def _length(self, text: str) -> float:
        return float(np.sqrt(sum(self._rarity.get(word, 0) for word in _words(text)) or 1))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
