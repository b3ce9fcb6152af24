"""Hears an utterance while a board is dictated: cards that could be any word, or a few words about them.

Vosk, leaning towards nouns, proposes words. Whisper then reads the sound word by word, with Vosk's opinion of
each word and its odds of being on a card added to its own. docs/dictation.md has the figures.
"""

import math
import string
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import takewhile

from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.stretches import Stretch
from voicecodenames.hearing.tape import Tape, frames
from voicecodenames.hearing.vosk_recognizer import Decoder, Vosk
from voicecodenames.hearing.whisper_recognizer import Whisper
from voicecodenames.hearing.word_search import WordSearch
from voicecodenames.language.folder import Words
from voicecodenames.language.phrases import Phrases
from voicecodenames.referee.commands import Act, Dictated, Heard, Strength
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words import lists
from voicecodenames.words.lexicon import english
from voicecodenames.words.table import Table

# In nats. `script/bench dictation --voices tuning` is what they were set on.
_A_WORD = 4.5
"""Whisper would sooner leave out a word than be unsure of it."""
_A_LETTER = 1.5
_VOSK_WEIGHT, _VOSK_DEPTH = 1.3, 6.0
_RARITY_WEIGHT = 0.7
_COMMONNESS_WEIGHT = 1.5
"""Whisper's own liking for the words of running text is taken back, by so much for each step of Zipf."""
_SPELLS_A_WORD, _SPELLS_NONE = 2.0, -1.0
"""For each letter. Whisper goes on spelling for as long as it pays."""
_A_FULL_ROW = 3.0
_DOUBT = 2.0
"""A rival this close makes a card doubtful."""
# Rarities, on the scale of the table of nouns: 0 for the likeliest cards.
_IN_A_PHRASE, _OPENS_A_PHRASE, _LISTED, _NO_NOUN, _NO_WORD = 0.0, 2.5, 1.0, 7.0, 10.0
_RAREST_FOR_VOSK = 4.5
_MOST_READINGS = 8
_WITH_CARDS = (Act.ROW, Act.MEND_ROW, Act.MEND_CARD, Act.INSERT_CARD)
_MARKS = ",.?!-"
_LETTERS_IN_A_LETTERS_NAME = 2.5
_MARGIN, _HESITATION, _LONGEST_SENTENCE = frames(0.3), frames(1.3), frames(12)


@cache
def _rarities() -> dict[str, float]:
    nouns = {word: int(tenths) / 10 for word, tenths in Table("nouns").rows()}
    listed = {word for card in lists.load(lists.DEFAULT).words for word in card.split()}
    return nouns | {word: min(nouns.get(word, _LISTED), _LISTED) for word in listed}


@cache
def _nouns_in_order() -> list[str]:
    return sorted(_rarities())


class Dictation:
    def __init__(self, vosk: Vosk | None, whisper: Whisper | None, phrases: Phrases, tape: Tape) -> None:
        self._vosk, self._phrases, self._tape = vosk, phrases, tape
        self._search = WordSearch(whisper) if whisper else None
        self._begun: list[Stretch] = []
        """Speech that the next stretch may complete: "Not goat, ... boat", or a slow spelling."""
        self._last: Heard | None = None

    def take(self, stretch: Stretch, listening: Listening) -> Heard | None:
        begun, heard = self._begun, None
        goes_on = bool(begun) and stretch.start - begun[-1].end < _HESITATION
        said = (
            [*begun, stretch] if goes_on and stretch.end - begun[0].start < _LONGEST_SENTENCE else [stretch]
        )
        if len(said) > 1:
            heard = self._hear(self._clip(said), listening)
        if not (heard and self._completes(heard)):
            heard = self._hear(self._clip([stretch]), listening)
            said = [stretch] if heard else said
        self._begun, self._last = said if _is_unfinished(heard) else [], heard
        return heard

    def _completes(self, whole: Heard) -> bool:
        command = whole.command
        if self._last and (command == self._last.command or (self._last.spelled and not whole.spelled)):
            return False
        if command.act is Act.ROW:
            return command.number is not None
        return command.act in _WITH_CARDS or (
            whole.strength is Strength.CALL and command.act is not Act.UNCLEAR
        )

    def _clip(self, stretches: Sequence[Stretch]) -> Clip:
        return Clip(self._tape, [(each.start - _MARGIN, each.end + _MARGIN) for each in stretches])

    def _hear(self, clip: Clip, listening: Listening) -> Heard | None:
        understand = cache(lambda words: self._phrases.understand(_text(words), listening))
        proposed = self._decoder.read(clip.samples) if self._decoder else []
        readings = self._read(clip, proposed, listening)
        readings[:_MOST_READINGS] = sorted(
            (
                _favour_a_full_row(each, understand(each.words), listening)
                for each in readings[:_MOST_READINGS]
            ),
            key=lambda reading: -reading.score,
        )
        close = [
            reading for reading in readings[:_MOST_READINGS] if reading.score > readings[0].score - _DOUBT
        ]
        if proposed and close and not understand(close[0].words) and _is_padded(close[0], proposed[0]):
            close = [replace(close[0], words=proposed[0].words)]
        meanings = [understand(reading.words) for reading in close]
        place = next((place for place, heard in enumerate(meanings) if heard), 0)
        if not meanings or not (heard := meanings[place]):
            return None
        if heard.command.act not in _WITH_CARDS:
            agreed = all(other and other.command == heard.command for other in meanings)
            return replace(heard, meant=heard.meant if agreed else 0.5)
        if heard.spelled:
            return heard
        words = (heard.command.word or "").replace(",", " ").split()
        return replace(heard, dictated=tuple(_weigh(word, close[place], readings) for word in words))

    def _read(self, clip: Clip, proposed: list[Reading], listening: Listening) -> list[Reading]:
        """Best first. `proposed` are Vosk's readings."""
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
            commonness = english().commonness(word)
            rarity = _rarities().get(word, _NO_NOUN if commonness else _NO_WORD)
            if word in _rarities():
                rarity += _COMMONNESS_WEIGHT * (commonness - 4)
            if word in following(before) and (before or word not in listening.board):
                rarity = min(rarity, _IN_A_PHRASE if before else _OPENS_A_PHRASE)
            if len(word) == 1 and before and (len(before[-1]) == 1 or before[-1] == "spelled"):
                return _SPELLS_A_WORD if _begins_a_noun(_spelling((*before, word))) else _SPELLS_NONE
            if word in before and word not in self._phrases.words.grammar:  # Whisper, going round again
                return -math.inf
            vosk = min(behind.get(word, _VOSK_DEPTH), _VOSK_DEPTH) if proposed else _VOSK_DEPTH / 3
            return _A_WORD - _VOSK_WEIGHT * vosk - _RARITY_WEIGHT * rarity

        def misfit(words: Words) -> float:
            """Whisper drops words and invents them, while Vosk accounts for all of the sound."""
            if not proposed:
                return 0.0
            lengths = [self._length(reading.words) for reading in proposed[:3]]
            length, spelling = self._length(say(" ".join(words))), _spelling(words)
            no_word = len(spelling) > 1 and spelling not in _rarities()
            return _A_LETTER * max(0, min(lengths) - 2 - length, length - max(lengths) - 2) + 2 * no_word

        letters = self._phrases.words.letters
        hints = {**behind, **{letters[word]: 0.0 for word in behind if word in letters}}
        return self._search.read(clip.samples, self._phrases.dictation_sample, hints.keys(), bonus, misfit)

    def _length(self, words: Words) -> float:
        names = self._phrases.words.letters
        return sum(
            _LETTERS_IN_A_LETTERS_NAME if len(word) == 1 or word in names else len(word) for word in words
        )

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


def _is_unfinished(heard: Heard | None) -> bool:
    if heard is None or heard.spelled or heard.command.act is Act.UNCLEAR:
        return True
    return heard.command.act in _WITH_CARDS and len(heard.command.word or "") < 2


def _is_padded(whisper: Reading, vosk: Reading) -> bool:
    """Whisper likes a lone word to have company: "You drought". A card that is lost shifts all the rest."""
    words = [word.strip(_MARKS) for word in whisper.words]
    return len(words) == 2 and len(vosk.words) == 1 and vosk.words[0] in words


def _favour_a_full_row(reading: Reading, heard: Heard | None, listening: Listening) -> Reading:
    """Or "hippo" as "hip poke" would push a card into the next row."""
    cards = (heard.command.word or "").split() if heard and heard.command.act is Act.ROW else []
    return replace(reading, score=reading.score + _A_FULL_ROW * (len(cards) == listening.columns))


def _spelling(words: Words) -> str:
    """The letters that the words end in."""
    return "".join(takewhile(lambda word: len(word) == 1, reversed(words)))[::-1]


def _begins_a_noun(letters: str) -> bool:
    nouns = _nouns_in_order()
    return nouns[min(bisect_left(nouns, letters), len(nouns) - 1)].startswith(letters)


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
