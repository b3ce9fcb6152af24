"""Which clues are legal. The rules are here; what is known about words comes from a `Lexicon`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Protocol


class Lexicon(Protocol):
    """Each method answers with nothing, or False, for a word that it doesn't know."""

    def __hash__(self) -> int:
        """What it says of a word is cached."""

    @property
    def joiners(self) -> frozenset[str]:
        """These join the parts of "mother-in-law" or "bed and breakfast" without being worth sharing."""

    def words(self, text: str) -> list[str]:
        """Those of a card or a clue, as it spells them: "Chef's Café" gives "chef" and "cafe"."""

    def lemmas(self, word: str) -> tuple[str, ...]:
        """Every word that this one can be an inflection of: "mice" of "mouse", and "rose" of "rise"."""

    def stems(self, word: str) -> tuple[str, ...]:
        """What it is a form of in its usual sense: "mice" of "mouse", "teacher" of "teach"; not "rose"."""

    def parts(self, word: str) -> tuple[str, ...]:
        """The words that a compound is made of."""

    def is_acronym(self, written: str) -> bool:
        """`written` keeps the capitals that it was typed with."""

    def sound_the_same(self, a: str, b: str) -> bool: ...


class Rule(StrEnum):
    """What a clue can break. The values are saved in games, and worded under [breach] in lines.toml."""

    IS_CARD = "is-card"
    FORM_OF_CARD = "form-of-card"
    PART_OF_CARD = "part-of-card"
    FORM_OF_PART = "form-of-part"
    HOLDS_CARD = "holds-card"
    HOLDS_FORM = "holds-form"
    SHARES_PART = "shares-part"
    SEVERAL_WORDS = "several-words"
    HYPHEN = "hyphen"
    ACRONYM = "acronym"


@dataclass(frozen=True)
class Breach:
    rule: Rule
    card: str | None = None
    """The card that forbids the clue; None where a house rule does."""
    part: str | None = None
    """The word that links the two, where it is neither of them."""


@dataclass(frozen=True)
class _Makeup:
    spelling: str
    """Closed up, so that "ice cream", "ice-cream" and "icecream" are one word."""
    lemmas: frozenset[str]
    family: frozenset[str]
    """The word and all that it is a form of."""
    parts: tuple[str, ...]
    """The family of each of its parts, and of their parts; the nearest first."""


def _family(word: str, lexicon: Lexicon) -> list[str]:
    family = [word]
    for member in family:
        family += [stem for stem in lexicon.stems(member) if stem not in family]
    return family


@lru_cache(maxsize=4096)
def _makeup(text: str, lexicon: Lexicon) -> _Makeup:
    words = lexicon.words(text) or [text.lower()]
    spelling = "".join(words)
    if len(words) == 1:
        family = _family(spelling, lexicon)
        lemmas = {spelling, *lexicon.lemmas(spelling)}
        parts = [part for member in family for part in lexicon.parts(member)]
    else:
        # Closed up, "car pet" would be read as "carpet": so only the words themselves are looked up.
        family, lemmas = [spelling], {spelling}
        parts = [word for word in words if word not in lexicon.joiners and len(word) > 1]
    for part in parts:
        parts += [inner for inner in (*lexicon.stems(part), *lexicon.parts(part)) if inner not in parts]
    return _Makeup(spelling, frozenset(lemmas), frozenset(family), tuple(parts))


def kinship(clue: str, card: str, lexicon: Lexicon) -> Breach | None:
    """How two words are forms or parts of each other, if they are."""
    said, shown = _makeup(clue, lexicon), _makeup(card, lexicon)
    if said.spelling == shown.spelling:
        return Breach(Rule.IS_CARD, card)
    if said.lemmas & shown.lemmas or said.family & shown.family:
        return Breach(Rule.FORM_OF_CARD, card)
    for inner, outer, as_it_is, as_a_form in (
        (said, shown, Rule.PART_OF_CARD, Rule.FORM_OF_PART),
        (shown, said, Rule.HOLDS_CARD, Rule.HOLDS_FORM),
    ):
        if inner.spelling in outer.parts:
            return Breach(as_it_is, card)
        if part := next((part for part in outer.parts if part in inner.family), None):
            return Breach(as_a_form, card, part)
    if part := next(
        (part for part in said.parts if part in shown.parts and part not in lexicon.joiners), None
    ):
        return Breach(Rule.SHARES_PART, card, part)
    return None


def judge_clue(
    clue: str,
    cards: Iterable[str],
    lexicon: Lexicon,
    *,
    names: bool = False,
    acronyms: bool = True,
    hyphens: bool = True,
) -> Breach | None:
    """Why a clue is illegal beside these unguessed cards, or None. The keywords are the house rules."""
    written = " ".join(clue.split())
    if not written:
        return None
    clue = written.lower()
    # The card that is the clue itself comes first, as the plainest reason to give.
    for card in sorted(cards, key=lambda card: card != clue):
        if breach := kinship(clue, card, lexicon):
            return breach
    # Speech has no capitals, and no list holds every name: so the house rule lets any phrase through.
    if " " in clue and not names:
        return Breach(Rule.SEVERAL_WORDS)
    if not hyphens and re.search(r"\w[-\u2010-\u2015]\w", clue):
        return Breach(Rule.HYPHEN)
    if not acronyms and any(lexicon.is_acronym(word) for word in written.split()):
        return Breach(Rule.ACRONYM)
    return None
