"""Sums up one recognizer's readings of a clip: how likely each command is, and how likely mere talk."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from voicecodenames.hearing.clue_words import clue_prior
from voicecodenames.hearing.grammar import Grammar, Match, OverNarration
from voicecodenames.hearing.likeness import misspelt_lead, misspelt_number
from voicecodenames.hearing.readings import MOST_READINGS, Clip, Reading, Recognizer
from voicecodenames.hearing.spoken import Words
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.listening import Stage
from voicecodenames.referee.phrases import NUMBERS

_Key = TypeVar("_Key")

_FREE_WORD_ACTS = (Act.CLUE, Act.MEND, Act.ROW, Act.MEND_ROW)
_FAR_BEHIND = -8.0
"""No recognizer is trusted to rule a choice out by more than this."""


@dataclass
class Evidence:
    """Scores are log likelihoods in nats, with the best reading at 0."""

    floor: float
    """Of whatever isn't among the readings."""
    talk: float
    misfit: float
    """Of a lead with something else in the place of its card or number: most likely one misheard."""
    lead: float
    """Of a lead and nothing after it."""
    commands: dict[Command, float] = field(default_factory=dict)
    """Without their free words, so that doubt about a clue's word doesn't weaken its number."""
    forced: dict[Command, float] = field(default_factory=dict)
    """From a search in which nothing but a command was allowed."""
    matches: dict[Command, tuple[Match, Words]] = field(default_factory=dict)
    words: dict[Command, dict[str, float]] = field(default_factory=dict)
    best: float = 0.0
    """The best reading's own score."""
    length: int = 0
    """The count of its words."""
    pause: float = 0.0
    """Seconds before the last word of the likeliest command, where the recognizer gives times."""
    unfinished: bool = False
    starts_well: bool = False
    completes: bool = False
    ends_well: bool = False
    deaf_to: frozenset[str] = frozenset()
    """Cards that may have been said, and that this recognizer doesn't know."""

    def score(self, command: Command) -> float:
        if command.word in self.deaf_to:
            return max([self.misfit, *self.commands.values()])
        return max(self.commands.get(command, self.floor), self.floor)

    def rank(self, command: Command) -> float:
        """Given that some command was said: how far this one is behind the likeliest."""
        if command.word in self.deaf_to:
            return 0.0
        unlisted = min(0.0, self.floor - max(self.commands.values(), default=self.floor))
        rank = _behind(self.commands, command, unlisted)
        return 0.4 * rank + 0.6 * _behind(self.forced, command, _FAR_BEHIND) if self.forced else rank

    def lead_over_rivals(self, command: Command) -> float:
        rivals = (score for other, score in self.commands.items() if other != command)
        return self.score(command) - max([self.floor, *rivals])

    def word_rank(self, command: Command, word: str) -> float:
        words = self.words.get(command)
        return _behind(words, word, -6.0) if words else 0.0

    def likeliest_words(self, count: int, board: Words) -> list[str]:
        scored = sorted(
            (-score - 0.4 * clue_prior(word, board), word)
            for words in self.words.values()
            for word, score in words.items()
        )
        return list(dict.fromkeys(word for _, said in scored for word in said.split()))[:count]


def _behind(scores: dict[_Key, float], key: _Key, unlisted: float) -> float:
    return max(scores[key] - max(scores.values()) if key in scores else unlisted, _FAR_BEHIND)


def _add(scores: dict[_Key, float], key: _Key, score: float) -> None:
    scores[key] = float(np.logaddexp(scores.get(key, -np.inf), score))


def weigh(recognizer: Recognizer, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> Evidence:
    readings = recognizer.read(clip, grammar, hints)
    free = [reading for reading in readings if not reading.forced]
    best, floor = free[0].score if free else 0.0, -recognizer.depth
    if len(free) >= MOST_READINGS:
        floor = max(floor, free[-1].score - best - 1)
    evidence = Evidence(floor, talk=floor, misfit=floor, lead=floor, best=best)
    evidence.length = len(free[0].words) if free else 0
    others = []
    for reading in readings:
        reading = replace(reading, score=reading.score - best)
        if match := grammar.match(reading.words):
            _count_command(evidence, match, reading)
        elif isinstance(grammar, OverNarration) and not grammar.is_line(reading.words):
            evidence.talk = max(evidence.talk, reading.score - 2)  # two voices at once make nonsense
        elif not reading.forced:
            others.append(reading)
    for reading in others:
        _count_other(evidence, grammar, reading, recognizer.spells_freely)
    likely = [reading.words for reading in free[:8] if reading.score > best - 5]
    evidence.starts_well = any(grammar.has_lead(words[:2]) or grammar.begins(words) for words in likely)
    # Free spelling is too loose a guide to what a search along the phrases would find.
    evidence.ends_well = recognizer.spells_freely or any(map(grammar.ends_like_a_command, likely))
    evidence.completes = recognizer.spells_freely or any(grammar.completes(reading.words) for reading in free)
    if any(map(grammar.has_lead, likely[:3])):
        evidence.deaf_to = grammar.unknown_cards(recognizer.knows)
    return evidence


def _count_command(evidence: Evidence, match: Match, reading: Reading) -> None:
    command, score = match.command, reading.score
    if match.everyday and not reading.forced:
        evidence.talk = max(evidence.talk, score)
        score -= 2
    if command.act in _FREE_WORD_ACTS and (word := command.word):
        command = replace(command, word=None)
        if not reading.forced:
            _add(evidence.words.setdefault(command, {}), word, score)
        elif command not in evidence.words:
            return
    if not evidence.matches and len(reading.times) > 1:
        evidence.pause = reading.times[-1][0] - reading.times[-2][1]
    evidence.matches.setdefault(command, (match, reading.words))
    _add(evidence.forced if reading.forced else evidence.commands, command, score)


def _count_other(evidence: Evidence, grammar: Grammar, reading: Reading, spells_freely: bool) -> None:
    words, score = reading.words, reading.score
    begins = grammar.begins(words)
    evidence.unfinished |= begins and score > -3
    if begins and grammar.has_lead(words):
        evidence.lead = max(evidence.lead, score)
    elif grammar.misfits(words):
        evidence.misfit = max(evidence.misfit, score)
    else:
        if len(words) == 2 and words[1] in NUMBERS and grammar.listening.stage is Stage.CLUE:
            score += 1.5  # an everyday phrase, which a rarer word may sound like: "me too", not "meat, two"
        if score - 2 > evidence.misfit and grammar.nearly_a_move(words):
            evidence.misfit = score - 2
        if score > evidence.talk:
            if spells_freely and misspelt_lead(
                words, grammar, (said for _, said in evidence.matches.values())
            ):
                score -= 4
            elif misspelt_number(words, grammar):
                score -= 2
            evidence.talk = max(evidence.talk, score)
