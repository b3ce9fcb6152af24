"""Cuts lines that have no separator, where a space is either inside a card or between two."""

import itertools
import re
from collections import Counter

from voicecodenames.game.choosing import WORD_CARDS, WORD_COLUMNS
from voicecodenames.words.cards import MOST_PIECES, LineError, too_many

BOARD_WIDTH, BOARD_SIZE = WORD_COLUMNS, WORD_CARDS
_LONGEST_PHRASE = 9
"""In words. A file of one line with more is a list."""
_COUNT = re.compile(r"\s*(\d{1,6})\s")

Lines = dict[int, str]
Cut = dict[int, list[str]]
"""The cells of each line, by its number."""


def counts_up(cells: list[str]) -> bool:
    """Whether these only number the rows or columns."""
    numbers = [cell.lstrip("0") or "0" for cell in cells]
    return len(cells) >= 3 and any(
        numbers == [str(n) for n in range(start, start + len(cells))] for start in (0, 1)
    )


def cut_at_spaces(lines: Lines, *, board: bool) -> Cut:
    room = MOST_PIECES
    for number, line in lines.items():
        room -= len(line.split(maxsplit=room))
        if room < 0:
            raise too_many(number)
    lines = _without_counting(lines)
    whole = {number: [line] for number, line in lines.items()}
    if not any(" " in line.strip() for line in lines.values()):
        return whole
    words = {number: _words(line) for number, line in lines.items()}
    wide = {
        number: line for number, line in lines.items() if len(words[number]) > 2 or len(_at_gaps(line)) > 1
    }
    if 2 * len(wide) <= len(lines):
        return whole
    if len(lines) == 1:
        return _one_line(*lines.popitem(), board=board)
    if len(wide) > 1 and (grid := _grid(wide, words)):
        return whole | grid
    count = sum(map(len, words.values()))
    if board and (count < BOARD_SIZE or (count == BOARD_SIZE and len(lines) != BOARD_WIDTH)):
        return words
    usual, times = Counter(len(words[number]) for number in wide).most_common(1)[0]
    # Titles and names vary in length; the rows of a grid hardly do.
    if len(lines) > 2 * BOARD_WIDTH and (board or times < 0.8 * len(lines)):
        return whole
    usual = BOARD_WIDTH if board else usual
    odd = next((number for number in wide if len(words[number]) != usual), next(iter(wide)))
    raise LineError(
        odd,
        f"has {len(words[odd])} words with only spaces between: "
        "put commas between cards, or quotes round a card",
    )


def _without_counting(lines: Lines) -> Lines:
    """Drops the numbers of "1 whale", "2 shoe"; but not of "7 up" alone."""
    found = {number: match for number, line in lines.items() if (match := _COUNT.match(line))}
    if len(found) < len(lines) - 1 or not counts_up([match[1] for match in found.values()]):
        return dict(lines)
    return lines | {
        number: " " * match.end() + lines[number][match.end() :] for number, match in found.items()
    }


def _words(line: str) -> list[str]:
    items = re.split(r"\s\d{1,6}[.)]\s", line)  # 1. whale 2. ice cream 3. shoe
    if len(items) > 2:
        return items
    if _has_sound(line):
        return [line]
    return re.findall(r'"[^"]{1,80}"|“[^”]{1,80}”|\S+', line)


def _has_sound(line: str) -> bool:
    return " = " in line or "(sounds like" in line.lower()


def _at_gaps(line: str) -> list[str]:
    """Spaces that line up a list of sounds aren't gaps."""
    return [line] if _has_sound(line) else re.split(r"\s{2,}", line.strip())


def _one_line(number: int, line: str, *, board: bool) -> Cut:
    words, cells = _words(line), _at_gaps(line)
    if 2 * len(cells) > len(words) > 2:
        return {number: cells}
    if board and len(words) > BOARD_SIZE:
        raise LineError(
            number,
            f"has {len(words)} words and a board needs {BOARD_SIZE}: "
            "remove some, or put commas between cards if any has a space in it",
        )
    return {number: words if board or len(words) > _LONGEST_PHRASE else [line]}


def _grid(lines: Lines, words: Cut) -> Cut | None:
    """The first way of cutting the lines that gives rows of one width, with or without a title."""
    below_title = dict(itertools.islice(lines.items(), 1, None))
    at_gaps = {number: _at_gaps(line) for number, line in lines.items()}
    for rows in (lines, below_title) if len(below_title) == BOARD_WIDTH else (lines,):
        # Each with its narrowest width: three words a line, singly spaced, are as likely to be names.
        cuts = [({number: at_gaps[number] for number in rows}, 2)]
        if any(len(at_gaps[number]) > 1 for number in rows):
            cuts.append((_at_columns(rows), 3))
        cuts.append(({number: words[number] for number in rows}, 4))
        even = [cut for cut, narrowest in cuts if _is_even(cut, narrowest)]
        if even:
            # Two cards that nearly touch in every row would make the grid a column too narrow.
            return next((cut for cut in even if sum(map(len, cut.values())) == BOARD_SIZE), even[0])
    return None


def _is_even(cut: Cut, narrowest: int) -> bool:
    *widths, last = map(len, cut.values())
    has_gaps = any(len(_at_gaps(cell)) > 1 for cells in cut.values() for cell in cells)
    return len(set(widths)) == 1 and widths[0] >= max(narrowest, last) and not has_gaps


def _at_columns(lines: Lines) -> Cut:
    """Cuts where every line starts a word: a column's longest card may have only one space after it."""
    starts = [{word.start() for word in re.finditer(r"\S+", line)} for line in lines.values()]
    # The last row may be short, and has no say beyond its end.
    common = {
        start for start in set.intersection(*starts[:-1]) if start in starts[-1] or start > max(starts[-1])
    }
    edges = list(itertools.pairwise([0, *sorted(common)[1:], None]))
    return {number: [line[a:b] for a, b in edges if line[a:b].strip()] for number, line in lines.items()}
