"""Turns the recognizers' readings of a clip into a command, a question or nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicecodenames.hearing.bars import BARS
from voicecodenames.hearing.clue_words import clue_prior, linked
from voicecodenames.hearing.evidence import Evidence, weigh
from voicecodenames.hearing.grammar import Grammar, Match
from voicecodenames.hearing.margins import Margins, Witnesses, pool
from voicecodenames.hearing.readings import Clip, Recognizer
from voicecodenames.hearing.spoken import Words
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


_HOPELESS = -6.5
_BEYOND_DOUBT = 6.9  # Vosk lists no reading that is more than 7 behind
_WORD_MARGIN = 1.5


def judge(clip: Clip, grammar: Grammar, recognizers: Sequence[Recognizer]) -> Verdict:
    """The second recognizer is woken only for what could be a command and isn't beyond doubt."""
    first, *others = recognizers
    witnesses = {first.name: (evidence := weigh(first, clip, grammar))}
    if others and _needs_second_opinion(evidence):
        hints = evidence.likeliest_words(10, grammar.listening.board)
        witnesses[others[0].name] = weigh(others[0], clip, grammar, hints)
    verdict = _decide(witnesses, grammar, clip.amid_talk)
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


def _disputed(witnesses: Witnesses, margins: Margins) -> bool:
    """Whether one recognizer has doubts of its own, which the pooled margins would hide."""
    best = margins.ranked[0]
    first, *others = witnesses.values()
    if margins.kind != "card" or not others or first.deaf_to:
        return False
    other_word = max(others[0].misfit, others[0].lead) - others[0].score(best)
    return first.lead_over_rivals(best) < 2 or (other_word > 3 and margins.over_rival < 8.5)


def _sure(witnesses: Witnesses, margins: Margins, match: Match, amid_talk: bool) -> bool:
    bar, first = BARS[tuple(witnesses)][margins.kind], next(iter(witnesses.values()))
    if match.bare and match.command.number == 1 and amid_talk and first.pause < 0.1:
        return False  # almost any word can describe "one", as in "the wooden one"
    act = bar.act + amid_talk * min(bar.wary, 2.5)
    far = margins.over_talk >= act and margins.over_rival >= bar.rival and margins.over_misfit >= bar.fit
    return far and first.best >= bar.clarity and not match.everyday and not _disputed(witnesses, margins)


def _worth_asking(witnesses: Witnesses, margins: Margins, match: Match, amid_talk: bool, link: float) -> bool:
    """`link` is the log odds that the board gives a clue's word."""
    bar = BARS[tuple(witnesses)][margins.kind]
    # The worse that the card or number fits, the clearer the lead must be.
    cause = margins.over_talk + 0.9 * min(0, margins.over_misfit + 3) - amid_talk * bar.wary
    if match.bare and match.command.act is Act.CLUE:
        # A bare clue is known by its shape: two words with a pause between, and a number that stands out.
        first, last = next(iter(witnesses.values())), next(reversed(witnesses.values()))
        cause += 12 * min(first.pause, 0.2) - min(3, max(0, last.length - 2)) - 3 * match.everyday
        cause += 0.7 * (link + min(margins.over_rival, 5) - 4)
    # A lead and an "um" fit no card at all, and the card is still to come.
    return cause >= bar.ask and margins.over_lead > (-3.5 if margins.over_misfit > -8 else 0)


def _decide(witnesses: Witnesses, grammar: Grammar, amid_talk: bool) -> Verdict:
    unfinished = any(one.unfinished for one in witnesses.values())
    lead = next(iter(witnesses.values())).lead
    margins = pool(witnesses, grammar)
    if margins is None:
        return Verdict(unfinished=unfinished, awaits=lead > -2)
    best = margins.ranked[0]
    match, words = next(one.matches[best] for one in witnesses.values() if best in one.matches)
    word, word_margin = _likeliest_word(best, witnesses, grammar.listening.board)
    sure = _sure(witnesses, margins, match, amid_talk)
    link = linked(grammar.listening.board).get(word, 0) if word else 0
    worth_asking = _worth_asking(witnesses, margins, match, amid_talk, link)
    awaits = any(one.lead > -3.5 for one in witnesses.values()) and margins.over_lead < 2
    if not (sure or (worth_asking and not match.out_of_turn)):
        return Verdict(unfinished=unfinished, awaits=awaits or lead > -2)
    heard = Heard(best, sure)
    if best.act in (Act.GUESS, Act.COVER):
        heard = _with_runners_up(heard, margins.ranked, () if "column" in words else grammar.listening.board)
    elif word:
        heard = Heard(replace(best, word=word), sure, word_sure=word_margin >= _WORD_MARGIN)
    return Verdict(
        heard, best.act is not Act.NO and grammar.may_go_on(words), awaits and not sure, match.bare
    )


def _with_runners_up(heard: Heard, ranked: list[Command], cards: Sequence[str]) -> Heard:
    """No recognizer can tell a card from another of the `cards` that sounds just the same."""
    word = heard.command.word or ""
    twins = [card for card in cards if card != word and english().sound_the_same(card, word)]
    others = [other.word for other in ranked[1:] if other.act is heard.command.act and other.word]
    return replace(heard, sure=heard.sure and not twins, runners_up=tuple(dict.fromkeys(twins + others))[:3])


def _likeliest_word(command: Command, witnesses: Witnesses, board: Words) -> tuple[str, float]:
    """The word for a free slot, if the command has one, and its margin over the next."""
    words = dict.fromkeys(word for one in witnesses.values() for word in one.words.get(command, ()))
    if not words:
        return "", 0.0
    ranks = {
        word: clue_prior(word, board) + sum(one.word_rank(command, word) for one in witnesses.values())
        for word in words
    }
    best, *rest = sorted(ranks, key=ranks.__getitem__, reverse=True)
    rival = next((word for word in rest if not english().sound_the_same(word, best)), None)
    return best, ranks[best] - ranks[rival] if rival else math.inf
