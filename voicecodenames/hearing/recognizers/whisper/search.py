"""Searches Whisper's sentences along the expected words, and freely, at once."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.recognizers.whisper.network import Network
from voicecodenames.language.folder import Words

Follows = Callable[[str], frozenset[str]]

END, START, PREVIOUS, NO_TIMES = 50256, 50257, 50360, 50362
_EXPECTED_BEAM, _FREE_BEAM = 7, 3
_DEPTH = 14.0  # nats under the best reading that are still searched
_FEWEST_LETTERS = 10  # in a second of speech
_WORD = re.compile(r"([a-z][a-z']*|[0-9]+)([,.!?]*)")


class Tokens:
    def __init__(self, file: Path) -> None:
        vocabulary = json.loads(file.read_bytes())["model"]["vocab"]
        self._all = {piece.replace("Ġ", " "): token for piece, token in vocabulary.items() if token < END}
        self.pieces: dict[int, str] = {}
        """In lower case, for the tokens that plain speech is written with."""
        self.alike: dict[str, list[int]] = {}
        """The tokens for a piece in any letter case."""
        plain = re.compile(r" ?[A-Za-z]+|'[a-z]+| ?[0-9]+|[-,.!?]|\.\.\.")
        for piece, token in self._all.items():
            if plain.fullmatch(piece):
                self.pieces[token] = piece.lower()
                self.alike.setdefault(self.pieces[token], []).append(token)

    def encode(self, text: str) -> Iterator[int]:
        """Longest pieces first: near enough to Whisper's own way for a prompt."""
        while text:
            size = next((n for n in range(min(len(text), 16), 0, -1) if text[:n] in self._all), 0)
            if size:
                yield self._all[text[:size]]
            text = text[size or 1 :]


@lru_cache(maxsize=512)
def _beginnings(tokens: Tokens, words: frozenset[str], written: str) -> NDArray[np.int64]:
    """The tokens that carry a word's first letters on towards one of the words."""
    rests = (f" {word}"[len(written) :] for word in words if f" {word}".startswith(written))
    pieces = {rest[:size] for rest in rests for size in range(1, len(rest) + 1)} - {" "}
    return np.array([token for piece in pieces for token in tokens.alike.get(piece, ())], np.int64)


@dataclass(frozen=True)
class _Path:
    text: str
    score: float
    token: int
    parent: int
    opening: str
    """Its first piece."""
    expected: bool


class Search:
    """Two beams over one tree: sentences of expected words, and whatever Whisper would write instead."""

    def __init__(self, network: Network, tokens: Tokens, prompt: str) -> None:
        self._network, self._tokens = network, tokens
        self._marks = np.array([token for mark in ",.?" for token in tokens.alike[mark]])
        self._finished: dict[Words, float] = {}
        context = [PREVIOUS, *list(tokens.encode(f" {prompt}"))[-220:], START, NO_TIMES]
        self._first = network.grow(context, range(-1, len(context) - 1), 1)

    def run(self, follows: Follows, seconds: float) -> list[tuple[Words, float]]:
        """Best first. `seconds` is how long the speech is."""
        self._follows, self._fewest_letters = follows, _FEWEST_LETTERS * seconds
        network, odds, paths = self._network, self._first, [_Path("", 0.0, NO_TIMES, -1, "", expected=True)]
        for _ in range(round(8 + 5 * seconds)):
            paths = self._step(paths, odds, network.size - len(paths))
            if not paths:
                break
            odds = network.grow([path.token for path in paths], [path.parent for path in paths], len(paths))
        ranked = sorted(self._finished.items(), key=lambda pair: -pair[1])
        return [(words, score) for words, score in ranked if score > ranked[0][1] - _DEPTH]

    def _step(self, paths: list[_Path], odds: Samples, first_node: int) -> list[_Path]:
        longer: list[_Path] = []
        for node, (path, row) in enumerate(zip(paths, odds, strict=True), first_node):
            # After a short sound, it often starts the sentence over instead of ending.
            over = path.text.endswith((".", "!", "?"))
            self._finish(path, row[[END, *(self._tokens.alike[path.opening] if over else ())]])
            expected = self._likeliest(self._expected(path.text), row, _EXPECTED_BEAM + 3)
            free = self._likeliest(np.flatnonzero(row > row.max() - 4), row, _FREE_BEAM + 2)
            for piece in (expected | free) - {path.opening if over else None}:
                tokens = self._tokens.alike[piece]
                scores = row[tokens]
                score = path.score + float(np.logaddexp.reduce(scores))
                token, opening = tokens[scores.argmax()], path.opening or piece
                longer.append(
                    _Path(path.text + piece, score, token, node, opening, path.expected and piece in expected)
                )
        longer.sort(key=lambda path: (-path.score, path.text))
        best = max(self._finished.values())
        on_course = [path for path in longer if path.expected and path.score > best - _DEPTH]
        astray = [path for path in longer if not path.expected and path.score > best - _DEPTH / 3]
        return on_course[:_EXPECTED_BEAM] + astray[:_FREE_BEAM]

    def _likeliest(self, tokens: NDArray[np.int64], row: Samples, count: int) -> set[str]:
        pieces = self._tokens.pieces
        return {
            pieces[token] for token in tokens[np.argsort(-row[tokens])[:count]].tolist() if token in pieces
        }

    def _finish(self, path: _Path, endings: Samples) -> None:
        words = tuple(word + marks[:1] for word, marks in _WORD.findall(path.text))
        # Whisper would sooner leave out a word than be unsure of it, so too short a text is docked.
        letters = sum(len(word) + 1 + 3 * word[0].isdigit() for word in words)
        score = path.score + float(np.logaddexp.reduce(endings)) - max(0, self._fewest_letters - letters)
        self._finished[words] = float(np.logaddexp(self._finished.get(words, -np.inf), score))

    def _expected(self, text: str) -> NDArray[np.int64]:
        *_, before, last = "", "", *(word for word, _ in _WORD.findall(text))
        if not text[-1:].isalnum():
            return _beginnings(self._tokens, self._follows(last), "")
        found = [_beginnings(self._tokens, self._follows(before), f" {last}")]
        if last in self._follows(before) or not len(found[0]):
            found += [_beginnings(self._tokens, self._follows(last), ""), self._marks]
        return np.concatenate(found)
