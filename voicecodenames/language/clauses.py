"""Where an utterance's clauses begin and end, and what the other clauses make of one that is a phrase."""

from collections.abc import Sequence
from enum import Flag, IntEnum, StrEnum, auto
from typing import Any

from voicecodenames.language.automaton import Automaton, State
from voicecodenames.language.tokens import Pause, Token


class Cue(StrEnum):
    """The keys of a folder's clauses.toml, which explains each."""

    FILLER = "filler"
    NICETY = "nicety"
    JOINER = "joiner"
    SHARES = "shares"
    OPENER = "opener"
    GOVERNS = "governs"
    DESCRIBES = "describes"
    CONTINUES = "continues"
    OBJECT = "object"
    HEDGE = "hedge"
    WEIGHS = "weighs"
    NEGATION = "negation"
    CONDITION = "condition"
    REPORT = "report"
    UNSETTLES = "unsettles"
    RETRACTS = "retracts"
    REJECTS = "rejects"
    RESOLVE = "resolve"
    GROUNDS = "grounds"
    STORY = "story"
    OTHERS = "others"
    FORBIDS = "forbids"
    ADDRESS = "address"
    PROTEST = "protest"
    HARMLESS = "harmless"
    SLIP = "slip"
    THEN = "then"
    HAILS = "hails"
    BEFORE_A_NOUN = "before-a-noun"
    AFTER_A_SUBJECT = "after-a-subject"


class Setting(IntEnum):
    """What stands on one side of a phrase. The worse of its two sides decides."""

    NOTHING = 0
    ASIDE = 1
    """A clause that leaves it as it is: a reason, a hope or a joke."""
    DOUBT = 2
    """A hedge, or a clause that runs into it with no pause."""
    TALK = 3
    """It is part of a question, a denial, a condition or a report, or it is taken back."""


class Shape(Flag):
    """What a phrase has at its ends, by which they show even where no pause does."""

    SUBJECT = auto()
    """It begins as only a clause can: "We guess"."""
    OBJECT = auto()
    """It ends on its card or its number, so nothing more belongs to it."""
    BARE = auto()
    """It is only a card, or a word and a number."""
    ORDER = auto()
    """It is a request, whose words mean something else inside any other clause."""


def compile_cues(cues: dict[str, Any], rules: dict[str, str]) -> State[Cue]:
    automaton = Automaton[Cue](rules)
    return automaton.state([automaton.add(cues[cue], cue) for cue in Cue])


class Clauses:
    """For one utterance. A place is the gap before the token of that number."""

    def __init__(self, tokens: Sequence[Token], cues: State[Cue]) -> None:
        self._tokens = tokens
        self._punctuated = any(token.pause for token in tokens)
        """If not, a clause may end anywhere."""
        self._spans: dict[Cue, list[tuple[int, int]]] = {}
        for start in range(len(tokens)):
            state = cues
            for end in range(start, len(tokens)):
                if (word := tokens[end].word) not in state.edges:
                    break
                state = state.after(word)
                for cue in state.labels:
                    self._spans.setdefault(cue, []).append((start, end + 1))
        self._padding = sorted((*self._of(Cue.FILLER), *self._of(Cue.NICETY)))
        self.padding = {at for start, end in self._padding for at in range(start, end)}
        """The tokens that may say nothing."""

    def begins(self, cue: Cue, at: int) -> bool:
        return any(start == at for start, _ in self._of(cue))

    def ends(self, cue: Cue, at: int) -> bool:
        return any(end == at for _, end in self._of(cue))

    def spans(self, cue: Cue, start: int, end: int) -> bool:
        return (start, end) in self._of(cue)

    def covers(self, cue: Cue, at: int) -> bool:
        return any(start <= at < end for start, end in self._of(cue))

    def within(self, cue: Cue, start: int = 0, end: int | None = None) -> bool:
        return any(start <= first and (end is None or last <= end) for first, last in self._of(cue))

    def only_padding(self, start: int, end: int, *also: Cue) -> bool:
        return end in self._onward(start, *also)

    def past_fillers(self, at: int) -> list[int]:
        """Where a phrase goes on, if a filler with a pause on each side breaks into it here."""
        ends = (end for start, end in self._of(Cue.FILLER) if start == at and end < len(self._tokens))
        return [end for end in ends if self._is_break(at) and self._is_break(end)]

    def before(self, start: int, shape: Shape) -> Setting:
        edges = self._backward(start)
        edge = min(edges)
        joined = any(self.begins(Cue.JOINER, at) for at in edges if at < start)
        paused = any(map(self._is_break, edges))
        governed = self.ends(Cue.GOVERNS, start) and not self._is_break(start)
        is_a_noun = governed or (self.ends(Cue.DESCRIBES, start) and not self._is_break(start))
        if (Shape.ORDER in shape and is_a_noun) or (governed and self.ends(Cue.NEGATION, start)):
            return Setting.TALK
        if edge == 0:
            return Setting.NOTHING
        if Shape.SUBJECT not in shape and not self._parts_a_fragment(start, shape, paused, joined):
            return Setting.TALK
        # "So I said as well. We guess whale" reports nothing: its sentence went on, and ended.
        last_stop = max((at for at in edges if self._is_break(at, Pause.STOP)), default=0)
        if any(self.ends(Cue.REPORT, at) for at in edges if at >= last_stop) and not joined:
            return Setting.TALK
        if any(self._is_break(at, Pause.STOP) for at in edges):
            return Setting.ASIDE
        clause = max(at for at in range(edge) if self._is_break(at))
        if self.only_padding(clause, edge, Cue.NEGATION):
            return Setting.TALK
        opening = self._onward(clause) if paused else range(clause, edge)
        if any(self.begins(Cue.CONDITION, at) for at in opening):
            return Setting.DOUBT if joined and not self.within(Cue.SHARES, edge, start) else Setting.TALK
        if paused:
            may_be_denied = self.ends(Cue.NEGATION, start)  # "I wouldn't, lock in whale" is only a hesitation
            is_hedged = self.only_padding(clause, edge, Cue.HEDGE)
            return Setting.DOUBT if may_be_denied or is_hedged else Setting.ASIDE
        return Setting.TALK if governed and not self.ends(Cue.HEDGE, start) else Setting.DOUBT

    def after(self, end: int, shape: Shape) -> Setting:
        size, edges, order = len(self._tokens), self._onward(end), Shape.ORDER in shape
        if any(self._retracts(at) for at in range(end, size) if at in edges or self._is_break(at)):
            return Setting.TALK
        asked = not order and any(token.pause is Pause.QUESTION for token in self._tokens[end:])
        if size in edges:
            return Setting.DOUBT if asked else Setting.NOTHING
        paused = any(map(self._is_break, edges))
        joined = any(self.begins(Cue.JOINER, at) for at in edges)
        same_sentence = not any(self._is_break(at, Pause.STOP) for at in edges)
        if any(self.begins(Cue.UNSETTLES, at) for at in edges):
            return Setting.TALK if same_sentence else Setting.DOUBT
        if same_sentence and any(self.begins(Cue.CONDITION, at) for at in edges):
            # "We pick whale, and if it's wrong, blame me" has a condition on something else.
            firm = joined and not order
            return Setting.ASIDE if firm else Setting.DOUBT if paused and not order else Setting.TALK
        if not paused and (asked or (order and self.begins(Cue.SHARES, end))):
            return Setting.TALK
        if paused or joined:
            return Setting.DOUBT if asked or self.only_padding(end, size, Cue.HEDGE) else Setting.ASIDE
        return Setting.DOUBT if self._may_end_unmarked(end, shape) else Setting.TALK

    def is_weighed(self, start: int, end: int) -> bool:
        """Whether the words next to a phrase belong to a question or a deliberation."""
        sentence = max(at for at in range(start + 1) if self._is_break(at, Pause.STOP))
        near = (*range(sentence, start), *self._onward(end))
        return any(self.begins(Cue.HEDGE, at) or self.begins(Cue.WEIGHS, at) for at in near)

    def is_a_sentence(self, start: int, end: int) -> bool:
        sides = self._backward(start), self._onward(end)
        return all(any(self._is_break(at, Pause.STOP) for at in edges) for edges in sides)

    def is_at_an_end(self, start: int, end: int) -> bool:
        """Whether a phrase is plainly the first clause of its sentence, or the last."""
        before, after = self._backward(start), self._onward(end)
        parted = (
            any(self._is_break(at) or (at < start and self.begins(Cue.JOINER, at)) for at in before),
            any(
                self._is_break(at) or self.begins(Cue.JOINER, at) or self.begins(Cue.OPENER, at)
                for at in after
            ),
        )
        return all(parted) and any(self._is_break(at, Pause.STOP) for at in before | after)

    def _parts_a_fragment(self, start: int, shape: Shape, paused: bool, joined: bool) -> bool:
        """Whether a phrase that has no subject of its own is free of the words before it."""
        edge = min(self._backward(start))
        if Shape.ORDER in shape:  # "He'd shout and give up"
            return (paused or joined) and not self.within(Cue.SHARES, edge, start)
        return paused or not (
            self._punctuated or self.ends(Cue.GOVERNS, start) or self.ends(Cue.OBJECT, start)
        )

    def _may_end_unmarked(self, end: int, shape: Shape) -> bool:
        if any(self.begins(Cue.OPENER, at) for at in self._onward(end)):
            return True
        if Shape.ORDER in shape or self.begins(Cue.CONTINUES, end):
            return False
        whole = Shape.OBJECT in shape and not (Shape.BARE in shape and self._punctuated)
        return whole or not (self._punctuated or shape is Shape.BARE or self.begins(Cue.OBJECT, end))

    def _of(self, cue: Cue) -> Sequence[tuple[int, int]]:
        return self._spans.get(cue, ())

    def _is_break(self, at: int, pause: Pause = Pause.COMMA) -> bool:
        return at in (0, len(self._tokens)) or self._tokens[at - 1].pause >= pause

    def _onward(self, at: int, *also: Cue) -> set[int]:
        """Every place that can be reached by passing over padding."""
        reached = {at}
        for start, end in sorted(self._padding + [span for cue in also for span in self._of(cue)]):
            if start in reached:
                reached.add(end)
        return reached

    def _backward(self, at: int) -> set[int]:
        reached = {at}
        for start, end in reversed(self._padding):
            if end in reached:
                reached.add(start)
        return reached

    def _retracts(self, at: int) -> bool:
        """Only as a clause of its own: "wait till you see" takes nothing back."""
        ends = (end for start, end in self._of(Cue.RETRACTS) if start == at)
        return any(
            self._is_break(to) or self.begins(Cue.OPENER, to) for end in ends for to in self._onward(end)
        )
