"""Whisper, searched along the open phrases and freely at once."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.grammar import ANY_WORD, Grammar, OverNarration
from voicecodenames.hearing.readings import Clip, Reading
from voicecodenames.hearing.spoken import Words, spoken_words, written_words
from voicecodenames.hearing.whisper_net import Network
from voicecodenames.referee.phrases import NUMBER_WORDS, Stage

_END, _START, _PREVIOUS, _NO_TIMES = 50256, 50257, 50360, 50362
_DIGITS = {word: str(value) for value, word in enumerate(NUMBER_WORDS)}
_PHRASE_BEAM, _FREE_BEAM = 6, 2
_DEPTH = 14.0
_PAD = 5.0
_FEWEST_LETTERS = 12
_SKIPPING = 1.0


def _prompt(grammar: Grammar) -> str:
    listening = grammar.listening
    if isinstance(grammar, OverNarration):
        return f"No, no! Wait! {' '.join(grammar.line).capitalize()}."
    if listening.stage is Stage.DICTATION:
        return (
            "Row one, piano, tiger, moon, bridge, doctor. Word three is lemon. Row two, key, ship, ice cream."
        )
    answers = " Yes. No." if listening.asking else " No. Wait." if listening.objectable else ""
    if listening.stage is Stage.CLUE:
        return f"Referee, score. My clue is planet, one. Fashion, three. The clue is insect for four. River, two.{answers}"
    cards = [card for card in listening.board]
    return f"{', '.join(cards)}. Referee, undo. We'll go with this. Lock in that. Final answer, it. We guess one.{answers}"


@dataclass(frozen=True)
class _Path:
    text: str
    score: float
    token: int
    parent: int
    first: int = -1


class Whisper:
    name = "whisper"
    depth = 12.0

    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        vocabulary = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._tokens = {piece.replace("Ġ", " "): token for piece, token in vocabulary.items() if token < _END}
        self._alike: dict[str, list[int]] = {}
        """The tokens for a piece of text, in any letter case."""
        self._pieces: dict[int, str] = {}
        for piece, token in self._tokens.items():
            if re.fullmatch(r" ?[A-Za-z]+|'[a-z]+| ?[0-9]+|[-,.!?]|\.\.\.", piece):
                self._pieces[token] = piece.lower()
                self._alike.setdefault(piece.lower(), []).append(token)

    def knows(self, words: Words) -> bool:
        return all(word.isascii() for word in words)

    def _encode(self, text: str) -> Iterator[int]:
        """Longest pieces first: near enough to Whisper's own way for a prompt."""
        while text:
            size = next((n for n in range(min(len(text), 16), 0, -1) if text[:n] in self._tokens), 0)
            if size:
                yield self._tokens[text[:size]]
            text = text[size or 1 :]

    def read(self, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> list[Reading]:
        network, seconds = self._network, len(clip.samples) / RATE
        network.listen(clip.samples, max(_PAD, seconds + 1.5))
        prompt = [_PREVIOUS, *self._encode(" " + _prompt(grammar)), _START, _NO_TIMES]
        odds = network.grow(prompt, range(-1, len(prompt) - 1), 1)
        paths = [_Path("", 0.0, _NO_TIMES, -1)]
        voiced = sum(end - start for start, end in clip.speech)
        finished: dict[Words, float] = {}
        for _ in range(round(8 + 5 * seconds)):
            on_phrase: list[_Path] = []
            free: list[_Path] = []
            for node, (path, row) in enumerate(zip(paths, odds, strict=True), network.size - len(paths)):
                words = written_words(path.text)
                ending = float(row[_END])
                if path.text.endswith(
                    (".", "!", "?")
                ):  # on a short sound it often starts over instead of ending
                    ending = float(np.logaddexp(ending, row[path.first]))
                ending -= _SKIPPING * max(
                    0, _FEWEST_LETTERS * voiced - sum(len(w) + 1 for w in spoken_words(path.text))
                )
                finished[words] = float(np.logaddexp(finished.get(words, -np.inf), path.score + ending))
                expected, anything = self._expected(path.text, words, grammar, hints)
                likely = np.flatnonzero(row > row.max() - 5)
                likely = likely[np.argsort(-row[likely])[:6]]
                for piece in expected | {self._pieces[t] for t in likely.tolist() if t in self._pieces}:
                    tokens = self._alike[piece]
                    scores = row[tokens].tolist()
                    token = tokens[scores.index(max(scores))]
                    if token == path.first and path.text.endswith((".", "!", "?")):
                        continue
                    score = path.score + (
                        scores[0] if len(scores) == 1 else float(np.logaddexp.reduce(scores))
                    )
                    longer = _Path(path.text + piece, score, token, node, path.first if path.text else token)
                    fits = piece in expected or anything[piece[0] == " "]
                    (on_phrase if fits else free).append(longer)
            best = max(finished.values())
            paths = _best(on_phrase, _PHRASE_BEAM, best - _DEPTH) + _best(free, _FREE_BEAM, best - 6)
            if not paths:
                break
            odds = network.grow([path.token for path in paths], [path.parent for path in paths], len(paths))
        for path in paths:  # it ran on for longer than any command
            finished[(*written_words(path.text), "...")] = path.score
        return sorted((Reading(words, score) for words, score in finished.items()), key=lambda r: -r.score)[
            :40
        ]

    def _expected(
        self, text: str, words: Words, grammar: Grammar, hints: Sequence[str]
    ) -> tuple[set[str], tuple[bool, bool]]:
        """The pieces that keep to a phrase; and whether any piece would, within a word and as a new word."""

        def options(before: Words) -> tuple[set[str], bool]:
            following = grammar.following(before)
            slots = {word for word in following if word.startswith("{")}
            digits = {_DIGITS[word] for word in following & _DIGITS.keys()}
            return (following - slots) | digits | set(hints if ANY_WORD in slots else ()), bool(slots)

        pieces: set[str] = set()
        within = False
        if text[-1:].isalpha():
            candidates, within = options(words[:-1])
            for word in candidates:
                if word.startswith(words[-1]):
                    rest = word[len(words[-1]) :]
                    pieces.update(rest[:n] for n in range(1, len(rest) + 1))
        candidates, as_new = options(words)
        for word in candidates:
            pieces.update(f" {word[:n]}" for n in range(1, len(word) + 1))
        if text[-1:].isalnum() and (candidates or as_new or grammar.match(words)):
            pieces.update(",.!-")
        return pieces & self._alike.keys(), (within, as_new)


def _best(paths: list[_Path], width: int, floor: float) -> list[_Path]:
    return sorted((path for path in paths if path.score > floor), key=lambda path: (-path.score, path.text))[
        :width
    ]
