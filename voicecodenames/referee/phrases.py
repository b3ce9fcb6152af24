"""Everything that can be said. The grammar, the parser, the spoken help and the hints all come from here.

Slots: {card} is a word on the board, or its place; {clue} is any word; {number} is a key of NUMBERS;
{letters} are two or more letters; {seat} is a key of SEATS; {place} is one to five; {words} are a row of any
words.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening, Stage

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBERS: dict[str, int | Literal["unlimited"]] = {
    **{word: value for value, word in enumerate(NUMBER_WORDS)},
    "unlimited": "unlimited",
    "infinity": "unlimited",
}
SEATS = {
    f"{team} {spoken}": f"{team}-{seat}"
    for team in ("red", "blue")
    for spoken, seat in (("spymaster", "spymaster"), ("guesser", "guesser"), ("team", "team"))
}
CARD_BY_PLACE = "row {place} column {place}"


class When(StrEnum):
    CLUE = "a clue is awaited"
    BARE_CLUE = "a clue is awaited, and needs no lead"
    GUESS = "a guess is awaited"
    COVER = "a cover may be picked"
    ANSWER = "a question is open"
    CORRECTION = "a question about a card is open"
    OBJECTION = "a move can still be stopped"
    DENIAL = "a move can still be stopped, or a clue was just taken"
    DICTATION = "the board is being dictated"
    AWAKE = "not paused"
    ALWAYS = "always"


@dataclass(frozen=True)
class Phrase:
    text: str
    act: Act
    when: When


def _ways(act: Act, when: When, *texts: str) -> list[Phrase]:
    return [Phrase(text, act, when) for text in texts]


def _referee(act: Act, *texts: str, when: When = When.AWAKE) -> list[Phrase]:
    return _ways(act, when, *(f"referee {text}" for text in texts))


# The first way to say each act is the one that is taught. Where two phrases fit, the earlier wins: so
# "we pass" and "referee pass" pass even with PASS on the board, and a bare clue is the last resort.
PHRASES: tuple[Phrase, ...] = (
    *_ways(Act.PASS, When.GUESS, "we pass", "end our turn", "we're done", "referee pass"),
    *_referee(Act.WRONG_CLUE, "wrong clue"),
    *_referee(Act.MEND, "make it {number}", "it's spelled {letters}"),
    *_referee(Act.REPEAT, "repeat", "repeat that", "say that again"),
    *_referee(Act.REPEAT_CLUE, "what was the clue", "what's the clue", "repeat the clue"),
    *_referee(Act.SCORE, "score", "what's the score"),
    *_referee(Act.TURN, "whose turn", "whose turn is it"),
    *_referee(Act.READ_BOARD, "read the board"),
    *_referee(Act.UNDO, "undo", "undo that"),
    *_referee(Act.PENALTY, "penalty"),
    *_referee(Act.START_TIMER, "start the timer"),
    *_referee(Act.STOP_TIMER, "stop the timer"),
    *_referee(Act.PAUSE, "pause"),
    *_referee(Act.RESUME, "resume", when=When.ALWAYS),
    *_referee(Act.READY, "spymasters ready"),
    *_referee(Act.SHOW_KEY, "show the key"),
    *_referee(Act.NEW_GAME, "new game"),
    *_referee(Act.HELP, "help"),
    *_referee(Act.LESSON, "teach us"),
    *_referee(Act.ADD_SPYMASTER, "add a spymaster"),
    *_referee(Act.RESET_KEY_SCREENS, "reset the key screens"),
    *_referee(Act.SEAT_COMPUTER, "the computer is {seat}", "the computer is the {seat}"),
    *_referee(Act.SEAT_PERSON, "a person is {seat}", "a person is the {seat}"),
    *_referee(Act.DICTATE, "take down our board"),
    *_ways(Act.MEND_ROW, When.DICTATION, "word {place} is spelled {letters}", "word {place} is {clue}"),
    *_ways(Act.ROW, When.DICTATION, "row {place} {words}"),
    *_ways(Act.COVER, When.COVER, "referee cover {card}", "we cover {card}"),
    *_ways(
        Act.GUESS,
        When.GUESS,
        "we guess {card}",
        "final answer {card}",
        "{card} final answer",
        "lock in {card}",
        "we'll go with {card}",
        "referee {card}",
    ),
    *_ways(
        Act.CLUE,
        When.CLUE,
        "my clue is {clue} {number}",
        "my clue is {clue} for {number}",
        "the clue is {clue} {number}",
        "the clue is {clue} for {number}",
    ),
    *_ways(Act.YES, When.ANSWER, "yes", "yeah", "yep", "correct"),
    *_ways(Act.NO, When.DENIAL, "no", "nope"),
    *_ways(Act.NO, When.OBJECTION, "wait", "stop", "cancel"),
    *_ways(Act.GUESS, When.CORRECTION, "{card}", "no {card}"),
    *_ways(Act.CLUE, When.BARE_CLUE, "{clue} {number}", "{clue} for {number}"),
)


def _moments(listening: Listening) -> set[When]:
    stage = listening.stage
    if stage is Stage.PAUSED:
        return {When.ALWAYS}
    covering = stage is Stage.COVER or listening.may_cover
    about_card = listening.about is None or listening.about.act in (Act.GUESS, Act.COVER)
    # Guessers often greet a clue with "wait", so only a plain "no" takes one back.
    about_clue = listening.about is not None and listening.about.act is Act.CLUE
    holds = {
        When.ALWAYS: True,
        When.AWAKE: True,
        When.CLUE: stage is Stage.CLUE,
        When.BARE_CLUE: stage is Stage.CLUE and listening.bare_clues,
        When.GUESS: stage is Stage.GUESS or covering,
        When.COVER: covering,
        When.ANSWER: listening.asking,
        When.CORRECTION: listening.asking and about_card and (stage is Stage.GUESS or covering),
        When.OBJECTION: listening.asking or (listening.objectable and not about_clue),
        When.DENIAL: listening.asking or listening.objectable,
        When.DICTATION: stage is Stage.DICTATION,
    }
    return {when for when, now in holds.items() if now}


def open_phrases(listening: Listening) -> tuple[Phrase, ...]:
    """The phrases that the referee would act on now."""
    moments = _moments(listening)
    return tuple(phrase for phrase in PHRASES if phrase.when in moments)


def out_of_turn_phrases(listening: Listening) -> tuple[Phrase, ...]:
    """Moves of the other stage. Heard clearly, they are answered ("I missed the clue") but never acted on."""
    other = {Stage.CLUE: When.GUESS, Stage.GUESS: When.CLUE}.get(listening.stage)
    if other in _moments(listening):
        return ()
    return tuple(phrase for phrase in PHRASES if phrase.when is other)
