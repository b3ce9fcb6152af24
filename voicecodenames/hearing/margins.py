"""Pools the recognizers' evidence into margins: how far the likeliest command is ahead, and of what."""

from collections.abc import Callable
from dataclasses import dataclass

from voicecodenames.hearing.evidence import Evidence
from voicecodenames.hearing.grammar import Grammar, Match, OverNarration
from voicecodenames.referee.commands import Act, Command

_UNLISTED = Command(Act.GUESS, "")
_SECOND = 0.8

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
    over_lead: float


def _pooled(witnesses: Witnesses, score: Callable[[Evidence], float], second: float = _SECOND) -> float:
    """The first recognizer's score, and a share of the second's."""
    return sum(weight * score(one) for weight, one in zip((1, second), witnesses.values(), strict=False))


def _rank(witnesses: Witnesses, command: Command) -> float:
    # Whisper's choice of card leans on what makes a likely sentence, which says little here.
    return _pooled(witnesses, lambda one: one.rank(command), second=0.5)


def _kind(match: Match, grammar: Grammar) -> str:
    act, about = match.command.act, grammar.listening.about
    if isinstance(grammar, OverNarration):
        return "over"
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


def _weight_of_doubt(kind: str, second: Evidence) -> float:
    """How much it counts when the second recognizer hears talk."""
    if kind == "bare":  # in noise it writes nonsense for a real clue, but then it isn't sure of that either
        return min(1.0, max(0.45, 1.3 + 0.22 * second.best))
    return 0.4 if kind == "other" else _SECOND  # it seldom spells "referee" right


def pool(witnesses: Witnesses, grammar: Grammar) -> Margins | None:
    matches = {
        command: match for one in reversed(witnesses.values()) for command, (match, _) in one.matches.items()
    }
    if not matches:
        return None
    ranks = {command: _rank(witnesses, command) for command in matches}
    best, *rest = ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    kind = _kind(matches[best], grammar)

    def over_talk(one: Evidence) -> float:
        # That a move was made is one question, and which card or number it names is another.
        led = [one.misfit - 1, one.lead - 2] if kind in ("card", "clue", "other") else []
        return max([one.score(best), *led]) - one.talk

    *_, last = witnesses.values()
    trust = _weight_of_doubt(kind, last) if over_talk(last) < 0 else _SECOND
    return Margins(
        ranked,
        kind,
        over_talk=_pooled(witnesses, over_talk, second=trust) + grammar.leniency,
        over_rival=ranks[best] - _rank(witnesses, rest[0] if rest else _UNLISTED),
        over_misfit=_pooled(witnesses, lambda one: one.score(best) - max(one.misfit, one.lead)),
        over_lead=_pooled(witnesses, lambda one: max(one.score(best), one.misfit) - one.lead, second=0.4),
    )
