"""How strongly a clue points at a card, from the graph of links, the written associations and MiniLM."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from voicecodenames.game.law import plain_words
from voicecodenames.players import associations
from voicecodenames.players.encoder import Encoder, Floats, unit
from voicecodenames.players.links import Links
from voicecodenames.words.lexicon import English

# The weights of each kind of evidence; docs/computer.md says how they were set.
_DIRECT = 0.5
_SHARED = 4.6
_SIMILAR = 3.5
_WRITTEN = 1.5
_CHANCE = 0.8

_WRITTEN_LINK = 7.0
"""A written association counts as a link of at least this strength."""
_STAND_INS = 5


class _Word(NamedTuple):
    anchors: dict[int, float]
    """The graph's words that stand for it, and how well."""
    vector: Floats


class Meanings:
    """Scores are log odds: about 0 for unrelated words, 4 for a link that people see, 8 for a plain one."""

    def __init__(self, encoder: Encoder, lexicon: English) -> None:
        self._encoder = encoder
        self._lexicon = lexicon
        self._links = Links()
        places = self._links.places
        self._written: dict[int, list[int]] = defaultdict(list)
        for head, others in associations.read().items():
            for other in others:
                self._written[places[head]].append(places[other])
                self._written[places[other]].append(places[head])
        self.clues = tuple(word for word, place in places.items() if place in self._written)
        """The words of the written associations, commonest first."""
        self._clue_places = np.array([places[clue] for clue in self.clues])
        vectors = encoder.encode_once(self.clues)
        self._centre = vectors.mean(axis=0)
        self._clue_vectors = unit(vectors - self._centre)
        self._word = lru_cache(maxsize=256)(self._look_up)
        self._nearness = lru_cache(maxsize=50)(self._spread)

    def scores(self, clue: str, cards: Sequence[str]) -> Floats:
        """A score for each card. The clue may be any text."""
        anchors, vector = self._word(clue)
        weights = np.array([*anchors.values()], np.float32)
        linked = [(weights * self._nearness(card)[[*anchors]]).max() for card in cards]
        similar = [vector @ self._word(card).vector for card in cards]
        return (np.array(linked) + _SIMILAR * np.array(similar) - _CHANCE).astype(np.float32)

    def table(self, cards: Sequence[str]) -> Floats:
        """The same scores for all of `clues`: a row for each clue, a column for each card."""
        table = np.zeros((len(self.clues), len(cards)), np.float32)
        for column, card in enumerate(cards):
            similar = self._similar(self._word(card).vector)
            table[:, column] = self._nearness(card)[self._clue_places] + _SIMILAR * similar - _CHANCE
        return table

    def _similar(self, vector: Floats) -> Floats:
        # Not `@`, whose library would spin threads on the cores that listen.
        cosines: Floats = np.einsum("ij,j->i", self._clue_vectors, vector)
        return cosines

    def _look_up(self, text: str) -> _Word:
        words = plain_words(text)
        spelling = " ".join(words) or text
        vector = unit(self._encoder.encode([spelling])[0] - self._centre)
        anchors = self._known(spelling) or self._known("".join(words))
        if not anchors:
            pieces = words if len(words) > 1 else self._lexicon.parts(spelling)
            anchors = self._stand_ins(vector)
            for piece in pieces:
                if self._lexicon.commonness(piece) < 6:  # not "the" or "of"
                    anchors |= dict.fromkeys(self._known(piece), 0.8)
        return _Word(anchors, vector)

    def _known(self, word: str) -> dict[int, float]:
        """The word and what it is a form of, as far as the graph has them."""
        places = self._links.places
        forms = dict.fromkeys(self._lexicon.stems(word), 0.8) | {word: 1.0}
        if word not in places or word.endswith("s"):
            forms |= dict.fromkeys(self._lexicon.lemmas(word), 1.0)
        return {places[form]: weight for form, weight in forms.items() if form in places}

    def _stand_ins(self, vector: Floats) -> dict[int, float]:
        similar = self._similar(vector)
        nearest = np.argsort(-similar)[:_STAND_INS]
        return {int(self._clue_places[row]): float(similar[row]) for row in nearest}

    def _spread(self, card: str) -> Floats:
        """How near the card is to each word of the graph."""
        anchors = self._word(card).anchors
        written = np.zeros(len(self._links.places), np.float32)
        for place, weight in anchors.items():
            listed = [place, *self._written.get(place, ())]
            written[listed] = written[listed].clip(weight)
        direct = np.maximum(self._links.direct(anchors), _WRITTEN_LINK * written)
        near: Floats = _DIRECT * direct + _SHARED * np.cbrt(self._links.shared(direct)) + _WRITTEN * written
        return near
