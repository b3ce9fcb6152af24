"""How well guests' own wordings are understood, as text or spoken."""

import argparse
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bench.simulation import guests, scenes
from tests.support.models import ear_for_benchmarks
from voicecodenames.language.language import Language
from voicecodenames.language.phrases import Phrases
from voicecodenames.party.questions import load_topics
from voicecodenames.referee.commands import ABOUT_A_GUEST, Act, Command, Heard
from voicecodenames.referee.confirming import is_enquiry, is_sure
from voicecodenames.referee.listening import Listening, Stage

DATA = Path(__file__).with_name("data")
BOARD = (
    *("whale", "ship", "castle", "robot", "needle", "piano", "dragon", "apple", "bridge", "doctor"),
    *("moon", "tiger", "glass", "train", "honey", "knight", "cloud", "pirate", "garden", "mirror"),
    *("candle", "rocket", "spider", "wizard", "ice cream"),
)
SPANISH_BOARD = (
    *("ballena", "piano", "cohete", "limón", "castillo", "médico", "espejo", "tigre", "puente", "bosque"),
    *("camello", "escalera", "robot", "túnel", "jardín", "botón", "vela", "ventana", "isla", "corona"),
    *("banco", "sierra", "muñeca", "planta", "guitarra"),
)
_GUESSING = Listening(Stage.GUESS, BOARD, mendable=True)
_WHALE = Command(Act.GUESS, "whale")
PHASES = {
    "clue": Listening(Stage.CLUE, BOARD),
    "evening": Listening(Stage.CLUE, BOARD, guests=("Ana", "Ben", "Chloe", "David", "Emma", "Frank")),
    "guess": _GUESSING,
    "readback": replace(_GUESSING, about=_WHALE, objectable=True),
    "question": replace(_GUESSING, about=_WHALE, asking=True),
}
# The writers' names for calls, where they aren't an act's. For "other", any answer will do.
_CALLS = {
    "guesses-left": {Act.ASK_GUESSES_LEFT},
    "cards-left": {Act.ASK_CARDS_LEFT, Act.SCORE, Act.READ_BOARD},
    "score": {Act.SCORE, Act.ASK_CARDS_LEFT},
    "clue": {Act.REPEAT_CLUE},
    "repeat": {Act.REPEAT, Act.REPEAT_CLUE},
    "spelling": {Act.ASK_SPELLING},
    "spell": {Act.ASK_SPELLING},
    "whose-turn": {Act.TURN},
    "start-over": {Act.NEW_GAME},
    "how-to-play": {Act.HELP, Act.ASK_RULES, Act.LESSON},
    "earlier-clues": {Act.ASK_CLUES},
    "allowed": {Act.ASK_ALLOWED, Act.ASK_RULES},
    "help": {Act.HELP, Act.ASK_RULES, Act.LESSON},
}
_INCOMPLETE = {Act.NO_SUCH_CARD}
_KINDS = {
    "talk": "Table talk",
    "nothing": "Calls that ask for nothing",
    "rule": "Questions about a rule",
    "call": "Other calls",
}
_MOVES = {Act.CLUE, Act.GUESS, Act.PASS, Act.COVER, Act.MEND, Act.YES}


@dataclass(frozen=True)
class Wording:
    phase: str
    expected: str
    line: str


def phases(language: str) -> dict[str, Listening]:
    if language == "en":
        return PHASES
    guessing = replace(_GUESSING, board=SPANISH_BOARD)
    asking = replace(guessing, about=Command(Act.GUESS, "ballena"), asking=True)
    return {"clue": Listening(Stage.CLUE, SPANISH_BOARD), "guess": guessing, "answer": asking}


def phrases_of(language: str = "en") -> Phrases:
    phrases = Language(language).phrases
    load_topics(phrases, print)
    return phrases


def read(path: Path) -> Iterator[Wording]:
    for row in path.read_text(encoding="utf-8").splitlines():
        if row and not row.startswith("#"):
            yield Wording(*row.split("\t"))


def unpunctuated(line: str) -> str:
    return " ".join(re.sub(r"[^\w' -]", " ", line.lower()).split())


def outcome(wording: Wording, heard: Heard | None) -> str:
    if wording.expected == "talk":
        if heard is None:
            return "ignored"
        return "acted on" if heard.is_plain and heard.command.act in _MOVES else "asked or answered"
    if wording.expected == "nothing":
        if heard is None:
            return "call unanswered"
        changes = not is_enquiry(heard.command.act) and heard.command.act not in _INCOMPLETE
        return "right" if not changes else "a change" if heard.is_plain else "a change, offered"
    if heard is None:
        # Letting a read-back run is what a yes to it asks for.
        if (wording.phase, wording.expected) == ("readback", "yes"):
            return "right"
        return "call unanswered" if wording.expected.startswith("call") else "move ignored"
    if _is_meant(wording, heard.command):
        return "right" if heard.is_plain or wording.expected.startswith("call") else "right, as a question"
    if heard.command.act is Act.UNCLEAR:
        return "not followed"
    if wording.expected.startswith("rule") and heard.command.act is Act.ASK_RULES:
        return "another rule"
    return "wrong move" if heard.is_plain and heard.command.act in _MOVES else "wrong question or answer"


def _is_meant(wording: Wording, command: Command) -> bool:
    kind, _, rest = wording.expected.lower().partition(" ")
    match kind:
        case "rule":
            return command == Command(Act.ASK_RULES, rest)
        case "call" if rest == "other":
            return command.act not in _MOVES
        case "call" if command.act in ABOUT_A_GUEST and (command.word or "") not in wording.line:
            return False
        case "call":
            return command.act in _CALLS.get(rest, {rest})
        case "guess":
            return command.act is Act.GUESS and [command.word, *command.later_cards] == rest.split(", ")
        case "clue":
            return command.act is Act.CLUE and f"{command.word} {command.number}".lower() == rest
        case "yes":
            return command.act in (Act.YES, Act.CHEER) or command == _WHALE
        case _:
            return command.act == kind


def as_text(phrases, written=str):
    return lambda wording: phrases.understand(
        written(wording.line), phases(phrases.folder.code)[wording.phase]
    )


def as_speech():
    """In six voices in turn, in the quiet room. Of two commands in one line, the one that changes more."""
    ear, voices, seeds = ear_for_benchmarks(), itertools.cycle(guests.VOICES), itertools.count()

    def understand(wording):
        ear.expect(PHASES[wording.phase])
        line = guests.speak(wording.line, next(voices))
        scene = scenes.mix([line], "quiet", gap=1, seed=next(seeds))[0]
        events = (event for block in np.array_split(scene, len(scene) // 800) for event in ear.feed(block))
        found = [event.heard for event in events if getattr(event, "heard", None)]
        heard = min(found, key=lambda it: (is_enquiry(it.command.act), not is_sure(it)), default=None)
        return heard and replace(heard, meant=1.0 if is_sure(heard) else 0.5, which=1.0)

    return understand


def tallies(wordings, understand, on_miss=lambda line: None):
    found = defaultdict(Counter)
    for wording in wordings:
        heard = understand(wording)
        result = outcome(wording, heard)
        found[_KINDS.get(wording.expected.split()[0], "Moves")][result] += 1
        if not result.startswith(("right", "ignored")):
            got = heard and f"{heard.command.act} {heard.command.word or ''}"
            on_miss(f"    {wording.line} | {wording.expected} | {result}: {got}")
    return found


def share_right(tally):
    return (tally["right"] + tally["right, as a question"]) / tally.total()


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="script/bench wordings", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "wordings-final.tsv")
    parser.add_argument("--misses", action="store_true", help="print each line that went wrong")
    parser.add_argument("--spoken", action="store_true", help="through the ear, in the quiet room")
    options = parser.parse_args(argv)
    phrases, wordings = (
        phrases_of("es" if options.file.name.startswith("es-") else "en"),
        list(read(options.file)),
    )
    ways = {"As written": as_text(phrases), "Without punctuation": as_text(phrases, unpunctuated)}
    for title, understand in ({"Spoken": as_speech()} if options.spoken else ways).items():
        print(title)
        on_miss = print if options.misses else lambda line: None
        for name, tally in tallies(wordings, understand, on_miss).items():
            shares = ", ".join(f"{result} {count}" for result, count in tally.most_common())
            print(f"  {name} ({tally.total()}): {shares}")
    return 0
