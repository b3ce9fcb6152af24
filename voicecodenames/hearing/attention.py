"""Picks out of skimmed speech the part that is likeliest to be a command."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicecodenames.hearing import transcript
from voicecodenames.hearing.evidence import WITH_A_CLUE
from voicecodenames.hearing.hints import Due
from voicecodenames.hearing.history import frames
from voicecodenames.hearing.transcript import Word
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening

_SEARCHED = 4  # readings
_MOST_SENTENCES = 3
_ONE_BREATH = frames(0.6)
_HALF_A_MOVE = frames(1.1)
_LONGEST_MOVE = frames(3.2)


@dataclass(frozen=True)
class Part:
    words: list[Word]
    before: list[Word]
    after: list[Word]
    """The words on either side that were said in the same breath, and may govern it."""
    due: Due

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


class Attention:
    """For one utterance, with whatever was said just before it. It begins at the frame `since`."""

    def __init__(self, vocabulary: Vocabulary, listening: Listening, since: int, faint: float) -> None:
        self._vocabulary, self._listening, self._since, self._faint = vocabulary, listening, since, faint
        self._due = Due.at(listening)

    def part(self, readings: Sequence[list[Word]]) -> Part | None:
        searches = self._call, self._led_phrase, self._reaction, self._two_halves, self._phrase, self._ending
        return next((part for search in searches for part in search(readings)), None)

    def _call(self, readings: Sequence[list[Word]]) -> Iterator[Part]:
        """All that is said with the referee's name counts, since any of it may deny the rest."""
        calls = self._vocabulary.phrases.words.calls
        for words in readings[:2]:
            if loud := transcript.near(words, self._faint):
                # Many people drop their voice on the last word.
                last = next(part for part in transcript.sentences(words) if loud[-1] in part)
                said = [*loud, *last[last.index(loud[-1]) + 1 :][:2]]
                if self._listening.addressed or not calls.isdisjoint(
                    transcript.bare(transcript.written(said))
                ):
                    yield Part(said, [], [], self._due_in(said, Due.CALL))

    def _led_phrase(self, readings: Sequence[list[Word]]) -> Iterator[Part]:
        for part in self._phrase(readings):
            meaning = self._vocabulary.meaning(transcript.written(part.words), self._listening)
            if self._due is Due.CLUE or (meaning and meaning.is_whole and not meaning.bare):
                yield part

    def _reaction(self, readings: Sequence[list[Word]]) -> Iterator[Part]:
        """What is said over a read-back counts whole, since any scrap of chatter would pass for a cry."""
        for words in readings[:1] if self._listening.reading_back else ():
            if said := transcript.near([word for word in words if word.end > self._since + 3], self._faint):
                yield self._among(words, said, self._due)

    def _two_halves(self, readings: Sequence[list[Word]]) -> Iterator[Part]:
        """A few words, a pause, and a card. Skimmed apart, each half may have been misheard."""
        for words in readings[:1]:
            parts = self._sentences(words)
            halves = [transcript.near(part, self._faint) for part in parts[-2:]]
            short = [half for half in halves if half and half[-1].end - half[0].start <= _HALF_A_MOVE]
            if self._due is Due.GUESS and len(short) == 2 and self._ends_a_move(short[1]):
                yield self._among(words, [*halves[0], *halves[1]], self._due)

    def _phrase(self, readings: Sequence[list[Word]]) -> Iterator[Part]:
        """The sentences that make the fullest command."""
        found = []
        for rank, words in enumerate(readings[:_SEARCHED]):
            parts = self._sentences(words)
            for first, last in itertools.combinations_with_replacement(range(len(parts)), 2):
                group = list(itertools.chain(*parts[first : last + 1]))
                if last - first >= _MOST_SENTENCES or group[-1].end <= self._since:
                    continue
                for chosen in filter(None, (transcript.near(group, self._faint), group)):
                    meaning = self._vocabulary.meaning(transcript.written(chosen), self._listening)
                    spans_all = meaning and (first == last or meaning.start <= len(parts[first]) // 2)
                    if meaning and spans_all and chosen[meaning.end - 1].end >= parts[last][0].end:
                        fullness = meaning.is_whole, not meaning.bare, meaning.weight - rank, last
                        found.append((fullness, words, chosen))
                        break
        for _, words, chosen in sorted(found, key=lambda each: each[0])[-1:]:
            yield self._among(words, chosen, self._due_in(chosen, self._due))

    def _ending(self, readings: Sequence[list[Word]]) -> Iterator[Part]:
        """In case a move was misheard: the sentence that ends on a card or a number, or else the last."""
        found = []
        for rank, words in enumerate(readings):
            parts = self._sentences(words)
            for at, part in enumerate(parts):
                chosen = transcript.near(part, self._faint)
                if not chosen or part[-1].end <= self._since:
                    continue
                # Many people drop their voice on the last word.
                longer = part[part.index(chosen[0]) : part.index(chosen[-1]) + 2]
                chosen = longer if self._ends_a_move(longer) and not self._ends_a_move(chosen) else chosen
                if at and len(chosen) <= 2 and chosen[-1].end - parts[at - 1][0].start < 1.5 * _LONGEST_MOVE:
                    chosen = [*transcript.near(parts[at - 1], self._faint), *chosen]
                if sum(word.end - word.start for word in chosen) <= _LONGEST_MOVE:
                    found.append(((self._ends_a_move(chosen), -rank, at), words, chosen))
        for _, words, chosen in sorted(found, key=lambda each: each[0])[-1:]:
            yield self._among(words, chosen, self._due)

    def _sentences(self, words: list[Word]) -> list[list[Word]]:
        """The pause that parted two utterances ends one, however short it seems from the words' times."""
        earlier = sum(word.end <= self._since + 3 for word in words)
        return transcript.sentences(words[:earlier]) + transcript.sentences(words[earlier:])

    def _ends_a_move(self, words: list[Word]) -> bool:
        said = transcript.written(words)
        if self._due is Due.CLUE:
            return self._vocabulary.number_in(said) is not None
        return self._vocabulary.card_in(said[-4:], self._listening) is not None

    def _due_in(self, words: list[Word], otherwise: Due) -> Due:
        """The hints for a close reading go by what the words seem to be."""
        meaning = self._vocabulary.meaning(transcript.written(words), self._listening)
        if not meaning or meaning.heard.spelled:
            return Due.LETTERS if meaning else otherwise
        act = meaning.heard.command.act
        if act in WITH_A_CLUE and not (meaning.called and self._due is Due.GUESS):
            return Due.CLUE
        # A clue's hints have so many words that a yes is lost among them.
        return Due.GUESS if act is Act.GUESS or (act is Act.YES and otherwise is Due.CLUE) else otherwise

    def _among(self, words: list[Word], chosen: list[Word], due: Due) -> Part:
        others = [word for word in words if word.level >= self._faint]
        before = [word for word in others if word.end <= chosen[0].start]
        after = [word for word in others if word.start >= chosen[-1].end]
        before = before if before and chosen[0].start - before[-1].end < _ONE_BREATH else []
        after = after if after and after[0].start - chosen[-1].end < _ONE_BREATH else []
        return Part(chosen, before[-12:], after[:12], due)
