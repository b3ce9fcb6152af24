"""How strongly a clue points at a card, from the graph of links, the written associations and MiniLM."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from voicecodenames.game.law import plain_words
from voicecodenames.players.encoder import Encoder, unit
from voicecodenames.words import associations
from voicecodenames.words.lexicon import English
from voicecodenames.words.links import Floats, links

# The weights of each kind of evidence; docs/computer.md says how they were set.
_DIRECT = 0.35
_SHARED = 6.0
_SIMILAR = 4.0
_WRITTEN = 1.5

_STAND_INS = 5
_NAME = 0.7


class _Word(NamedTuple):
    anchors: dict[int, float]
    """The graph's words that stand for it, and how well."""
    vector: Floats


class _Card(NamedTuple):
    vector: Floats
    nearness: Floats
    """To each word of the graph."""
    usual: float
    """Its mean over all clues, which is taken off: or a word that goes with anything would win too often."""
    column: Floats
    written: Floats


class Meanings:
    """Scores are log odds: about 0 for unrelated words, 5 for a link that people see, 8 for a plain one."""

    def __init__(self, encoder: Encoder, lexicon: English) -> None:
        self._encoder = encoder
        self._lexicon = lexicon
        self._links = links()
        places = self._links.places
        self.clues = tuple(sorted(associations.words(), key=places.__getitem__))
        """The words of the written associations, commonest first."""
        self._clue_places = np.array([places[clue] for clue in self.clues])
        vectors = encoder.encode_once(self.clues)
        self._centre = vectors.mean(axis=0)
        self._clue_vectors = unit(vectors - self._centre)
        self._word = lru_cache(maxsize=256)(self._look_up)
        self._card = lru_cache(maxsize=50)(self._study)

    def scores(self, clue: str, cards: Sequence[str]) -> Floats:
        """A score for each card. The clue may be any text."""
        anchors, vector = self._word(clue)
        weights = np.array([*anchors.values()], np.float32)
        scores = np.zeros(len(cards), np.float32)
        for place, card in enumerate(map(self._card, cards)):
            linked = (weights * card.nearness[[*anchors]]).max()
            scores[place] = linked + _SIMILAR * (vector @ card.vector) - card.usual
        return scores

    def table(self, cards: Sequence[str]) -> Floats:
        """The same scores for all of `clues`: a row for each clue, a column for each card."""
        return np.stack([self._card(card).column for card in cards], axis=1)

    def written(self, cards: Sequence[str]) -> Floats:
        """Like `table`: 1 for the written associations, and 0 for the other pairs."""
        return np.stack([self._card(card).written for card in cards], axis=1)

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

    def _study(self, card: str) -> _Card:
        anchors, vector = self._word(card)
        if card.isalpha() and card not in self.clues and "word" not in self._lexicon.kinds(card):
            # Perhaps a friend of the host's, and that is all that can be known.
            anchors = {self._links.places[word]: _NAME for word in ("name", "friend")} | anchors
        direct = self._links.direct(anchors)
        written = self._links.written(anchors)
        nearness = _DIRECT * direct + _SHARED * np.cbrt(self._links.shared(direct)) + _WRITTEN * written
        column = nearness[self._clue_places] + _SIMILAR * self._similar(vector)
        usual = float(column.mean())
        return _Card(vector, nearness, usual, column - usual, written[self._clue_places])
