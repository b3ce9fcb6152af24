"""The referee's ear: samples in, commands out."""

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.clips import cut
from voicecodenames.hearing.grammar import Grammar, OverNarration
from voicecodenames.hearing.judge import Verdict, judge
from voicecodenames.hearing.loading import load_recognizers
from voicecodenames.hearing.readings import Recognizer
from voicecodenames.hearing.utterances import FPS, HOP, Stretch, Utterances, frames
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.phrases import Listening, Stage

_END_OF_SPEECH = {Stage.CLUE: frames(0.5), Stage.DICTATION: frames(0.5)}
_USUAL_END_OF_SPEECH = frames(0.34)
_PATIENCE = {Act.CLUE: frames(0.6), Act.MEND: frames(1.2), Act.ROW: frames(1.5), Act.MEND_ROW: frames(1.2)}
_USUAL_PATIENCE = frames(0.6)
_LONGEST_PAUSE = frames(2.4)
_LONGEST_COMMAND = frames(3.6)
_LONGEST_LIST = frames(8)
_LONGEST_WAIT = frames(5)
_CHANGE_OF_SPEAKER = frames(0.16)  # what the echo leaves of a pause of 0.3 s
_ECHO = frames(0.16)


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


@functools.lru_cache(maxsize=8)
def _grammar(listening: Listening) -> Grammar:
    return Grammar(listening)


def _essence(listening: Listening) -> Listening:
    """Without what makes no difference to the grammar, which can then be used again."""
    about = listening.about and (listening.asking or listening.objectable) and Command(listening.about.act)
    return replace(listening, turned=frozenset(), serial=0, about=about or None)


def _length(stretches: Sequence[Stretch]) -> int:
    return sum(stretch.end - stretch.start for stretch in stretches)


class Ear:
    """Use it from one thread. Its time is the count of samples that it was fed or told to skip."""

    def __init__(self, recognizers: Sequence[Recognizer]) -> None:
        self._recognizers = recognizers
        self.recognizers = tuple(recognizer.name for recognizer in recognizers)
        self.level = 0.0
        self._listening = Listening(Stage.PAUSED, ())
        self._utterances = Utterances()
        self._rest: Samples = np.zeros(0, np.float32)
        self._skipped = 0.0
        self._began: int | None = None
        self._verdict: tuple[Verdict, Stretch] | None = None
        """On the speech in progress, as far as that stretch."""
        self._held: list[Stretch] = []
        """Earlier speech that may be the start of a command."""
        self._earliest = 0
        """Audio before this frame is the narrator's, lost, or already part of a command."""
        self._line = ""
        self._line_start = self._line_end = -_LONGEST_WAIT
        """The frames in which the narrator last sounded, with the echo."""

    def expect(self, listening: Listening) -> None:
        if _essence(listening) != _essence(self._listening):
            self._verdict = None
        self._listening = listening

    def unknown(self, cards: Iterable[str]) -> frozenset[str]:
        """The cards that can only be picked by their place."""
        grammar = Grammar(Listening(Stage.PAUSED, tuple(cards), sounds_like=self._listening.sounds_like))
        return frozenset.intersection(*(grammar.unknown_cards(one.knows) for one in self._recognizers))

    def skip(self, seconds: float) -> None:
        self._skipped += seconds + len(self._rest) / HOP / FPS
        self._rest = self._rest[:0]
        self._utterances.close()
        self._began, self._verdict, self._held = None, None, []
        self._earliest = self._line_start = self._utterances.now
        self.level = 0.0

    def feed(self, samples: Samples, narration: str | None = None) -> list[Began | Judged]:
        if len(samples):
            decibels = 10 * np.log10(np.mean(np.square(samples)) + 1e-12)
            self.level = float(np.clip(1 + decibels / 60, 0, 1))
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % HOP
        self._rest = samples[whole:]
        events: list[Began | Judged] = []
        for frame in samples[:whole].reshape(-1, HOP):
            if narration is not None:
                events += self._narrating(narration)
            narrated = self._utterances.now < self._line_end
            self._utterances.add(frame, narrated)
            events += self._under_narration() if narrated else self._in_the_clear()
        return events

    @property
    def _at(self) -> float:
        return self._utterances.now / FPS + self._skipped

    def _begin(self) -> list[Began]:
        if self._began is not None or not self._utterances.stretches:
            return []
        self._began = self._utterances.now
        return [Began(self._at)]

    def _end(self, heard: Heard | None) -> list[Judged]:
        began, self._began, self._verdict = self._began, None, None
        self._utterances.close()
        if heard:
            self._held, self._earliest = [], self._utterances.now
        return [] if began is None else [Judged(self._at, heard, self._listening.serial)]

    def _narrating(self, line: str) -> list[Judged]:
        now, events = self._utterances.now, []
        if now >= self._line_end:
            # Speech that the narrator cuts into may be half a sentence; it can only go on as an objection.
            if self._utterances.quiet_for >= _CHANGE_OF_SPEAKER:
                events = self._end(self._judge_speech().heard)
            self._line, self._line_start, self._held = line, now, []
        elif not self._line.endswith(line):
            self._line = f"{self._line[-200:]} {line}"
        self._line_end = self._earliest = now + 1 + _ECHO
        return events

    def _under_narration(self) -> list[Began | Judged]:
        if not self._listening.objectable:
            return [*self._end(None)]
        events: list[Began | Judged] = [*self._begin()]
        now = self._utterances.now
        if self._began is not None and (now >= self._line_end or now - self._began >= _LONGEST_WAIT):
            events += self._end(self._objection_over_line(self._utterances.stretches))
        return events

    def _objection_over_line(self, stretches: Sequence[Stretch]) -> Heard | None:
        grammar = OverNarration(self._listening, self._line)
        heard = judge(cut(self._utterances, stretches, 0), grammar, self._recognizers).heard
        return heard

    def _in_the_clear(self) -> list[Began | Judged]:
        events: list[Began | Judged] = [*self._begin()]
        if self._began is None:
            return events
        utterances, stage = self._utterances, self._listening.stage
        if utterances.quiet_for >= _END_OF_SPEECH.get(stage, _USUAL_END_OF_SPEECH):
            verdict = self._judge_speech()
            heard = verdict.heard
            if not (heard and verdict.unfinished) or utterances.quiet_for >= _PATIENCE.get(
                heard.command.act, _USUAL_PATIENCE
            ):
                events += self._end(heard)
        elif utterances.now - self._began >= (_LONGEST_LIST if self._listing() else _LONGEST_WAIT):
            # Talk with no end. Its last part may yet be a command, so that part begins anew.
            going_on = self._last_speaker(utterances.stretches)
            objection = self._objection_at_start()
            events += self._end(objection)
            self._held = []
            if going_on and _length(going_on) < _LONGEST_COMMAND:
                utterances.stretches = list(going_on)
                events += self._begin()
        return events

    def _listing(self) -> bool:
        return self._listening.stage is Stage.DICTATION

    def _judge_speech(self) -> Verdict:
        stretches = self._utterances.stretches
        if not self._verdict or self._verdict[1] != stretches[-1]:
            self._verdict = self._best_verdict(list(stretches)), stretches[-1]
        return self._verdict[0]

    def _judge(self, stretches: Sequence[Stretch], earliest: int = 0) -> Verdict:
        if _length(stretches) > (_LONGEST_LIST if self._listing() else _LONGEST_COMMAND):
            return Verdict()
        clip = cut(self._utterances, stretches, max(earliest, self._earliest))
        return judge(clip, _grammar(_essence(self._listening)), self._recognizers)

    def _best_verdict(self, stretches: list[Stretch]) -> Verdict:
        """Tries the speech as the rest of a command, then alone, then its last part."""
        held, self._held = self._held, []
        if held and stretches[0].start > held[-1].end:
            pause = stretches[0].start - held[-1].end
            if pause <= _LONGEST_PAUSE and self._utterances.has(held[0].start):
                verdict = self._judge(held + stretches)
                if verdict.heard or verdict.unfinished:
                    self._held = held if verdict.heard else held + stretches
                    return verdict
        if stretches[0].start <= self._line_end + 2 and stretches[-1].end < self._line_end + frames(0.3):
            verdict = Verdict()  # the narrator's last sound, come late
        else:
            verdict = self._judge(stretches)
        if verdict.heard:
            return verdict
        if verdict.unfinished or _length(stretches) < frames(0.8):
            self._held = stretches
        if self._listening.objectable and stretches[0].start <= self._line_end + 2:
            start = max(self._line_start, self._line_end - frames(1.5))
            return Verdict(self._objection_over_line([Stretch(start, self._line_end), *stretches]))
        if objection := self._objection_at_start():
            return Verdict(objection)
        if not verdict.unfinished and (last := self._last_speaker(stretches)):
            verdict = self._judge(last, earliest=stretches[-len(last) - 1].end + 4)
            if verdict.unfinished and not verdict.heard:
                self._held = last
            if verdict.heard and verdict.bare:
                return replace(verdict, heard=replace(verdict.heard, sure=False))
            return verdict
        return Verdict()

    def _objection_at_start(self) -> Heard | None:
        """Speech too long for any command may still open with "no" or "wait"."""
        stretches = self._utterances.stretches
        if not self._listening.objectable or _length(stretches) <= _LONGEST_COMMAND:
            return None
        heard = self._judge([Stretch(stretches[0].start, stretches[0].start + frames(1.5))]).heard
        return heard if heard and heard.command.act is Act.NO else None

    @staticmethod
    def _last_speaker(stretches: list[Stretch]) -> list[Stretch]:
        """What follows the longest pause that could have someone's talk before it and a command after it."""
        pauses = [
            (after.start - before.end, index)
            for index, (before, after) in enumerate(itertools.pairwise(stretches), 1)
            if _length(stretches[:index]) >= frames(0.6)
            and frames(0.4) <= _length(stretches[index:]) <= frames(2.5)
        ]
        pause, index = max(pauses, default=(0, 0))
        return stretches[index:] if pause >= _CHANGE_OF_SPEAKER else []
