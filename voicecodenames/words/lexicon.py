"""What must be known of a language's words. Each method answers with nothing for a word that it lacks."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Protocol

from voicecodenames.game import law

Pronunciation = tuple[str, ...]
"""One name for each sound, such as ("N", "AY", "T")."""


class Lexicon(law.Lexicon, Protocol):
    """It takes words in any case, with or without their accents."""

    def kinds(self, word: str) -> tuple[str, ...]:
        """Which of "word" (an ordinary one), "name" and "acronym" it can be."""

    def commonness(self, word: str) -> float:
        """On the Zipf scale: 3 is once in a million words, 6 once in a thousand."""

    def common_words(self, n: int) -> list[tuple[str, float]]:
        """Commonest first, each with its commonness. Names and rude words are among them."""

    def nouns(self) -> Mapping[str, float]:
        """The words that may be on a dictated card, each with its rarity, from 0."""

    def pronunciations(self, word: str) -> tuple[Pronunciation, ...]:
        """Every way to say a word, or a phrase of known words."""

    def first_pronunciations(self, words: Container[str]) -> Iterable[tuple[str, Pronunciation]]:
        """For thousands of words, one pass is quicker than looking each up."""

    def likely_sounds(self, card: str) -> frozenset[Sequence[str]]:
        """For any card, even one that is no word."""

    def homophones(self, word: str) -> tuple[str, ...]:
        """The other words that can sound just like it, commonest first."""
