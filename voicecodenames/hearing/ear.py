"""The referee's ear: samples in, commands out."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.attempts import CHANGE_OF_SPEAKER, Attempts, last_speaker
from voicecodenames.hearing.clips import cut
from voicecodenames.hearing.grammar import Grammar, OverNarration
from voicecodenames.hearing.judge import Verdict, judge
from voicecodenames.hearing.loading import load_recognizers
from voicecodenames.hearing.readings import Recognizer
from voicecodenames.hearing.utterances import FPS, HOP, Stretch, Utterances, frames
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.listening import Listening, Stage

_ECHO = frames(0.12)
_MOST_LATENESS = frames(0.5)
_SHORTEST_GUESS = frames(0.6)
_LONGEST_GUESS = frames(2.2)
_LONGEST_WAIT = frames(5)
_LONGEST_ROW = frames(12)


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


_grammar = functools.lru_cache(maxsize=8)(Grammar)


def _essence(listening: Listening) -> Listening:
    """Without what makes no difference to the grammar, which can then be used again."""
    about = listening.about if listening.asking or listening.objectable else None
    return replace(listening, turned=frozenset(), serial=0, about=about and Command(about.act))


def _end_of_speech(stage: Stage) -> int:
    """How long a silence ends an utterance. Clues have a pause in them, and no hurry."""
    return frames(0.5 if stage in (Stage.CLUE, Stage.DICTATION) else 0.34)


def _worth_a_head_start(utterances: Utterances) -> bool:
    """Whether to read the speech now, in case it has ended. A crowd can hide the end of its last word."""
    if utterances.clear:
        return utterances.quiet_for == frames(0.18)
    span = utterances.stretches[-1].end - utterances.stretches[0].start
    return utterances.quiet_for == frames(0.22) and _SHORTEST_GUESS <= span <= _LONGEST_GUESS


def _patience(verdict: Verdict) -> int:
    """How long the silence must last before a command that could go on is taken as it is."""
    if not verdict.heard or not (verdict.awaits or verdict.unfinished):
        return 0
    listing = verdict.heard.command.act in (Act.MEND, Act.ROW, Act.MEND_ROW)
    return frames(1.5 if listing else 1.0 if verdict.awaits else 0.6)


class Ear:
    """Use it from one thread. Its time is the count of samples that it was fed or told to skip."""

    def __init__(self, recognizers: Sequence[Recognizer]) -> None:
        self.recognizers = tuple(recognizer.name for recognizer in recognizers)
        self.level = 0.0
        self._recognizers = recognizers
        self._listening = Listening(Stage.PAUSED, ())
        self._utterances = Utterances()
        self._attempts = Attempts(self._utterances, recognizers)
        self._rest: Samples = np.zeros(0, np.float32)
        self._skipped = 0.0
        self._began: int | None = None
        self._verdict: tuple[Verdict, Stretch] | None = None
        """On the speech in progress, as far as that stretch."""
        self._line = ""
        self._lateness = 0
        self._line_peak = 0.0
        self._narration = Stretch(-_LONGEST_WAIT, -_LONGEST_WAIT)
        """When the narrator last sounded, with the echo."""

    def expect(self, listening: Listening) -> None:
        if _essence(listening) != _essence(self._listening):
            self._verdict = None
            self._recognizers[0].prepare(_grammar(_essence(listening)))
        self._listening = listening

    def unknown(self, cards: Iterable[str]) -> frozenset[str]:
        """The cards that can only be picked by their place."""
        grammar = Grammar(Listening(Stage.PAUSED, tuple(cards), sounds_like=self._listening.sounds_like))
        return frozenset.intersection(*(grammar.unknown_cards(one.knows) for one in self._recognizers))

    def skip(self, seconds: float) -> None:
        """Audio was lost. The speech in progress is forgotten, and gets no `Judged`."""
        self._skipped += seconds
        self._end(None)
        self._attempts.forget(self._utterances.now)
        self.level = 0.0

    def feed(self, samples: Samples, narration: str | None = None) -> list[Began | Judged]:
        """`narration` is the line that the narrator was sounding when the samples were captured."""
        if len(samples):
            self.level = float(np.clip(1 + np.log10(np.mean(np.square(samples)) + 1e-12) / 6, 0, 1))
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % HOP
        self._rest = samples[whole:]
        events: list[Began | Judged] = []
        for frame in samples[:whole].reshape(-1, HOP):
            if narration is not None:
                events += self._narrating(narration)
            narrated = self._utterances.now < self._narration.end
            self._utterances.add(frame, narrated)
            events += self._under_narration() if narrated else self._in_the_clear()
        return events

    @property
    def _at(self) -> float:
        return self._utterances.now / FPS + self._skipped

    def _begin(self) -> list[Began | Judged]:
        if self._began is not None or not self._utterances.stretches:
            return []
        self._began = self._utterances.now
        return [Began(self._at)]

    def _end(self, heard: Heard | None) -> list[Began | Judged]:
        began, self._began, self._verdict = self._began, None, None
        self._utterances.close()
        if heard:
            self._attempts.forget(self._utterances.now)
        return [] if began is None else [Judged(self._at, heard, self._listening.serial)]

    def _narrating(self, line: str) -> list[Began | Judged]:
        now, start, events = self._utterances.now, self._narration.start, []
        if now >= self._narration.end:
            # Speech that the narrator cuts into may be half a sentence, so it can only go on as an objection.
            if self._utterances.quiet_for >= CHANGE_OF_SPEAKER:
                events = self._end(self._judge_speech().heard)
            self._line, start, self._lateness = line, now, 0
        elif not self._line.endswith(line):
            self._line = f"{self._line[-200:]} {line}"
        self._narration = Stretch(start, now + 1 + _ECHO + self._lateness)
        self._attempts.forget(self._narration.end)
        return events

    def _under_narration(self) -> list[Began | Judged]:
        if not self._listening.objectable:
            return self._end(None)
        events, now = self._begin(), self._utterances.now
        if events and (late := now - self._narration.start - frames(0.2)) < _MOST_LATENESS:
            self._lateness = max(0, late)  # a line that a slow speaker starts late will end late
        if self._began is not None and (now >= self._narration.end or now - self._began >= _LONGEST_WAIT):
            self._line_peak = max(stretch.peak for stretch in self._utterances.stretches)
            events += self._end(self._over_narration(self._utterances.stretches).heard)
        return events

    def _over_narration(self, stretches: Sequence[Stretch], overrun: bool = False) -> Verdict:
        grammar = OverNarration(self._listening, self._line, overrun)
        return Verdict(judge(cut(self._utterances, stretches, 0), grammar, self._recognizers).heard)

    def _in_the_clear(self) -> list[Began | Judged]:
        events, utterances, stage = self._begin(), self._utterances, self._listening.stage
        if self._began is None:
            return events
        if stage is Stage.GUESS and _worth_a_head_start(utterances):
            self._judge_speech()  # so that the work is done by the time that the silence is long enough
        if utterances.quiet_for >= _end_of_speech(stage):
            verdict = self._judge_speech()
            if utterances.quiet_for >= _patience(verdict):
                events += self._end(verdict.heard)
                if verdict.awaits and not verdict.heard:
                    utterances.awaiting_until = utterances.now + frames(1)
        elif utterances.now - self._began >= (_LONGEST_ROW if stage is Stage.DICTATION else self._longest()):
            events += self._cut_off()
        return events

    def _longest(self) -> int:
        """Spelling takes long, and no card waits for it."""
        spelling = self._verdict and self._verdict[0].heard and not self._listening.objectable
        return _LONGEST_ROW if spelling else _LONGEST_WAIT

    def _cut_off(self) -> list[Began | Judged]:
        """Ends talk that has no end. Its last part may yet be a command, so that part begins anew."""
        stretches, heard = self._utterances.stretches, None
        if self._listening.objectable:
            heard = self._attempts.objection(stretches, _grammar(_essence(self._listening))).heard
        events = self._end(heard)
        self._utterances.stretches = [] if heard else last_speaker(stretches)
        return events + self._begin()

    def _judge_speech(self) -> Verdict:
        stretches = list(self._utterances.stretches)
        if self._verdict and self._verdict[1] == stretches[-1]:
            return self._verdict[0]
        line = self._narration
        runs_on = stretches[0].start <= line.end + 2
        overrun = stretches[-1].end - line.end
        if runs_on and overrun < frames(0.2):
            return Verdict()  # the line's own end, come late
        echo = runs_on and overrun < frames(0.5) and max(one.peak for one in stretches) < self._line_peak - 12
        verdict = (
            Verdict() if echo else self._attempts.verdict(stretches, _grammar(_essence(self._listening)))
        )
        if runs_on and self._listening.objectable and not verdict.heard:
            overlap = Stretch(max(line.start, line.end - frames(1.5)), line.end, stretches[0].peak)
            verdict = self._over_narration([overlap, *stretches], overrun=not echo)
        self._verdict = verdict, stretches[-1]
        return verdict
