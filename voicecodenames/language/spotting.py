"""Finds the phrases in running words, and judges each by what stands around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from voicecodenames.language.automaton import State
from voicecodenames.language.context import Context, Cue, Surroundings
from voicecodenames.language.names import Named
from voicecodenames.language.slots import FREE_SLOTS, SKIPPING_SLOTS, Filled, Slots
from voicecodenames.language.templates import Phrase, Stands
from voicecodenames.language.tokens import Pause, Token
from voicecodenames.referee.commands import Act, Command, Heard, NextGuess, Strength

_PICKS = (Act.GUESS, Act.COVER)
# A dictated list should reach as far as it can, since a card may look like an aside: "Baby, castle".
_NAMING_SLOTS = set(FREE_SLOTS) - {"{words}"}
_LONGEST_GREETING = 2  # words, as in "Easy, tiger"
_ANSWERS = (Act.YES, Act.NO, Act.CHEER)


@dataclass(frozen=True)
class Spot:
    start: int
    end: int
    """The phrase is words[start:end]."""
    heard: Heard
    """What it means when it is said alone."""
    verdict: Heard | None
    """What it means where it stands. None is talk."""
    before: Context = Context.CLEAR
    after: Context = Context.CLEAR
    bare: bool = False
    """It has no lead, so talk can easily sound like it."""
    called: bool = False
    weight: int = 0
    """How many words that matter it accounts for."""


@dataclass(frozen=True)
class _Match:
    start: int
    end: int
    phrase: Phrase
    heard: Heard | None
    weight: int
    free_words: int


class Spotter:
    """For one utterance, less the word that called the referee."""

    def __init__(self, tokens: Sequence[Token], slots: Slots, around: Surroundings, called: bool) -> None:
        self._tokens, self._slots, self._around, self._called = tokens, slots, around, called

    def spots(self, phrases: State[Phrase]) -> list[Spot]:
        chosen: list[_Match] = []
        for match in self._ranked(phrases):
            if all(match.end <= other.start or other.end <= match.start for other in chosen):
                chosen.append(match)
        joined: list[_Match] = []
        for match in sorted(chosen, key=lambda match: match.start):
            if joined and (both := self._join(joined[-1], match)):
                joined[-1] = both
            else:
                joined.append(match)
        return [self._judge(match, match.heard) for match in joined if match.heard]

    def outline(self, phrases: State[Phrase]) -> list[Spot]:
        """The best of the loose phrases that its surroundings let stand, if any."""
        spots = (self._judge(match, match.heard) for match in self._ranked(phrases) if match.heard)
        return list(islice((spot for spot in spots if spot.verdict), 1))

    def _ranked(self, phrases: State[Phrase]) -> list[_Match]:
        matches = (match for start in range(len(self._tokens)) for match in self._matches(phrases, start))
        return sorted(matches, key=_best_first)

    def _matches(self, phrases: State[Phrase], start: int) -> Iterator[_Match]:
        tokens = self._tokens
        waiting: list[tuple[State[Phrase], int, tuple[Filled, ...]]] = [(phrases, start, ())]
        while waiting:
            state, at, filled = waiting.pop()
            for phrase in state.labels:
                heard = self._slots.heard(phrase, phrase.act, filled, self._called) if phrase.act else None
                if heard or not phrase.act:
                    skipped = {
                        at
                        for each in filled
                        if each.slot in SKIPPING_SLOTS
                        for at in range(each.start, each.end)
                    }
                    weight = len(set(range(start, at)) - self._around.idle - skipped)
                    free = sum(each.end - each.start for each in filled if each.slot in _NAMING_SLOTS)
                    yield _Match(start, at, phrase, heard, weight, free)
            if at < len(tokens):
                spellings = (word for word in tokens[at].spellings if word in state.edges and word[0] != "{")
                waiting += [(state.after(word), at + 1, filled) for word in spellings]
                if at > start:
                    waiting += [(state, end, filled) for end in self._around.past_fillers(at)]
                for slot in state.slots:
                    for each in self._slots.fillings(slot, at):
                        waiting.append((state.after(slot), each.end, (*filled, each)))

    def _join(self, first: _Match, second: _Match) -> _Match | None:
        """Two phrases in a breath as one: a repeat, a slip that is mended, or a further guess."""
        around, gap = self._around, (first.end, second.start)
        if not (first.heard and second.heard and around.only_asides(*gap, Cue.SLIP, Cue.THEN)):
            return None
        if self._tokens[first.end - 1].pause is Pause.QUESTION and not first.phrase.question:
            return None
        if self._negates_what_follows(first) and first.end == second.start:
            return None
        one, two = first.heard.command, second.heard.command
        if _same(one, two):
            kept = second if second.heard.sure and not first.heard.sure else first
        elif two.act in _ANSWERS:
            if two.act is Act.NO and one.act not in (Act.YES, Act.CHEER):
                return None
            kept = second if two.act is Act.NO else first
        elif one.act in _ANSWERS or around.within(Cue.SLIP, *gap):
            kept = second
        elif one.act in _PICKS and two.act is one.act and two.word and around.within(Cue.THEN, *gap):
            further = NextGuess((two.word, *second.heard.runners_up), two.side)
            command = replace(one, then=(*one.then, further, *two.then))
            kept = replace(first, heard=replace(first.heard, command=command))
        elif one.act in _PICKS and two.act is Act.PASS:
            kept = first
        else:
            return None
        return replace(kept, start=first.start, end=second.end, weight=first.weight + second.weight)

    def _negates_what_follows(self, match: _Match) -> bool:
        """ "Don't guess whale" is not "Don't", and then a guess. "Not ship we said whale" has its object."""
        last = match.end - 1
        complete = self._tokens[last].pause or self._slots.fillings("{card}", last)
        return not complete and self._around.within(Cue.NEGATION, match.start, match.end)

    def _judge(self, match: _Match, heard: Heard) -> Spot:
        phrase, tokens = match.phrase, self._tokens[match.start : match.end]
        picks = phrase.act in _PICKS and not phrase.bare
        before = self._around.before(match.start)
        after = self._around.after(match.end, question=phrase.question, may_trail=picks)
        if not (phrase.question or self._called) and any(token.pause is Pause.QUESTION for token in tokens):
            after = Context.TALK
        firm = self._firmness(match, heard, before, after)
        verdict = (
            heard if firm else None if firm is None else replace(heard, sure=False, strength=Strength.MAYBE)
        )
        span = tokens[0].index, tokens[-1].index + 1
        return Spot(*span, heard, verdict, before, after, phrase.bare, self._called, match.weight)

    def _firmness(self, match: _Match, heard: Heard, before: Context, after: Context) -> bool | None:
        """True where the phrase stands as it is, False where it is only a maybe, and None for talk."""
        phrase, worst = match.phrase, max(before, after)
        if phrase.stands is Stands.ANYWHERE and (self._called or phrase.act in _ANSWERS):
            return None if self._around.ends(Cue.NEGATION, match.start) and before > Context.APART else True
        if phrase.stands is Stands.SET_OFF:
            return False if self._is_set_off(match, heard, before, after) else None
        if worst is Context.CLEAR or (phrase.stands is Stands.OPENING and before <= Context.APART):
            return True
        if phrase.stands is not Stands.IN_A_SENTENCE:
            return False if self._called and worst is Context.APART else None
        if worst is Context.TALK or min(before, after) > Context.APART:
            return None
        if heard.strength is Strength.MAYBE:
            opens = before is Context.CLEAR and (phrase.act in _PICKS or after is Context.HEDGED)
            return False if worst is Context.APART or opens else None
        if phrase.bare:
            return (
                False
                if worst is Context.APART or (worst is Context.HEDGED and not min(before, after))
                else None
            )
        return before is Context.APART and after is Context.CLEAR

    def _is_set_off(self, match: _Match, heard: Heard, before: Context, after: Context) -> bool:
        tokens, around, size = self._tokens, self._around, len(self._tokens)
        if match.end - match.start == size:
            return after is Context.CLEAR and not heard.command.then
        return (
            (before <= Context.APART or tokens[match.start - 1].pause > Pause.NONE)
            and (after is Context.CLEAR or tokens[match.end - 1].pause > Pause.NONE)
            and not any(token.pause is Pause.QUESTION for token in tokens)
            and not any(around.within(cue, 0, size) for cue in (Cue.HEDGE, Cue.REPORT))
            and not around.within(Cue.RETRACTS, match.end, size)
            and (heard.command.act not in _PICKS or self._settles_on(match, heard.command))
        )

    def _settles_on(self, match: _Match, guess: Command) -> bool:
        """Guessers name cards all the time. A choice shows resolve, or stands by a remark with no doubt."""
        around, size = self._around, len(self._tokens)
        outside = (*range(match.start), *range(match.end, size))
        for other in (each.value for at in outside for each in self._slots.fillings("{card}", at)):
            if isinstance(other, Named) and not {guess.word, *guess.later_cards} & set(other.cards):
                return False
        if self._called or around.within(Cue.RESOLVE, 0, size):
            return True
        if guess.then or around.casts_doubt(0, size):
            return False
        if match.end == size:
            return match.start > _LONGEST_GREETING or not around.only_asides(0, match.start)
        return self._tokens[match.end - 1].pause is Pause.STOP and around.only_asides(0, match.start)


def _same(one: Command, two: Command) -> bool:
    return replace(one, word=(one.word or "").casefold()) == replace(two, word=(two.word or "").casefold())


def _best_first(match: _Match) -> tuple[int, int, int, int, bool]:
    sure = bool(match.heard and match.heard.sure)
    return -match.weight, match.phrase.rank, match.free_words, match.start - match.end, not sure
