"""Typed text to a command. Whether that command is legal is the game's business."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, dropwhile

from voicecodenames.game.events import Number
from voicecodenames.referee.commands import LONGEST_CLUE, Act, Command
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.phrases import NUMBERS, PHRASES, SEATS, Phrase, When, open_phrases

LONGEST_LINE = 300
_MOST_WORDS_IN_A_NAME = 3
_PUNCTUATION = ".!?:\"'“”‘’…()"
_FILLERS = ("okay", "ok", "um", "uh", "please")
# Keyboards may leave out a phrase's first word: "undo", "guess whale".
_SHORTHANDS = (["referee"], ["we"])

_Slots = dict[str, str | Number]


def parse(text: str, listening: Listening) -> Command | None:
    if len(text) > LONGEST_LINE:
        return None
    words = _words(text)
    bare = list(dropwhile(_is_filler, reversed(list(dropwhile(_is_filler, reversed(words))))))
    # A filler may be meant, too: "please, 1".
    command = next(chain(_readings(bare, listening), _readings(words, listening)), None)
    if command and command.act is Act.ROW and text.count(",") >= listening.columns - 1:
        return replace(command, word=_row_with_commas(text))
    return command


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _words(text: str) -> list[str]:
    parts = re.split(r"[\s,;]+", unicodedata.normalize("NFC", printable(text)))
    return [word for part in parts if (word := part.strip(_PUNCTUATION)).strip("-–—")]


def _fold(text: str) -> str:
    """Case, accents, spaces and punctuation make no difference."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text.casefold()) if letter.isalnum())


def _is_filler(word: str) -> bool:
    return _fold(word) in _FILLERS


def _row_with_commas(text: str) -> str:
    return re.sub(r"^\W*\w+\s+\w+\W*", "", printable(text)).lower()


def _readings(words: list[str], listening: Listening) -> Iterator[Command]:
    """Best first."""
    now = open_phrases(listening)
    led = [phrase for phrase in PHRASES if phrase.when not in (When.BARE_CLUE, When.CORRECTION)]
    bare_clues = [phrase for phrase in PHRASES if phrase.when is When.BARE_CLUE]

    def matches(phrases: Sequence[Phrase], words: list[str] = words) -> Iterator[Command]:
        for phrase in phrases:
            for slots in _match(phrase.text.split(), words, listening):
                yield _command(phrase.act, slots)

    card, about = _card(words, listening), listening.about
    objection = bool(words) and all(next(matches(led, [word]), None) == Command(Act.NO) for word in words)
    if listening.asking or (about and about.act is not Act.CLUE):
        denied = about and about.word and _fold(" ".join(words)) == _fold(f"no {about.word}")
        if objection or denied:
            yield Command(Act.NO)
        yield from matches([phrase for phrase in now if phrase.act is Act.YES])
    if card and card not in listening.turned:
        yield Command(Act.COVER if listening.stage is Stage.COVER else Act.GUESS, card)
    yield from matches([phrase for phrase in now if phrase.when is not When.BARE_CLUE])
    yield from matches(led)
    for lead in _SHORTHANDS:
        yield from matches([phrase for phrase in led if phrase.when is not When.DICTATION], lead + words)
    if listening.stage is Stage.CLUE or len(words) == 2:
        yield from matches(bare_clues)
    if objection:
        yield Command(Act.NO)


def _match(pattern: list[str], words: list[str], listening: Listening) -> Iterator[_Slots]:
    if not pattern or not words:
        if not pattern and not words:
            yield {}
    elif not pattern[0].startswith("{"):
        if _fold(pattern[0]) == _fold(words[0]):
            yield from _match(pattern[1:], words[1:], listening)
    else:
        slot = pattern[0].strip("{}")
        for length in range(1, len(words) + 1):
            if (value := _fill(slot, words[:length], listening)) is not None:
                for rest in _match(pattern[1:], words[length:], listening):
                    yield {slot: value, **rest}


def _fill(slot: str, words: list[str], listening: Listening) -> str | Number | None:
    text = " ".join(words)
    match slot:
        case "card":
            return _card(words, listening)
        case "number":
            return _number(text)
        case "place":
            return _place(text, listening.columns)
        case "seat":
            return SEATS.get(text.lower())
        case "letters":
            return _fold(text) if 2 <= len(_fold(text)) <= LONGEST_CLUE else None
        case "clue":
            fits = len(words) <= _MOST_WORDS_IN_A_NAME and len(text) <= LONGEST_CLUE
            return text if fits and not text.lower().endswith(" for") else None
        case _:
            return text.lower()


def _number(text: str) -> Number | None:
    # A number out of range is parsed, so that the refusal can say what is wrong with it.
    if re.fullmatch(r"-?[0-9]{1,6}", text):
        return int(text)
    return "unlimited" if text == "∞" else NUMBERS.get(text.lower())


def _place(text: str, last: int) -> int | None:
    number = _number(text)
    return number if isinstance(number, int) and 1 <= number <= last else None


def _card(words: list[str], listening: Listening) -> str | None:
    board, text = listening.board, " ".join(words).lower()
    if text in board:
        return text
    if len(words) == 4 and (_fold(words[0]), _fold(words[2])) == ("row", "column"):
        row, column = _place(words[1], len(board) // listening.columns), _place(words[3], listening.columns)
        if row and column:
            return board[(row - 1) * listening.columns + column - 1]
    alike = [card for card in board if _fold(card) == _fold(text)]
    return alike[0] if len(alike) == 1 and _fold(text) else None


def _command(act: Act, slots: _Slots) -> Command:
    number = slots.pop("number", slots.pop("place", None))
    word = next((str(value) for value in slots.values()), None)
    return Command(act, word, number if isinstance(number, int) else "unlimited" if number else None)
