"""Finds the clause of an utterance that is a move or a request, and how firmly the others leave it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voicecodenames.language.automaton import State
from voicecodenames.language.clauses import Clauses, Cue, Setting, Shape
from voicecodenames.language.names import Named
from voicecodenames.language.slots import FREE_SLOTS, GUEST_SLOTS, Filled, Slots
from voicecodenames.language.templates import Phrase, Stands
from voicecodenames.language.tokens import Pause, Token
from voicecodenames.referee.commands import EVEN_ODDS, Act, Command, Heard, NextGuess, Strength

_PICKS = (Act.GUESS, Act.COVER)
_LONGEST_CRY = 2  # words
_ANSWERS = (Act.YES, Act.NO, Act.CHEER)
# A dictated list should reach as far as it can, since a card may look like a filler: "Baby, castle".
_NAMING_SLOTS = set(FREE_SLOTS) - {"{words}"}


@dataclass(frozen=True)
class Meaning:
    heard: Heard
    start: int
    end: int
    """The clause is words[start:end]."""
    bare: bool = False
    """It has no lead, so talk can easily sound like it."""
    called: bool = False
    weight: int = 0
    """How many words that matter it accounts for."""

    @property
    def is_whole(self) -> bool:
        return self.heard.command.act not in (Act.UNCLEAR, Act.NO_NUMBER, Act.NO_SUCH_CARD)


@dataclass(frozen=True)
class _Clause:
    """Words that a template takes."""

    start: int
    end: int
    phrase: Phrase
    heard: Heard | None
    weight: int
    free_words: int
    shape: Shape


class Sentence:
    """One utterance, less the word that called the referee."""

    def __init__(self, tokens: Sequence[Token], slots: Slots, clauses: Clauses, called: bool) -> None:
        self._tokens, self._slots, self._clauses, self._called = tokens, slots, clauses, called

    def meaning(self, phrases: State[Phrase]) -> Meaning | None:
        """Of the clauses that stand: the surest, then the fullest, then the last."""
        found = [clause for start in range(len(self._tokens)) for clause in self._matches(phrases, start)]
        chosen: list[_Clause] = []
        for clause in sorted(found, key=_best_first):
            apart = all(clause.end <= other.start or other.end <= clause.start for other in chosen)
            if apart and not self._reaches_too_far(clause, found):
                chosen.append(clause)
        joined: list[_Clause] = []
        for clause in sorted(chosen, key=lambda clause: clause.start):
            if joined and (both := self._join(joined[-1], clause)):
                joined[-1] = both
            else:
                joined.append(clause)
        standing = [meaning for clause in joined if (meaning := self._judge(clause))]
        return max(standing, key=_firmest, default=None)

    def protests(self) -> bool:
        return any(self._clauses.begins(Cue.PROTEST, at) for at in self._open_to_doubt())

    def names_another_than(self, card: str | None) -> bool:
        places = self._open_to_doubt()
        return any(card != other for at, other in self._cards_named() if at in places)

    def is_a_cry(self) -> bool:
        """A word or two that are no cheer."""
        return 0 < len(self._open_to_doubt()) == len(self._tokens) <= _LONGEST_CRY

    def _open_to_doubt(self) -> list[int]:
        return [at for at in range(len(self._tokens)) if not self._clauses.covers(Cue.HARMLESS, at)]

    def _matches(self, phrases: State[Phrase], start: int) -> Iterator[_Clause]:
        tokens = self._tokens
        waiting: list[tuple[State[Phrase], int, tuple[Filled, ...]]] = [(phrases, start, ())]
        while waiting:
            state, at, filled = waiting.pop()
            for phrase in state.labels:
                heard = self._slots.heard(phrase, phrase.act, filled, self._called) if phrase.act else None
                if heard or not phrase.act:
                    weight = len(set(range(start, at)) - self._clauses.padding)
                    free = sum(each.end - each.start for each in filled if each.slot in _NAMING_SLOTS)
                    yield _Clause(start, at, phrase, heard, weight, free, self._shape(phrase, start, filled))
            if at < len(tokens):
                spellings = (word for word in tokens[at].spellings if word in state.edges and word[0] != "{")
                waiting += [(state.after(word), at + 1, filled) for word in spellings]
                if at > start:
                    waiting += [(state, end, filled) for end in self._clauses.past_fillers(at)]
                for slot in state.slots:
                    for each in self._slots.fillings(slot, at):
                        waiting.append((state.after(slot), each.end, (*filled, each)))

    def _shape(self, phrase: Phrase, start: int, filled: Sequence[Filled]) -> Shape:
        if phrase.bare:
            scrap = len(filled) > 1 and filled[0].end == filled[1].start  # "Chapter two begins"
            return Shape.BARE | (Shape.OBJECT if filled and not scrap else Shape(0))
        leads = phrase.question or self._clauses.begins(Cue.OPENER, start)
        if filled and filled[0].start == start and filled[0].slot in (*GUEST_SLOTS, "{newcomer}"):
            return Shape.SUBJECT  # "Ben has left" is a sentence, and not the name of a request
        if phrase.strength is Strength.CALL:
            return Shape.ORDER | (Shape.SUBJECT if leads else Shape(0))
        shape = Shape.SUBJECT if leads or (filled and filled[0].start == start) else Shape(0)
        return shape | (Shape.OBJECT if filled and filled[-1].slot not in FREE_SLOTS else Shape(0))

    def _reaches_too_far(self, clause: _Clause, others: list[_Clause]) -> bool:
        """ "We pick whale, ship is risky" has no list in it, and "Sorry Tom, ocean, two" no name."""
        tokens, start, end = self._tokens, clause.start, clause.end
        if any(other.start == start and other.end < end for other in others):
            runs_on = self._clauses.begins(Cue.CONTINUES, end) and not tokens[end - 1].pause
            if runs_on and self._after(clause) is Setting.TALK:
                return True
        is_a_list = bool(clause.heard and clause.heard.command.then)
        if is_a_list and self._before(clause) is Setting.TALK:  # "Not ship. Whale, final answer."
            return True
        is_a_name = clause.phrase.bare and clause.free_words > 1
        return is_a_name and self._before(clause) > Setting.ASIDE

    def _join(self, first: _Clause, second: _Clause) -> _Clause | None:
        """Two clauses as one: a repeat, a slip that is mended, or a further guess."""
        clauses, gap = self._clauses, (first.end, second.start)
        if not (first.heard and second.heard and clauses.only_padding(*gap, Cue.SLIP, Cue.THEN)):
            return None
        if self._tokens[first.end - 1].pause is Pause.QUESTION and not first.phrase.question:
            return None
        one, two = first.heard.command, second.heard.command
        if first.end == second.start and two.act not in _ANSWERS and self._negates_what_follows(first):
            return None
        if not _same(one, two) and any(
            each.phrase.bare and each.phrase.act in _PICKS for each in (first, second)
        ):
            return None
        if _same(one, two):
            kept = second if second.heard.is_plain > first.heard.is_plain or first.phrase.bare else first
        elif two.act in _ANSWERS:
            if one.act not in (Act.YES, Act.CHEER) and (two.act is Act.NO or not second.weight):
                return None
            kept = second if two.act is Act.NO else first
        elif one.act in _ANSWERS or clauses.within(Cue.SLIP, *gap):
            kept = second
        elif one.act in _PICKS and two.act is one.act and two.word and clauses.within(Cue.THEN, *gap):
            further = NextGuess((two.word, *second.heard.runners_up), two.side)
            command = replace(one, then=(*one.then, further, *two.then))
            kept = replace(first, heard=replace(first.heard, command=command))
        elif one.act in _PICKS and two.act is Act.PASS:
            kept = first
        else:
            return None
        whole = replace(kept, start=first.start, end=second.end, weight=first.weight + second.weight)
        whole = replace(whole, shape=first.shape & ~Shape.OBJECT | second.shape & Shape.OBJECT)
        sides = self._before(whole), self._after(whole)
        return whole if whole.phrase.stands is Stands.ANYWHERE or max(sides) < Setting.TALK else None

    def _negates_what_follows(self, clause: _Clause) -> bool:
        """ "Don't guess whale" is not "Don't", and then a guess. "Not ship we said whale" has its object."""
        closed = Shape.OBJECT in clause.shape or self._tokens[clause.end - 1].pause
        cues = Cue.NEGATION, Cue.DESCRIBES
        return not closed and any(self._clauses.within(cue, clause.start, clause.end) for cue in cues)

    def _judge(self, clause: _Clause) -> Meaning | None:
        heard, phrase, tokens = clause.heard, clause.phrase, self._tokens[clause.start : clause.end]
        setting = Setting.NOTHING if phrase.stands is Stands.ANYWHERE else self._setting(clause)
        if heard is None or setting is Setting.TALK:
            return None
        if setting is Setting.DOUBT:
            heard = replace(heard, meant=EVEN_ODDS, strength=Strength.MAYBE)
        span = tokens[0].index, tokens[-1].index + 1
        return Meaning(heard, *span, phrase.bare, self._called, clause.weight)

    def _setting(self, clause: _Clause) -> Setting:
        """NOTHING where it stands as it is, DOUBT where it is only a maybe, and TALK where it is neither."""
        phrase, clauses = clause.phrase, self._clauses
        before, after = self._before(clause), self._after(clause)
        worst = max(before, after)
        if not phrase.question and any(
            t.pause is Pause.QUESTION for t in self._tokens[clause.start : clause.end]
        ):
            return Setting.DOUBT if self._called and worst is Setting.NOTHING else Setting.TALK
        if worst in (Setting.NOTHING, Setting.TALK):
            return worst
        if phrase.stands is Stands.ALONE:
            return Setting.TALK
        weak = phrase.strength is Strength.MAYBE or phrase.bare
        if weak and min(before, after) is Setting.DOUBT:
            return Setting.TALK
        if (self._called and clauses.within(Cue.STORY)) and (phrase.bare or Shape.ORDER in clause.shape):
            return Setting.TALK
        if phrase.bare:
            return Setting.DOUBT if self._is_resolved(clause) else Setting.TALK
        is_a_name = not phrase.has_a_verb or clause.weight < 2
        if clause.shape is Shape.ORDER and is_a_name and not self._has_grounds(clause):
            return Setting.TALK
        firm = not weak and phrase.stands is Stands.FIRM and worst is Setting.ASIDE
        return Setting.NOTHING if firm and not self._names_another_card(clause, clause.end) else Setting.DOUBT

    def _before(self, clause: _Clause) -> Setting:
        return self._clauses.before(clause.start, clause.shape)

    def _after(self, clause: _Clause) -> Setting:
        return self._clauses.after(clause.end, clause.shape)

    def _is_resolved(self, clause: _Clause) -> bool:
        """People name cards and numbers all the time. Among other words, that needs more to be a move."""
        clauses, span = self._clauses, (clause.start, clause.end)
        resolved = clauses.within(Cue.RESOLVE)
        if clause.phrase.act is Act.CLUE:
            return bool(clause.heard and clause.heard.is_plain) and (resolved or not self._called)
        if self._names_another_card(clause, 0) or clauses.is_weighed(*span):
            return False
        if resolved or self._called:
            return resolved
        return clauses.is_at_an_end(*span) and not clauses.spans(Cue.ADDRESS, *span)

    def _has_grounds(self, clause: _Clause) -> bool:
        """ "Undo, that's the wrong card" asks for one. "Undo, redo, all day long" doesn't."""
        stated = self._clauses.within(Cue.GROUNDS) and self._tokens[-1].pause is not Pause.QUESTION
        return stated or self._clauses.is_a_sentence(clause.start, clause.end)

    def _names_another_card(self, clause: _Clause, since: int) -> bool:
        """Beside a guess, and without rejecting it."""
        if clause.phrase.act not in _PICKS:
            return False
        named = self._cards_named()
        settled = {card for at, card in named if self._clauses.ends(Cue.REJECTS, at)}
        settled |= {card for at, card in named if clause.start <= at < clause.end}
        return any(at >= since and card not in settled for at, card in named)

    def _cards_named(self) -> list[tuple[int, str]]:
        """Each with its place. A number word in passing names no picture."""
        return [
            (at, card)
            for at in range(len(self._tokens))
            for each in self._slots.fillings("{other}", at)
            if isinstance(each.value, Named) and not self._slots.fillings("{number}", at)
            for card in each.value.cards
            if self._slots.is_open(card)
        ]


def _same(one: Command, two: Command) -> bool:
    return replace(one, word=(one.word or "").casefold()) == replace(two, word=(two.word or "").casefold())


def _best_first(clause: _Clause) -> tuple[int, int, int, int, bool]:
    sure = bool(clause.heard and clause.heard.is_plain)
    return -clause.weight, clause.phrase.rank, clause.free_words, clause.start - clause.end, not sure


def _firmest(meaning: Meaning) -> tuple[bool, bool, int, int]:
    return meaning.heard.is_plain, not meaning.bare, meaning.weight, meaning.start
