"""Which legal clues the computer still won't give."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from voicecodenames.game.law import kinship
from voicecodenames.words.lexicon import Lexicon

# Each is said in two ways, and a synthetic voice may pick the wrong one.
_TWO_SOUNDS = re.compile(
    "bass|bow|close|console|content|desert|dove|lead|live|minute|object|polish|present|read|record|row|"
    "sewer|sow|tear|tears|wind|wound|produce|refuse|resume"
)
# The guesser should know these, but a family's game can do without them.
_NOT_AT_A_PARTY = re.compile(
    "addiction|asylum|breast|cancer|covid|cremation|depression|drugs|dumb|executioner|fart|ghetto|hell|idiot|"
    "insane|katrina|lingerie|murder|noose|obese|opium|satan|spank|stab|stupid|suck|torture"
)


def fit_to_say(word: str, lexicon: Lexicon) -> bool:
    """Not "knight", which guessers would take for "night"."""
    if " " in word or _TWO_SOUNDS.fullmatch(word) or _NOT_AT_A_PARTY.fullmatch(word):
        return False
    if not lexicon.pronunciations(word):
        return False
    twice_as_common = lexicon.commonness(word) + 0.3
    return not any(lexicon.commonness(other) > twice_as_common for other in lexicon.homophones(word))


def echoes(word: str, texts: Iterable[str], lexicon: Lexicon) -> bool:
    """Whether it is a form of any of these cards or clues, or could pass for one by its sound or spelling."""
    return any(
        _spelled_alike(word, piece) or lexicon.sound_the_same(word, piece) or kinship(word, piece, lexicon)
        for text in texts
        for piece in {text, *lexicon.words(text)}
    )


def _spelled_alike(a: str, b: str) -> bool:
    """The law allows "car" for CARPET and "tickle" for PICKLE, but they would seem hints about spelling."""
    short, long = sorted((a, b), key=len)
    if len(short) < 3:
        return False
    if long.startswith(short[:4]) or (len(short) > 3 and short in long):
        return True
    return len(short) > 4 and SequenceMatcher(None, a, b).ratio() > 0.75
