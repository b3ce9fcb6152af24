"""How strongly a clue points at a card, from the written associations, the models' links and MiniLM."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from voicecodenames.game.law import plain_words
from voicecodenames.players.encoder import Encoder, unit
from voicecodenames.words import associations
from voicecodenames.words.lexicon import English
from voicecodenames.words.links import WRITTEN, Floats, links

Card = str | tuple[str, ...]
"""A card's text, or the things that a picture shows."""

WEIGHTS = {
    "written": 1.3,
    "written strength": 0.12,
    "shared written": 6.0,
    "shared modelled": 3.6,
    "similar": 2.7,
}
"""Of each kind of evidence. `script/bench players fit` gives them."""

_STAND_INS = 5
_NAME = 0.7
_FORM = 0.85
"""How well one form of a word stands for another."""
_KEPT = 75
"""How many words' scores are kept: enough for the things on a board of pictures."""


class _Word(NamedTuple):
    anchors: dict[int, float]
    """The graph's words that stand for it, and how well."""
    vector: Floats
    known: bool
    """False if they are only those that MiniLM finds nearest."""


class _Studied(NamedTuple):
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
        self.clues = tuple(sorted(associations.words(), key=self._links.places.__getitem__))
        """The words of the written associations, commonest first."""
        forms = [self._known(clue) for clue in self.clues]
        self._clue_starts = np.cumsum([0, *map(len, forms[:-1])])
        self._clue_places = np.array([place for anchors in forms for place in anchors])
        self._clue_weights = np.array(
            [weight for anchors in forms for weight in anchors.values()], np.float32
        )
        vectors = encoder.encode_once(self.clues)
        self._centre = vectors.mean(axis=0)
        vectors -= self._centre
        self._clue_vectors = unit(vectors)
        self._word = lru_cache(maxsize=256)(self._look_up)
        self._studied = lru_cache(maxsize=_KEPT)(self._study)

    def knows(self, card: Card) -> bool:
        return any(self._word(text).known for text in texts(card))

    def scores(self, clue: str, cards: Sequence[Card]) -> Floats:
        """A score for each card. The clue may be any text."""
        anchors, vector, _ = self._word(clue)
        weights = np.array([*anchors.values()], np.float32)

        def score(text: str) -> float:
            card = self._studied(text)
            linked = (weights * card.nearness[[*anchors]]).max()
            return float(linked + WEIGHTS["similar"] * (vector @ card.vector) - card.usual)

        return np.array([max(map(score, texts(card)), default=0) for card in cards], np.float32)

    def table(self, cards: Sequence[Card]) -> Floats:
        """The same scores for all of `clues`: a row for each clue, a column for each card."""
        return np.stack([np.max([self._studied(t).column for t in texts(card)], 0) for card in cards], 1)

    def written(self, cards: Sequence[Card]) -> Floats:
        """Like `table`: 1 for the written associations, and 0 for the other pairs."""
        return np.stack([np.max([self._studied(t).written for t in texts(card)], 0) for card in cards], 1)

    def evidence(self, clues: Sequence[str], card: str) -> Floats:
        """For fitting: a row for each clue, which gives its score when multiplied by `WEIGHTS`."""
        linked, studied = self._evidence(card), self._studied(card)
        usual = [*map(np.mean, map(self._of_clues, linked)), self._similar(studied.vector).mean()]
        rows = []
        for anchors, vector, _ in map(self._word, clues):
            place = max(anchors, key=lambda place: anchors[place] * studied.nearness[place])
            rows.append([*anchors[place] * linked[:, place], vector @ studied.vector])
        return np.array(rows, np.float32) - np.array(usual, np.float32)

    def _similar(self, vector: Floats) -> Floats:
        # Not `@`, whose library would spin threads on the cores that listen.
        cosines: Floats = np.einsum("ij,j->i", self._clue_vectors, vector)
        return cosines

    def _of_clues(self, values: Floats) -> Floats:
        """From a value for each word of the graph, that of each clue's best form."""
        return np.maximum.reduceat(self._clue_weights * values[self._clue_places], self._clue_starts)

    def _look_up(self, text: str) -> _Word:
        words = plain_words(text)
        spelling = " ".join(words) or text
        vector = unit(self._encoder.encode([spelling])[0] - self._centre)
        if anchors := self._known(spelling) or self._known("".join(words)):
            return _Word(anchors, vector, known=True)
        for piece in words if len(words) > 1 else self._lexicon.parts(spelling):
            if self._lexicon.commonness(piece) < 6:  # not "the" or "of"
                anchors |= dict.fromkeys(self._known(piece), 0.8)
        return _Word(self._stand_ins(vector) | anchors, vector, known=bool(anchors))

    def _known(self, word: str) -> dict[int, float]:
        """The word and its other forms, as far as the graph has them."""
        places = self._links.places
        forms = dict.fromkeys([*self._lexicon.stems(word), f"{word}s"], _FORM) | {word: 1.0}
        if word not in places or word.endswith("s"):
            forms |= dict.fromkeys(self._lexicon.lemmas(word), 1.0)
        return {places[form]: weight for form, weight in forms.items() if form in places}

    def _stand_ins(self, vector: Floats) -> dict[int, float]:
        similar = self._similar(vector)
        nearest = np.argsort(-similar)[:_STAND_INS]
        return {self._links.places[self.clues[row]]: float(similar[row]) for row in nearest}

    def _evidence(self, card: str) -> Floats:
        """A row for each of `WEIGHTS` but the last, and a column for each word of the graph."""
        anchors = self._word(card).anchors
        if card.isalpha() and card not in self.clues and "word" not in self._lexicon.kinds(card):
            # Perhaps a friend of the host's, and that is all that can be known.
            anchors = {self._links.places[word]: _NAME for word in ("name", "friend")} | anchors
        written, modelled = self._links.written.direct(anchors), self._links.modelled.direct(anchors)
        both = np.maximum(written, modelled)
        return np.stack(
            [
                (written / min(WRITTEN.values())).clip(max=1),
                written,
                np.cbrt(self._links.written.shared(both)),
                np.cbrt(self._links.modelled.shared(both)),
            ]
        )

    def _study(self, card: str) -> _Studied:
        vector, linked = self._word(card).vector, self._evidence(card)
        *weights, similar = WEIGHTS.values()
        nearness = np.einsum("i,ij->j", np.array(weights, np.float32), linked)
        column: Floats = self._of_clues(nearness) + similar * self._similar(vector)
        usual = float(column.mean())
        return _Studied(vector, nearness, usual, column - usual, self._of_clues(linked[0]))


def texts(card: Card) -> tuple[str, ...]:
    return (card,) if isinstance(card, str) else card
