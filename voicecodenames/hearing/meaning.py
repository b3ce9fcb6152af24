"""What a reading means. The templates decide, once the words of other voices are left out."""

from dataclasses import dataclass, replace
from functools import lru_cache

from voicecodenames.hearing.expected import ECHOED, Expected, phrases
from voicecodenames.hearing.readings import Reading
from voicecodenames.language.folder import Words
from voicecodenames.language.sentence import Meaning as Spot
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words.lexicon import english

PUNCTUATION = ",.!?"
PICKS = (Act.GUESS, Act.COVER)
FLAWED = (Act.UNCLEAR, Act.NO_NUMBER, Act.NO_SUCH_CARD)
"""Something is missing, which may yet be said."""
FREE_WORD = (Act.CLUE, Act.MEND, *FLAWED)


@dataclass(frozen=True)
class Meaning:
    heard: Heard
    start: int
    end: int
    """Of the phrase, among the reading's words."""
    words: Words
    bare: bool
    called: bool
    weight: int


def essence(command: Command) -> Command:
    """What must be heard right. A clue's word is judged apart, and further cards get their own read-back."""
    return Command(command.act, None if command.act in FREE_WORD else command.word, command.number)


@lru_cache(maxsize=1024)
def spots(words: Words, listening: Listening) -> list[Spot]:
    found = _spot(words, listening)
    if words and (listening.stage is Stage.CLUE or listening.needs_number) and not found:
        last = words[-1].rstrip(PUNCTUATION)
        if (number := _numbers_by_sound().get(last, last)) != last:  # "Ocean, too."
            found = _spot((*words[:-1], words[-1].replace(last, number)), listening)
            return list(map(_in_doubt, found)) if last in ECHOED.values() else found
    return found


def _spot(words: Words, listening: Listening) -> list[Spot]:
    return [spot] if (spot := phrases().meaning(words, listening)) else []


def _in_doubt(spot: Spot) -> Spot:
    return replace(spot, heard=replace(spot.heard, meant=0.5))


def meaning(reading: Reading, listening: Listening) -> Meaning | None:
    """None is talk. A faint word at either end counts only as a part of the phrase."""
    words = reading.words
    first, last = reading.near or (0, len(words))
    cuts = {(first, last)}
    if last - first < len(words):
        whole = (spot for spot in spots(words, listening) if spot.start < last and first < spot.end)
        cuts |= {
            (min(first, spot.start), max(last, spot.end)) for spot in whole if not spot.heard.command.then
        }
    found = [
        Meaning(
            spot.heard,
            start + spot.start,
            start + spot.end,
            words[start:end][spot.start : spot.end],
            spot.bare,
            spot.called,
            spot.weight,
        )
        for start, end in sorted(cuts)
        for spot in spots(words[start:end], listening)
    ]
    return max(found, key=lambda one: (one.heard.is_plain, one.weight, one.start), default=None)


def named(reading: Reading, listening: Listening) -> str | int | None:
    """The last card in a reading, or where a clue is due its last number, however the rest was heard."""
    first, last = reading.near or (0, len(reading.words))
    words = [word.rstrip(PUNCTUATION) for word in reading.words[first : last + 1]]
    names = _names(Expected.at(listening))
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 3), end):
            if (name := " ".join(words[start:end])) in names:
                return names[name]
    ends_on = _numbers_by_sound().get(words[-1]) if words and listening.stage is Stage.CLUE else None
    return names.get(ends_on or "")


@lru_cache(maxsize=4)
def _names(expected: Expected) -> dict[str, str | int]:
    if expected.clue:
        numbers = phrases().words.numbers
        return {**{str(value): value for value in numbers.values()}, **numbers}
    # A thing in two pictures names the first, as it does in a command.
    return {" ".join(way): card for card, ways in reversed(expected.ways.items()) for way in ways}


@lru_cache(maxsize=1)
def _numbers_by_sound() -> dict[str, str]:
    numbers = phrases().words.numbers
    twins = {twin: word for word in numbers for twin in english().homophones(word) if twin not in numbers}
    return twins | {sound: word for word, sound in ECHOED.items()}
