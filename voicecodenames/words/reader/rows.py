"""Cuts a text into rows of cells: by JSON, by its separators, or at its spaces."""

import csv
import itertools
import json
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from voicecodenames.messages import Message
from voicecodenames.words.reader import spaces
from voicecodenames.words.reader.cards import MARKER, tidy
from voicecodenames.words.reader.reading import (
    BOARD_SIZE,
    MOST_WORDS,
    Dropped,
    Reading,
    Row,
    Unreadable,
    too_many,
)
from voicecodenames.words.reader.spaces import Cells, Lines

_MARKS = "\t;|,\uff0c\uff1b\u3001\u060c\u061b"  # with those of Chinese, Japanese and Arabic
_A_COMMENT = Message("left-out.comment")
_MOST_PIECES = 4 * MOST_WORDS
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\x1a]"
    "|(?<![^\0-\x7f])[\u200c\u200d]|[\u200c\u200d](?![^\0-\x7f])"
)
_BROKEN_CELL = re.compile(r'(?<![^\n,;\t])"(?:[^"]|""){0,999}+"(?![^\n,;\t])')
_QUOTED = re.compile(
    rf'(?<![^\s{_MARKS}])(?:"((?:[^"]|""){{0,999}}+)"|[“„«]([^“”»]{{0,99}})[“”»]|\'([^\']{{0,99}})\')'
    rf"(?= *+(?:[{_MARKS}=]|$))"
)
_COMMENT = re.compile(r'\s*+(#(?!\d)|"#\s|//|"?sep=.?"?\s*$|```)')
_LEFT_OUT = re.compile(r"# [^\W\d]+ [^\W\d]+ \(([^()]{1,40})\): (.+)")
"""As `left_out` writes it, in any language."""
_LABEL = re.compile(r"[^,;\t]*+(?<=:)[\s,;]*+$|[^,;\t:\"“]{1,30}:\s(?=[^,;\t]*+[,;\t][^,;\t]++[,;\t].)")
_PROGRAM = re.compile(r"""^[\[{(]++\s*+(["'{\[]|$)|= *+[\[{`]|[\[{]$|^export default|^<[?!]""")


def cut(text: str, reading: Reading, long_cards: Collection[str]) -> list[Row]:
    text = _INVISIBLE.sub("", text).replace("\u00a0", " ")
    if re.match(r'\s*+[\[{][\s\[{]*+"', text):
        return _from_json(text, reading)
    lines = _lines(text, reading)
    marks = _separators(lines)
    cells = _separated(lines, marks) if marks else spaces.cut(lines, reading, long_cards)
    # One grid may number every cell. In other cells, quotes keep such a mark as part of the card.
    all_marked = 2 * sum(bool(MARKER.match(each[-1].strip('"'))) for each in cells.values()) > len(cells) > 2

    def clean(cell: str, line: str) -> str:
        marker = MARKER.match(cell := cell.strip('"') if all_marked else cell)
        return tidy(cell[marker.end() :] if marker and (all_marked or f'"{cell}' not in line) else cell)

    rows = (Row(n, [clean(cell, lines[n]) for cell in each], lines[n]) for n, each in cells.items())
    return [row for row in rows if any(row.cells)]


def left_out(dropped: Dropped, worded: Callable[[str], str]) -> str:
    """A comment that is read as this again, so that it can still be kept."""
    if dropped.why == _A_COMMENT:
        return dropped.text
    why = Message("left-out.fault") if dropped.is_fault else dropped.why
    return f"# {worded(Message('left-out.mark'))} ({worded(why)}): {dropped.text}"


def _from_json(text: str, reading: Reading) -> list[Row]:
    """Online versions of the game keep their lists so. An item's place stands for its line."""
    try:
        whole = json.loads(text)
        named = {path: _flat(items) for path, items in _lists_in(whole, ())}
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Unreadable(line, Message("line.bad-json")) from None
    paths = [path for path in named if path[-1:] == ("words",)] or list(named)
    if len(paths) > 1:
        names = [" / ".join(path) for path in paths]
        doubt = Message("line.lists", n=len(names), names=", ".join(names)[:100])
        place = reading.ask(1, doubt, Message("cure.lists"), *names, Message("option.all"))
        paths = paths[place : place + 1] or paths
    others = [name for name in whole if isinstance(whole, dict) and not isinstance(whole[name], list | dict)]
    for name in [*others, *(" / ".join(path) for path in sorted(named.keys() - paths))]:
        reading.drop(1, name, Message("left-out.json"))
    found = [item for path in paths for item in named[path]]
    if found and all(isinstance(item, dict) for item in found):
        headings = list(found[0])[:BOARD_SIZE]
        table = [headings, *([item.get(name) or "" for name in headings] for item in found[:_MOST_PIECES])]
        return [Row(line, [tidy(str(cell)) for cell in cells]) for line, cells in enumerate(table)]
    if not (found and all(isinstance(word, str) for word in found)):
        raise Unreadable(1, Message("line.other-json"))
    return [Row(line, [tidy(word)], f'"{word}"') for line, word in enumerate(found[:_MOST_PIECES], 1)]


def _lists_in(value: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """Each list, however deep, with the names that lead to it."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _lists_in(inner, (*path, name))
    elif isinstance(value, list) and value and all(map(_is_deck, value)):
        for number, deck in enumerate(value, 1):
            yield from _lists_in(deck, (*path, f"{number} {deck.get('name', '')}".strip()))
    elif isinstance(value, list):
        yield path, value


def _is_deck(item: object) -> bool:
    """As against one card with its details, which may have a list of tags."""
    return isinstance(item, dict) and any(isinstance(item.get(name), list) for name in ("words", "cards"))


def _flat(items: list[Any]) -> list[Any]:
    return [leaf for item in items for leaf in (_flat(item) if isinstance(item, list) else [item])]


def _lines(text: str, reading: Reading) -> Lines:
    """Those that may hold cards, by number, without their bullets, numbers and labels."""
    # A spreadsheet's cell can have a line break in it.
    text = "\n".join(text.replace("\0", "\1").splitlines())
    text = _BROKEN_CELL.sub(lambda cell: cell[0].replace("\n", "\0"), text)
    lines: Lines = {}
    number, room = 0, _MOST_PIECES
    for line in text.split("\n"):
        first, number = number + 1, number + 1 + line.count("\0")
        if line.isalnum() and len(lines) <= MOST_WORDS:  # most are, and need none of this
            lines[first] = line
            continue
        if not line.strip(' "\0' + _MARKS):
            continue
        if number > first:
            reading.drop(first, line.replace("\0", " / "), Message("left-out.breaks"))
        line = line.replace("\0", " ").rstrip(" " + _MARKS)
        if (room := room - 1 - sum(map(line.count, _MARKS))) < 0 or len(lines) > MOST_WORDS + BOARD_SIZE:
            raise too_many(first)
        if noted := _LEFT_OUT.fullmatch(line):
            if not reading.drops_unless_kept(first, noted[2], noted[1]):
                lines[first] = noted[2]
            continue
        if _COMMENT.match(line) and reading.drops_unless_kept(first, line.strip(), _A_COMMENT):
            continue
        if not lines and _PROGRAM.search(line.strip()):
            raise Unreadable(first, Message("line.program"))
        if (label := _LABEL.match(line)) and reading.drops_unless_kept(
            first, label[0].strip(), Message("left-out.label")
        ):
            line = line[label.end() :]
        if frozenset(_MARKS).isdisjoint(line) and len(items := re.split(r"\s\d{1,6}[.)]\s", line)) > 2:
            line = "\t".join(items)  # 1. whale 2. ice cream 3. shoe
        if line:
            lines[first] = line
    markers = {number: marker for number, line in lines.items() if (marker := MARKER.match(line))}
    are_rare = 2 * sum(bool(marker["number"]) for marker in markers.values()) < len(lines)
    for number, marker in markers.items():
        rare = are_rare and marker["number"]  # "#1 fan"
        if rare and not reading.drops_unless_kept(number, marker[0].strip(), Message("left-out.numbering")):
            lines[number] = f'"{lines[number].strip()}"'
        else:  # spaces, so that a grid's columns stay where they were
            lines[number] = " " * marker.end() + lines[number][marker.end() :]
    return lines


def _separators(lines: Lines) -> str:
    """All that the text uses; but where one alone makes a regular table, the others are part of cards."""
    bare = (line if line.isalnum() else _QUOTED.sub("_", line).strip() for line in lines.values())
    table = list(itertools.dropwhile(frozenset(_MARKS).isdisjoint, bare))
    used = [mark for mark in _MARKS if any(mark in line for line in table)]
    for mark in used:
        others = [any(other in line for other in used if other != mark) for line in table]
        if len({line.count(mark) for line in table}) == 1 and (2 * sum(others) < len(table) or not others[0]):
            return mark
    return "".join(used)


def _separated(lines: Lines, marks: str) -> Cells:
    def as_csv(found: re.Match[str]) -> str:
        quoted = found[1] or (found[2] or found[3] or "").replace('"', '""')
        return "\0" if found[0] in marks else f'"{quoted}"'

    # The csv module takes one separator and one kind of quote.
    pieces = re.compile(f"{_QUOTED.pattern}|[{marks}]")
    cells = {}
    for number, line in lines.items():
        try:
            cells[number] = next(
                csv.reader([pieces.sub(as_csv, line)], delimiter="\0", skipinitialspace=True)
            )
        except csv.Error:
            raise Unreadable(number, Message("line.too-long")) from None
    return cells
