"""Whisper, searched along the open phrases and freely at once."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.errors import UserError
from voicecodenames.hearing.grammar import ANY_WORD, ANY_WORDS, FREE_SLOTS, Grammar
from voicecodenames.hearing.readings import Clip, Reading
from voicecodenames.hearing.spoken import Words, spoken_words, written_words
from voicecodenames.hearing.whisper_net import Network
from voicecodenames.hearing.whisper_prompt import leaning, prompt
from voicecodenames.referee.phrases import NUMBER_WORDS

_END, _START, _PREVIOUS, _NO_TIMES = 50256, 50257, 50360, 50362
_DIGITS = {word: str(value) for value, word in enumerate(NUMBER_WORDS)}
_PHRASE_BEAM, _FREE_BEAM = 8, 2
_SHORTEST_SOUND = 4.0  # seconds; on less, it stammers
_FEWEST_LETTERS = 12  # in a second of speech


class _Tokens:
    def __init__(self, file: Path) -> None:
        vocabulary = json.loads(file.read_bytes())["model"]["vocab"]
        self._all = {piece.replace("Ġ", " "): token for piece, token in vocabulary.items() if token < _END}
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


@dataclass(frozen=True)
class _Path:
    text: str
    score: float
    token: int
    parent: int
    opening: str
    """Its first piece."""


class _Search:
    """Two beams over one tree: sentences that keep to a phrase, and whatever Whisper would write instead."""

    def __init__(self, tokens: _Tokens, clip: Clip, grammar: Grammar, hints: Sequence[str]) -> None:
        self.finished: dict[Words, float] = {}
        self.commands: set[Words] = set()
        self._tokens, self._grammar, self._hints = tokens, grammar, set(hints)
        self._fewest_letters = _FEWEST_LETTERS * clip.spoken

    def step(self, paths: list[_Path], odds: Samples, first_node: int) -> list[_Path]:
        on_phrase: list[_Path] = []
        free: list[_Path] = []
        for node, (path, row) in enumerate(zip(paths, odds, strict=True), first_node):
            words = written_words(path.text)
            if self._grammar.match(words):
                self.commands.add(words)
            # After a short sound, it often starts the sentence over instead of ending.
            over = path.text.endswith((".", "!", "?")) or (words in self.commands and len(words) > 1)
            self._finish(
                path, words, row[[_END, *(self._tokens.alike[path.opening] if over and words else ())]]
            )
            expected, any_ending, any_word = self._expected(path.text, words)
            likely = np.flatnonzero(row > row.max() - 5)
            pieces = {
                self._tokens.pieces.get(token) for token in likely[np.argsort(-row[likely])[:6]].tolist()
            }
            for piece in (expected | pieces) - {path.opening if over else None}:
                if piece:
                    tokens = self._tokens.alike[piece]
                    scores = row[tokens]
                    score = path.score + float(np.logaddexp.reduce(scores))
                    longer = _Path(
                        path.text + piece, score, tokens[scores.argmax()], node, path.opening or piece
                    )
                    fits = piece in expected or (any_word if piece[0] == " " else any_ending)
                    (on_phrase if fits else free).append(longer)
        best = max(self.finished.values())
        floor = max(best - 15, max((self.finished[words] for words in self.commands), default=-np.inf) - 8)
        return _best(on_phrase, _PHRASE_BEAM, floor) + _best(free, _FREE_BEAM, best - 6)

    def _finish(self, path: _Path, words: Words, endings: Samples) -> None:
        # Whisper would sooner leave out a word than be unsure of it, so too short a text is docked.
        missing = max(0, self._fewest_letters - sum(len(word) + 1 for word in spoken_words(path.text)))
        score = path.score + float(np.logaddexp.reduce(endings)) - missing
        self.finished[words] = float(np.logaddexp(self.finished.get(words, -np.inf), score))

    def _following(self, words: Words) -> tuple[set[str], bool]:
        following = self._grammar.following(words)
        digits = {_DIGITS[word] for word in following & _DIGITS.keys()}
        hints = self._hints if following & {ANY_WORD, ANY_WORDS} else set()
        return following.difference(FREE_SLOTS) | digits | hints, not following.isdisjoint(FREE_SLOTS)

    def _expected(self, text: str, words: Words) -> tuple[set[str], bool, bool]:
        """The pieces that keep to a phrase; and whether any would, within a word and as a new one."""
        pieces: set[str] = set()
        any_ending = False
        if text[-1:].isalpha():
            candidates, any_ending = self._following(words[:-1])
            for rest in (word.removeprefix(words[-1]) for word in candidates if word.startswith(words[-1])):
                pieces.update(rest[:n] for n in range(1, len(rest) + 1))
        candidates, any_word = self._following(words)
        pieces.update(f" {word[:n]}" for word in candidates for n in range(1, len(word) + 1))
        if text[-1:].isalnum() and (candidates or any_word or words in self.commands):
            pieces.update(",.")
        return pieces & self._tokens.alike.keys(), any_ending, any_word


def _best(paths: list[_Path], width: int, floor: float) -> list[_Path]:
    alive = (path for path in paths if path.score > floor)
    return sorted(alive, key=lambda path: (-path.score, path.text))[:width]


class Whisper:
    name = "whisper"
    spells_freely = True
    depth = 10.0

    def __init__(self, folder: Path) -> None:
        try:
            self._network = Network(folder)
            self._tokens = _Tokens(folder / "tokenizer.json")
        except Exception:  # protobuf, onnxruntime and json each have their own
            raise UserError(
                f"The Whisper model in {folder} is damaged; delete that folder to get it again."
            ) from None

    def knows(self, words: Words) -> bool:
        return all(word.isascii() for word in words)

    def prepare(self, grammar: Grammar) -> None:
        """It takes any grammar as it comes."""

    def read(self, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> list[Reading]:
        network, seconds = self._network, len(clip.samples) / RATE
        network.listen(clip.samples, max(_SHORTEST_SOUND, seconds + 1.5))
        context = [_PREVIOUS, *list(self._tokens.encode(f" {prompt(grammar)}"))[-220:], _START, _NO_TIMES]
        odds = network.grow(context, range(-1, len(context) - 1), 1)
        search = _Search(self._tokens, clip, grammar, hints)
        paths = [_Path("", 0.0, _NO_TIMES, -1, "")]
        for _ in range(round(8 + 5 * seconds)):
            paths = search.step(paths, odds, network.size - len(paths))
            if not paths:
                break
            odds = network.grow([path.token for path in paths], [path.parent for path in paths], len(paths))
        best = max(search.finished.values())
        readings = [
            Reading(words, score - leaning(words, grammar))
            for words, score in search.finished.items()
            if score > best - self.depth or words in search.commands
        ]
        return sorted(readings, key=lambda reading: -reading.score)
