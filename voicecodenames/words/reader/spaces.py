"""Cuts lines that have no separator, where a space is either inside a card or between two."""

import itertools
import re
from collections import Counter
from collections.abc import Collection

from voicecodenames.messages import Message
from voicecodenames.words.reader.cards import MOST_LETTERS
from voicecodenames.words.reader.reading import BOARD_SIZE, BOARD_WIDTH, Reading
from voicecodenames.words.reader.tables import counts_up

Lines = dict[int, str]
Cells = dict[int, list[str]]

_WORD = re.compile(r'"(?:[^"]|""){1,200}"|“[^”]{1,80}”|\S+')


def cut(lines: Lines, reading: Reading, long_cards: Collection[str]) -> Cells:
    counted = {n: found for n, line in lines.items() if (found := re.match(r"\s*+(\d{1,6})\s", line))}
    if len(counted) >= len(lines) - 1 and counts_up([found[1] for found in counted.values()]):
        lines = lines | {n: " " * found.end() + lines[n][found.end() :] for n, found in counted.items()}
    whole = {number: [line] for number, line in lines.items()}
    spaced = {n: line for n, line in lines.items() if " " in line and not re.search(r"(?i)=|\(sounds", line)}
    words = {number: _WORD.findall(line) for number, line in spaced.items()}
    gapped = {n: cells for n, line in spaced.items() if len(cells := re.split(r"\s{2,}", line.strip())) > 1}
    if 2 * len(gapped) > len(lines) and 3 * sum(map(len, gapped.values())) > sum(
        len(words[n]) for n in gapped
    ):
        return whole | (_at_columns(spaced, spaced) or _at_columns(spaced, gapped) or gapped)
    wide = {number: each for number, each in words.items() if len(each) > 2}
    if 2 * len(wide) <= len(lines):
        return whole

    *widths, last = map(len, wide.values())
    usual, times = Counter([*widths, last]).most_common(1)[0]
    if widths[1:] == [BOARD_WIDTH] * 4 and last == BOARD_WIDTH != widths[0]:
        del wide[min(wide)], widths[0]  # a title
    is_grid = set(widths) <= {usual} and usual >= max(last, 4)
    # Titles and names are short and vary in length; the rows of a grid hardly do.
    are_short = 2 * sum(len(lines[number]) <= 1.5 * MOST_LETTERS for number in wide) > len(wide)
    are_phrases = len(lines) > 10 and are_short and (reading.is_board or times < 0.8 * len(lines))
    if (are_phrases and not is_grid) or (len(lines) == 1 and usual < 10 and not reading.is_board):
        return whole
    if reading.is_board and not is_grid and sum(map(len, words.values())) <= BOARD_SIZE:
        is_grid, wide = len(lines) != BOARD_WIDTH or sum(map(len, words.values())) < BOARD_SIZE, words
    odd = next((n for n in wide if len(wide[n]) != (BOARD_WIDTH if reading.is_board else usual)), min(wide))
    doubt = Message("line.spaces", n=len(wide[odd]))
    cure = Message("cure.spaces")
    if reading.ask(
        odd, doubt, cure, Message("option.each-word"), Message("option.each-line"), assume=is_grid
    ):
        return whole
    return whole | {n: _joined(each, n, reading, long_cards) for n, each in wide.items()}


def _joined(words: list[str], line: int, reading: Reading, long_cards: Collection[str]) -> list[str]:
    cells = words[:1]
    for word in words[1:]:
        pair = f"{cells[-1]} {word}".lower()
        doubt, cure = Message("line.one-or-two", text=pair), Message("cure.commas")
        if pair in long_cards and not reading.ask(
            line, doubt, cure, Message("option.one"), Message("option.two")
        ):
            cells[-1] = pair
        else:
            cells.append(word)
    return cells


def _at_columns(lines: Lines, sure: Collection[int]) -> Cells | None:
    """Cuts where every row starts a word: a column's longest card may have only one space after it."""
    starts = {n: {word.start() for word in re.finditer(r"\S+", line)} for n, line in lines.items()}
    *full, last = (starts[number] for number in sure)
    if len(full) < 2:
        return None
    # The last row may be short, and has no say beyond its end.
    common = sorted(start for start in set.intersection(*full) if start in last or start > max(last))
    edges = list(itertools.pairwise([0, *common[1:], None]))
    rows = {n: line for n, line in lines.items() if n in sure or starts[n].issuperset(common)}
    cells = {n: [line[a:b].strip() for a, b in edges if line[a:b].strip()] for n, line in rows.items()}
    return None if any("  " in cell for each in cells.values() for cell in each) else cells
