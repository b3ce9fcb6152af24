"""Scores every pair of words with models too big for a Raspberry Pi, and keeps the strongest pairs."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from dictionaries import Counter, WordNet, webster
from mpnet import MPNet
from scipy import sparse
from tables import token_vectors, whiten

from voicecodenames.language.en.lexicon import english
from voicecodenames.words import associations, links
from voicecodenames.words.encoder import unit

# A logistic regression on clues.txt gave these, so a strength is in log odds.
WEIGHTS = {"mpnet": 7.6, "described": 4.3, "t5": 5.9, "defines": 3.1, "wordnet": 7.5, "webster": 6.1}
PAIRS = 1_500_000
MOST_EACH, FEWEST_EACH = 500, 15
COMMON = 12_000

Evidence = dict[str, Callable[[np.ndarray], np.ndarray]]
"""Each source scores the words at some places against every word."""


def vocabulary(wordnet: WordNet) -> list[str]:
    """Dictionary words, the best-known names and all that the written associations use; commonest first."""
    lexicon = english()
    written = set(associations.words())

    def wanted(word: str) -> bool:
        if word in wordnet.index:
            return lexicon.commonness(word) >= 2.2 and word not in wordnet.offensive
        return lexicon.commonness(word) >= 2.8 and not set(lexicon.lemmas(word)) - {word}

    found = {
        word for word, _ in lexicon.common_words(100_000) if re.fullmatch("[a-z]{2,}", word) and wanted(word)
    }
    return sorted(found | written, key=lambda word: (-lexicon.commonness(word), word))


def mpnet_vectors(words: list[str], cache: Path) -> np.ndarray:
    known = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        known.update(zip(missing, unit(MPNet().encode(missing)), strict=True))
        np.savez(cache, words=list(known), vectors=list(known.values()))
    return np.array([known[word] for word in words])


def by_rarity(matrix: sparse.csr_array) -> sparse.csr_array:
    """Unit rows, in which a word that describes everything counts for little."""
    uses = (matrix.maximum(matrix.T) > 0).sum(0)
    weighted = matrix @ sparse.diags_array(np.log(len(uses) / (1 + uses)).clip(0))
    lengths = np.sqrt(weighted.power(2).sum(1)).clip(1e-6)
    return (sparse.diags_array(1 / lengths) @ weighted).astype(np.float32)


def gather(words: list[str], wordnet: WordNet, sources: Path) -> Evidence:
    mpnet = whiten(mpnet_vectors(words, sources / "mpnet.npz"), COMMON)
    t5 = whiten(token_vectors("google/flan-t5-base", "lm_head.weight", words), COMMON)
    counter = Counter(words)
    descriptions = counter.descriptions(wordnet)
    # A model gives a word one meaning. The mean of the words that describe it brings in the others.
    described = unit(by_rarity(descriptions) @ mpnet)
    described = unit(described - described.mean(0)) * described.any(1, keepdims=True)
    defines = by_rarity(descriptions.maximum(descriptions.T))
    defines = (defines + defines.T).sqrt().tocsr()
    in_wordnet = counter.company(wordnet.texts())
    in_webster = counter.company(webster(sources / "usr/share/dictd/gcide.dict.dz"))
    return {
        "mpnet": lambda rows: mpnet[rows] @ mpnet.T,
        "described": lambda rows: mpnet[rows] @ described.T + described[rows] @ mpnet.T,
        "t5": lambda rows: t5[rows] @ t5.T,
        "defines": lambda rows: defines[rows].toarray(),
        "wordnet": lambda rows: in_wordnet[rows].toarray(),
        "webster": lambda rows: in_webster[rows].toarray(),
    }


def strongest(words: list[str], evidence: Evidence) -> sparse.csr_array:
    """Each kept pair once. Rare words are seldom cards or clues, so they keep fewer links."""
    rarity = 1.5 * np.array([4 - english().commonness(word) for word in words], np.float32).clip(0, 1.4)
    places, strengths = [], []
    for rows in np.array_split(np.arange(len(words)), 100):
        scores = sum(weight * evidence[name](rows) for name, weight in WEIGHTS.items())
        scores[np.arange(len(rows)), rows] = 0
        best = np.argpartition(rarity - scores, [FEWEST_EACH, MOST_EACH], axis=1)[:, :MOST_EACH]
        places.append(best)
        strengths.append(np.take_along_axis(scores, best, axis=1))
    place, strength = np.concatenate(places), np.concatenate(strengths)
    worth = strength - rarity[place] - rarity[:, None]
    kept = worth > np.quantile(worth, 1 - 2 * PAIRS / worth.size)
    kept[:, :FEWEST_EACH] = True
    pairs = sparse.csr_array((strength[kept], (kept.nonzero()[0], place[kept])), shape=(len(words),) * 2)
    return sparse.tril(pairs.maximum(pairs.T), format="csr").sorted_indices()


def main(sources: Path) -> None:
    wordnet = WordNet(sources / "usr/share/wordnet")
    words = vocabulary(wordnet)
    pairs = strongest(words, gather(words, wordnet, sources))
    links.save(words, np.diff(pairs.indptr), pairs.indices, pairs.data)
    print(f"{len(words):,} words and {pairs.nnz:,} links")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
