"""Turns the recognizers' readings of a clip into a command, a question or nothing."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voicecodenames.hearing.bars import BARS
from voicecodenames.hearing.evidence import Evidence, weigh
from voicecodenames.hearing.grammar import Grammar, Match, OverNarration
from voicecodenames.hearing.readings import Clip, Recognizer
from voicecodenames.hearing.talk import clue_prior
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
    completes: bool = False
    """It could be the rest of a command."""
    ends_well: bool = False
    """Its last words could be a command by themselves."""


_UNLISTED = Command(Act.GUESS, "")
_SECOND = 0.8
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
    over_lead: float


def judge(clip: Clip, grammar: Grammar, recognizers: Sequence[Recognizer]) -> Verdict:
    """The second recognizer is woken only for what could be a command and isn't beyond doubt."""
    first, *others = recognizers
    witnesses = {first.name: (evidence := weigh(first, clip, grammar))}
    if others and _needs_second_opinion(evidence):
        witnesses[others[0].name] = weigh(others[0], clip, grammar, evidence.likeliest_words(10))
    verdict = _decide(witnesses, grammar)
    return replace(
        verdict, starts_well=evidence.starts_well, completes=evidence.completes, ends_well=evidence.ends_well
    )


def _needs_second_opinion(evidence: Evidence) -> bool:
    score, rival, *_ = [*sorted(evidence.commands.values(), reverse=True), -math.inf, -math.inf]
    move = max(score, evidence.misfit if evidence.misfit > evidence.floor else -math.inf)
    if move < _HOPELESS or evidence.lead > max(move + 2.5, evidence.floor):
        return False
    doubt = max(evidence.talk, rival, evidence.misfit, evidence.lead)
    return bool(evidence.words or evidence.deaf_to) or score - doubt < _BEYOND_DOUBT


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


def _margins(witnesses: Witnesses, grammar: Grammar) -> Margins | None:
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


def _decide(witnesses: Witnesses, grammar: Grammar) -> Verdict:
    unfinished = any(one.unfinished for one in witnesses.values())
    lead = next(iter(witnesses.values())).lead
    margins = _margins(witnesses, grammar)
    if margins is None:
        return Verdict(unfinished=unfinished, awaits=lead > -2)
    best = margins.ranked[0]
    match, words = next(one.matches[best] for one in witnesses.values() if best in one.matches)
    bar = BARS[tuple(witnesses)][margins.kind]
    sure = margins.over_talk >= bar.act and margins.over_rival >= bar.rival and margins.over_misfit >= bar.fit
    sure = sure and not match.everyday
    # The worse that the card or number fits, the clearer the lead must be.
    worth_asking = (
        margins.over_talk + 0.9 * min(0, margins.over_misfit + 3) >= bar.ask and margins.over_lead > -3.5
    )
    awaits = any(one.lead > -3.5 for one in witnesses.values()) and margins.over_lead < 2
    if not (sure or (worth_asking and not match.out_of_turn)):
        return Verdict(unfinished=unfinished, awaits=awaits or lead > -2)
    heard = Heard(best, sure)
    if best.act in (Act.GUESS, Act.COVER):
        heard = _with_runners_up(heard, margins.ranked, () if "column" in words else grammar.listening.board)
    elif any(best in one.words for one in witnesses.values()):
        word, margin = _likeliest_word(best, witnesses)
        heard = Heard(replace(best, word=word), sure, word_sure=margin >= _WORD_MARGIN)
    return Verdict(
        heard, best.act is not Act.NO and grammar.may_go_on(words), awaits and not sure, match.bare
    )


def _with_runners_up(heard: Heard, ranked: list[Command], cards: Sequence[str]) -> Heard:
    """No recognizer can tell a card from another of the `cards` that sounds just the same."""
    word = heard.command.word or ""
    twins = [card for card in cards if card != word and english().sound_the_same(card, word)]
    others = [other.word for other in ranked[1:] if other.act is heard.command.act and other.word]
    return replace(heard, sure=heard.sure and not twins, runners_up=tuple(dict.fromkeys(twins + others))[:3])


def _likeliest_word(command: Command, witnesses: Witnesses) -> tuple[str, float]:
    """The word for a free slot, and its margin over the next."""
    words = dict.fromkeys(word for one in witnesses.values() for word in one.words.get(command, ()))
    ranks = {
        word: clue_prior(word) + sum(one.word_rank(command, word) for one in witnesses.values())
        for word in words
    }
    best, *rest = sorted(ranks, key=ranks.__getitem__, reverse=True)
    rival = next((word for word in rest if not english().sound_the_same(word, best)), None)
    return best, ranks[best] - ranks[rival] if rival else math.inf
