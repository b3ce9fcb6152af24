"""Turns the recognizers' readings of a clip into a command, a question or nothing."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from voicecodenames.hearing.evidence import Evidence, weigh
from voicecodenames.hearing.grammar import Grammar, OverNarration
from voicecodenames.hearing.readings import Clip, Recognizer
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.words.lexicon import english


@dataclass(frozen=True)
class Verdict:
    heard: Heard | None = None
    unfinished: bool = False
    """More words could follow and make it a command, or another command."""
    bare: bool = False


@dataclass(frozen=True)
class Bar:
    """The margins, in nats, that a command needs."""

    ask: float
    """Over talk, to be worth a question."""
    act: float
    """Over talk, to be sure."""
    rival: float
    """Over the next command, to be sure."""


_BARS = {
    ("vosk",): {
        "card": Bar(-1, 2, 2.5),
        "clue": Bar(-1, 1.5, 1.5),
        "bare": Bar(0, 2.5, 1.5),
        "answer": Bar(-1, 2, 2),
        "objection": Bar(-2, 1, 0),
        "other": Bar(0, 2.5, 2),
    },
    ("whisper",): {
        "card": Bar(-4, -1, 2.5),
        "clue": Bar(-4, -1, 1.5),
        "bare": Bar(-2, 0.5, 1.5),
        "answer": Bar(-2, 0.5, 2),
        "objection": Bar(-2, 0, 0),
        "other": Bar(-2, 0.5, 2),
    },
    ("vosk", "whisper"): {
        "card": Bar(-3, 1, 3),
        "clue": Bar(-3, 0, 2),
        "bare": Bar(-1, 3, 2),
        "answer": Bar(-2, 2, 3),
        "objection": Bar(-3, 1, 0),
        "other": Bar(-2, 2, 3),
    },
}
_WEIGHTS = {"vosk": 1.0, "whisper": 1.0}
_HOPELESS = -5.0
_BEYOND_DOUBT = 4.5
_WORD_MARGIN = 1.5


def judge(clip: Clip, grammar: Grammar, recognizers: Sequence[Recognizer]) -> Verdict:
    """The second recognizer is woken only for what could be a command and isn't beyond doubt."""
    first, *others = recognizers
    evidence = {first.name: weigh(first, clip, grammar)}
    if others and _needs_second_opinion(evidence[first.name], grammar):
        evidence[others[0].name] = weigh(others[0], clip, grammar, evidence[first.name].likeliest_words(8))
    return decide(evidence, grammar)


def _needs_second_opinion(evidence: Evidence, grammar: Grammar) -> bool:
    ranked = sorted(evidence.commands, key=evidence.commands.__getitem__, reverse=True)
    if evidence.has_lead and (evidence.deaf_to or not ranked):
        return True
    if not ranked:
        return False
    score = evidence.commands[ranked[0]]
    rival = evidence.commands[ranked[1]] if ranked[1:] else evidence.floor
    if score - evidence.talk < _HOPELESS:
        return evidence.has_lead
    return bool(evidence.words) or score - max(evidence.talk, rival) < _BEYOND_DOUBT


def _kind(command: Command, bare: bool, grammar: Grammar) -> str:
    if command.act is Act.NO and grammar.listening.objectable:
        return "objection"
    if command.act in (Act.YES, Act.NO):
        return "answer"
    if bare:
        return "bare"
    return {Act.GUESS: "card", Act.COVER: "card", Act.CLUE: "clue"}.get(command.act, "other")


def _pooled(scores: Iterable[tuple[str, float]]) -> float:
    return sum(_WEIGHTS[name] * score for name, score in scores)


def decide(evidence: dict[str, Evidence], grammar: Grammar) -> Verdict:
    unfinished = any(one.unfinished for one in evidence.values())
    scores = {
        command: _pooled((name, one.score(command)) for name, one in evidence.items())
        for any_one in evidence.values()
        for command in any_one.commands
    }
    if not scores:
        return Verdict(unfinished=unfinished)
    best, *rest = sorted(scores, key=scores.__getitem__, reverse=True)
    match, words = next(one.matches[best] for one in evidence.values() if best in one.matches)
    over_talk = scores[best] - _pooled((name, one.talk) for name, one in evidence.items())
    over_rival = scores[best] - scores[rest[0]] if rest else math.inf
    kind = _kind(best, match.bare, grammar)
    bar = _BARS[tuple(evidence)][kind]
    sure = over_talk >= bar.act and over_rival >= bar.rival
    if over_talk < bar.ask or (match.out_of_turn and not sure):
        return Verdict(unfinished=unfinished)
    heard = Heard(best, sure)
    if best.act in (Act.GUESS, Act.COVER) and best.word:
        twins = [
            c for c in grammar.listening.board if c != best.word and english().sound_the_same(c, best.word)
        ]
        sure = sure and not (twins and "column" not in words)
        others = [other.word for other in rest if other.act is best.act and other.word]
        heard = Heard(best, sure, runners_up=tuple(dict.fromkeys(twins + others))[:3])
    elif any(one.words.get(best) for one in evidence.values()):
        word, margin = _likeliest_word(best, evidence)
        heard = Heard(replace(best, word=word), sure, word_sure=margin >= _WORD_MARGIN)
    more = best.act is not Act.NO and not isinstance(grammar, OverNarration) and grammar.may_go_on(words)
    return Verdict(heard, more, match.bare)


def _likeliest_word(command: Command, evidence: dict[str, Evidence]) -> tuple[str, float]:
    """The word for a free slot, and its margin over the next."""
    scores = {
        word: _pooled((name, one.word_score(command, word)) for name, one in evidence.items())
        for any_one in evidence.values()
        for word in any_one.words.get(command, ())
    }
    best, *rest = sorted(scores, key=scores.__getitem__, reverse=True)
    rival = next((word for word in rest if not english().sound_the_same(word, best)), None)
    return best, scores[best] - scores[rival] if rival else math.inf
