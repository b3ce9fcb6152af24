"""The referee's ear: samples in, commands out. Sound goes through its stages once, and one way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing import transcript
from voicecodenames.hearing.attention import Attention
from voicecodenames.hearing.dictation import Dictation
from voicecodenames.hearing.hints import Due
from voicecodenames.hearing.history import FPS, HOP, History, frames
from voicecodenames.hearing.pooling import PooledReadings, promise
from voicecodenames.hearing.reader import Reader
from voicecodenames.hearing.recognizer import Recognizer
from voicecodenames.hearing.transcript import Word
from voicecodenames.hearing.utterances import OTHER_VOICE, Cutter, Utterance
from voicecodenames.language.phrases import Phrases
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.referee.commands import EVEN_ODDS, Act, Heard, Strength
from voicecodenames.referee.confirming import is_enquiry, is_heeded, is_sure
from voicecodenames.referee.listening import Listening, Stage

_BREATH, _HESITATION = frames(0.7), frames(2.4)
"""The longest pause inside a sentence, and after a lead that still lacks its card or its number."""
_SECOND_BREATH, _A_WORD = frames(1.3), frames(1)
_LONGEST_SENTENCE = frames(12)
_MOVES = (Act.GUESS, Act.CLUE, Act.PASS)
_LEAST_PROMISE = 0.03
"""Speech that is less likely than this to be a command isn't read closely."""
_FOR_A_GUESS = 2  # times as much, since skimming knows all of a guess's words


@dataclass(frozen=True)
class Began:
    """Speech that may be a command or an objection began. One `Judged` follows."""

    at: float


@dataclass(frozen=True)
class Judged:
    at: float
    heard: Heard | None
    serial: int
    """That of the `Listening` that the speech was judged against."""
    age: float = 0.0
    """Seconds since the words that were heard began. Other sound may have begun before them."""


@dataclass(frozen=True)
class _Unfinished:
    """What was just said, which the next utterance may complete."""

    words: list[Word]
    until: int
    heard: Heard | None = None
    """What it comes to if nothing follows."""
    settled: int = 0
    """When it does."""


class Ear:
    """Use it from one thread. Its time is the count of samples that it was fed or told to skip."""

    def __init__(self, recognizers: Mapping[str, Recognizer], phrases: Phrases) -> None:
        """The recognizers come by name, the cheapest first."""
        self.recognizers = recognizers
        self.phrases = phrases
        self.knows = next(iter(recognizers.values())).knows
        """Whether the recognizer that skims could give some words. Any thread may ask."""
        self.level = 0.0
        self.least_promise = _LEAST_PROMISE
        self._listening = Listening(Stage.PAUSED, ())
        self._history = History()
        self._vocabulary = Vocabulary(phrases)
        self._cutter = Cutter(self._history)
        self.reader = Reader(list(recognizers.values()), self._vocabulary, self._history)
        self._rest: Samples = np.zeros(0, np.float32)
        self._skipped = 0.0
        self._began = False
        self._words_began = 0
        self._unfinished: _Unfinished | None = None

    def expect(self, listening: Listening) -> None:
        self.reader.prepare(listening)
        self._listening = listening

    def unknown(self, cards: Iterable[str]) -> frozenset[str]:
        """The cards that can only be picked by their place."""
        ways = self.phrases.names(replace(self._listening, board=tuple(cards))).ways
        known = [recognizer.knows for recognizer in self.recognizers.values()]
        return frozenset(
            card for card in ways if not any(knows(way) for way in ways[card] for knows in known)
        )

    def skip(self, seconds: float) -> None:
        """Audio was lost. The speech in progress is forgotten, and gets no `Judged`."""
        self._skipped += seconds
        self._cutter.forget()
        self._began, self._unfinished, self.level = False, None, 0.0

    def feed(self, samples: Samples) -> list[Began | Judged]:
        if len(samples):
            self.level = float(np.clip(1 + np.log10(np.mean(np.square(samples)) + 1e-12) / 6, 0, 1))
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % HOP
        self._rest = samples[whole:]
        events: list[Began | Judged] = []
        for frame in samples[:whole].reshape(-1, HOP):
            self._history.add(frame)
            events += self._step()
        return events

    @property
    def _at(self) -> float:
        return self._history.now / FPS + self._skipped

    def _step(self) -> list[Began | Judged]:
        listening, now, waiting = self._listening, self._history.now, self._unfinished
        alert = listening.addressed or bool(
            waiting and waiting.until - waiting.words[-1].end > _BREATH and now < waiting.until
        )
        if utterance := self._cutter.step(listening, alert):
            dictating = listening.stage is Stage.DICTATION
            heard = self._take_down(utterance) if dictating else self._judge(utterance)
            return [] if self._unfinished and self._unfinished.heard else self._end(heard)
        if self._cutter.current and not self._began:
            self._began = True
            return [Began(self._at)]
        current = self._cutter.current
        if waiting and waiting.heard and now >= waiting.settled and not current:
            self._unfinished = replace(waiting, heard=None)
            return self._end(waiting.heard)
        if waiting and waiting.heard and current and _is_whole(waiting.heard) and len(current) > _A_WORD:
            self._unfinished = None
            return self._end(waiting.heard)
        return []

    def _judge(self, utterance: Utterance) -> Heard | None:
        listening, earlier, self._unfinished = self._listening, self._unfinished, None
        faint = self._history.level_of_others(utterance.start, utterance.end, OTHER_VOICE - 1)
        joins = earlier and utterance.start < earlier.until
        before = (
            [word for word in earlier.words if word.end <= utterance.start + 3] if earlier and joins else []
        )
        before = [word for word in before if word.start > utterance.end - _LONGEST_SENTENCE]
        skimmed = [([*before, *words], score) for words, score in self.reader.skim(utterance, listening)]
        readings = [words for words, _ in skimmed]
        heard = None
        if part := Attention(self._vocabulary, listening, utterance.start, faint).part(readings):
            self._words_began = part.start
            evidence = self.reader.evidence(part, skimmed, listening)
            is_awaited = listening.addressed or listening.asking or bool(earlier and earlier.heard and before)
            is_a_guess = part.due is Due.GUESS and not listening.awaits_a_word
            least = self.least_promise * (_FOR_A_GUESS if is_a_guess else 1)
            if is_awaited or promise(evidence, self._vocabulary) >= least:
                heard = PooledReadings(self.reader.closely(part, evidence), self._vocabulary).heard()
        heard = heard if heard and is_heeded(heard) else None
        if earlier and earlier.heard and _is_whole(earlier.heard) and not (heard and _is_whole(heard)):
            return earlier.heard
        if earlier and earlier.heard and not heard and earlier.heard.command.act is not Act.NO:
            heard = earlier.heard
        words = transcript.near(readings[0], faint) if readings else []
        if part and part.due is Due.CALL and not heard:  # or it would be read again with all that follows
            words = [word for word in words if word.end > utterance.end - _HESITATION]
        self._note(words, heard, utterance)
        return heard

    def _take_down(self, utterance: Utterance) -> Heard | None:
        earlier, self._unfinished, self._words_began = self._unfinished, None, utterance.start
        for due in (Due.CARDS, Due.LETTERS):
            dictation = Dictation(
                self.reader.whole(utterance, self._listening, due), self._vocabulary, self._listening
            )
            if not dictation.spells:
                break
        before = transcript.written(earlier.words) if earlier and utterance.start < earlier.until else ()
        heard = dictation.heard(before) if before else None
        # "Not goat, ... boat" is one mend, but a row after other talk is only a row.
        if (
            not heard
            or heard.command.act is Act.UNCLEAR
            or (heard.command.act is Act.ROW and not heard.command.number)
        ):
            before, heard = (), dictation.heard()
        if not heard or heard.spelled or heard.command.act is Act.UNCLEAR:
            words = [
                Word(text, utterance.start, utterance.end, utterance.peak)
                for text in (*before, *dictation.words)
            ]
            settled = utterance.end + (_patience(heard, self._listening) if heard else 0)
            until = utterance.end + _SECOND_BREATH
            self._unfinished = _Unfinished(words, until, heard, settled) if words else None
        return heard

    def _note(self, words: list[Word], heard: Heard | None, utterance: Utterance) -> None:
        """Keeps what may go on. A command that is whole doesn't."""
        last = transcript.written(transcript.sentences(words)[-1]) if words else ()
        leads_on = self._vocabulary.leads_on(last, self._listening)
        # A bare clue's word may come out as anything.
        leads_on |= (
            self._listening.stage is Stage.CLUE
            and not heard
            and (len(last) <= 2 or len(utterance) <= _A_WORD)
        )
        patience = _patience(heard, self._listening, leads_on) if heard else 0
        if words and (patience or not heard):
            until = utterance.end + (_HESITATION if leads_on else max(patience, _BREATH))
            self._unfinished = _Unfinished(words, until, heard, utterance.end + patience)

    def _end(self, heard: Heard | None) -> list[Began | Judged]:
        began, self._began = self._began, False
        if not (began or heard):
            return []
        age = (self._history.now - self._words_began) / FPS
        return [*([] if began else [Began(self._at)]), Judged(self._at, heard, self._listening.serial, age)]


def _is_whole(heard: Heard) -> bool:
    return heard.command.act in _MOVES and heard.which >= EVEN_ODDS


def _patience(heard: Heard, listening: Listening, leads_on: bool = False) -> int:
    """How long a command must be followed by nothing, to be taken as it is."""
    command = heard.command
    may_be_a_for = command.act is Act.CLUE and command.number == 4  # "Ocean for ... two"
    is_half = command.act in (Act.NO_NUMBER, Act.NO_SUCH_CARD) or heard.spelled
    lacks_its_number = command.act is Act.CLUE and heard.which < EVEN_ODDS
    may_be_a_lead = leads_on and command.act in _MOVES and not is_sure(heard)
    if is_half or may_be_a_for or lacks_its_number or may_be_a_lead:
        return _SECOND_BREATH
    takes_back = command.act is Act.NO and not (listening.asking or listening.reading_back)
    # A question may go on after a comma, and its answer can wait.
    is_a_question = is_enquiry(command.act) and heard.strength is Strength.CALL
    return (_SECOND_BREATH if leads_on else _BREATH) if is_a_question else _BREATH * takes_back
