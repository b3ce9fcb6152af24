"""Which words are likely clues: familiar base forms, and above all those that go with a card."""

from functools import lru_cache

from voicecodenames.hearing.expected import phrases
from voicecodenames.words.lexicon import english
from voicecodenames.words.links import links

_PLAIN_LINK = 7.0
_NATS_PER_STRENGTH = 0.35


@lru_cache(maxsize=2)
def linked(board: tuple[str, ...]) -> dict[str, float]:
    """Log odds for the words that go with any card. All cards count alike, so the key plays no part."""
    graph = links()
    anchors = {graph.places[card]: 1.0 for card in board if card in graph.places}
    if not anchors:
        return {}
    odds = (graph.direct(anchors).clip(0, _PLAIN_LINK) * _NATS_PER_STRENGTH).tolist()
    return {word: odds[place] for word, place in graph.places.items() if odds[place] and word not in board}


def prior(word: str, board: tuple[str, ...]) -> float:
    """Log odds to add to a recognizer's own."""
    return sum(by_itself(part) + linked(board).get(part, 0) - 2 * (part in board) for part in word.split())


@lru_cache(maxsize=2000)
def by_itself(word: str) -> float:
    lexicon, words = english(), phrases().words
    odds = -1.3 * abs(lexicon.commonness(word) - 4.4)
    if word in words.grammar or word in words.numbers or "'" in word or len(word) < 3:
        odds -= 4
    if "word" not in lexicon.kinds(word) or set(lexicon.lemmas(word)) - {word}:
        odds -= 2
    if not words.rude.isdisjoint((word, *lexicon.lemmas(word))):
        odds -= 5
    return odds
