"""Hears an utterance while a board is dictated: cards that could be any word, or a few words about them.

Vosk, leaning towards nouns, proposes words. Whisper then reads the sound word by word, with Vosk's opinion of
each word and its odds of being on a card added to its own. docs/dictation.md has the figures.
"""

import math
import string
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.vosk_recognizer import Decoder, Vosk
from voicecodenames.hearing.whisper_recognizer import Whisper
from voicecodenames.hearing.word_search import WordSearch
from voicecodenames.language.folder import Words
from voicecodenames.language.phrases import Phrases
from voicecodenames.referee.commands import Act, Dictated, Heard
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words import lists
from voicecodenames.words.lexicon import english
from voicecodenames.words.table import Table

# In nats. `script/bench dictation --voices tuning` is what they were set on.
_A_WORD = 4.0
"""Whisper would sooner leave out a word than be unsure of it."""
_A_LETTER = 1.5
_VOSK_WEIGHT, _VOSK_DEPTH = 0.6, 8.0
_RARITY_WEIGHT = 0.7
_DOUBT = 2.0
"""A rival this close makes a card doubtful."""
# Rarities, on the scale of the table of nouns: 0 for the likeliest cards.
_IN_A_PHRASE, _OPENS_A_PHRASE, _LISTED, _NO_NOUN, _NO_WORD = 0.0, 2.5, 1.0, 7.0, 10.0
_RAREST_FOR_VOSK = 4.5
_WITH_CARDS = (Act.ROW, Act.MEND_ROW, Act.MEND_CARD, Act.INSERT_CARD)
_MARKS = ",.?!-"


@cache
def _rarities() -> dict[str, float]:
    nouns = {word: int(tenths) / 10 for word, tenths in Table("nouns").rows()}
    listed = {word for card in lists.load(lists.DEFAULT).words for word in card.split()}
    return nouns | {word: min(nouns.get(word, _LISTED), _LISTED) for word in listed}


class Dictation:
    def __init__(self, vosk: Vosk | None, whisper: Whisper | None, phrases: Phrases) -> None:
        self._vosk, self._phrases = vosk, phrases
        self._search = WordSearch(whisper) if whisper else None

    def hear(self, clip: Clip, listening: Listening) -> Heard | None:
        readings = self.read(clip, listening)
        close = [reading for reading in readings if reading.score > readings[0].score - _DOUBT]
        meanings = [self._phrases.understand(_text(reading.words), listening) for reading in close[:8]]
        place = next((place for place, heard in enumerate(meanings) if heard), 0)
        if not meanings or not (heard := meanings[place]):
            return None
        if heard.command.act not in _WITH_CARDS:
            agreed = all(other and other.command == heard.command for other in meanings)
            return replace(heard, sure=heard.sure and agreed)
        if heard.spelled:
            return heard
        words = (heard.command.word or "").replace(",", " ").split()
        return replace(heard, dictated=tuple(_weigh(word, close[place], readings) for word in words))

    def read(self, clip: Clip, listening: Listening) -> list[Reading]:
        """Best first."""
        proposed = self._decoder.read(clip.samples) if self._decoder else []
        if not self._search:
            return proposed
        behind: dict[str, float] = {}
        for reading in proposed:
            for word in reading.words:
                behind.setdefault(word, proposed[0].score - reading.score)
        following = cache(self._phrases.graph(listening).following)
        say = self._phrases.spelling.spoken_words

        @cache
        def bonus(before: Words, written: str) -> float:
            word, before = " ".join(say(written)), say(" ".join(before))
            rarity = _rarities().get(word, _NO_NOUN if english().commonness(word) else _NO_WORD)
            if word in following(before) and (before or word not in listening.board):
                rarity = min(rarity, _IN_A_PHRASE if before else _OPENS_A_PHRASE)
            if len(word) == 1 and before and (len(before[-1]) == 1 or before[-1] == "spelled"):
                return _A_WORD if "spelled" in before or word in behind else _A_WORD / 2
            if word in before and word not in self._phrases.words.grammar:  # Whisper, going round again
                return -math.inf
            vosk = min(behind.get(word, _VOSK_DEPTH), _VOSK_DEPTH) if proposed else _VOSK_DEPTH / 3
            return _A_WORD - _VOSK_WEIGHT * vosk - _RARITY_WEIGHT * rarity

        def misfit(words: Words) -> float:
            """Whisper drops words and invents them, while Vosk accounts for all of the sound."""
            if not proposed:
                return 0.0
            lengths = [_letters(reading.words) for reading in proposed[:3]]
            length = _letters(say(" ".join(words)))
            return _A_LETTER * max(0, min(lengths) - 2 - length, length - max(lengths) - 2)

        return self._search.read(clip.samples, self._phrases.dictation_sample, behind.keys(), bonus, misfit)

    @cached_property
    def _decoder(self) -> Decoder | None:
        """Vosk counts the pairs of words in its sentences, so each weighs as much as it is repeated."""
        if not self._vosk:
            return None
        nouns = [
            word
            for word, rarity in _rarities().items()
            if rarity <= _RAREST_FOR_VOSK
            for _ in range(round(math.exp(_RARITY_WEIGHT * (_RAREST_FOR_VOSK - rarity))))
        ]
        graph = self._phrases.graph(Listening(Stage.DICTATION, (), asking=True))
        pairs = [" ".join(pair) for pair in graph.pairs]
        usual = [*english().common_words(300), *string.ascii_lowercase] * 15
        leads = [
            " ".join(self._phrases.spelling.spoken_words(lead)) for lead in self._phrases.dictation_leads
        ] * 300
        sentences = (*nouns, *pairs, *usual, *leads)
        known = {text for text in set(sentences) if self._vosk.knows(tuple(text.split()))}
        return self._vosk.decoder([text for text in sentences if text in known], 100)


def _letters(words: Words) -> int:
    return sum(map(len, words))


def _text(words: Words) -> str:
    return " ".join(words).replace("- ", "-")


def _weigh(word: str, chosen: Reading, readings: Sequence[Reading]) -> Dictated:
    """By the readings that lack the word."""
    own = [each.strip(_MARKS) for each in chosen.words]
    others: dict[str, None] = {}
    sure = word in _rarities()
    for reading in readings:
        words = [each.strip(_MARKS) for each in reading.words]
        if word in own and word not in words:
            sure = sure and reading.score < chosen.score - _DOUBT
            if (
                len(words) == len(own)
                and (other := words[own.index(word)]) in _rarities()
                and other not in own
            ):
                others[other] = None
    return Dictated(word, sure, tuple(others)[:3])
