"""Has the recognizers read speech: the cheapest skims all of it, and then all of them read a part closely."""

import itertools
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial

from voicecodenames.hearing import transcript
from voicecodenames.hearing.attention import Part
from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.evidence import Evidence, Text
from voicecodenames.hearing.hints import Due, Moment
from voicecodenames.hearing.history import FPS, History, frames
from voicecodenames.hearing.recognizer import Hints, Reading, Recognizer
from voicecodenames.hearing.transcript import Word
from voicecodenames.hearing.utterances import Utterance
from voicecodenames.language.folder import Words
from voicecodenames.language.vocabulary import Vocabulary
from voicecodenames.memory import give_back
from voicecodenames.referee.listening import Listening, Stage

_MARGIN = frames(0.3)  # in a crowd, a word's faint start and end lie outside its utterance
_CLOSE_MARGIN = frames(0.24)

Timed = tuple[list[Word], float]
"""A reading on the ear's clock, with its score."""


class Reader:
    def __init__(self, recognizers: Sequence[Recognizer], vocabulary: Vocabulary, history: History) -> None:
        """The recognizers come cheapest first."""
        self._recognizers, self._vocabulary, self._history = recognizers, vocabulary, history
        self._threads = ThreadPoolExecutor(len(recognizers), "recognizer")
        self._first_of_its_equals = lru_cache(maxsize=16)(lambda moment: moment)

    def prepare(self, listening: Listening) -> None:
        if listening.stage is Stage.DICTATION:
            self._recognizers[0].prepare(self._moment(listening, Due.CARDS, close=True))
            return
        due = Due.at(listening)
        self._recognizers[0].prepare(self._moment(listening, due, close=False))
        for recognizer in self._recognizers:
            recognizer.prepare(self._moment(listening, due, close=True))

    def ahead(self, listening: Listening) -> list[Callable[[], None]]:
        """The work of preparing for this board's other moments, in small pieces."""
        moments = [self._moment(replace(listening, asking=False, objectable=False), Due.CALL, close=True)]
        for due, close, asking in itertools.product((Due.GUESS, Due.CLUE), (False, True), (False, True)):
            moments.append(self._moment(replace(listening, asking=asking, objectable=False), due, close))
        return [partial(self._recognizers[0].prepare, moment) for moment in dict.fromkeys(moments)]

    def skim(self, utterance: Utterance, listening: Listening) -> list[Timed]:
        clip = Clip(self._history, [(utterance.start, utterance.end)], _MARGIN)
        hints = Hints(self._moment(listening, Due.at(listening), close=False))
        readings = self._timed(self._recognizers[0].read(clip, hints), clip)
        return [
            (transcript.covering(words, utterance.start, utterance.end), score)
            for words, score in readings
            if words
        ]

    def _by_all(
        self, clip: Clip, listening: Listening, due: Due, skimmed: Sequence[Reading] = ()
    ) -> list[list[Timed]]:
        """Side by side, where there are cores for it."""
        moment, looks = self._moment(listening, due, close=True), list[Future[list[Reading]]]()
        for recognizer in self._recognizers:

            def heard(cheaper: Sequence[Future[list[Reading]]] = tuple(looks)) -> list[Reading]:
                found = [reading for look in cheaper for reading in look.result()] or list(skimmed)
                # The best readings that are commands get a second opinion too, however low they stand.
                commands = (it for it in (*found, *skimmed) if self._is_a_command(it, listening))
                return [*skimmed[:2], *itertools.islice(commands, 2), *found]

            looks.append(self._threads.submit(recognizer.read, clip, Hints(moment, heard)))
        timed = [self._timed(look.result(), clip) for look in looks]
        self._threads.submit(give_back)
        return timed

    def whole(self, utterance: Utterance, listening: Listening, due: Due) -> list[list[Text]]:
        clip = Clip(self._history, [(utterance.start, utterance.end)], _MARGIN)
        looks = self._by_all(clip, listening, due)
        return [[(transcript.written(words), score) for words, score in look] for look in looks]

    def evidence(self, part: Part, skimmed: Sequence[Timed], listening: Listening) -> Evidence:
        """From the skimming alone."""
        within = [
            ([word for word in words if part.start - 3 <= (word.start + word.end) / 2 <= part.end + 3], score)
            for words, score in skimmed
        ]
        before, after = transcript.written([*part.before, part.words[0]])[:-1], transcript.written(part.after)
        # A few words may govern what follows a pause, as "don't" does. A longer remark stands by itself.
        if len(transcript.sentences(part.before)[-1] if before else ()) > 3:
            before = transcript.written(part.before)
        texts = self._written(within, part, listening)
        return Evidence(listening, before, after, self._sound(part, listening), texts)

    def closely(self, part: Part, evidence: Evidence) -> Evidence:
        earliest = part.before[-1].end + 2 if part.before else 0
        latest = part.after[0].start - 2 if part.after else None
        spans = [(word.start, word.end) for word in part.words]
        clip = Clip(self._history, spans, _CLOSE_MARGIN, earliest, latest)
        skimmed = [Reading(words, -math.inf) for words, _ in evidence.skimmed]
        looks = self._by_all(clip, evidence.listening, part.due, skimmed)
        close = [self._written(look, part, evidence.listening) for look in looks]
        return self._without_the_deaf(replace(evidence, close=close))

    def _is_a_command(self, reading: Reading, listening: Listening) -> bool:
        meaning = self._vocabulary.meaning(reading.words, listening)
        return meaning is not None and meaning.is_whole

    def _written(self, look: Sequence[Timed], part: Part, listening: Listening) -> list[Text]:
        def is_plain(words: Words) -> bool:
            meaning = self._vocabulary.meaning(words, listening)
            return bool(meaning and meaning.is_whole and meaning.heard.is_plain)

        def text(words: list[Word]) -> Words:
            return transcript.written([*words, *part.after[:1]])[: len(words)]

        def less_an_echo(words: list[Word]) -> Words:
            """A recognizer makes a word of it: "We guess ship of"."""
            may_be = transcript.may_end_in_echo(words, self._history) and not is_plain(text(words))
            return text(words[:-1] if may_be and is_plain(text(words[:-1])) else words)

        return [(less_an_echo(words), score) for words, score in look]

    def _without_the_deaf(self, evidence: Evidence) -> Evidence:
        """A recognizer that lacks the word for a card has no say against it."""
        *_, dearest = evidence.close
        card = self._vocabulary.card_in(dearest[0][0], evidence.listening) if dearest else None
        ways = self._vocabulary.phrases.names(evidence.listening).ways.get(card or "")
        if not ways or any(map(self._recognizers[0].knows, ways)):
            return evidence
        return replace(evidence, skimmed=dearest, close=[dearest])

    def _sound(self, part: Part, listening: Listening) -> dict[str, float]:
        history, start, end = self._history, part.start, part.end
        peak = history.loudest(start, end)
        seconds = sum(word.end - word.start for word in part.words) / FPS
        return {
            "prominence": min(history.most_prominent(start, end) - history.background.near, 15),
            "over just before": min(peak - history.loudest(start - frames(0.4), start - frames(0.06)), 20),
            "over earlier": min(peak - history.loudest(start - frames(2), start - frames(0.4)), 20),
            "over just after": min(peak - history.loudest(end + frames(0.12), end + frames(0.36)), 20),
            "short": max(0.0, 0.9 - seconds),
            "long": min(max(0.0, seconds - 1.2), 2),
            "amid words": bool(part.before) + bool(part.after),
            "awaited": listening.awaits_a_word,
        }

    def _timed(self, readings: Sequence[Reading], clip: Clip) -> list[Timed]:
        return [(transcript.timed(reading, clip, self._history), reading.score) for reading in readings]

    def _moment(self, now: Listening, due: Due, close: bool) -> Moment:
        board = () if now.stage is Stage.DICTATION else now.board
        cards = Listening(
            Stage.GUESS, board, columns=now.columns, sounds_like=now.sounds_like, things=now.things
        )
        answer = (now.awaits_a_word or now.objectable) and not (close and due is not Due.GUESS)
        cards = replace(cards, sudden_death=now.sudden_death, guests=now.guests if due is Due.CALL else ())
        moment = Moment(self._vocabulary, cards, due, close, answer)
        kept: Moment = self._first_of_its_equals(moment)
        return kept
