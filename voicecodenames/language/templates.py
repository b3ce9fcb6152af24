"""A folder's phrases.toml, and which of its phrases are open at a moment of the game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from voicecodenames.language.automaton import Automaton, Node, State
from voicecodenames.referee.commands import Act, Strength
from voicecodenames.referee.listening import Listening, Stage


class When(StrEnum):
    CLUE = "clue"
    BARE_CLUE = "bare-clue"
    LONE_WORD = "lone-word"
    """A word with no lead and no number can only be meant as a clue."""
    GUESS = "guess"
    RUN = "run"
    COVER = "cover"
    ANSWER = "answer"
    NUMBER = "number"
    SIDE = "side"
    WRONG_SIDE = "wrong-side"
    """A guess was just read back, or asked about, with its side."""
    SUDDEN_DEATH = "sudden-death"
    CORRECTION = "correction"
    """A card was just asked about or read back."""
    WHICH_CARD = "which-card"
    READ_BACK = "read-back"
    OBJECTION = "objection"
    DENIAL = "denial"
    """As OBJECTION, or a clue was just taken. Guessers greet a clue with "wait", so that is no denial."""
    NOTHING_WAITS = "nothing-waits"
    JUST_PASSED = "just-passed"
    NO_QUESTION = "no-question"
    MEND = "mend"
    CLUE_TAKEN = "clue-taken"
    DICTATION = "dictation"
    LISTING = "listing"
    """Bare words are dictated cards, as they aren't after "Referee"."""
    PAUSED = "paused"
    OVER = "over"
    GUESTS = "guests"
    ALWAYS = "always"


class Stands(StrEnum):
    """What becomes of a phrase that has an aside beside it."""

    FIRM = "firm"
    ASKED = "asked"
    """Its words are everyday ones, so it is then only a maybe."""
    ALONE = "alone"
    """It is then talk."""
    ANYWHERE = "anywhere"
    """It needn't even be a clause. This is for objections, which change nothing."""


@dataclass(frozen=True, eq=False)
class Phrase:
    """Templates that mean the same, as firmly."""

    act: Act | None
    """None for talk that only looks like a command."""
    strength: Strength
    rank: int
    when: When = When.ALWAYS
    stands: Stands = Stands.FIRM
    word: str | None = None
    bare: bool = False
    question: bool = False
    out_of_turn: bool = False
    has_a_verb: bool = False
    """It is an order, and not just the name of what is wanted."""


class Templates:
    def __init__(self, data: dict[str, Any]) -> None:
        self._automaton = Automaton[Phrase](data["rules"])
        self._phrases: dict[Phrase, Node[Phrase]] = {}
        self._starts: dict[tuple[frozenset[When], bool], State[Phrase]] = {}
        for rank, entry in enumerate(data["phrase"]):
            templates = {strength: entry.pop(strength, []) for strength in Strength}
            orders = entry.pop("order", [])
            act = Act(entry.pop("act")) if "act" in entry else None
            entry |= {
                key: kind(entry[key]) for key, kind in (("when", When), ("stands", Stands)) if key in entry
            }
            for strength, texts in templates.items():
                self._add(Phrase(act, strength, rank, **entry), texts)
            for lead, question in (("[<urging>]", False), ("<politely>", True)):
                order = Phrase(act, Strength.CALL, rank, **entry | {"question": question, "has_a_verb": True})
                self._add(order, [f"{lead} ({text}) [<awhile>]" for text in orders])

    def _add(self, phrase: Phrase, texts: list[str]) -> None:
        if texts:
            self._phrases[phrase] = self._automaton.add(texts, phrase)

    def beginnings(self, now: frozenset[When], called: bool) -> list[Node[Phrase]]:
        return [node for phrase, node in self._phrases.items() if _is_open(phrase, now, called)]

    def start(self, now: frozenset[When], called: bool) -> State[Phrase]:
        if (now, called) not in self._starts:
            self._starts[now, called] = self._automaton.state(self.beginnings(now, called))
        return self._starts[now, called]


def _is_open(phrase: Phrase, now: frozenset[When], called: bool) -> bool:
    if called:
        return phrase.when in now or (phrase.out_of_turn and When.DICTATION not in now)
    if phrase.strength is Strength.CALL:
        return False
    if When.PAUSED in now or When.DICTATION in now:
        return phrase.when in now and (phrase.when is not When.ALWAYS or phrase.act is None)
    return phrase.when in now or (phrase.out_of_turn and phrase.strength is Strength.DECISION)


def moments(listening: Listening, called: bool, typed: bool = False) -> frozenset[When]:
    stage, about = listening.stage, listening.about.act if listening.about else None
    covering = stage is Stage.COVER or listening.may_cover
    picking = stage is Stage.GUESS or covering
    read_back = listening.reading_back
    about_card = picking and about in (None, Act.GUESS, Act.COVER)
    just_clued = listening.objectable and about is Act.CLUE
    holds = {
        When.ALWAYS: True,
        When.CLUE: stage is Stage.CLUE or just_clued,
        When.BARE_CLUE: (stage is Stage.CLUE or just_clued) and (listening.bare_clues or called),
        When.LONE_WORD: stage is Stage.CLUE and listening.addressed and not listening.asking,
        When.GUESS: picking,
        When.RUN: stage is Stage.GUESS and listening.on_a_run,
        When.COVER: covering,
        When.ANSWER: listening.asking or typed,
        When.NUMBER: listening.needs_number,
        When.SIDE: listening.needs_side,
        When.WRONG_SIDE: listening.sudden_death and about is Act.GUESS,
        When.SUDDEN_DEATH: stage is Stage.GUESS and listening.sudden_death,
        When.CORRECTION: about_card and (listening.asking or read_back),
        When.WHICH_CARD: (about_card and listening.asking) or listening.needs_card,
        When.READ_BACK: read_back and not listening.asking,
        When.OBJECTION: listening.asking or read_back,
        When.DENIAL: listening.asking
        or listening.objectable
        or listening.needs_number
        or listening.needs_side
        or listening.needs_card
        or typed,
        When.NOTHING_WAITS: not (listening.asking or read_back or called),
        When.NO_QUESTION: not (listening.asking or read_back),
        When.JUST_PASSED: listening.objectable and about is Act.PASS,
        When.MEND: listening.mendable and about not in (Act.GUESS, Act.PASS),
        When.CLUE_TAKEN: listening.mendable and about in (Act.CLUE, Act.MEND),
        When.DICTATION: stage is Stage.DICTATION,
        When.LISTING: stage is Stage.DICTATION and (typed or listening.addressed or not called),
        When.PAUSED: stage is Stage.PAUSED,
        When.GUESTS: bool(listening.guests),
        When.OVER: stage is Stage.OVER,
    }
    return frozenset(when for when, now in holds.items() if now)
