"""Finds the cards in a person's text: a list, a grid or a spreadsheet's table."""

import itertools
import json
import re
from collections import Counter
from dataclasses import dataclass

from voicecodenames.words.cards import MARKER, MOST_LETTERS, Card, LineError, read_card, tidy

MOST_WORDS = 100_000
BOARD_SIZE = 25
_BOARD_WIDTH = 5
_SEPARATORS = "\t;|,"
_LONGEST_CELL = 10 * MOST_LETTERS

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_NOT_WORDS = re.compile(r"""\s*("?#(?!\d)|//|"?sep=.?"?\s*$|```)|[^,;\t]*:[\s,;]*$""")
_WORD_HEADING = re.compile(r"(code ?)?(words?|names?)|cards?|terms?|word ?list")
_SOUND_HEADING = re.compile(r"sounds?[ _-]?like|pronunciation")
_OTHER_HEADING = re.compile(r"id|no|n|nr|number|index|category|theme|topic|type|notes?|comments?|difficulty")
_PLACE_HEADING = re.compile(r"(col(umn)?|word|field)[ _]?(\d+|[a-z])")
_TITLE = re.compile(r"words?|cards|.*\b(words|word ?list|codenames)\b.*")


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


Lines = dict[int, str]


def find_cards(text: str, *, board: bool) -> list[Card]:
    """Every card in reading order, repeats included. A board's known size settles some doubts."""
    lines = _lines(text)
    separators = _separators(lines)
    rows = _separated(lines, separators) if separators else _spaced(lines)
    rows = [row for row in rows if any(row.cells)]
    if not (board and sum(len(row.filled) for row in rows) == BOARD_SIZE and _is_even(rows)):
        rows = _without_index(_under_headings(_without_title(rows)))
        if not board:
            _refuse_doubts(rows)
    return [read_card(cell, row.line) for row in rows for cell in row.filled]


def _too_many(line: int) -> LineError:
    return LineError(line, f"is past the limit of {MOST_WORDS:,} words: use a shorter list")


def _lines(text: str) -> Lines:
    """Those that may hold words, by number."""
    text = _INVISIBLE.sub("", text).rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    lines: Lines = {}
    for number, line in enumerate(_json_as_lines(text).splitlines(), 1):
        if not line.strip(' "' + _SEPARATORS) or _NOT_WORDS.match(line):
            continue
        if _CONTROL.search(line):
            raise LineError(number, "has a control character: save the words as plain text")
        lines[number] = line.rstrip()
        if len(lines) > MOST_WORDS + 10:  # room for a title and headings
            raise _too_many(number)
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
    used = [mark for mark in _SEPARATORS if any(mark in line.strip() for line in lines.values())]
    for mark in used:
        counts = {line.count(mark) for line in lines.values()}
        with_others = sum(any(other in line for other in used if other != mark) for line in lines.values())
        if len(counts) == 1 and 2 * with_others < len(lines):
            return mark
    return "".join(used)


def _separated(lines: Lines, separators: str) -> list[_Row]:
    # The csv module takes one separator and one kind of quote, and no bullet before a quote.
    marks = re.escape(separators)
    quoted = r'"((?:[^"]|"")*+)"|([“„«][^“”»]*[“”»]|\'[^\']*\')'
    cell = re.compile(
        rf"(?:^|[{marks}])(?:[ ]*+(?:[-*•] |\d+[.)] )?(?:{quoted})[ ]*(?=[{marks}]|$)|([^{marks}]*))"
    )
    rows, words = [], 0
    for number, line in lines.items():
        cells = []
        # The space gives a line that starts with a separator its empty first cell.
        for match in cell.finditer(" " + line.rstrip(separators + " ")):
            text = match[1].replace('""', '"') if match[1] else match[2] or match[3] or ""
            cells.append(_tidy(text, number))
            words += bool(cells[-1])
            if words > MOST_WORDS * 3 or len(cells) > MOST_WORDS + 1:  # room for a table's other columns
                raise _too_many(number)
        rows.append(_Row(number, cells))
    return rows


def _tidy(cell: str, line: int) -> str:
    cell = cell.strip()
    if len(cell) > _LONGEST_CELL:
        return read_card(cell[:_LONGEST_CELL], line).word  # refused there, before any slow work
    return tidy(cell)


def _spaced(lines: Lines) -> list[_Row]:
    """With no separator, a space is either inside a card or between two."""
    bare = {number: _blank_marker(line) for number, line in _without_counting(lines).items()}
    words = {number: _words(line, number) for number, line in bare.items()}
    wide = {number: line for number, line in bare.items() if len(words[number]) >= 3}
    is_grid = 2 * len(wide) > len(lines)
    if is_grid and len(lines) > 1:
        grid = _grid(wide, words)
        if grid is None and len(lines) < BOARD_SIZE:
            raise _uneven(wide, words)
        is_grid = grid is not None
        words |= grid or {}
    if not is_grid:
        words = {number: [line] for number, line in bare.items()}
    elif len(lines) > 1:
        first = next(iter(bare))
        if len(words[first]) != Counter(map(len, words.values())).most_common(1)[0][0]:
            words[first] = [bare[first]]  # a title
    return [_Row(number, [_tidy(cell, number) for cell in cells]) for number, cells in words.items()]


def _without_counting(lines: Lines) -> Lines:
    """Drops the numbers of "1 whale", "2 shoe"; but not of "7 up" alone."""
    found = {number: re.match(r"\s*(\d{1,6})\s+(?=\S)", line) for number, line in lines.items()}
    numbers = [match[1] for match in found.values() if match]
    if len(numbers) < len(lines) - 1 or not _counts_up(numbers):
        return lines
    return {
        n: " " * match.end() + lines[n][match.end() :] if match else lines[n] for n, match in found.items()
    }


def _counts_up(cells: list[str]) -> bool:
    return len(cells) >= 3 and [cell.lstrip("0") for cell in cells] in (
        [str(n).lstrip("0") for n in range(start, start + len(cells))] for start in (0, 1)
    )


def _blank_marker(line: str) -> str:
    """Keeps the line's columns where they were."""
    marker = MARKER.match(line[:_LONGEST_CELL])
    return " " * marker.end() + line[marker.end() :] if marker else line


def _words(line: str, number: int) -> list[str]:
    if len(line.split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        raise _too_many(number)
    items = re.split(r"\s\d+[.)]\s", line)  # 1. whale 2. ice cream 3. shoe
    if len(items) >= 3:
        return items
    if re.search(r"=|\(sounds like", line, re.IGNORECASE):
        return [line]
    return re.findall(r'"[^"]{1,80}"|“[^”]{1,80}”|\S+', line)


def _grid(lines: Lines, words: dict[int, list[str]]) -> dict[int, list[str]] | None:
    """The first way of cutting the lines that gives rows of one width."""
    body = dict(itertools.islice(lines.items(), 1, None))
    for rows in (lines, body) if len(body) >= _BOARD_WIDTH else (lines,):
        by_gaps = {number: re.split(r"\s{2,}", line.strip()) for number, line in rows.items()}
        cuts = [by_gaps, {number: words[number] for number in rows}, _by_columns(rows)]
        if len(rows) == _BOARD_WIDTH:
            cuts.sort(key=lambda cut: any(len(cells) != _BOARD_WIDTH for cells in cut.values()))
        for cut in cuts:
            *widths, last = map(len, cut.values())
            if len(set(widths)) == 1 and widths[0] >= max(3, last):
                return cut
    return None


def _by_columns(lines: Lines) -> dict[int, list[str]]:
    """Cuts where every line starts a word: a column's longest word may have one space after it."""
    starts = [{word.start() for word in re.finditer(r"\S+", line)} for line in lines.values()]
    edges = [0, *sorted(set.intersection(*starts))[1:], None]
    return {number: [line[a:b] for a, b in itertools.pairwise(edges)] for number, line in lines.items()}


def _uneven(lines: Lines, words: dict[int, list[str]]) -> LineError:
    widths = Counter(len(words[number]) for number in lines)
    usual = _BOARD_WIDTH if len(lines) == _BOARD_WIDTH else widths.most_common(1)[0][0]
    odd = next((number for number in lines if len(words[number]) != usual), next(iter(lines)))
    return LineError(
        odd, f"has {len(words[odd])} words with only spaces between them: put commas between its cards"
    )


def _is_even(rows: list[_Row]) -> bool:
    return len({len(row.filled) for row in rows}) == 1 and not _is_heading(rows[0])


def _without_title(rows: list[_Row]) -> list[_Row]:
    """A title names itself ("Party words"), or is a phrase alone above a table."""
    lone = list(itertools.takewhile(lambda row: len(row.filled) == 1, rows[:4]))
    rest = rows[len(lone) :]
    if lone and len(lone) < 4 and rest and all(len(row.filled) > 1 for row in rest[:-1] or rest):
        if " " in lone[0].filled[0] or _is_heading(rest[0]) or len(rest) == _BOARD_WIDTH:
            return rest
    titles = [place for place, row in enumerate(lone) if _TITLE.fullmatch(row.filled[0])]
    return rows[1:] if titles[:1] == [0] else rows


def _is_heading(row: _Row) -> bool:
    cells = row.filled
    if len(cells) < 2:
        return False
    if cells == list("abcdefghijklmnopqrstuvwxyz"[: len(cells)]) or _counts_up(cells):
        return True
    kinds = (_WORD_HEADING, _SOUND_HEADING, _OTHER_HEADING, _PLACE_HEADING)
    known = [cell for cell in cells if any(kind.fullmatch(cell) for kind in kinds)]
    return len(known) == len(cells) or ("word" in cells and len(cells) <= 3)


def _under_headings(rows: list[_Row]) -> list[_Row]:
    """Under a row of headings, the column of words counts, with that of their sounds."""
    if len(rows) < 2 or not _is_heading(rows[0]):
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
    if _counts_up(firsts) or firsts == list("abcde"):
        return [_Row(row.line, row.filled[1:]) for row in rows]
    return rows


def _refuse_doubts(rows: list[_Row]) -> None:
    several = [row for row in rows if len(row.filled) > 1]
    if several and len(several) * 10 <= len(rows) and all(len(row.filled) == 2 for row in several):
        raise LineError(several[0].line, "could be one card or two: put it in quotes, or on two lines")
    if len(several) == len(rows) > 2 * _BOARD_WIDTH:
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
