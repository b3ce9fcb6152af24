"""Reads Whisper a word at a time, so that other evidence can weigh in on every word.

A list has no grammar to lean on. Left to itself, Whisper writes the commonest word of about the right sound.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.whisper_recognizer import END, NO_TIMES, PREVIOUS, START, Whisper
from voicecodenames.language.folder import Words

Bonus = Callable[[Words, str], float]
"""What a word earns, in nats, after those before it."""
Misfit = Callable[[Words], float]
"""What a finished sentence loses."""

_SENTENCES, _PIECES, _TRIED = 3, 12, 8
"""How many sentences are kept, how many unfinished words, and how many of Whisper's own tokens after each."""
_DEPTH = 9.0
_MOST_PIECES_IN_A_WORD = 6
_SHORTEST_SOUND = 4.0  # seconds; on less, it stammers
_MARKS = (",", ".", "?", "!", "...", "-")


@dataclass(frozen=True, eq=False)
class _Path:
    words: Words
    marks: Words
    """The punctuation after each."""
    score: float
    node: int
    odds: Samples
    """Of the next token."""
    letters: str = ""
    """Of a word that isn't finished."""
    rank: float = 0.0


class WordSearch:
    def __init__(self, whisper: Whisper) -> None:
        self._network, self._tokens = whisper.network, whisper.tokens
        pieces = self._tokens.pieces
        self._inside = np.array(
            [token for token, piece in pieces.items() if piece[0].isalnum() or piece[0] == "'"]
        )

    def read(
        self, samples: Samples, prompt: str, hints: Collection[str], bonus: Bonus, misfit: Misfit
    ) -> list[Reading]:
        """Best first, with punctuation. Most differ from the best in one word. `hints` are always tried."""
        seconds = len(samples) / RATE
        self._network.listen(samples, max(_SHORTEST_SOUND, seconds + 1.5))
        context = [PREVIOUS, *self._tokens.encode(f" {prompt}"), START, NO_TIMES]
        (odds,) = self._network.grow(context, range(-1, len(context) - 1), 1)
        paths = [_Path((), (), 0.0, self._network.size - 1, odds)]
        finished: list[_Path] = []
        ranks: dict[Words, float] = {}
        for _ in range(round(3 + 3 * seconds)):
            paths += self._punctuated(paths)
            finished += [
                replace(path, score=path.score + self._ending(path) - misfit(path.words)) for path in paths
            ]
            longer = self._next_words(paths, hints, bonus)
            ranks |= {path.words: path.rank for path in longer}
            floor = max(path.score for path in finished) - 4
            paths = [path for path in longer[:_SENTENCES] if path.rank > max(floor, longer[0].rank - 5)]
            if not paths:
                break
        finished.sort(key=lambda path: -path.score)
        readings: dict[Words, Reading] = {}
        for words, marks, score in (
            *((p.words, p.marks, p.score) for p in finished),
            *_variants(finished[0], ranks),
        ):
            readings.setdefault(words, Reading(tuple(map(str.__add__, words, marks)), score))
        return sorted(readings.values(), key=lambda reading: -reading.score)

    def _ending(self, path: _Path) -> float:
        # After a short sound, it often starts over instead of ending.
        first = f" {path.words[0]}" if path.words else ""
        again = (
            self._tokens.alike.get(first[:size], ()) for size in range(min(3, len(first)), len(first) + 1)
        )
        over = [token for tokens in again for token in tokens] if path.marks[-1:] == (".",) else []
        return float(np.logaddexp.reduce(path.odds[[END, *over]]))

    def _punctuated(self, paths: list[_Path]) -> list[_Path]:
        steps = []
        for path in paths:
            odds = {mark: self._odds(path, mark) for mark in _MARKS}
            likely = sorted((mark for mark in odds if odds[mark] > -5), key=odds.__getitem__)[-2:]
            steps += [(path, mark) for mark in likely if path.words]
        grown = zip(self._grow(steps), steps, strict=True)
        return [replace(path, marks=(*path.marks[:-1], mark), letters="") for path, (_, mark) in grown]

    def _next_words(self, paths: list[_Path], hints: Collection[str], bonus: Bonus) -> list[_Path]:
        """Every likely way to go on by a word, best first."""
        found: dict[Words, list[_Path]] = {}
        floor = -np.inf
        for _ in range(_MOST_PIECES_IN_A_WORD):
            steps = [
                (rank, path, piece) for path in paths for piece, rank in self._pieces(path, hints, bonus)
            ]
            steps = sorted((step for step in steps if step[0] > floor), key=lambda step: -step[0])[:_PIECES]
            paths = self._grow([step[1:] for step in steps])
            for path in paths:
                word, goes_on = path.letters, float(np.exp(path.odds[self._inside]).sum())
                score = path.score + bonus(path.words, word)
                rank = score + float(np.log(max(1 - goes_on, 1e-5)))
                whole = _Path((*path.words, word), (*path.marks, ""), score, path.node, path.odds, rank=rank)
                found.setdefault(whole.words, []).append(whole)
                floor = max(floor, rank - _DEPTH)
        possible = (ways for ways in found.values() if ways[0].rank > -np.inf)
        return sorted(map(_merged, possible), key=lambda path: -path.rank)

    def _pieces(self, path: _Path, hints: Collection[str], bonus: Bonus) -> Iterator[tuple[str, float]]:
        """What may come next in a word, each with the score that it may lead to."""
        letters, begins = path.letters, not path.letters
        opens = " " if begins and path.marks[-1:] != ("-",) else ""
        likely = np.flatnonzero(path.odds > path.odds.max() - _DEPTH)
        own = (
            self._tokens.pieces.get(token, "") for token in likely[np.argsort(-path.odds[likely])].tolist()
        )
        fitting = [piece for piece in own if piece.strip(" .,!?-") and piece.startswith(" ") == bool(opens)]
        earns = dict.fromkeys(list(dict.fromkeys(fitting))[:_TRIED], 0.0)
        for word in (word for word in hints if word.startswith(letters)):
            for end in range(len(letters) + 1, len(word) + 1):
                if (piece := opens + word[len(letters) : end]) in self._tokens.alike:
                    earns[piece] = max(earns.get(piece, 0.0), bonus(path.words, word))
        return ((piece, path.score + self._odds(path, piece) + earned) for piece, earned in earns.items())

    def _odds(self, path: _Path, piece: str) -> float:
        return float(np.logaddexp.reduce(path.odds[self._tokens.alike[piece]]))

    def _grow(self, steps: list[tuple[_Path, str]]) -> list[_Path]:
        if not steps:
            return []
        tokens = [max(self._tokens.alike[piece], key=path.odds.__getitem__) for path, piece in steps]
        first = self._network.size
        rows = self._network.grow(tokens, [path.node for path, _ in steps], len(steps))
        return [
            replace(
                path,
                score=path.score + self._odds(path, piece),
                node=node,
                odds=odds,
                letters=path.letters + piece.strip(),
            )
            for node, ((path, piece), odds) in enumerate(zip(steps, rows, strict=True), first)
        ]


def _merged(ways: list[_Path]) -> _Path:
    """The same words, in other tokens or with other punctuation."""
    best = max(ways, key=lambda path: path.rank)
    gain = float(np.logaddexp.reduce([path.rank for path in ways])) - best.rank
    return replace(best, score=best.score + gain, rank=best.rank + gain)


def _variants(best: _Path, ranks: dict[Words, float]) -> Iterator[tuple[Words, Words, float]]:
    """The best sentence, with each word that lost to one of its own."""
    for words, rank in ranks.items():
        size = len(words)
        if size <= len(best.words) and words[:-1] == best.words[: size - 1]:
            margin = max(ranks[best.words[:size]] - rank, 0.1)
            yield (*words, *best.words[size:]), best.marks, best.score - margin
