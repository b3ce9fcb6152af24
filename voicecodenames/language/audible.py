"""Which cards of a list a recognizer lacks the words for, and which it could confuse."""

from collections.abc import Callable, Iterator

from voicecodenames.language.en.spelling import spoken_words, ways_to_mishear, ways_to_say
from voicecodenames.language.folder import Words
from voicecodenames.words.lexicon import english
from voicecodenames.words.lists import WordList
from voicecodenames.words.sounds import alike_pairs

Knows = Callable[[Words], bool]

_LIKELY_KNOWN = 2.0
"""On the Zipf scale. A small recognizer's vocabulary has nearly all words that are as common as this."""


def are_common(words: Words) -> bool:
    """Stands in for a recognizer's vocabulary."""
    return all(english().commonness(word) >= _LIKELY_KNOWN for word in words)


def unknown(word_list: WordList, knows: Knows) -> Iterator[str]:
    for word in word_list.words:
        ways = filter(None, (spoken_words(word_list.sounds_like.get(word, "")), *ways_to_say(word)))
        if not (any(map(knows, ways)) or any(map(knows, ways_to_mishear(word)))):  # the last are slow to find
            yield word


def alike(word_list: WordList) -> Iterator[tuple[str, str, bool]]:
    """Each pair, and whether its two have the very same sound."""
    said = word_list.sounds_like
    for a, b in alike_pairs(word_list.words, said):
        yield a, b, english().sound_the_same(said.get(a, a), said.get(b, b))
