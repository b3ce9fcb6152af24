"""Turns the recognizers' readings of a clip into a command, a question or nothing."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voicecodenames.hearing.evidence import FAR_BEHIND, Evidence, weigh
from voicecodenames.hearing.grammar import Grammar, Match
from voicecodenames.hearing.readings import Clip, Recognizer
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.words.lexicon import english


@dataclass(frozen=True)
class Verdict:
    heard: Heard | None = None
    unfinished: bool = False
    """More words could follow and make it a command, or another command."""
    awaits: bool = False
    """It may be a lead whose command is still to come."""
    bare: bool = False
    starts_well: bool = False
    """Its first words could be those of a command."""
    ends_well: bool = False
    """Its last words could be a command by themselves."""


@dataclass(frozen=True)
class Bar:
    """The margins, in nats, that a command needs."""

    ask: float
    """Over talk, to be worth a question."""
    act: float
    """Over talk, to be sure."""
    rival: float
    """Over the next command, to be sure."""
    fit: float = -math.inf
    """Over its lead with some other word, to be sure."""


_BARS = {
    ("vosk",): {
        "card": Bar(-3, 2.5, 3, 1),
        "clue": Bar(-3, 1, 2, -2),
        "bare": Bar(-2, 3, 2),
        "yes": Bar(-3, 2, 2),
        "no": Bar(-5, 1, 2),
        "objection": Bar(-4, -4, 0),
        "other": Bar(-3, 2.5, 2.5, 0),
        "pass": Bar(0, 2.5, 2.5),
    },
    ("whisper",): {
        "card": Bar(-4, -0.5, 3, -1.5),
        "clue": Bar(-4, -1, 2, -2),
        "bare": Bar(-2.5, 0, 2),
        "yes": Bar(-2.5, 0.5, 2),
        "no": Bar(-5, 0, 2),
        "objection": Bar(-3, -3, 0),
        "other": Bar(-4, 0, 2.5, -1),
        "pass": Bar(-2, 0.5, 2.5),
    },
    ("vosk", "whisper"): {
        "card": Bar(-6.5, 1, 4, 0.5),
        "clue": Bar(-7, -1, 3, -3),
        "bare": Bar(-6, 1.5, 3),
        "yes": Bar(-5, 2, 3),
        "no": Bar(-8, 0, 3),
        "objection": Bar(-6, -6, 0),
        "other": Bar(-6.5, 1, 3, -1),
        "pass": Bar(-2.5, 2, 3),
    },
}
_WEIGHTS = (1.0, 0.8)
_HOPELESS = -6.5
_BEYOND_DOUBT = 5.5
_WORD_MARGIN = 1.5

Witnesses = dict[str, Evidence]
"""By the name of the recognizer."""


@dataclass(frozen=True)
class Margins:
    """How far the likeliest command is ahead."""

    ranked: list[Command]
    kind: str
    over_talk: float
    over_rival: float
    over_misfit: float
    agreed: bool
    """No recognizer prefers another command."""


def judge(clip: Clip, grammar: Grammar, recognizers: Sequence[Recognizer]) -> Verdict:
    """The second recognizer is woken only for what could be a command and isn't beyond doubt."""
    first, *others = recognizers
    witnesses = {first.name: (evidence := weigh(first, clip, grammar))}
    if others and _needs_second_opinion(evidence):
        witnesses[others[0].name] = weigh(others[0], clip, grammar, evidence.likeliest_words(10))
    verdict = _decide(witnesses, grammar)
    return replace(verdict, starts_well=evidence.starts_well, ends_well=evidence.ends_well)


def _needs_second_opinion(evidence: Evidence) -> bool:
    score, rival, *_ = [*sorted(evidence.commands.values(), reverse=True), -math.inf, -math.inf]
    move = max(score, evidence.misfit if evidence.misfit > evidence.floor else -math.inf)
    if move < _HOPELESS or evidence.lead > max(move + 2.5, evidence.floor):
        return False
    doubt = max(evidence.talk, rival, evidence.misfit, evidence.lead)
    return bool(evidence.words or evidence.deaf_to) or score - doubt < _BEYOND_DOUBT


def _pooled(witnesses: Witnesses, score: Callable[[Evidence], float]) -> float:
    return sum(weight * score(one) for weight, one in zip(_WEIGHTS, witnesses.values(), strict=False))


def _kind(match: Match, grammar: Grammar) -> str:
    act, about = match.command.act, grammar.listening.about
    if act is Act.NO and grammar.listening.objectable and not (about and about.act is Act.CLUE):
        return "objection"
    if match.bare:
        return "bare"
    return {
        Act.GUESS: "card",
        Act.COVER: "card",
        Act.CLUE: "clue",
        Act.PASS: "pass",
        Act.YES: "yes",
        Act.NO: "no",
    }.get(act, "other")


def _margins(witnesses: Witnesses, grammar: Grammar) -> Margins | None:
    matches = {
        command: match for one in reversed(witnesses.values()) for command, (match, _) in one.matches.items()
    }
    if not matches:
        return None
    ranks = {command: _pooled(witnesses, lambda one: one.rank(command)) for command in matches}  # noqa: B023
    best, *rest = ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    kind = _kind(matches[best], grammar)

    def over_talk(one: Evidence) -> float:
        # That a move was made is one question, and which card or number it names is another.
        led = kind in ("card", "clue", "other")
        return (
            max(one.score(best), one.misfit - 1 if led else -math.inf, one.lead - 1 if led else -math.inf)
            - one.talk
        )

    unlisted = _pooled(witnesses, lambda one: max(one.rank(Command(Act.HELP, "")), FAR_BEHIND))
    return Margins(
        ranked,
        kind,
        over_talk=_pooled(witnesses, over_talk),
        over_rival=ranks[best] - (ranks[rest[0]] if rest else unlisted),
        over_misfit=_pooled(witnesses, lambda one: one.score(best) - max(one.misfit, one.lead)),
        agreed=all(one.rank(best) > -0.5 for one in witnesses.values()),
    )


def _decide(witnesses: Witnesses, grammar: Grammar) -> Verdict:
    first = next(iter(witnesses.values()))
    awaits = first.lead > -1.5
    nothing = Verdict(unfinished=any(one.unfinished for one in witnesses.values()), awaits=awaits)
    margins = _margins(witnesses, grammar)
    if margins is None:
        return nothing
    best, *rest = margins.ranked
    match, words = next(one.matches[best] for one in witnesses.values() if best in one.matches)
    bar = _BARS[tuple(witnesses)][margins.kind]
    sure = margins.over_talk >= bar.act and margins.over_rival >= bar.rival and margins.over_misfit >= bar.fit
    sure = sure and not match.everyday and (margins.agreed or margins.kind != "card")
    only_a_lead = awaits and first.score(best) < first.lead - 2.5
    if (
        margins.over_talk < bar.ask
        or margins.over_misfit < -11
        or only_a_lead
        or (match.out_of_turn and not sure)
    ):
        return nothing
    heard = Heard(best, sure)
    if best.act in (Act.GUESS, Act.COVER) and best.word:
        board = grammar.listening.board
        twins = [card for card in board if card != best.word and english().sound_the_same(card, best.word)]
        others = [other.word for other in rest if other.act is best.act and other.word]
        sure = sure and not (twins and "column" not in words)
        heard = Heard(best, sure, runners_up=tuple(dict.fromkeys(twins + others))[:3])
    elif any(best in one.words for one in witnesses.values()):
        word, margin = _likeliest_word(best, witnesses)
        heard = Heard(replace(best, word=word), sure, word_sure=margin >= _WORD_MARGIN)
    return Verdict(
        heard, best.act is not Act.NO and grammar.may_go_on(words), awaits and not sure, match.bare
    )


def _likeliest_word(command: Command, witnesses: Witnesses) -> tuple[str, float]:
    """The word for a free slot, and its margin over the next."""
    words = dict.fromkeys(word for one in witnesses.values() for word in one.words.get(command, ()))
    ranks = {word: sum(one.word_rank(command, word) for one in witnesses.values()) for word in words}
    best, *rest = sorted(ranks, key=ranks.__getitem__, reverse=True)
    rival = next((word for word in rest if not english().sound_the_same(word, best)), None)
    return best, ranks[best] - ranks[rival] if rival else math.inf
