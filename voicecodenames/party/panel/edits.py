"""Changes to an editor's text: a card mended by tap, and a file's cards added.

Each is tried in place, and read again to see that it changed just what it should. Where the text's layout
doesn't allow that, as in JSON, the whole is written out afresh, one card a line.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from voicecodenames.errors import UserError, problem
from voicecodenames.language.language import Language
from voicecodenames.messages import Message
from voicecodenames.party.panel.typed import Typed
from voicecodenames.words import lists
from voicecodenames.words.reader.cards import checked, tidy, written
from voicecodenames.words.reader.reading import Card, Reading, Unreadable
from voicecodenames.words.reader.rows import left_out

_MOST_TRIES = 20
"""Each reads the whole text."""
_MOST_TOLD = 5


def mend(typed: Typed, place: int, was: str, word: str, sound: str, language: Language) -> str:
    """`place` is among the cards of the preview, where the card read `was`. An empty `word` removes it."""
    shown = typed.read().cards
    if not 0 <= place < len(shown) or shown[place].word != was:
        raise problem("panel.text-changed")
    reading = typed.read(with_repeats=True)
    cards = reading.cards
    if not typed.is_board:
        place = [card.word for card in cards].index(was)
    new = _card(word, sound)
    wanted = [*cards[:place], *([new] if new.word else []), *cards[place + 1 :]]
    return _reading_as(
        wanted, _respelt(typed.text, cards[place], new), typed, reading, _notes(reading, language)
    )


def add(typed: Typed, file: Reading, language: Language) -> str:
    """`file` was read alone, so that its headings and columns mean what they did there."""
    reading = typed.read(with_repeats=True)
    notes = _notes(file, language)
    added = "".join(f"{line}\n" for line in [*notes, *map(written, file.cards)])
    tries = [f"{typed.text.rstrip()}\n{added}"]
    return _reading_as(
        [*reading.cards, *file.cards], tries, typed, reading, [*_notes(reading, language), *notes]
    )


def not_added(file: Reading, language: Language) -> str:
    """A sentence on what a file had that can't be put back as a card, or ""."""
    parts = [
        f"“{it.text[:50]}” ({language.worded(it.why)})"
        for it in file.dropped
        if not (it.may_keep or it.is_fault)
    ]
    more = Message("panel.and-more", n=len(parts) - _MOST_TOLD) if len(parts) > _MOST_TOLD else ""
    return Message("panel.left-out", parts=", ".join(parts[:_MOST_TOLD]), more=more) if parts else ""


def _card(word: str, sound: str) -> Card:
    if "=" in sound or " =" in word:
        raise problem("panel.no-equals")
    try:
        return checked(Card(tidy(word), tidy(sound)))
    except Unreadable as fault:
        raise problem("panel.bad-card", fault=str(fault)) from None


def _respelt(text: str, old: Card, new: Card) -> Iterator[str]:
    """The text with each likely spot on the card's line changed, in each likely way."""
    lines = text.splitlines(keepends=True)
    above, line, below = map(
        "".join, (lines[: old.line - 1], lines[old.line - 1 : old.line], lines[old.line :])
    )
    word, sound = (r"\s+".join(map(re.escape, it.split())) for it in (old.word, old.sounds_like))
    card = rf"{word}\s*(?:=|\(sounds like:?)\s*{sound}\)?" if sound else word
    for spot in re.finditer(rf'"{card}"|(?<!\w){card}(?!\w)', line.replace("’", "'"), re.IGNORECASE):
        left, right = line[: spot.start()], line[spot.end() :]
        if new.word:
            spelling = written(new)
            if new.word == old.word and not sound and not spelling.startswith('"'):
                spelling = spot[0].strip('"') + spelling.removeprefix(new.word)  # with its capitals
            changed = [left + spelling + right, f'{left}"{spelling}"{right}']
        else:
            rest = left + right.lstrip(",;|\t ") if right.strip() else left.rstrip(",;|\t ") + right
            changed = [rest, ""] if any(map(str.isalnum, rest)) else ["", rest]
        yield from (above + each + below for each in changed)


def _reading_as(
    wanted: list[Card], tries: Iterable[str], typed: Typed, before: Reading, notes: Iterable[str]
) -> str:
    def fits(text: str) -> bool:
        try:
            after = replace(typed, text=text).read(with_repeats=True)
        except UserError:
            return False
        asks_more = {it.doubt for it in after.open_questions} - {it.doubt for it in before.open_questions}
        return _spellings(after.cards) == _spellings(wanted) and not asks_more

    for text in filter(fits, itertools.islice(tries, _MOST_TRIES)):
        return text
    for question in before.open_questions:
        raise problem("panel.answer-first", line=question.line)
    return "".join(f"{note}\n" for note in notes) + lists.as_text(wanted)


def _spellings(cards: list[Card]) -> list[tuple[str, str]]:
    return [(card.word, card.sounds_like) for card in cards]


def _notes(reading: Reading, language: Language) -> list[str]:
    """Lines that hold on to what was left out, so that it can still be put back."""
    return [left_out(it, language.worded) for it in reading.dropped if it.may_keep or it.is_fault]
