"""Pools the readings of a dictated board word by word, since a list of cards has no meaning to pool by."""

import itertools
import string
from collections.abc import Sequence
from dataclasses import replace

from voicecodenames.hearing import transcript
from voicecodenames.hearing.evidence import Text
from voicecodenames.language.folder import Words
from voicecodenames.language.vocabulary import Vocabulary, plain
from voicecodenames.referee.commands import EVEN_ODDS, Act, Dictated, Heard
from voicecodenames.referee.listening import Listening

# In nats. `script/bench dictation --voices tuning` is what they were set on.
_UNLISTED = -6.0
_RARITY_WEIGHT = 0.5
_AS_A_WHOLE = 0.3
"""The weight of a reading's own score, beside its words'."""
_A_WORD = 2.0
_A_LETTER = 1.0
"""For each that a reading has more or fewer than the others."""
_A_FULL_ROW, _A_COMMAND, _SPELLS_A_NOUN = 3.0, 3.0, 5.0
_DOUBT = 2.0
"""A rival this close makes a card doubtful."""
_NO_NOUN, _NO_WORD = 7.0, 10.0
"""Rarities, on the scale of the table of nouns: 0 for the likeliest cards."""
_TRIED = 20  # readings of each recognizer
WITH_CARDS = (Act.ROW, Act.MEND_ROW, Act.MEND_CARD, Act.INSERT_CARD)


class Dictation:
    """For one utterance."""

    def __init__(self, looks: Sequence[Sequence[Text]], vocabulary: Vocabulary, listening: Listening) -> None:
        # The board is shown to a family, so a rude word is taken only if every reading has one.
        polite = ([text for text in look if not vocabulary.is_rude(" ".join(text[0]))] for look in looks)
        self._looks = [look for look in polite if look] or [list(look) for look in looks if look]
        self._vocabulary, self._listening = vocabulary, listening
        self._support: list[dict[str, float]] = []
        """For each recognizer, the score of its best reading that has a word."""
        for look in self._looks:
            pairs = (
                (word, score - look[0][1]) for words, score in look[::-1] for word in transcript.bare(words)
            )
            self._support.append(dict(pairs))
        tried = ((words, score - look[0][1]) for look in self._looks for words, score in look[:_TRIED])
        best = max(tried, key=lambda text: self._score(text[0]) + _AS_A_WHOLE * text[1], default=((), 0))
        self.words = best[0]

    @property
    def spells(self) -> bool:
        heard = self._understand(self.words)
        return (
            bool(heard and heard.spelled) or sum(len(word) == 1 for word in transcript.bare(self.words)) > 2
        )

    def _spelled(self, heard: Heard) -> Heard:
        """Where the readings differ on a letter, the one that makes a noun is the likeliest."""
        own, nouns = heard.command.word or "", self._vocabulary.rarities
        spellings = [_last_letters(words) for look in self._looks for words, _ in look]
        rivals = [spelling for spelling in spellings if len(spelling) == len(own)]
        doubtful = [at for at in range(len(own)) if any(rival[at] != own[at] for rival in rivals)]
        mended = (own[:at] + letter + own[at + 1 :] for at in doubtful for letter in string.ascii_lowercase)
        longer = (spelling for spelling in spellings if len(spelling) >= len(own))
        word = next((word for word in (own, *longer, *mended) if word in nouns), own)
        return replace(heard, command=replace(heard.command, word=word))

    def heard(self, before: Words = ()) -> Heard | None:
        """`before` is what was said just before, and may be the first half of it."""
        words, rivals = list(self.words), dict[str, list[str]]()
        heard = self._understand((*before, *words))
        if heard and heard.spelled:
            return self._spelled(heard)
        if not heard or heard.command.act not in WITH_CARDS:
            agreed = all(self._understand((*before, *look[0][0])) == heard for look in self._looks)
            return heard and replace(heard, meant=heard.meant if agreed else EVEN_ODDS)
        cards = (heard.command.word or "").replace(",", " ").split()
        for at, word in enumerate(transcript.bare(self.words)):
            if word in cards:
                best, *others = self._choices(at)
                words[at] = words[at].replace(word, best[0])
                rivals[best[0]] = [other for other, score in others if score > best[1] - 3 * _DOUBT]
                rivals[best[0]] += [""] * (bool(others) and others[0][1] > best[1] - _DOUBT)
        heard = self._understand((*before, *words)) or heard
        known = self._vocabulary.rarities
        dictated = (
            Dictated(word, word in known and "" not in others, tuple(it for it in others if it in known)[:3])
            for word, others in rivals.items()
        )
        return replace(heard, dictated=tuple(dictated))

    def _understand(self, words: Sequence[str]) -> Heard | None:
        meaning = self._vocabulary.meaning(tuple(words), self._listening)
        return meaning.heard if meaning else None

    def _choices(self, at: int) -> list[tuple[str, float]]:
        """The words that any reading has in that place, best first."""
        own = transcript.bare(self.words)
        same_length = (words for look in self._looks for words, _ in look if len(words) == len(own))
        found = {transcript.bare(words)[at] for words in same_length} - set(own)
        found = found - self._vocabulary.small_words | {own[at]}
        return sorted(((word, self._as_a_card(word)) for word in found), key=lambda pair: (-pair[1], pair[0]))

    def _heard_by_all(self, word: str) -> float:
        return sum(max(look.get(word, _UNLISTED), _UNLISTED) for look in self._support)

    def _as_a_card(self, word: str) -> float:
        rarity = self._vocabulary.rarities.get(
            word, _NO_NOUN if self._vocabulary.commonness(word) else _NO_WORD
        )
        return self._heard_by_all(word) - _RARITY_WEIGHT * rarity

    def _score(self, words: Words) -> float:
        heard, said = self._understand(words), transcript.bare(words)
        command = heard.command if heard else None
        cards = (
            (command.word or "").replace(",", " ").split() if command and command.act in WITH_CARDS else []
        )
        lead = {word for line in self._vocabulary.usual["rows"] for word in plain(line)}
        lead |= {word for word in said if self._vocabulary.number_in((word,)) is not None}
        # In a row, a small word is a card that was misheard.
        listed = set(said) - lead | set(cards) if command and command.act is Act.ROW else set()
        scorers = ((self._as_a_card if word in {*cards, *listed} else self._heard_by_all) for word in said)
        score = sum(_A_WORD + scorer(word) for scorer, word in zip(scorers, said, strict=True))
        # A recognizer that drops a word or invents one would shift every card after it.
        lengths = [len("".join(look[0][0])) for look in self._looks[:1]]
        score -= _A_LETTER * max(0, abs(len("".join(words)) - lengths[0]) - 3)
        if command and command.act is Act.ROW:
            return score + _A_FULL_ROW * (len(listed) == self._listening.columns)
        spells = bool(heard and heard.spelled and command and command.word in self._vocabulary.rarities)
        is_a_command = command and command.act is not Act.UNCLEAR
        return score + (_A_COMMAND if is_a_command else -_A_COMMAND) + _SPELLS_A_NOUN * spells


def _last_letters(words: Words) -> str:
    return "".join(itertools.takewhile(lambda word: len(word) == 1, reversed(transcript.bare(words))))[::-1]
