"""Which cards of a list a recognizer lacks the words for, and which it could confuse."""

from collections.abc import Callable, Iterator

from voicecodenames.language.folder import Spelling, Words
from voicecodenames.words.lists import WordList
from voicecodenames.words.sounds import alike_pairs

Knows = Callable[[Words], bool]

_LIKELY_KNOWN = 2.0
"""On the Zipf scale. A small recognizer's vocabulary has nearly all words that are as common as this."""


def unknown(word_list: WordList, spelling: Spelling, knows: Knows | None) -> Iterator[str]:
    """With no `knows`, common words stand in for a recognizer's vocabulary."""
    knows = knows or (lambda words: min(map(spelling.lexicon.commonness, words)) >= _LIKELY_KNOWN)
    for word in word_list.words:
        given = spelling.spoken_words(word_list.sounds_like.get(word, ""))
        is_known = any(map(knows, filter(None, (given, *spelling.ways_to_say(word)))))
        if not (is_known or any(map(knows, spelling.ways_to_mishear(word)))):  # the last are slow to find
            yield word


def alike(word_list: WordList, spelling: Spelling) -> Iterator[tuple[str, str, bool]]:
    """Each pair, and whether its two have the very same sound."""
    said = word_list.sounds_like
    for a, b in alike_pairs(word_list.words, said, spelling.lexicon):
        yield a, b, spelling.lexicon.sound_the_same(said.get(a, a), said.get(b, b))
