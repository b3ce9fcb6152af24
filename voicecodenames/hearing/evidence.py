"""All that is known of one part of speech, and how much each recognizer's readings support each meaning."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from voicecodenames.hearing.transcript import bare
from voicecodenames.hearing.utterances import OTHER_VOICE
from voicecodenames.language.folder import Words
from voicecodenames.language.sentence import Meaning
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening, Stage

Key = TypeVar("Key", bound=Hashable)
Features = dict[str, float]
Text = tuple[Words, float]
"""A reading as it is written, with its score."""

UNLISTED = -9.0
"""The score of what a recognizer didn't list, in nats under its best reading."""
OTHER = ""
"""In place of a card or a number: something else, or nothing."""
WITH_A_CARD = (Act.GUESS, Act.COVER, Act.NO_SUCH_CARD)
WITH_A_CLUE = (Act.CLUE, Act.NO_NUMBER, Act.MEND, Act.NUMBER)
_HALVES = {Act.NO_SUCH_CARD: Act.GUESS, Act.NO_NUMBER: Act.CLUE}


@dataclass(frozen=True)
class Evidence:
    """It holds no sound, so a fit can keep it."""

    listening: Listening
    before: Words
    after: Words
    """What was said on either side in the same breath."""
    sound: Features
    skimmed: Sequence[Text]
    close: Sequence[Sequence[Text]] = ()
    """By each recognizer, the cheapest first."""

    @property
    def due(self) -> Act:
        return Act.CLUE if self.listening.stage is Stage.CLUE else Act.GUESS

    @property
    def breaks_a_silence(self) -> bool:
        return self.sound["over earlier"] >= OTHER_VOICE

    @property
    def best(self) -> list[Words]:
        """Each recognizer's best close reading. It is empty for one that heard nothing."""
        return [texts[0][0] if texts else () for texts in self.close]


def whole(act: Act) -> Act:
    """Half a move counts for the move."""
    return _HALVES.get(act, act)


class Support:
    """One recognizer's readings, summed by what they mean. Scores are nats under its best reading."""

    def __init__(self, texts: Sequence[Text], listening: Listening, vocabulary: Vocabulary) -> None:
        self.acts: dict[Act | None, float] = {}
        """None is talk."""
        self.calls: dict[bool, float] = {}
        """By whether it is said to the referee, whatever it asks for."""
        self.firm: dict[Act, float] = {}
        """Of those, the readings that word it as more than a maybe."""
        self.cards: dict[Hashable, float] = {}
        self.numbers: dict[Hashable, float] = {}
        self.words: dict[Hashable, float] = {}
        self.meanings: dict[Act, list[tuple[Meaning, Text]]] = defaultdict(list)
        listed = {bare(words): words for words, _ in reversed(texts)}
        for written, score in texts:
            score -= texts[0][1]
            # A clatter at the end of a word is heard as its plural, so the singular stands if it is listed.
            singular = vocabulary.less_a_plural(bare(written), listening)
            words = written if singular == bare(written) else listed.get(singular, written)
            meaning = vocabulary.meaning(words, listening)
            # A card, a number or a clue's word counts however the rest was heard.
            card, number = vocabulary.card_in(words, listening), vocabulary.number_in(words)
            word = vocabulary.word_before_the_number(words)
            _add(self.calls, bool(meaning and meaning.called), score)
            if meaning:
                command = meaning.heard.command
                act = whole(command.act)
                _add(self.acts, act, score)
                _add(self.firm, act, score if meaning.heard.meant == 1 else -np.inf)
                self.meanings[act].append((meaning, (words, score)))
                card = command.word if command.act in WITH_A_CARD else card
                word, number = (
                    (command.word, command.number) if command.act in WITH_A_CLUE else (word, number)
                )
            else:
                _add(self.acts, None, score)
                number = number if len(words) > 2 else None  # "Round two" is known for talk
            _add(self.cards, card if card in listening.board else OTHER, score)
            _add(self.numbers, OTHER if number is None else number, score)
            if word:
                _add(self.words, word, score)

    def puts_first(self, act: Act) -> bool:
        return self.acts.get(act, UNLISTED) >= 0

    def margin(self, act: Act | None) -> float:
        return _margin(self.calls, True) if act is Act.UNCLEAR else _margin(self.acts, act)

    def names_a_slot(self, act: Act) -> float:
        """The margin by which it has the card or the number that the act needs."""
        slots = self.cards if act in WITH_A_CARD else self.numbers if act in WITH_A_CLUE else {}
        return -_margin(slots, OTHER)


def _add(scores: dict[Key, float], key: Key, score: float) -> None:
    scores[key] = float(np.logaddexp(scores.get(key, -np.inf), score))


def _total(scores: Iterable[float]) -> float:
    return float(np.logaddexp.reduce([UNLISTED, *scores]))


def _margin(scores: Mapping[Key, float], key: Key) -> float:
    others = (score for other, score in scores.items() if other != key)
    return _total([scores.get(key, -np.inf)]) - _total(others)
