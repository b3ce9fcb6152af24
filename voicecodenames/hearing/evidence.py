"""Sums up one recognizer's readings of a clip: how likely each command is, and how likely mere talk."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from voicecodenames.hearing import talk
from voicecodenames.hearing.grammar import Grammar, Match
from voicecodenames.hearing.readings import Clip, Recognizer
from voicecodenames.hearing.spoken import Words
from voicecodenames.referee.commands import Act, Command

_FREE_WORD_ACTS = (Act.CLUE, Act.MEND, Act.ROW, Act.MEND_ROW)


@dataclass
class Evidence:
    """Scores are log likelihoods under that of the best reading."""

    floor: float
    """The score of whatever isn't among the readings."""
    talk: float
    commands: dict[Command, float] = field(default_factory=dict)
    """Without their free words, so that doubt about a clue's word doesn't weaken its number."""
    matches: dict[Command, tuple[Match, Words]] = field(default_factory=dict)
    words: dict[Command, dict[str, float]] = field(default_factory=dict)
    unfinished: bool = False
    has_lead: bool = False
    deaf_to: frozenset[str] = frozenset()
    """Cards that this recognizer doesn't know, and so has no opinion on."""

    def score(self, command: Command) -> float:
        no_opinion = self.has_lead and command.word in self.deaf_to
        return max(self.commands.get(command, self.floor), 0.0 if no_opinion else self.floor)

    def word_score(self, command: Command, word: str) -> float:
        words = self.words.get(command, {})
        return max(words.get(word, -99) - max(words.values(), default=0), -6.0)

    def likeliest_words(self, count: int) -> list[str]:
        scored = sorted(((-score, word) for words in self.words.values() for word, score in words.items()))
        return list(dict.fromkeys(word for _, word in scored))[:count]


def weigh(recognizer: Recognizer, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> Evidence:
    readings = recognizer.read(clip, grammar, hints)
    evidence = Evidence(floor=-recognizer.depth, talk=-recognizer.depth)
    if not readings:
        return evidence
    for reading in readings:
        score = reading.score - readings[0].score
        match = grammar.match(reading.words)
        if match is None:
            evidence.talk = max(evidence.talk, score)
            evidence.unfinished |= score > -3 and grammar.begins(reading.words)
            continue
        command = match.command
        if command.act in _FREE_WORD_ACTS and (word := command.word):
            command = replace(command, word=None)
            words = evidence.words.setdefault(command, {})
            prior = sum(map(talk.clue_prior, word.split()))
            words[word] = float(np.logaddexp(words.get(word, -np.inf), score + 0.5 * prior))
        evidence.matches.setdefault(command, (match, reading.words))
        evidence.commands[command] = float(np.logaddexp(evidence.commands.get(command, -np.inf), score))
    evidence.has_lead = any(grammar.has_lead(reading.words) for reading in readings[:3])
    if evidence.has_lead:
        evidence.deaf_to = grammar.unknown_cards(recognizer.knows)
    return evidence
