"""Learns from the written associations which directions of two tables of word vectors join associates.

It is a canonical correlation between the two ends of every association. The directions serve every word,
also one that has no line of its own.
"""

import sys
from pathlib import Path

import numpy as np
from scipy import sparse
from spacy.vocab import Vocab
from tables import token_vectors, whiten

from voicecodenames.words import associations, vectors
from voicecodenames.words.encoder import unit
from voicecodenames.words.links import links

WIDTH = 160
COMMON = 12_000
RIDGE = 1.0


def spacy_vectors(folder: Path, words: list[str]) -> np.ndarray:
    """The table is in order of frequency, so the commoner of "turkey" and "Turkey" counts for more."""
    table = Vocab().from_disk(folder).vectors

    def vector(word: str) -> np.ndarray:
        rows = [row for row in table.find(keys=[word, word.title()]) if row >= 0]
        return unit((np.array(rows) + 100) ** -0.5 @ unit(table.data[rows]))

    return unit(np.array([sum(map(vector, word.split())) for word in words], np.float32))


def associates(words: list[str]) -> sparse.csr_array:
    """A word with many links counts for less in each."""
    places = {word: place for place, word in enumerate(words)}
    pairs = sparse.dok_array((len(words), len(words)), dtype=np.float32)
    for head, others, strength in sorted(associations.read(), key=lambda line: line[2]):
        for other in others:
            pairs[places[head], places[other]] = pairs[places[other], places[head]] = strength
    evening = sparse.diags_array(pairs.sum(1) ** -0.25)
    return (evening @ pairs @ evening).tocsr()


def directions(written: np.ndarray, pairs: sparse.csr_array) -> np.ndarray:
    """Each is as long as the root of its correlation."""
    weights = pairs.sum(1)
    written = written - np.average(written, 0, weights)
    spread = written.T * weights @ written
    spread += RIDGE * spread.diagonal().mean() * np.eye(len(spread))
    evening = np.linalg.inv(np.linalg.cholesky(spread))
    correlations, axes = np.linalg.eigh(evening @ (written.T @ (pairs @ written)) @ evening.T)
    return (evening.T @ axes[:, -WIDTH:] * np.sqrt(correlations[-WIDTH:])).astype(np.float32)


def main(spacy_model: Path) -> None:
    words, written = [*links().places], associations.words()
    rows = [links().places[word] for word in written]
    tables = (
        spacy_vectors(next(spacy_model.rglob("en_core_web_lg-*/vocab")), words),
        token_vectors("google/flan-t5-base", "lm_head.weight", words),
    )
    given = np.hstack([whiten(table, COMMON) for table in tables])
    learned = given @ directions(given[rows], associates(written))
    vectors.save(words, unit(learned - learned[rows].mean(0)))
    print(f"{len(words):,} vectors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
