"""Finds the cards in a person's text: a list, a grid or a spreadsheet's table."""

import itertools
import json
import re
from dataclasses import dataclass

from voicecodenames.words.cards import (
    MOST_LETTERS,
    MOST_PIECES,
    MOST_WORDS,
    Card,
    LineError,
    read_card,
    tidy,
    too_many,
    unmarked,
)
from voicecodenames.words.spaces import BOARD_SIZE, BOARD_WIDTH, Cut, Lines, counts_up, cut_at_spaces

_SEPARATORS = "\t;|,"
_MOST_ABOVE = 4
"""Rows of titles and headings."""

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_NOT_WORDS = re.compile(r"""\s*("?#(?!\d)|//|"?sep=.?"?\s*$|```)|[^,;\t]*:[\s,;]*$""")
_LABEL = re.compile(r"[^,;\t:]{1,30}:\s(?=.*[,;\t]|(\s*+\S++){5})")
_OPEN_QUOTE = re.compile(r'(^|[,;\t])"[^",;\t]{1,80}$')
_WORD_HEADING = re.compile(r"(code ?)?(words?|names?)|cards?|terms?|word ?list")
_SOUND_HEADING = re.compile(r"sounds?[ _-]?like|pronunciation")
_OTHER_HEADING = re.compile(r"id|no|n|nr|number|index|category|theme|topic|type|notes?|comments?|difficulty")
_PLACE_HEADING = re.compile(r"(col(umn)?|word|field)[ _]?(\d+|[a-z])")
_TITLE = re.compile(r"word|.*\b(words|word ?list|codenames)\b.*")


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return self.cells if all(self.cells) else [cell for cell in self.cells if cell]


def find_cards(text: str, *, board: bool) -> list[Card]:
    """Every card in reading order, repeats included. A board's known size settles some doubts."""
    lines = _lines(text)
    if separators := _separators(lines):
        rows = _separated(lines, separators)
    else:
        cut = cut_at_spaces(lines, board=board)
        _check_size(cut, MOST_WORDS + BOARD_SIZE)  # before the slow part; a title may be among them
        rows = _rows(cut)
    rows = [row for row in rows if any(row.cells)]
    widths = [len(row.filled) for row in rows]
    if not (board and sum(widths) == BOARD_SIZE and len(set(widths)) == 1):
        rows = _without_index(_under_headings(_without_title(rows)))
        if not board:
            _refuse_doubts(rows)
    _check_size({row.line: row.filled for row in rows})
    return [read_card(cell, row.line) for row in rows for cell in row.filled]


def _check_size(cut: Cut, most: int = MOST_WORDS) -> None:
    for number, words in zip(cut, itertools.accumulate(map(len, cut.values())), strict=True):
        if words > most:
            raise too_many(number)


def _lines(text: str) -> Lines:
    """Those that may hold words, by number, without their bullets and labels."""
    text = _INVISIBLE.sub("", text).replace("\u00a0", " ").rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    lines: Lines = {}
    for number, line in enumerate(_json_as_lines(text).splitlines(), 1):
        if not line or not line.strip(' "' + _SEPARATORS) or _NOT_WORDS.match(line):
            continue
        if _CONTROL.search(line):
            raise LineError(number, "has a control character: save the words as plain text")
        # A spreadsheet's cell can have a line break in it.
        if line.count('"') % 2 and _OPEN_QUOTE.search(lines.get(number - 1, "")):
            lines[number - 1] += f" {line.rstrip()}"
            continue
        lines[number] = line if line.isalnum() else unmarked(line.rstrip())
        if len(lines) > MOST_WORDS + _MOST_ABOVE:
            raise too_many(number)
    if len(lines) > 1 and all(map(_LABEL.match, lines.values())):  # "Row 1: whale, shoe, ..."
        return {number: line.partition(":")[2] for number, line in lines.items()}
    return lines


def _json_as_lines(text: str) -> str:
    """Online versions of the game keep their lists as JSON."""
    if not re.match(r'\s*[\[{][\s\[]*"', text):
        return text
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        items = None
    if isinstance(items, dict):
        items = items.get("words")
    if isinstance(items, list):
        words = [word for item in items for word in (item if isinstance(item, list) else [item])]
        if all(isinstance(word, str) for word in words):
            return "\n".join('"' + " ".join(word.split()).replace('"', '""') + '"' for word in words)
    raise LineError(1, "starts JSON that isn't a list of words: save them one a line")


def _separators(lines: Lines) -> str:
    """All that the text uses; but where one alone makes a regular table, the others are part of words."""
    text = "".join(map(str.strip, lines.values()))
    used = [mark for mark in _SEPARATORS if mark in text]
    for mark in used:
        counts = {line.count(mark) for line in lines.values()}
        with_others = sum(any(other in line for other in used if other != mark) for line in lines.values())
        if len(counts) == 1 and 2 * with_others < len(lines):
            return mark
    return "".join(used)


def _separated(lines: Lines, separators: str) -> list[_Row]:
    # The csv module takes one separator and one kind of quote.
    marks = re.escape(separators)
    quoted = r'"((?:[^"]|""){0,999}+)"|([“„«][^“”»]{0,99}[“”»]|\'[^\']{0,99}\')'
    cell = re.compile(rf"(?:^|[{marks}])(?: *+(?:{quoted}) *+(?=[{marks}]|$)|([^{marks}]*))")
    cut: Cut = {}
    room = MOST_PIECES
    for number, line in lines.items():
        # The space gives a line that starts with a separator its empty first cell.
        found = itertools.islice(cell.finditer(" " + line.rstrip(separators + " ")), MOST_WORDS + 2)
        cut[number] = [
            match[1].replace('""', '"') if match[1] else match[2] or match[3] or "" for match in found
        ]
        room -= len(cut[number])
        if room < 0 or len(cut[number]) > MOST_WORDS + 1:
            raise too_many(number)
    return _rows(cut)


def _rows(cut: Cut) -> list[_Row]:
    return [_Row(number, [tidy(cell, number) for cell in cells]) for number, cells in cut.items()]


def _without_title(rows: list[_Row]) -> list[_Row]:
    """A title stands alone above a table, or names itself ("Party words"), or is set off from a list."""
    lone = list(itertools.takewhile(lambda row: len(row.filled) == 1, rows[:_MOST_ABOVE]))
    if not lone:
        return rows
    first, rest = lone[0].filled[0], rows[len(lone) :]
    widths = {len(row.filled) for row in rest[:-1]}
    is_table = len(widths) == 1 and widths != {1}
    if rest and (_is_heading(rest[0]) or (is_table and (" " in first or len(rest) == BOARD_WIDTH))):
        return rest
    for place, row in enumerate(lone):
        if _TITLE.fullmatch(row.filled[0]) and all(" " in above.filled[0] for above in lone[:place]):
            below = rows[place + 1 :]
            return below[1:] if below and below[0].filled in (["word"], ["words"]) else below
    gaps = [row.line for row, below in itertools.pairwise(rows) if below.line > row.line + 1]
    return rows[1:] if " " in first and gaps == [rows[0].line] else rows


def _is_heading(row: _Row) -> bool:
    cells = row.filled
    if len(cells) < 2:
        return False
    if cells == list("abcdefghijklmnopqrstuvwxyz"[: len(cells)]) or counts_up(cells):
        return True
    kinds = (_WORD_HEADING, _SOUND_HEADING, _OTHER_HEADING, _PLACE_HEADING)
    known = [cell for cell in cells if any(kind.fullmatch(cell) for kind in kinds)]
    return len(known) == len(cells) or ("word" in cells and (len(cells) <= 3 or len(known) > 1))


def _under_headings(rows: list[_Row]) -> list[_Row]:
    """Under a row of headings, the column of words counts, with that of their sounds."""
    if len(rows) < 2 or not _is_heading(rows[0]) or _is_heading(rows[-1]):  # "word1, word2, ..." throughout
        return rows
    headings = list(enumerate(rows[0].cells))
    columns = [place for place, heading in headings if _WORD_HEADING.fullmatch(heading)]
    if len(columns) != 1:
        return rows[1:]
    sounds = [place for place, heading in headings if _SOUND_HEADING.fullmatch(heading)]
    picked = []
    for row in rows[1:]:
        word, *sound = ("".join(row.cells[place : place + 1]) for place in columns + sounds[:1])
        picked.append(_Row(row.line, [f"{word} = {sound[0]}" if any(sound) else word]))
    return picked


def _without_index(rows: list[_Row]) -> list[_Row]:
    """Drops a first column that only numbers the rows."""
    if not all(len(row.filled) > 1 for row in rows):
        return rows
    firsts = [row.filled[0].rstrip(")") for row in rows]
    if counts_up(firsts) or firsts == list("abcde"):
        return [_Row(row.line, row.filled[1:]) for row in rows]
    return rows


def _refuse_doubts(rows: list[_Row]) -> None:
    several = [row for row in rows if len(row.filled) > 1]
    if several and len(several) * 10 <= len(rows) and all(len(row.filled) == 2 for row in several):
        raise LineError(several[0].line, "could be one card or two: put it in quotes, or on two lines")
    if len(several) == len(rows) > 2 * BOARD_WIDTH:
        columns = list(zip(*(row.filled for row in rows), strict=False))
        notes = [
            column
            for column in columns
            if 3 * len(set(column)) <= len(column) or all(re.fullmatch(r"[\d.,]+", cell) for cell in column)
        ]
        if 0 < len(notes) < len(columns):
            raise LineError(
                rows[0].line,
                f'has "{notes[0][0][:MOST_LETTERS]}" in a column that may not be cards: '
                'delete that column, or head the column of cards "word"',
            )
