"""Takes a closer look at a candidate: Vosk again with other words, then Whisper."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from voicecodenames.hearing import clue_words, pitch, transcript
from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.expected import Expected, plain, words_before
from voicecodenames.hearing.meaning import FREE_WORD, PUNCTUATION, meaning, named
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.spotter import Candidate
from voicecodenames.hearing.tape import FPS, Tape, frames
from voicecodenames.hearing.transcript import Word
from voicecodenames.hearing.vosk_grammar import Decoders, Vocabulary
from voicecodenames.hearing.whisper_recognizer import Whisper
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening

_HINTS = 10
_LONGEST_ANSWER = 0.7  # seconds
_MARGIN = frames(0.24)


@dataclass(frozen=True)
class Evidence:
    """All that the decision gets. It holds no sound, so a fit can keep it."""

    listening: Listening
    readings: Mapping[str, list[Reading]]
    """Best first, by look: "spotted", "checked" and "forced" are Vosk's, and "whisper" is Whisper's."""
    sound: Mapping[str, float]


def first_look(candidate: Candidate, tape: Tape, listening: Listening) -> Evidence:
    start, end = candidate.start, candidate.end
    peak = tape.loudest(start, end)
    sound = {
        "gap_before": 1.0,
        "gap_after": 1.0,
        **candidate.surroundings,
        "seconds": candidate.spoken,
        "prominence": tape.most_prominent(start, end) - tape.background.near,
        "over_just_before": peak - tape.loudest(start - frames(0.4), start - frames(0.06)),
        "over_earlier": peak - tape.loudest(start - frames(2), start - frames(0.4)),
        "over_just_after": peak - tape.loudest(end + frames(0.12), end + frames(0.36)),
        "loud_seconds": float(np.sum(tape.levels(start, end) > peak - 10)) / FPS,
        "pitch_rise": pitch.rise(tape, start, end),
    }
    return Evidence(listening, candidate.readings, sound)


class Checker:
    def __init__(self, decoders: Decoders, whisper: Whisper | None, tape: Tape) -> None:
        self._decoders, self._whisper, self._tape = decoders, whisper, tape

    def by_vosk(self, candidate: Candidate, evidence: Evidence) -> Evidence:
        clip, expected = Clip(self._tape, candidate.spans), Expected.at(evidence.listening)
        vocabulary = _vocabulary(candidate, expected)
        # Cards were spotted in the cleaned sound. Errors on the sound as it came are other errors.
        samples = clip.samples if vocabulary is Vocabulary.CARDS else clip.cleaned
        read = self._decoders.read(samples, expected, vocabulary)
        timed = [transcript.timed(reading, clip, self._tape) for reading in read]
        checked = [
            transcript.written(words, reading.score, candidate.faint)
            for words, reading in zip(timed, read, strict=True)
        ]
        readings = {**evidence.readings, "checked": checked}
        forced = []
        if evidence.listening.asking and candidate.spoken <= _LONGEST_ANSWER:
            read = self._decoders.read(clip.cleaned, expected, Vocabulary.ANSWERS)
            forced = [Reading(one.words, one.score) for one in read if len(one.words) == 1]
        elif vocabulary is Vocabulary.CLUES and expected.clue:
            forced = self._with_each_number(candidate, timed, evidence.listening)
        return Evidence(evidence.listening, readings | ({"forced": forced} if forced else {}), evidence.sound)

    def _with_each_number(
        self, candidate: Candidate, timed: list[list[Word]], listening: Listening
    ) -> list[Reading]:
        """Reads a clue's last sound as a number, however unlike one it is. "Two" is often heard as "you"."""
        for soft, words in itertools.product((False, True), timed[:_HINTS]):
            head, last = _parted(candidate, words, soft)
            meant = meaning(_ending_on("3", head, last), listening) if head else None
            if meant and meant.heard.command.act is Act.CLUE:
                clip = Clip(self._tape, [(max(head[-1].end - 2, last.start - _MARGIN), last.end + _MARGIN)])
                read = self._decoders.read(clip.cleaned, Expected.at(listening), Vocabulary.NUMBERS)
                return [
                    _ending_on(one.words[0], head, last, one.score) for one in read if len(one.words) == 1
                ]
        return []

    def by_whisper(self, candidate: Candidate, evidence: Evidence) -> Evidence:
        if self._whisper is None:
            return evidence
        listening, expected = evidence.listening, Expected.at(evidence.listening)
        heard = []
        for readings in evidence.readings.values():
            commands = [meant for one in readings[:12] if (meant := meaning(one, listening))]
            heard += [meant.words for meant in commands[:2]]
            heard += [one.words[slice(*one.near or (None,))] for one in readings[:1]]
        follows = expected.follows([plain(" ".join(words)) for words in heard], _hints(evidence, expected))
        samples = Clip(self._tape, candidate.spans).samples
        readings = self._whisper.read(samples, candidate.spoken, expected.prompt, follows)
        ways = expected.ways.get(str(named(readings[0], listening)))
        deaf = ways and not any(map(self._decoders.vosk.knows, ways))  # so Vosk's doubt says nothing
        return Evidence(
            listening, {**({} if deaf else evidence.readings), "whisper": readings}, evidence.sound
        )


def _parted(candidate: Candidate, words: list[Word], soft: bool) -> tuple[list[Word], Word]:
    """The candidate's last sound, which may be `soft` or have given no word, and the words before it."""
    words = list(itertools.dropwhile(lambda word: word.level < candidate.faint, words))
    while not soft and len(words) > 2 and words[-1].level < candidate.faint:
        words.pop()
    if words and words[-1].end > candidate.end - frames(0.3):
        return words[:-1], words[-1]
    return words, Word("", candidate.end - frames(0.3), candidate.end, 0)


def _ending_on(number: str, head: list[Word], last: Word, score: float = 0) -> Reading:
    return transcript.written([*head, replace(last, text=number)], score, -math.inf)


def _vocabulary(candidate: Candidate, expected: Expected) -> Vocabulary:
    best = candidate.readings["spotted"][0]
    if not words_before("{letters}").isdisjoint(word.rstrip(PUNCTUATION) for word in best.words):
        return Vocabulary.LETTERS
    command = candidate.likeliest.heard.command if candidate.likeliest else None
    if command is None or command.act is Act.UNCLEAR:
        return Vocabulary.CLUES if expected.clue else Vocabulary.CARDS
    free = command.act in FREE_WORD and command.word and command.act is not Act.NO_SUCH_CARD
    return Vocabulary.CLUES if free else Vocabulary.CARDS


def _hints(evidence: Evidence, expected: Expected) -> list[str]:
    """The words that Whisper should try: for the clue, or in place of the likeliest card."""
    listening, checked = evidence.listening, evidence.readings["checked"]
    scores: dict[str, float] = {}
    for reading in checked:
        meant = meaning(reading, listening)
        if meant and meant.heard.command.act in FREE_WORD and (word := meant.heard.command.word):
            score = reading.score + 0.4 * clue_words.prior(word, listening.board)
            scores[word] = max(score, scores.get(word, -math.inf))
    ranked = [part for word in sorted(scores, key=lambda word: -scores[word]) for part in word.split()]
    card = next(filter(None, (named(reading, listening) for reading in checked)), None)
    alike = [] if expected.clue else expected.look_alikes.get(str(card), [])
    return list(dict.fromkeys([*ranked, *alike]))[:_HINTS]
