"""What the words around a phrase make of it: a decision, a doubt, or talk."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import Any

from voicecodenames.language.automaton import Automaton, State
from voicecodenames.language.tokens import Pause, Token

_CLAUSE = 9
"""How many words back a condition still governs, where no full stop shows."""


class Context(IntEnum):
    CLEAR = 0
    """Nothing, or only such words as "okay" and "please"."""
    APART = 1
    """Other talk, beyond a pause."""
    JOINED = 2
    """Other words run into it."""
    HEDGED = 3
    TALK = 4
    """A question, negation, condition or report."""


class Cue(StrEnum):
    """The keys of a folder's context.toml, which explains each."""

    ASIDE = "aside"
    FILLER = "filler"
    POLITE = "polite"
    OPENER = "opener"
    HEDGE = "hedge"
    GOVERNS = "governs"
    NEGATION = "negation"
    CONDITION = "condition"
    REPORT = "report"
    WEIGHS = "weighs"
    RESOLVE = "resolve"
    CONTINUES = "continues"
    TRAILS = "trails"
    UNSETTLES = "unsettles"
    REASON = "reason"
    RETRACTS = "retracts"
    SLIP = "slip"
    THEN = "then"
    HAILS = "hails"
    BEFORE_A_NOUN = "before-a-noun"
    AFTER_A_SUBJECT = "after-a-subject"


def compile_cues(cues: dict[str, Any], rules: dict[str, str]) -> State[Cue]:
    automaton = Automaton[Cue](rules)
    return automaton.state([automaton.add(cues[cue], cue) for cue in Cue])


class Surroundings:
    """The cues in one utterance."""

    def __init__(self, tokens: Sequence[Token], cues: State[Cue], called: bool) -> None:
        self._tokens = tokens
        self._spans: dict[Cue, list[tuple[int, int]]] = {cue: [] for cue in Cue}
        for start in range(len(tokens)):
            state = cues
            for end in range(start, len(tokens)):
                if (word := tokens[end].word) not in state.edges:
                    break
                state = state.after(word)
                for cue in state.labels:
                    self._spans[cue].append((start, end + 1))
        self._asides = [*self._spans[Cue.ASIDE], *self._spans[Cue.FILLER], *self._spans[Cue.OPENER]]
        self._asides += self._spans[Cue.POLITE] if called else []
        self._asides.sort()
        self.idle = {index for start, end in self._asides for index in range(start, end)}
        """The tokens that may be no more than asides."""

    def begins(self, cue: Cue, at: int) -> bool:
        return any(start == at for start, _ in self._spans[cue])

    def ends(self, cue: Cue, at: int) -> bool:
        return any(end == at for _, end in self._spans[cue])

    def spans(self, cue: Cue, start: int, end: int) -> bool:
        return (start, end) in self._spans[cue]

    def within(self, cue: Cue, start: int, end: int) -> bool:
        return any(start <= first and last <= end for first, last in self._spans[cue])

    def past_fillers(self, at: int) -> list[int]:
        """Where a phrase goes on, if a filler with a pause on each side breaks into it here."""
        tokens = self._tokens
        return [
            end
            for start, end in self._spans[Cue.FILLER]
            if start == at and end < len(tokens) and tokens[at - 1].pause and tokens[end - 1].pause
        ]

    def casts_doubt(self, start: int, end: int) -> bool:
        """Whether any of these words belongs to a question, a denial or a deliberation."""
        cues = (Cue.NEGATION, Cue.CONDITION, Cue.HEDGE, Cue.WEIGHS)
        return any(token.pause is Pause.QUESTION for token in self._tokens[start:end]) or any(
            start <= first < end for cue in cues for first, _ in self._spans[cue]
        )

    def only_asides(self, start: int, end: int, *also: Cue) -> bool:
        return end in self._past_asides(start, *also)

    def _past_asides(self, start: int, *also: Cue) -> set[int]:
        """Every place that can be reached from a token by passing over asides."""
        reached = {start}
        for first, last in sorted(self._asides + [span for cue in also for span in self._spans[cue]]):
            if first in reached:
                reached.add(last)
        return reached

    def before(self, start: int) -> Context:
        tokens = self._tokens
        if self.only_asides(0, start):
            return Context.CLEAR
        sentence = max((at + 1 for at in range(start) if tokens[at].pause >= Pause.STOP), default=0)
        if self.only_asides(sentence, start):
            return Context.APART
        if self.only_asides(sentence, start, Cue.HEDGE):
            return Context.HEDGED
        clause = max(sentence, start - _CLAUSE)
        talk_ends = min(at for at in range(sentence, start + 1) if self.only_asides(at, start))
        apart = any(tokens[at - 1].pause or self.begins(Cue.OPENER, at) for at in range(talk_ends, start))
        apart = apart or tokens[start - 1].pause > Pause.NONE
        if self.within(Cue.CONDITION, clause, start):
            return Context.TALK
        if self.ends(Cue.HEDGE, talk_ends) and not self.within(Cue.NEGATION, clause, start):
            return Context.HEDGED
        if self.ends(Cue.REPORT, talk_ends) or (not apart and self.ends(Cue.GOVERNS, talk_ends)):
            return Context.TALK
        if self.within(Cue.REPORT, clause, start):
            return Context.HEDGED if apart else Context.TALK
        if not apart and self.within(Cue.NEGATION, max(clause, start - 4), start):
            return Context.TALK
        if self.ends(Cue.NEGATION, start):  # a stressed "don't" has a pause after it
            return Context.HEDGED
        return Context.APART if apart else Context.JOINED

    def after(self, end: int, question: bool, may_trail: bool) -> Context:
        tokens, size = self._tokens, len(self._tokens)
        sentence = next((at + 1 for at in range(end - 1, size) if tokens[at].pause >= Pause.STOP), size)
        asked = tokens[sentence - 1].pause is Pause.QUESTION and sentence > end and not question
        reached = self._past_asides(end)
        if any(self.begins(Cue.RETRACTS, at) for at in reached):
            return Context.TALK
        if size in reached:
            return Context.HEDGED if asked else Context.CLEAR
        if self.only_asides(end, size, Cue.HEDGE):
            return Context.HEDGED
        talk_begins = max(reached)
        if self.begins(Cue.REASON, talk_begins):
            return Context.HEDGED if asked else Context.CLEAR
        if any(self.begins(Cue.UNSETTLES, at) for at in reached) or asked:
            return Context.TALK if talk_begins < sentence else Context.HEDGED
        if may_trail and any(self.begins(Cue.TRAILS, at) for at in reached):
            return Context.JOINED
        if any(tokens[at - 1].pause for at in range(end, talk_begins + 1)):
            return Context.TALK if self.within(Cue.CONDITION, end, sentence) else Context.APART
        return Context.TALK if self.begins(Cue.CONTINUES, end) else Context.JOINED
