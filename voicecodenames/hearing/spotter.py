"""Reads running speech once, and picks out what may be a command, cut by its words' own times."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from voicecodenames.hearing import pitch, transcript
from voicecodenames.hearing.clips import Clip, Span
from voicecodenames.hearing.expected import (
    CARD,
    NUMBER,
    Expected,
    is_waiting,
    phrases,
    words_before,
)
from voicecodenames.hearing.meaning import FLAWED, PUNCTUATION, Meaning, meaning, named, spots
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.stretches import Stretch
from voicecodenames.hearing.tape import FPS, Tape, frames
from voicecodenames.hearing.transcript import Word
from voicecodenames.hearing.vosk_grammar import Decoders, Vocabulary
from voicecodenames.hearing.whisper_recognizer import Whisper
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening

_MARGIN = frames(0.3)  # in a crowd, a word's faint start and end lie outside its stretch
_CLOSE_MARGIN = frames(0.22)
_SEARCHED = 4  # readings
_MOST_SENTENCES = 3
_ONE_WORD = range(frames(0.2), frames(0.8))
_LONGEST_LEAD = frames(0.9)


_Found = tuple[list[Word], list[Word], Meaning | None]
"""A reading, the part of it that may be a command, and what that means."""


@dataclass(frozen=True)
class Candidate:
    start: int
    end: int
    spans: list[Span]
    """What to cut out for a closer look."""
    spoken: float
    """Seconds, less the pauses."""
    faint: float
    readings: dict[str, list[Reading]]
    """By the look that gave them."""
    likeliest: Meaning | None
    surroundings: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Spotted:
    candidate: Candidate | None
    leads_on: bool
    """The speech ends as a command begins, so the rest may follow a pause."""


def _padded(stretches: Sequence[Stretch], tape: Tape) -> list[Span]:
    *earlier, last = stretches
    spans = [(stretch.start - _MARGIN, stretch.end + _MARGIN) for stretch in earlier]
    return [*spans, (last.start - _MARGIN, min(tape.now, last.end + 2 * _MARGIN))]


def _leads_on(readings: Sequence[Reading], listening: Listening) -> bool:
    expected = Expected.at(listening)
    for reading in readings[:3]:
        first, last = reading.near or (0, len(reading.words))
        said = (word.rstrip(PUNCTUATION) for word in reading.words[first:last])
        words = [word for word in said if word not in phrases().words.hesitations]
        if expected.clue and len(words) <= 2:  # a bare clue's word may come out as anything
            return True
        if _ends_on_a_lead(words, listening):
            return True
    return False


def _ends_on_a_lead(words: Sequence[str], listening: Listening) -> bool:
    if not words or words[-1] not in words_before(NUMBER if Expected.at(listening).clue else CARD):
        return False
    if len(words) == 1:  # the "we" of "we guess" is easily lost
        return True
    graph, tails = phrases().graph(listening), (words[-size:] for size in range(2, min(len(words), 6) + 1))
    return any(graph.following(tail) for tail in tails)


class WhisperSpotter:
    """For when there is no Vosk. Whisper gives no times, so it can only take the stretches as they are."""

    def __init__(self, whisper: Whisper, tape: Tape) -> None:
        self._whisper, self._tape = whisper, tape

    def spot(self, stretches: Sequence[Stretch], listening: Listening) -> Spotted:
        expected, spans = Expected.at(listening), _padded(stretches, self._tape)
        spoken = sum(map(len, stretches)) / FPS
        samples = Clip(self._tape, spans).samples
        readings = self._whisper.read(samples, spoken, expected.prompt, expected.follows((), ()))
        likeliest = next(filter(None, (meaning(reading, listening) for reading in readings)), None)
        start, end = stretches[0].start, stretches[-1].end
        candidate = Candidate(start, end, spans, spoken, -math.inf, {"whisper": readings}, likeliest)
        return Spotted(
            candidate if likeliest or listening.addressed else None, _leads_on(readings, listening)
        )


class VoskSpotter:
    def __init__(self, decoders: Decoders, tape: Tape) -> None:
        self._decoders, self._tape = decoders, tape
        self._earlier: list[Word] = []
        """The last words that were heard, which may govern the next."""

    def spot(self, stretches: Sequence[Stretch], listening: Listening) -> Spotted:
        tape, expected = self._tape, Expected.at(listening)
        clip = Clip(tape, spans := _padded(stretches, tape))
        readings = self._decoders.read(clip.cleaned, expected, Vocabulary.TALK)
        if not readings:
            return Spotted(None, leads_on=False)
        faint = transcript.faint_level(tape, stretches[0].start, stretches[-1].end)
        timed = [transcript.timed(reading, clip, tape) for reading in readings]
        before = [word for word in self._earlier if word.end <= spans[0][0] + _MARGIN]
        before = [word for word in before if not timed[0] or word.end <= timed[0][0].start]
        self._earlier = [*before, *(word for word in timed[0] if word.level >= faint)][-12:]
        leads_on = _leads_on([transcript.written(words, 0, faint) for words in timed[:3]], listening)
        found = self._phrase(timed, faint, listening) or self._key_word(timed, faint, listening)
        found = _word_and_number(stretches, timed[0], found, listening) or found
        found = found or _whole(stretches[-1], timed[0], faint, listening)
        if found is None:
            return Spotted(None, leads_on)
        words, chosen, likeliest = found
        if expected.clue:
            chosen = self._with_loose_ends(found, stretches, faint)
        start, end = chosen[0].start, chosen[-1].end
        within = [
            [word for word in each if start - 3 <= (word.start + word.end) / 2 <= end + 3] for each in timed
        ]
        spotted = [
            transcript.written(each, one.score, faint) for each, one in zip(within, readings, strict=True)
        ]
        before = [word for word in (*before, *words) if word.end <= start and word.level >= faint]
        after = [word for word in words if word.start >= end and word.level >= faint]
        candidate = Candidate(
            start,
            end,
            _close_cut(before, chosen, after),
            sum(word.end - word.start for word in chosen) / FPS,
            faint,
            {"spotted": spotted},
            likeliest,
            self._surroundings(before, chosen, after, listening),
        )
        if likeliest:
            lacks_number = likeliest.heard.command.act is Act.NO_NUMBER
        else:
            lacks_number = expected.clue and expected.lead_in(spotted[0].words) is not None
        return Spotted(candidate, leads_on or lacks_number)

    def _phrase(self, timed: list[list[Word]], faint: float, listening: Listening) -> _Found | None:
        """A reading, and the words of its sentences that make the fullest command."""
        found = []
        for rank, words in enumerate(timed[:_SEARCHED]):
            anywhere = spots(transcript.written(words, 0, faint).words, listening)
            openers = [words[spot.start] for spot in anywhere if not spot.bare]
            parts = transcript.sentences(words, self._tape, openers)
            for first, last in itertools.combinations_with_replacement(range(len(parts)), 2):
                group = [word for part in parts[first : last + 1] for word in part]
                reading = transcript.written(group, 0, faint)
                meant = meaning(reading, listening) if last - first < _MOST_SENTENCES else None
                if meant and meant.start < len(parts[first]) and meant.end > len(group) - len(parts[last]):
                    near = reading.near or (0, 0)
                    chosen = group[min(near[0], meant.start) : max(near[1], meant.end)]
                    if meant.heard.spelled:  # this look takes letters for words
                        chosen = words[words.index(chosen[0]) :]
                    if meant.bare and not meant.heard.is_plain:
                        chosen = _with_its_lead(parts[:first], chosen, faint)
                    whole = meant.heard.command.act not in FLAWED
                    order = whole, meant.heard.is_plain, -rank, meant.weight, last, -first
                    found.append((order, (words, chosen, meant)))
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def _key_word(self, timed: list[list[Word]], faint: float, listening: Listening) -> _Found | None:
        """The sentence with a card or a clue's number in it, in case the rest of a command was misheard."""
        for words in timed:
            if named(transcript.written(words, 0, faint), listening) is None:
                continue
            parts = transcript.sentences(words, self._tape)
            for at in reversed(range(len(parts))):
                group = parts[at]
                if named(transcript.written(group, 0, -math.inf), listening) is None:
                    continue
                if at and sum(word.level >= faint for word in group) <= 2:
                    group = parts[at - 1] + group
                reading = transcript.written(group, 0, faint)
                first, last = reading.near or (0, 0)
                ends_faintly = named(Reading(reading.words[:last], 0), listening) is None
                if last and named(reading, listening) is not None:
                    return words, group[first : last + ends_faintly], None
        return None

    def _with_loose_ends(self, found: _Found, stretches: Sequence[Stretch], faint: float) -> list[Word]:
        """The spotter has few words, so it often leaves out a clue's word, or mishears a soft number."""
        words, chosen, meant = found
        start, end = chosen[0].start, chosen[-1].end
        onset = max((one.start for one in stretches if one.start <= start), default=start)
        unread = not any(onset < word.end <= start for word in words)
        before = [Word("", onset, start, self._tape.loudest(onset, start - 3))] if unread else []
        after = [Word("", end, stretches[-1].end, self._tape.loudest(end + 3, stretches[-1].end))]
        least = faint if meant and meant.heard.command.act not in FLAWED else -math.inf
        before, after = (
            [word for word in sounds if word.end - word.start in _ONE_WORD and word.level >= level]
            for sounds, level in ((before, faint), (after, least))
        )
        return [*before, *chosen, *after]

    def _surroundings(
        self, before: list[Word], chosen: list[Word], after: list[Word], listening: Listening
    ) -> dict[str, float]:
        tape, first, last = self._tape, chosen[0], chosen[-1]
        found = {
            "longest_pause": max((b.start - a.end for a, b in itertools.pairwise(chosen)), default=0) / FPS
        }
        found["last_word_level"] = last.level - max(word.level for word in chosen)
        if before:
            found["gap_before"] = min((first.start - before[-1].end) / FPS, 1.0)
            if found["gap_before"] < 1:
                found["pitch_change_before"] = pitch.change(tape, before[-1].end, first.start)
        if after:
            found["gap_after"] = (after[0].start - last.end) / FPS
        before = before if before and transcript.in_one_breath(before[-1], first, tape) else []
        after = after if after and transcript.in_one_breath(last, after[0], tape) else []
        alone = transcript.written(chosen, 0, -math.inf).words
        whole = transcript.written([*before, *chosen, *after], 0, -math.inf).words
        firmness = [
            max((1 + spot.heard.is_plain for spot in spots(words, listening)), default=0)
            for words in (alone, whole)
        ]
        return found | {"weakened_by_context": max(0, firmness[0] - firmness[1])}


def _with_its_lead(earlier: list[list[Word]], chosen: list[Word], faint: float) -> list[Word]:
    """A short sentence before a bare card may be a lead that was misheard, and that a check will hear."""
    lead = [word for word in earlier[-1] if word.level >= faint] if earlier else []
    is_short = lead and lead[-1].end - lead[0].start < _LONGEST_LEAD
    return [*lead, *chosen] if is_short and chosen[0].start - lead[-1].end < _LONGEST_LEAD else chosen


def _word_and_number(
    stretches: Sequence[Stretch], words: list[Word], found: _Found | None, listening: Listening
) -> _Found | None:
    """Two short sounds have a clue's shape, whatever the spotter's few words made of them."""
    if not Expected.at(listening).clue or len(stretches) != 2 or max(map(len, stretches)) > frames(1):
        return None
    first, last = stretches
    if found and found[2] and found[2].heard.command.act not in FLAWED and found[1][-1].end > last.start:
        return None
    return words, [Word("", one.start, one.end, one.peak) for one in (first, last)], None


def _whole(last: Stretch, words: list[Word], faint: float, listening: Listening) -> _Found | None:
    """Short speech with no command in it, where one is so likely that it may have been misheard."""
    said = [word for word in words if word.end > last.start + 3 and word.level >= faint]
    near = [word for word in words if word.level >= faint]
    expected = Expected.at(listening)
    ending = near[-7 if expected.clue else -5 :]
    lead = expected.lead_in([word.text for word in ending[:-1]])
    if lead is not None:  # a guess keeps the words before its lead, which may be "should" or "if"
        return words, ending[lead if expected.clue else 0 :], None
    if expected.clue:
        for part in (near, said):
            if 1 <= len(part) <= 4 and frames(0.6) < part[-1].end - part[0].start < frames(1.9):
                return words, part, None
    called = any(word.text in phrases().words.calls for word in said)  # its comma may be unheard
    if len(last) < frames(3) and (called or is_waiting(listening) or listening.addressed):
        return words, said or [Word("", last.start, last.end, last.peak)], None
    return None


def _close_cut(before: list[Word], chosen: list[Word], after: list[Word]) -> list[Span]:
    """With long pauses shortened, and none of the neighbours' words."""
    earliest = min(before[-1].end + 2, chosen[0].start) if before else 0
    latest = max(after[0].start - 2, chosen[-1].end) if after else chosen[-1].end + _CLOSE_MARGIN
    return [
        (max(earliest, word.start - _CLOSE_MARGIN), min(latest, word.end + _CLOSE_MARGIN)) for word in chosen
    ]
