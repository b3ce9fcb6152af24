"""Decides which rows and columns hold cards, and which are titles, headings or notes."""

import itertools
import re
from dataclasses import replace

from voicecodenames.messages import Message
from voicecodenames.resources import languages
from voicecodenames.words.reader.cards import tidy
from voicecodenames.words.reader.reading import BOARD_SIZE, BOARD_WIDTH, Reading, Row


def _in_any_language(kind: str) -> re.Pattern[str]:
    """A file gives the same cards whichever language is being played."""
    return re.compile("|".join(about["headings"][kind] for about in languages().values()))


WORD_HEADING, LIKE_A_HEADING, TITLE = map(_in_any_language, ("words", "likely", "title"))
_SOUND_HEADING = _in_any_language("sound")
_CONTACT = re.compile(r"\S+@\S+\.\w+|\+?(?:[ ()./-]*+\d){7,15}")
"""An e-mail address or a phone number."""
_HEADINGS = tuple(map(_in_any_language, ("words", "likely", "sound", "other", "contact", "place")))
_MOST_ABOVE = 4
_SAMPLE = 200


def rows_of_cards(rows: list[Row], reading: Reading) -> list[Row]:
    widths = [len(row.filled) for row in rows]
    if not rows or (reading.is_board and sum(widths) == BOARD_SIZE and len(set(widths)) == 1):
        return rows
    rows = _below_title(rows, reading)
    is_headed = len(rows) > 1 and _is_heading(rows[0], rows[1:]) and not _is_heading(rows[-1], [])
    if is_headed and reading.drops_unless_kept(
        rows[0].line, ", ".join(rows[0].filled), Message("left-out.headings")
    ):
        rows = _under_headings(rows[0], rows[1:], reading)
    if all(len(row.filled) > 1 for row in rows) and counts_up([row.filled[0] for row in rows]):
        reading.drop(
            rows[0].line,
            ", ".join(row.filled[0] for row in rows[:3]) + "...",
            Message("left-out.row-numbers"),
        )
        rows = [replace(row, cells=row.cells[row.cells.index(row.filled[0]) + 1 :]) for row in rows]
    several = [row for row in rows if len(row.filled) > 1]
    if 2 * len(several) > len(rows):
        is_whole = reading.is_board and sum(len(row.filled) for row in rows) == BOARD_SIZE
        is_small = len(rows) < 3 and not _has_contacts(rows)
        return rows if is_whole or is_small else _one_column(rows, reading)
    return _with_rare_commas(rows, several, reading)


def counts_up(cells: list[str]) -> bool:
    """Whether these only number or letter the rows or columns."""
    marks = [cell.rstrip(")").lstrip("0") or "0" for cell in cells]
    runs = ([str(n) for n in range(start, start + len(cells))] for start in (0, 1))
    return len(cells) >= 3 and marks in (*runs, list("abcdefghijklmnopqrstuvwxyz"[: len(cells)]))


def _below_title(rows: list[Row], reading: Reading) -> list[Row]:
    lone = list(itertools.takewhile(lambda row: len(row.filled) == 1, rows[:_MOST_ABOVE]))
    if not lone or len(rows) == 1:
        return rows
    first, rest = lone[0].filled[0], rows[len(lone) :]
    dropped = {each.line for each in reading.dropped}
    before_blanks = [
        a for a, b in itertools.pairwise(rows) if not dropped.issuperset(range(a.line + 1, b.line))
    ]
    widths = {len(row.filled) for row in rest[:-1]}
    is_table = len(widths) == 1 and widths != {1}
    heading = next((n for n, row in enumerate(lone) if WORD_HEADING.fullmatch(row.filled[0])), None)
    titles, why = 0, Message("left-out.title")
    if rest and (_is_heading(rest[0], rest[1:]) or (is_table and (" " in first or len(rest) == BOARD_WIDTH))):
        titles = len(lone)
    elif heading == 0 or (
        (TITLE.fullmatch(first) or (" " in first and before_blanks == rows[:1])) and not rows[0].quotes(first)
    ):
        titles = 2 if heading == 1 else 1
    elif heading and all(" " in row.filled[0] for row in lone[:heading]):
        doubt = Message("line.heading", text=lone[heading].filled[0])
        options = (Message("option.below"), Message("option.all-cards"))
        cure, set_off = Message("cure.title"), lone[heading - 1] in before_blanks
        titles = 0 if reading.ask(lone[heading].line, doubt, cure, *options, assume=set_off) else heading + 1
    elif LIKE_A_HEADING.fullmatch(first) and not rows[0].quotes(first):
        titles, why = 1, Message("left-out.heading")
    kept = [row for row in rows[:titles] if not reading.drops_unless_kept(row.line, row.filled[0], why)]
    return kept + rows[titles:]


def _is_heading(row: Row, below: list[Row]) -> bool:
    cells = row.filled
    if len(cells) < 2:
        return False
    known = [cell for cell in cells if any(kind.fullmatch(cell) for kind in _HEADINGS)]
    if len(known) == len(cells) or counts_up(cells) or cells == ["a", "b"]:
        return True
    if any(map(WORD_HEADING.fullmatch, known)) and (len(cells) <= 3 or len(known) > 1):
        return True
    if known and _has_contacts(below) and not _has_contacts([row]):
        return True
    return bool(known) and len(below) > BOARD_WIDTH and _differ(_columns(below))


def _under_headings(headings: Row, rows: list[Row], reading: Reading) -> list[Row]:
    def under(kind: re.Pattern[str]) -> list[int]:
        return [place for place, heading in enumerate(headings.cells) if kind.fullmatch(heading)]

    words, sounds = under(WORD_HEADING) or under(LIKE_A_HEADING), under(_SOUND_HEADING)[:1]
    if len(words) != 1:
        return rows
    for row in rows:
        if any(row.cells[len(headings.cells) :]):
            reading.drop(
                row.line,
                ", ".join(filter(None, row.cells[len(headings.cells) :])),
                Message("left-out.unheaded"),
            )
    return _take(rows, words[0], sounds[0] if sounds else None, reading)


def _take(rows: list[Row], words: int, sounds: int | None, reading: Reading) -> list[Row]:
    for place, column in enumerate(_columns(rows)):
        if place not in (words, sounds) and (example := next(filter(None, column), "")):
            reading.drop(rows[0].line, f"{example}...", Message("left-out.column", n=place + 1))
    taken = []
    for row in rows:
        word, sound = ("" if at is None else "".join(row.cells[at : at + 1]) for at in (words, sounds))
        if not word:
            reading.drop(row.line, ", ".join(row.filled), Message("left-out.no-card"))
        else:
            taken.append(replace(row, cells=[f"{word} = {sound}" if sound else word]))
    return taken


def _columns(rows: list[Row]) -> list[list[str]]:
    cells = (row.cells[:BOARD_SIZE] for row in rows[:_SAMPLE])
    return [list(column) for column in itertools.zip_longest(*cells, fillvalue="")]


def _has_contacts(rows: list[Row]) -> bool:
    """Whether some column is mostly of addresses or phone numbers."""
    return any(2 * sum(bool(_CONTACT.fullmatch(it)) for it in cells) > len(cells) for cells in _columns(rows))


def _known_shares(columns: list[list[str]]) -> list[float]:
    """How much of each column is common words, in the language that most of the table is in."""
    from wordfreq import zipf_frequency

    def share(column: list[str], code: str) -> float:
        cells = [cell for cell in column if cell]
        return sum(cell.isalpha() and zipf_frequency(cell, code, "small") > 0 for cell in cells) / len(cells)

    return max(([share(column, code) for column in columns] for code in languages()), key=sum)


def _differ(columns: list[list[str]]) -> bool:
    """Whether some column holds categories, numbers, notes or another language."""
    columns = [cells for column in columns if len(cells := list(filter(None, column))) >= 3]
    notes = [
        3 * len(set(column)) <= len(column) or all(re.fullmatch(r"[\d.,]+", cell) for cell in column)
        for column in columns
    ]
    shares = _known_shares(columns)
    return len(set(notes)) > 1 or (bool(shares) and max(shares) - min(shares) > 0.6)


def _one_column(rows: list[Row], reading: Reading) -> list[Row]:
    """A table without headings is a grid of cards, unless its columns are unlike each other."""
    every = _columns(rows)
    places = [place for place, column in enumerate(every) if any(column)]
    columns = [every[place] for place in places]
    is_pair = len(places) == 2
    unlike = _has_contacts(rows) or ((is_pair or len(rows) > 2 * BOARD_WIDTH) and _differ(columns))
    if not (unlike or is_pair):
        return rows
    examples = [next(filter(None, column))[:20] for column in columns]
    options = [
        Message("option.every-column"),
        *(Message("option.column", n=n, text=example) for n, example in enumerate(examples, 1)),
    ]
    options += [Message("option.said-as"), Message("option.whole-lines")] * is_pair
    doubt = Message("line.columns", n=len(places), text=", ".join(examples))
    cure = Message("cure.columns")
    is_grid = not unlike and min(_known_shares(columns)) > 0.5
    answer = reading.ask(rows[0].line, doubt, cure, *options, assume=is_grid)
    if answer > len(places) + 1:
        return [_as_one_card(row) for row in rows]
    if answer > len(places):
        return _take(rows, places[0], places[1], reading)
    return _take(rows, places[answer - 1], None, reading) if answer else rows


def _with_rare_commas(rows: list[Row], several: list[Row], reading: Reading) -> list[Row]:
    is_rare = 10 * len(several) <= len(rows) and all(len(row.filled) == 2 for row in several)
    whole = set()
    for row in several:
        example = ", ".join((row if len(several) <= 10 else several[0]).filled)[:60]
        doubt = Message("line.one-or-two" if len(row.filled) == 2 else "line.one-or-more", text=example)
        if len(several) > 10:
            doubt = Message("line.many-alike", text=example, n=len(several) - 1)
        cure = Message("cure.quotes")
        if reading.ask(
            row.line,
            doubt,
            cure,
            Message("option.separate"),
            Message("option.one"),
            assume=reading.is_board or not is_rare,
        ):
            whole.add(row.line)
    return [_as_one_card(row) if row.line in whole else row for row in rows]


def _as_one_card(row: Row) -> Row:
    return replace(row, cells=[tidy(", ".join(row.filled))])
