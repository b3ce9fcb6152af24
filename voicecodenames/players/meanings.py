"""How strongly a clue points at a card, from the written associations and from what models see."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecodenames.words import associations
from voicecodenames.words.encoder import Encoder, unit
from voicecodenames.words.lexicon import Lexicon
from voicecodenames.words.links import Floats, links
from voicecodenames.words.vectors import SCALE, Vectors, in_bytes

Card = str | tuple[str, ...]
"""A card's text, or the things that a picture shows."""

MODELLED = {
    "shared written": 4.5,
    "shared modelled": 1.7,
    "MiniLM": 2.6,
    "learned": 5.4,
    "breadth": -0.55,
}
WRITTEN = {"link": 2.5, "strength": 0.6, "breadth": -1.5}
"""The weights of the evidence for the two ways to see a link. `script/bench players fit` gives them."""

_USUAL_BREADTH = 33
_STAND_INS = 5
_NAME = 0.7
_FORM = 0.85
"""How well one form of a word stands for another."""
_MISTYPED = 0.82
"""How alike a word must be spelled, to be taken for one that no dictionary has."""
_ASSOCIATES = 80
"""How many of a card's links are followed, the strongest first."""
_BELONGS = 7.0
"""A written link to a subject that is at least a likely one."""
_NEAR = 12.0
"""Turns the cosine of two learned vectors into a rough score."""
_KEPT = 100
"""How many words' scores are kept: enough for a board of pictures and its assassin's subjects."""


class _Word(NamedTuple):
    anchors: dict[int, float]
    """The graph's words that stand for it, and how well."""
    minilm: Floats
    learned: Floats
    known: bool
    """False if they are only those that MiniLM finds nearest."""


class _Studied(NamedTuple):
    word: _Word
    shared: NDArray[np.float16]
    """The score that shared neighbours give to each word of the graph."""
    usual: float
    """The models' mean over all clues. It is taken off, or a word that goes with anything would win."""
    breadth: float
    """The log of its count of written links. The more it has, the less each says."""
    column: Floats
    written: NDArray[np.bool_]


class Meanings:
    """Scores are log odds: about 0 for unrelated words, 5 for a link that people see, 8 for a plain one."""

    def __init__(self, encoder: Encoder, lexicon: Lexicon) -> None:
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
        self._vectors = Vectors(self._links.places)
        minilm = encoder.encode_once("vectors", self.clues)
        self._centre = minilm.mean(axis=0)
        self._clue_minilm = np.array([in_bytes(unit(vector - self._centre)) for vector in minilm])
        self._clue_learned = np.array([in_bytes(self._learned(anchors)) for anchors in forms])
        self._word = lru_cache(maxsize=256)(self._look_up)
        self._studied = lru_cache(maxsize=_KEPT)(self._study)
        self._senses = associations.senses()
        self._subjects = {name: self._links.places[name] for names in self._senses.values() for name in names}
        self._own_places = np.array([self._links.places[clue] for clue in self.clues])

    def knows(self, card: Card) -> bool:
        return any(self._word(text).known for text in texts(card))

    def scores(self, clue: str, cards: Sequence[Card]) -> Floats:
        """A score for each card. The clue may be any text."""
        word = self._word(self._as_meant(clue))
        places, weights = [*word.anchors], np.array([*word.anchors.values()], np.float32)

        def score(text: str) -> float:
            card = self._studied(text)
            modelled = (
                (weights * card.shared[places]).max()
                + MODELLED["MiniLM"] * (word.minilm @ card.word.minilm)
                + MODELLED["learned"] * (word.learned @ card.word.learned)
            )
            written = (weights * self._links.written.direct(card.word.anchors)[places]).max()
            return float(_either(modelled - card.usual, written, card.breadth))

        return np.array([max(map(score, texts(card)), default=0) for card in cards], np.float32)

    def table(self, cards: Sequence[Card]) -> Floats:
        """The same scores for all of `clues`: a row for each clue, a column for each card."""
        return np.stack([np.max([self._studied(t).column for t in texts(card)], 0) for card in cards], 1)

    def written(self, cards: Sequence[Card]) -> NDArray[np.bool_]:
        """Like `table`: whether the pair is a written association."""
        return np.stack([np.any([self._studied(t).written for t in texts(card)], 0) for card in cards], 1)

    def subjects(self, card: Card) -> list[str]:
        """What it belongs to by any meaning, listed or written: "fish" and "foot" for SOLE."""
        words = [text.lower() for text in texts(card)]
        forms = {form for word in words for form in (word, *self._lexicon.lemmas(word))}
        found = {subject for form in forms for subject in self._senses.get(form, ())}
        for text in texts(card):
            strengths = self._links.written.direct(self._card(text).anchors)
            found.update(subject for subject, place in self._subjects.items() if strengths[place] >= _BELONGS)
        return sorted(found)

    def detours(self, card: Card, beside: Sequence[Card]) -> Floats:
        """For each of `clues`, its two best ways to the card by another word, the better last.

        A card's own score is a blend of its meanings, in which a rare one drowns. But each of its associates
        stands for one meaning: "pest" is far from CRICKET, and near "insect". The cards `beside` it count
        among them. A way is as strong as its weaker step.
        """
        ways = {
            text.lower(): np.minimum(self._studied(text).column, self.scores(text, [card])[0])
            for other in beside
            for text in texts(other)
        }
        for text in texts(card):
            anchors = self._card(text).anchors
            strengths = self._links.direct(anchors)
            strengths[[*anchors]] = 0
            for row in np.argsort(-strengths[self._own_places], kind="stable")[:_ASSOCIATES]:
                place = self._own_places[row]
                near = _NEAR * _cosines(self._clue_learned, self._clue_learned[row] / np.float32(SCALE))
                reach = np.maximum(near, self._links.written.direct({place: 1})[self._own_places])
                ways.setdefault(self.clues[row], np.minimum(reach, strengths[place]))
        return np.sort([*ways.values()], axis=0)[-2:].T

    def evidence(self, clues: Sequence[str], cards: Sequence[str]) -> tuple[Floats, Floats]:
        """For fitting `MODELLED` and `WRITTEN`: what each weighs, by card and by clue."""
        words, modelled, written = [*map(self._word, clues)], [], []
        for card in map(self._card, cards):
            strengths, *shared = linked = self._linked(card.anchors)
            usual = np.append(np.mean([*map(self._of_clues, shared), *self._similar(card)], axis=1), 0)
            breadth = _breadth(strengths)
            for word in words:
                strength, *near = (linked[:, [*word.anchors]] * [*word.anchors.values()]).max(axis=1)
                row = [*near, word.minilm @ card.minilm, word.learned @ card.learned, breadth]
                modelled.append(np.array(row) - usual)
                written.append([1, strength, breadth])
        shape = len(cards), len(clues), -1
        return np.array(modelled, np.float32).reshape(shape), np.array(written, np.float32).reshape(shape)

    def _similar(self, word: _Word) -> tuple[Floats, Floats]:
        return _cosines(self._clue_minilm, word.minilm), _cosines(self._clue_learned, word.learned)

    def _of_clues(self, values: Floats) -> Floats:
        """From a value for each word of the graph, that of each clue's best form."""
        return np.maximum.reduceat(self._clue_weights * values[self._clue_places], self._clue_starts)

    def _as_meant(self, clue: str) -> str:
        """Mends a slip of the keyboard. A card gets no such help, as it may be anyone's name."""
        typed = clue.strip().lower()
        if self._word(clue).known or not typed.isalpha() or self._lexicon.kinds(typed):
            return clue
        alike = [word for word in self._links.places if word[0] == typed[0]]
        return next(iter(get_close_matches(typed, alike, 1, _MISTYPED)), clue)

    def _look_up(self, text: str) -> _Word:
        words = self._lexicon.words(text)
        spelling = " ".join(words) or text
        minilm = unit(self._encoder.encode([spelling])[0] - self._centre)
        if anchors := self._known(spelling) or self._known("".join(words)):
            return _Word(anchors, minilm, self._learned(anchors), known=True)
        for piece in words if len(words) > 1 else self._lexicon.parts(spelling):
            if self._lexicon.commonness(piece) < 6:  # not "the" or "of"
                anchors |= dict.fromkeys(self._known(piece), 0.8)
        guessed = self._stand_ins(minilm) | anchors
        return _Word(guessed, minilm, max(guessed.values()) * self._learned(guessed), known=bool(anchors))

    def _learned(self, anchors: dict[int, float]) -> Floats:
        return unit(self._vectors.blend({place: weight**4 for place, weight in anchors.items()}))

    def _known(self, word: str) -> dict[int, float]:
        """The word and its other forms, as far as the graph has them."""
        places = self._links.places
        forms = dict.fromkeys([*self._lexicon.stems(word), f"{word}s"], _FORM) | {word: 1.0}
        if word not in places or word.endswith("s"):
            forms |= dict.fromkeys(self._lexicon.lemmas(word), 1.0)
        return {places[form]: weight for form, weight in forms.items() if form in places}

    def _stand_ins(self, minilm: Floats) -> dict[int, float]:
        similar = _cosines(self._clue_minilm, minilm)
        nearest = np.argsort(-similar)[:_STAND_INS]
        return {self._links.places[self.clues[row]]: float(similar[row]) for row in nearest}

    def _card(self, text: str) -> _Word:
        word = self._word(text)
        if text.lower() in self.clues:  # it has links of its own, and those of "zip" are not ZIPPER's
            stems = {self._links.places.get(stem) for stem in self._lexicon.stems(text.lower())}
            kept = {at: weight for at, weight in word.anchors.items() if weight == 1 or at not in stems}
            return word._replace(anchors=kept)
        if text.isalpha() and "word" not in self._lexicon.kinds(text):
            # Perhaps a friend of the host's, and that is all that can be known.
            anchors = {self._links.places[name]: _NAME for name in ("name", "friend")} | word.anchors
            return word._replace(anchors=anchors)
        return word

    def _linked(self, anchors: dict[int, float]) -> Floats:
        """For each word of the graph: its written strength, and the neighbours shared in each graph."""
        written = self._links.written.direct(anchors)
        both = np.maximum(written, self._links.modelled.direct(anchors))
        shared = (np.cbrt(graph.shared(both)) for graph in (self._links.written, self._links.modelled))
        return np.stack([written, *shared])

    def _study(self, text: str) -> _Studied:
        card = self._card(text)
        strengths, in_written, in_modelled = self._linked(card.anchors)
        shared = MODELLED["shared written"] * in_written + MODELLED["shared modelled"] * in_modelled
        minilm, learned = self._similar(card)
        modelled = self._of_clues(shared) + MODELLED["MiniLM"] * minilm + MODELLED["learned"] * learned
        usual, breadth = float(modelled.mean()), _breadth(strengths)
        # Not by a mere stem: a link of "maid" is none of "maiden".
        written = np.maximum.reduceat(
            (self._clue_weights == 1) * strengths[self._clue_places], self._clue_starts
        )
        column = _either(modelled - usual, written, breadth)
        return _Studied(card, shared.astype(np.float16), usual, breadth, column, written > 0)


def _cosines(rows: NDArray[np.int8], vector: Floats) -> Floats:
    # Not `@`, whose library would spin threads on the cores that listen.
    cosines: Floats = np.einsum("ij,j->i", rows, vector / SCALE)
    return cosines


def _breadth(strengths: Floats) -> float:
    return float(np.log((5 + np.count_nonzero(strengths)) / _USUAL_BREADTH))


def _either(modelled: Floats, strength: Floats, breadth: float) -> Floats:
    """Odds add up, not their logs: a link that is written and that the models see too is still one link."""
    written = WRITTEN["link"] + WRITTEN["strength"] * strength + WRITTEN["breadth"] * breadth
    score: Floats = np.logaddexp(
        modelled + MODELLED["breadth"] * breadth, np.where(strength > 0, written, -np.inf)
    )
    return score


def texts(card: Card) -> tuple[str, ...]:
    return (card,) if isinstance(card, str) else card
