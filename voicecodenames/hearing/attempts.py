"""Finds which part of the recent speech is a command, if any, at the least cost."""

import itertools
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from voicecodenames.hearing.clips import cut
from voicecodenames.hearing.grammar import Grammar
from voicecodenames.hearing.judge import Verdict, judge
from voicecodenames.hearing.readings import Recognizer
from voicecodenames.hearing.utterances import Stretch, Utterances, frames
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Stage

CHANGE_OF_SPEAKER = frames(0.16)  # what the echo leaves of a pause of 0.3 s
_LONGEST_PAUSE = frames(2.4)
_SHORTEST_COMMAND = frames(0.26)
_FAINT = 2.5  # dB
_USUAL_COMMAND = frames(1.9)
_OPENING = frames(0.9)
_ONE_WORD = frames(0.9)
_SAME_BREATH = frames(0.6)
_SAME_CONVERSATION = frames(2)
_REMARK = frames(0.5)
_BLIP = frames(0.2)


def _length(stretches: Sequence[Stretch]) -> int:
    return sum(stretch.end - stretch.start for stretch in stretches)


def _opening(stretches: Sequence[Stretch]) -> list[Stretch]:
    kept: list[Stretch] = []
    for stretch in stretches:
        if (left := _OPENING - _length(kept)) > 0:
            kept.append(replace(stretch, end=min(stretch.end, stretch.start + left)))
    return kept


def last_speaker(stretches: list[Stretch]) -> list[Stretch]:
    """What follows the longest pause that could have someone's talk before it and a command after it."""
    pauses = [
        (after.start - before.end, index)
        for index, (before, after) in enumerate(itertools.pairwise(stretches), 1)
        if _length(stretches[:index]) >= frames(0.6)
        and frames(0.3) <= _length(stretches[index:]) <= frames(2.5)
    ]
    pause, index = max(pauses, default=(0, 0))
    return stretches[index:] if pause >= CHANGE_OF_SPEAKER else []


def _out_of_talk(verdict: Verdict) -> Verdict:
    """Words close behind other speech may be the end of its sentence, so they count for less."""
    heard = verdict.heard
    if heard and not heard.sure and (verdict.bare or heard.command.act not in (Act.GUESS, Act.NO)):
        return Verdict()
    return replace(verdict, heard=replace(heard, sure=False)) if heard and verdict.bare else verdict


class Attempts:
    def __init__(self, utterances: Utterances, recognizers: Sequence[Recognizer]) -> None:
        self._utterances, self._recognizers = utterances, recognizers
        self._held: list[Stretch] = []
        """Earlier speech that may be the start of a command."""
        self._held_lead = False
        self._earliest = 0
        self._last_talk = -_SAME_BREATH
        self._remarks: deque[int] = deque(maxlen=8)
        """When near speech that was no command ended."""

    def forget(self, before: int) -> None:
        """Audio before this frame is the narrator's, or lost, or already part of a command."""
        self._held, self._earliest = [], before

    def verdict(self, stretches: list[Stretch], grammar: Grammar) -> Verdict:
        """Tries the speech as the rest of a command, alone, and by its last part."""
        held, self._held = [one for one in self._held if one.end < stretches[0].start], []
        if held and not (
            stretches[0].start - held[-1].end <= _LONGEST_PAUSE and self._utterances.has(held[0].start)
        ):
            held = []
        if held and self._held_lead:
            verdict = self._joined(held, stretches, grammar)
            if verdict.heard or verdict.awaits:
                return verdict
            if not verdict.ends_well:
                return self._hold(stretches, Verdict())
            held = []
        answering = grammar.listening.asking or grammar.listening.objectable
        if not (held or answering) and _length(stretches) < _SHORTEST_COMMAND:
            return self._hold(stretches, Verdict())
        verdict = self._judge(stretches, grammar)
        # A word with no lead may have begun a command too. It is heard again if this could complete it.
        if (
            held
            and verdict.completes
            and _length(stretches) < frames(1.3)
            and not (verdict.heard and verdict.heard.sure)
        ):
            joined = self._joined(held, stretches, grammar)
            if joined.heard or joined.awaits or joined.unfinished:
                return joined
        if 0 < stretches[0].start - self._last_talk < _SAME_BREATH:
            verdict = _out_of_talk(verdict)
        if verdict.heard or verdict.awaits or not (verdict.ends_well and (last := last_speaker(stretches))):
            return self._hold(stretches, verdict)
        verdict = self._judge(last, grammar, earliest=stretches[-len(last) - 1].end + 4)
        return self._hold(last, _out_of_talk(verdict))

    def _joined(self, held: list[Stretch], stretches: list[Stretch], grammar: Grammar) -> Verdict:
        verdict = self._judge(held + stretches, grammar)
        if verdict.heard:
            self._held = held  # in case the speech goes on, and is judged again
        elif verdict.awaits or verdict.unfinished:
            self._hold(held + stretches, verdict)
        return verdict

    def objection(self, stretches: list[Stretch], grammar: Grammar) -> Verdict:
        """Speech that hasn't ended may still have opened with "no" or "wait"."""
        verdict = self._judge(_opening(stretches), grammar)
        return verdict if verdict.heard and verdict.heard.command.act is Act.NO else Verdict()

    def _hold(self, stretches: list[Stretch], verdict: Verdict) -> Verdict:
        if verdict.heard:
            return verdict
        if _length(stretches) >= _REMARK and not self._faint(stretches):
            self._remarks.append(stretches[-1].end)
        if verdict.unfinished or verdict.awaits or _length(stretches) < _ONE_WORD:
            self._held, self._held_lead = stretches, verdict.awaits
        else:
            self._last_talk = stretches[-1].end
        return verdict

    def _faint(self, stretches: list[Stretch]) -> bool:
        return max(stretch.peak for stretch in stretches) < self._utterances.room.near + _FAINT

    def _judge(self, stretches: list[Stretch], grammar: Grammar, earliest: int = 0) -> Verdict:
        amid_talk = any(0 < stretches[0].start - end < _SAME_CONVERSATION for end in self._remarks)

        def attempt(part: list[Stretch], recognizers: Sequence[Recognizer]) -> Verdict:
            clip = cut(self._utterances, part, max(earliest, self._earliest))
            return judge(replace(clip, amid_talk=amid_talk), grammar, recognizers)

        if _length(stretches) > _USUAL_COMMAND and grammar.listening.stage is not Stage.DICTATION:
            # Most long speech is talk, and its first words show it.
            opening = attempt(_opening(stretches), self._recognizers[:1])
            if opening.heard and opening.heard.command.act is Act.NO and grammar.listening.objectable:
                return opening
            if not opening.starts_well:
                return Verdict(ends_well=True)
        verdict = attempt(stretches, self._recognizers)
        heard = verdict.heard
        if not heard or grammar.listening.objectable or not self._faint(stretches):
            return verdict
        # Most likely a noise from the crowd: a clink or a hiss can pass for a clear "yes".
        possible = heard.sure and _length(stretches) >= _BLIP
        return replace(verdict, heard=replace(heard, sure=False) if possible else None)
