"""The referee's ear: samples in, commands out. It runs the stages, and knows when to wait for more."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing import clue_words, decision
from voicecodenames.hearing.checking import Checker, first_look
from voicecodenames.hearing.dictation import Dictation
from voicecodenames.hearing.expected import Expected, is_waiting, phrases
from voicecodenames.hearing.features import Pool
from voicecodenames.hearing.loading import Recognizers, load_recognizers
from voicecodenames.hearing.meaning import FLAWED, PICKS, Meaning
from voicecodenames.hearing.spotter import Candidate, VoskSpotter, WhisperSpotter
from voicecodenames.hearing.stretches import OTHER_VOICE, Stretch, Stretches
from voicecodenames.hearing.tape import FPS, HOP, Tape, frames
from voicecodenames.hearing.vosk_grammar import Decoders
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.listening import Listening, Stage

_LONGEST_STRETCH = frames(4.5)
_LONGEST_ROW = frames(12)
_LONGEST_HESITATION = frames(2.4)
_BREATH = frames(0.7)
_PAUSE = frames(0.2)
_SETTLE = frames(0.36)
_FAINT_ENDING = frames(0.5)
_ASKED_AGAIN = 7.0  # seconds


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


def open_ear(recognizer: str, vosk_model: Path | None, notify: Callable[[str], None]) -> "Ear":
    return Ear(load_recognizers(recognizer, vosk_model, notify))


def _lull(listening: Listening) -> int:
    """How long a voice must let up before it is read. A clue has a pause in it, and no hurry."""
    if listening.addressed or listening.stage is Stage.DICTATION:
        return frames(0.46)
    return frames(0.38 if listening.stage is Stage.CLUE else 0.28)


def _patience(heard: Heard | None, spotted: Meaning | None, leads_on: bool, listening: Listening) -> int:
    """How long after its last word a command is taken as it is."""
    if heard and heard.command.act is Act.NO and not is_waiting(listening):  # "No, no ... look at whale"
        return frames(0.7)
    if heard and (heard.command.act in FLAWED or heard.spelled):
        return frames(1.4)
    number_spotted = spotted is not None and spotted.heard.command.act is Act.CLUE
    if heard and heard.command.act is Act.CLUE and leads_on and not (heard.is_plain or number_spotted):
        return frames(0.8)  # the end of the clue's word may have been taken for its number
    if heard and heard.command.act is Act.CLUE and heard.command.number == 4:  # "Ocean for ..."
        return frames(0.8)
    if (
        heard and heard.command.act in PICKS and leads_on and not heard.is_plain
    ):  # a lead, and a noise after it
        return frames(0.8)
    return 0


@dataclass
class _Held:
    """A candidate whose speaker may yet go on."""

    candidate: Candidate
    due: int
    judged: bool = False
    heard: Heard | None = None


class Ear:
    """Use it from one thread. Its time is the count of samples that it was fed or told to skip."""

    def __init__(self, recognizers: Recognizers) -> None:
        vosk, whisper = recognizers
        self.recognizers = tuple(recognizer.name for recognizer in recognizers if recognizer)
        self.level = 0.0
        self.in_vocabulary = vosk.knows if vosk else None
        """Only Vosk has a vocabulary. Any thread may ask."""
        self._recognizers = recognizers
        self._listening = Listening(Stage.PAUSED, ())
        self._tape = tape = Tape()
        self._stretches = Stretches(tape)
        self._decoders = Decoders(vosk) if vosk else None
        self._checker = Checker(self._decoders, whisper, tape) if self._decoders else None
        self._spotter: VoskSpotter | WhisperSpotter
        if self._decoders:
            self._spotter = VoskSpotter(self._decoders, tape)
        else:
            assert whisper is not None
            self._spotter = WhisperSpotter(whisper, tape)
        self._dictation: Dictation | None = None
        self._rest: Samples = np.zeros(0, np.float32)
        self._skipped = 0.0
        self._began = False
        self._said: list[Stretch] = []
        """What was read last and gave no command yet. The next stretch may belong to it."""
        self._leads_on = False
        self._read_again_at = 0
        self._held: _Held | None = None
        self._doubtful_yes = -math.inf
        self._ignored: tuple[Command | None, int] = None, 0
        """What the last speech came near to being, and the frame at which it ended."""
        self._murmur = -math.inf
        """The level of those who talked on beneath the last command."""

    def expect(self, listening: Listening) -> None:
        if listening.stage is Stage.DICTATION:
            self._dictation = self._dictation or Dictation(*self._recognizers, phrases(), self._tape)
        else:
            self._dictation = None  # its vocabulary is large
            clue_words.linked(listening.board)  # so slow the first time that a move would be lost
            if self._decoders:
                self._decoders.prepare(Expected.at(listening))
        self._listening = listening

    def unknown(self, cards: Iterable[str]) -> frozenset[str]:
        """The cards that can only be picked by their place."""
        ways = phrases().names(replace(self._listening, board=tuple(cards))).ways
        known = [recognizer.knows for recognizer in self._recognizers if recognizer]
        return frozenset(
            card for card in ways if not any(knows(way) for way in ways[card] for knows in known)
        )

    def skip(self, seconds: float) -> None:
        """Audio was lost. The speech in progress is forgotten, and gets no `Judged`."""
        self._skipped += seconds
        self._stretches.forget()
        self._began, self._said, self._held, self.level = False, [], None, 0.0

    def feed(self, samples: Samples) -> list[Began | Judged]:
        if len(samples):
            self.level = float(np.clip(1 + np.log10(np.mean(np.square(samples)) + 1e-12) / 6, 0, 1))
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % HOP
        self._rest = samples[whole:]
        events: list[Began | Judged] = []
        for frame in samples[:whole].reshape(-1, HOP):
            self._tape.add(frame)
            events += self._step()
        return events

    @property
    def _at(self) -> float:
        return self._tape.now / FPS + self._skipped

    def _step(self) -> list[Began | Judged]:
        listening, stretches = self._listening, self._stretches
        dictating = listening.stage is Stage.DICTATION
        if listening.addressed:
            stretches.alert_until = self._tape.now + 1
        ended = stretches.step(_lull(listening), _LONGEST_ROW if dictating else _LONGEST_STRETCH)
        if ended and self._dictation:
            return self._end(self._dictation.take(ended, listening))
        if ended:
            self._take(ended)
        elif self._tape.now == self._read_again_at and self._said and not stretches.current:
            self._read_again()
        if self._held and self._tape.now >= self._held.due:
            return self._when_due(self._held)
        if ended and (stretches.current or not self._held):  # talk with no end is judged in parts
            return self._end(None)
        if stretches.current and not self._began and self._is_at_the_table(stretches.current):
            self._began = True
            return [Began(self._at)]
        return []

    def _is_at_the_table(self, stretch: Stretch) -> bool:
        """Someone who talks on across the room mustn't hold up every card. Their "no" is still heard."""
        return not self._listening.objectable or stretch.peak > self._murmur

    def _take(self, stretch: Stretch) -> None:
        if self._held and stretch.peak < self._peak(self._held.candidate) - 1.5 * OTHER_VOICE:
            return
        self._spot([*self._beginning_of(stretch), stretch])

    def _beginning_of(self, stretch: Stretch) -> list[Stretch]:
        """The earlier speech that a stretch may complete."""
        said = [one for one in self._said if one.start < stretch.start - _PAUSE]  # less an early look at it
        if not said:
            return []
        last, since = said[-1], stretch.start - frames(6)
        gap, short = stretch.start - last.end, len(stretch) < frames(1)
        if self._held:
            since = max(since, self._held.candidate.start - frames(0.2))
        elif not -1.5 * OTHER_VOICE - 2 < stretch.peak - last.peak < OTHER_VOICE:
            return []
        elif not (
            self._leads_on and (gap < _BREATH or (gap < _LONGEST_HESITATION and len(stretch) < frames(1.3)))
        ):
            if not (short and gap < _BREATH):
                return []
            since = last.end - frames(1.8)
        elif gap <= 0:
            since = last.end - frames(1.8)
        return [replace(one, start=max(one.start, since)) for one in said[-2:] if one.end > since]

    def _spot(self, stretches: list[Stretch]) -> None:
        now, held = self._tape.now, self._held
        spotted = self._spotter.spot(stretches, self._listening)
        self._said, self._leads_on, self._held = stretches, spotted.leads_on, None
        if spotted.leads_on:
            self._stretches.alert_until = now + frames(1.2)
        candidate = spotted.candidate
        whole = candidate and candidate.likeliest and candidate.likeliest.heard.command.act not in FLAWED
        unfinished = spotted.leads_on and not whole and self._checker
        self._read_again_at = stretches[-1].end + _FAINT_ENDING + _SETTLE if unfinished else 0
        if held and (
            candidate is None or not (self._checker or candidate.likeliest != held.candidate.likeliest)
        ):
            # What followed made talk of it, or hid it. It stands if it had ended.
            self._held = held if stretches[-1].start - held.candidate.end >= _PAUSE else None
        elif candidate:
            self._held = _Held(candidate, candidate.end + _SETTLE)

    def _read_again(self) -> None:
        """The rest of a command may have been too faint to make a stretch of its own."""
        tape, (*earlier, last) = self._tape, self._said
        if tape.most_prominent(last.end + _PAUSE, tape.now) >= tape.background.voiced:
            self._spot([*earlier, replace(last, end=last.end + _FAINT_ENDING)])
            self._said, self._read_again_at = [*earlier, last], 0

    def _when_due(self, held: _Held) -> list[Began | Judged]:
        now, going_on, candidate = self._tape.now, self._stretches.current, held.candidate
        # Talk with no end was cut with some words to spare.
        read_on = self._said[-1].end > held.due or (going_on and going_on.start <= self._said[-1].end)
        may_go_on = not read_on and (candidate.likeliest or self._leads_on)
        if going_on and may_go_on and going_on.peak > self._peak(candidate) - OTHER_VOICE:
            # One early look is enough to tell whether it is the same sentence.
            if now - going_on.start >= frames(0.8) and self._said[-1].end <= going_on.start + _PAUSE:
                self._spot([*self._beginning_of(going_on), replace(going_on, end=now)])
                self._said = self._said if self._held else []
            return []
        if not held.judged:
            held.judged, held.heard = True, self._judge(candidate)
            held.due = candidate.end + _patience(
                held.heard, candidate.likeliest, self._leads_on, self._listening
            )
            if held.due > now:
                return []
        self._held = None
        if held.heard:
            held.heard, self._said = self._said_twice(held.heard), []
            others = self._tape.loudest(candidate.start - frames(1.5), candidate.start - frames(0.2))
            table = self._peak(candidate) - OTHER_VOICE
            self._murmur = min(others + 4, table) if others < table + 2 else -math.inf
            if going_on and going_on.start < candidate.end:
                self._stretches.current = replace(going_on, start=candidate.end, end=now)
        return self._end(held.heard)

    def _said_twice(self, heard: Heard) -> Heard:
        """A voice whose "yes" is always in doubt would be asked for ever whether that was a yes."""
        again = self._at - self._doubtful_yes < _ASKED_AGAIN
        is_yes = heard.command.act is Act.YES and heard.strength is Strength.DECISION
        self._doubtful_yes = self._at if is_yes and not (heard.is_plain or again) else -math.inf
        return replace(heard, meant=1.0) if is_yes and again else heard

    def _judge(self, candidate: Candidate) -> Heard | None:
        evidence = first_look(candidate, self._tape, self._listening)
        for look in (self._checker.by_vosk, self._checker.by_whisper) if self._checker else ():
            if not decision.worth_checking(evidence):
                return None
            evidence = look(candidate, evidence)
        pool, model = Pool(evidence), decision.fitted(decision.model_name(evidence))
        ignored, end = self._ignored
        again = end < candidate.start < end + _ASKED_AGAIN * FPS
        heard = decision.decide(pool, model, ignored if again else None)
        self._ignored = None if heard else decision.nearly_heard(pool, model), candidate.end
        return heard

    def _peak(self, candidate: Candidate) -> float:
        return self._tape.loudest(candidate.start, candidate.end)

    def _end(self, heard: Heard | None) -> list[Began | Judged]:
        began, self._began = self._began, False
        if not (began or heard):
            return []
        return [*([] if began else [Began(self._at)]), Judged(self._at, heard, self._listening.serial)]
