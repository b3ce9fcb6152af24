"""A beam search, frame by frame. At each, a sentence gets a token or a blank, and skips some frames."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from voicecodenames.hearing.recognizer import Reading
from voicecodenames.hearing.recognizers.parakeet.network import Floats, Network
from voicecodenames.hearing.recognizers.parakeet.shape import BLANK, FRAME_SECONDS

Follows = Callable[[str], frozenset[str]]

_BEAM, _BRANCHES = 10, 5
_DEPTH = 10.0  # nats under the best that are still searched
_FOREIGN = 4.0  # nats that an unexpected word loses by being strange too
_A_LETTER, _LETTERS_A_SECOND = 1.0, 12
"""In noise it would sooner drop a word than guess. So each letter gains, up to as many as speech has."""
_SOFTER = 1.5  # it is searched with scores divided by this, since in noise it is too sure of itself
_EVERYDAY, _RARE = 4.5, 2.0  # on the Zipf scale; between them, a word is partly strange
_RAREST_SKIP = 3.0  # nats
_ROUNDS = 3  # the most tokens in one frame
_MARKS = ",.!?"


@lru_cache(maxsize=20_000)
def plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


class Tokens:
    """Those of the Latin alphabet."""

    def __init__(self, pieces: list[str]) -> None:
        self.pieces = [piece.replace("▁", " ").lower() for piece in pieces]
        fits = re.compile(r"[ ¿¡]*[a-zà-ÿ0-9']*[,.!?]*")
        allowed = [token for token, piece in enumerate(self.pieces) if fits.fullmatch(piece)]
        self.allowed = np.array([*allowed, BLANK])
        self.alike: dict[str, list[int]] = {}
        """By their plain letters: places among the allowed."""
        for place, token in enumerate(allowed):
            self.alike.setdefault(plain(self.pieces[token]), []).append(place)


class Language:
    """It has no switch for the language, and takes a short sound for any. So strange words cost."""

    def __init__(self, words: Mapping[str, float]) -> None:
        self.words = words
        self._whole: dict[str, float] = {}
        self._begun: dict[str, float] = {}
        self._spellings: dict[str, str] = {}
        for word, commonness in words.items():
            cost = _FOREIGN * min(max((_EVERYDAY - commonness) / (_EVERYDAY - _RARE), 0), 1)
            self._spellings.setdefault(plain(word), word)
            self._whole.setdefault(word := plain(word), cost)
            for size in range(len(word) + 1):
                self._begun.setdefault(word[:size], cost)

    def spelled(self, word: str) -> str:
        """With a letter of the language's own, where it wrote the plain one of a neighbour's."""
        return word if word in self.words or not word.isascii() else self._spellings.get(word, word)

    def cost(self, word: str, ended: bool) -> float:
        return 0 if word.isdigit() else (self._whole if ended else self._begun).get(word, _FOREIGN)


@dataclass
class _Path:
    text: str
    score: float
    starts: tuple[int, ...]
    """The frame of each letter."""
    token: int
    state: Floats
    """From before its last token, until that has an `expectation`."""
    expectation: Floats | None = None


class Search:
    def __init__(
        self, network: Network, tokens: Tokens, follows: Follows, language: Language, lean: float
    ) -> None:
        self._network, self._tokens, self._language, self._lean = network, tokens, language, lean
        self._follows = cache(lambda word: frozenset(map(plain, follows(word))))
        self._cost, self._onward = cache(self._cost_of), cache(self._tokens_onward)

    def run(self, frames: Floats, seconds: float) -> list[Reading]:
        """Best first. `seconds` is how long the speech is."""
        self._most_letters = _LETTERS_A_SECOND * seconds
        expectation, state = self._network.start
        waiting: list[dict[str, _Path]] = [{} for _ in range(len(frames) + 1)]
        waiting[0][""] = _Path("", 0.0, (), BLANK, state, expectation)
        for at, frame in enumerate(frames):
            for _ in range(_ROUNDS):
                best = max(self._rank(path) for later in waiting[at : at + 5] for path in later.values())
                paths = sorted(waiting[at].values(), key=self._rank, reverse=True)[:_BEAM]
                waiting[at] = {}
                if paths := [path for path in paths if self._rank(path) > best - _DEPTH]:
                    self._step(paths, frame, at, waiting)
        readings: dict[tuple[str, ...], Reading] = {}
        for reading in sorted(map(self._reading, waiting[-1].values()), key=lambda it: -it.score):
            readings.setdefault(reading.words, reading)
        best = max(reading.score for reading in readings.values())
        return [reading for reading in readings.values() if reading.score > best - _DEPTH][: 2 * _BEAM]

    def _step(self, paths: list[_Path], frame: Floats, at: int, waiting: list[dict[str, _Path]]) -> None:
        if new := [path for path in paths if path.expectation is None]:
            predicted = self._network.predict([it.token for it in new], np.stack([it.state for it in new]))
            for path, after in zip(new, predicted, strict=True):
                path.expectation, path.state = after
        scores = self._network.scores(frame, np.array([path.expectation for path in paths]))
        odds = _normalized(scores[:, self._tokens.allowed]) / _SOFTER
        skips = _normalized(scores[:, BLANK + 1 :]) / _SOFTER
        for path, row, skip_odds in zip(paths, odds, skips.tolist(), strict=True):
            onward = self._onward(plain(path.text))
            places = {*_best(np.flatnonzero(row > -_DEPTH / 2), row), *_best(onward, row), len(row) - 1}
            for place in sorted(places):
                token = int(self._tokens.allowed[place])
                for skip, skip_score in enumerate(skip_odds):
                    if (score := float(row[place]) + skip_score) > -_DEPTH and skip_score > -_RAREST_SKIP:
                        to = min(at + max(skip, token == BLANK), len(waiting) - 1)
                        _merge(waiting[to], self._longer(path, token, score, at))

    def _longer(self, path: _Path, token: int, score: float, at: int) -> _Path:
        if token == BLANK:
            return _Path(path.text, path.score + score, path.starts, path.token, path.state, path.expectation)
        piece = self._tokens.pieces[token]
        return _Path(
            path.text + piece, path.score + score, path.starts + (at,) * len(piece), token, path.state
        )

    def _rank(self, path: _Path, ended: bool = False) -> float:
        text = plain(path.text)
        letters = min(_letters(text), self._most_letters)
        return path.score + _A_LETTER * letters - self._cost(text, ended)

    def _cost_of(self, text: str, ended: bool) -> float:
        """A word that is under way costs the least that it may come to."""
        before, _, last = text.rpartition(" ")
        cost = self._cost(before, True) if before else 0.0
        expected, word = self._follows(_last_word(before)), last.rstrip(_MARKS)
        ended = ended or word != last
        is_expected = not word or (word in expected if ended else any(it.startswith(word) for it in expected))
        return cost if is_expected else cost + self._lean + self._language.cost(word, ended)

    def _tokens_onward(self, text: str) -> NDArray[np.int64]:
        """Those that carry its last word on towards an expected one, or begin the next."""
        before, _, last = text.rpartition(" ")
        rests = [it[len(last) :] for it in self._follows(_last_word(before)) if it.startswith(last)]
        rests += [f" {word}" for word in self._follows(_last_word(text))]
        pieces = {rest[:size] for rest in rests for size in range(1, min(len(rest), 8) + 1)}
        return np.array([place for piece in pieces for place in self._tokens.alike.get(piece, ())], np.int64)

    def _reading(self, path: _Path) -> Reading:
        found = list(re.finditer(r"(\w[\w']*)([,.!?]*)", path.text))
        starts = [path.starts[word.start()] * FRAME_SECONDS for word in found]
        # It tells only where each token begins, so a pause shows best in its own punctuation.
        ends = [(path.starts[word.end(1) - 1] + (2 if word[2] else 6)) * FRAME_SECONDS for word in found]
        times = tuple(zip(starts, map(min, ends, [*starts[1:], np.inf]), strict=False))
        words = tuple(self._language.spelled(word[1]) + word[2][:1] for word in found)
        if "¿" in path.text and words and "?" not in path.text.rpartition("¿")[2]:
            words = (*words[:-1], words[-1].rstrip(_MARKS) + "?")
        return Reading(words, _SOFTER * self._rank(path, ended=True), times)


@lru_cache(maxsize=4096)
def _letters(text: str) -> int:
    return sum(letter.isalpha() + 4 * letter.isdigit() for letter in text)


def _last_word(text: str) -> str:
    return text.rpartition(" ")[2].rstrip(_MARKS)


def _normalized(scores: Floats) -> Floats:
    scores = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))


def _best(places: NDArray[np.int64], row: Floats) -> list[int]:
    return list(places[np.argsort(-row[places], kind="stable")[:_BRANCHES]].tolist())


def _merge(paths: dict[str, _Path], path: _Path) -> None:
    """Two ways to one text add up, and the likelier gives the times."""
    other = paths.setdefault(path.text, path)
    if other is not path:
        total = float(np.logaddexp(other.score, path.score))
        paths[path.text] = max(other, path, key=lambda it: it.score)
        paths[path.text].score = total
