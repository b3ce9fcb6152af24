"""What two dictionaries say about which words go together, as sparse word-by-word matrices."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from voicecodenames.language.en.lexicon import english

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@dataclass(frozen=True)
class Sense:
    names: list[str]
    pointers: list[tuple[str, str]]
    """Each relation's symbol, and the key of the sense that it leads to."""
    gloss: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, Sense] = {}
        self.index: dict[str, list[list[str]]] = defaultdict(list)
        """For each part of speech that a word has, the keys of its senses, commonest first."""
        for letter, part in PARTS_OF_SPEECH.items():
            for line in _entries(folder / f"data.{part}"):
                self.senses[letter + line[:8]] = _sense(line)
            for word, _, count, *rest in map(str.split, _entries(folder / f"index.{part}")):
                self.index[word.replace("_", " ")].append([letter + key for key in rest[-int(count) :]])
        self.offensive = self._drop_offensive()
        """The words that had no other sense."""

    def _drop_offensive(self) -> set[str]:
        """Or an innocent card would be linked to the slurs that share one of its senses."""
        labels = {"ethnic_slur", "disparagement", "obscenity"}
        dropped = {
            key
            for key, sense in self.senses.items()
            if re.search(r"offensive (term|name)|ethnic slur|obscene term", sense.gloss)
            or any(symbol == ";u" and labels & {*self.senses[to].names} for symbol, to in sense.pointers)
        }
        for key in dropped:
            self.senses[key] = Sense([""], [], "")
        return {word for word, parts in self.index.items() if all(dropped.issuperset(keys) for keys in parts)}

    def texts(self) -> Iterator[str]:
        return (" ".join([*sense.names, sense.gloss]) for sense in self.senses.values())

    def describe(self, word: str) -> Iterator[tuple[str, float]]:
        """Pieces of text about a word, each with how much it says of the word's usual meaning."""
        for keys in self.index.get(word, []):
            for rank, key in enumerate(keys):
                sense = self.senses[key]
                weight = (1 if key[0] == "n" else 0.6) / (1 + rank) ** 0.5
                definition, _, examples = sense.gloss.partition('"')
                yield " ".join([*sense.names, definition]), weight
                yield examples, 0.4 * weight
                for symbol, target in sense.pointers:
                    yield " ".join(self.senses[target].names), 0.6 * weight
                    if symbol.startswith("@"):
                        yield " ".join(self._broader(target, steps=3)), 0.5 * weight

    def _broader(self, key: str, steps: int) -> list[str]:
        parent = next((target for symbol, target in self.senses[key].pointers if symbol == "@"), None)
        return [self.senses[parent].names[0], *self._broader(parent, steps - 1)] if parent and steps else []


def _entries(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if not line.startswith(" ")]


def _sense(line: str) -> Sense:
    head, gloss = line.split("|", 1)
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = [
        (fields[at], fields[at + 2].replace("s", "a") + fields[at + 1])
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    ]
    return Sense([name.partition("(")[0] for name in fields[4:end:2]], pointers, gloss)


def webster(path: Path) -> Iterator[str]:
    """The paragraphs of GCIDE that come from the 1913 Webster: those are in the public domain."""
    for paragraph in gzip.decompress(path.read_bytes()).decode("latin-1").split("\n\n"):
        if "[1913 Webster]" in paragraph:
            yield re.sub(r"\[.*?\]|\\.*?\\", "", paragraph, flags=re.DOTALL)


class Counter:
    """Finds the vocabulary's words in text."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        places = {word: place for place, word in enumerate(words)}

        @cache
        def forms(token: str) -> list[int]:
            inflected = token not in places or token.endswith("s")
            lemmas = english().lemmas(token) if inflected else ()
            return [places[form] for form in (token, *lemmas) if form in places]

        self._forms = forms

    def _find(self, text: str) -> set[int]:
        return {place for token in re.findall("[a-z]+", text.lower()) for place in self._forms(token)}

    def _matrix(self, rows: list[dict[int, float]]) -> sparse.csr_array:
        values = np.array([value for row in rows for value in row.values()], np.float32)
        starts = np.cumsum([0, *map(len, rows)])
        columns = [column for row in rows for column in row]
        return sparse.csr_array((values, columns, starts), shape=(len(rows), len(self._words)))

    def descriptions(self, wordnet: WordNet) -> sparse.csr_array:
        """A row for each word, of the words that describe it."""
        rows = []
        for word in self._words:
            lightest_first = sorted(wordnet.describe(word), key=lambda piece: piece[1])
            rows.append({place: weight for text, weight in lightest_first for place in self._find(text)})
        return self._matrix(rows)

    def company(self, texts: Iterable[str]) -> sparse.csr_array:
        """How often two words share a text, for how common they are."""
        found = self._matrix([dict.fromkeys(self._find(text), 1.0) for text in texts])
        together = found.T @ found
        scale = sparse.diags_array((together.diagonal() + 5) ** -0.5)
        return (scale @ together @ scale).sqrt().tocsr()
