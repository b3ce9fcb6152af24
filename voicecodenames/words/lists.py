"""Word lists and boards: the project's own, and people's."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicecodenames.errors import UserError
from voicecodenames.resources import shipped
from voicecodenames.words.cards import Card, LineError
from voicecodenames.words.layout import find_cards
from voicecodenames.words.spaces import BOARD_SIZE
from voicecodenames.words.textfile import MOST_BYTES, printable, read_text

DEFAULT = "classic"


@dataclass(frozen=True)
class WordList:
    words: tuple[str, ...]
    sounds_like: dict[str, str] = field(default_factory=dict)
    """For some of the words, a spelling that shows how they are said."""
    in_every_deal: tuple[str, ...] = ()


def names() -> list[str]:
    """The project's own lists, the default first."""
    found = [path.stem for path in shipped("wordlists").glob("*.txt")]
    return sorted(found, key=lambda name: (name != DEFAULT, name))


def lasting_name(name_or_path: str) -> str:
    """One that means the same list from any folder."""
    if name_or_path.lower() in names():
        return name_or_path.lower()
    path = os.path.expanduser(name_or_path)  # noqa: PTH111
    return str(Path(path).absolute()) if os.path.lexists(path) else name_or_path


def load(name_or_path: str) -> WordList:
    """One of `names()`, or a file. It may be too short for a deal, since it may be mixed with others."""
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path's own raises for an unknown user)
    if name_or_path.lower() in names():
        path = shipped("wordlists") / f"{name_or_path.lower()}.txt"
    elif not os.path.lexists(path) or not name_or_path:
        raise UserError(
            f"There is no word list or file {printable(name_or_path)}: "
            f"name a file of words, or one of {', '.join(names())}."
        )
    source = printable(name_or_path)
    cards = _cards(read_text(path), source, board=False)
    if not cards:
        raise UserError(f"{source} has no words: write them one a line.")
    return _word_list(cards)


def mix(lists: Iterable[WordList]) -> WordList:
    lists = list(lists)
    words = dict.fromkeys(word for each in lists for word in each.words)
    return WordList(tuple(words), {word: sound for each in lists for word, sound in each.sounds_like.items()})


def pool(names_or_paths: Iterable[str], deal_short_lists: bool) -> WordList:
    """What deals are drawn from. Raises UserError unless the lists make a deal."""
    return pooled([load(name) for name in names_or_paths], deal_short_lists)


def pooled(lists: list[WordList], deal_short_lists: bool) -> WordList:
    mixed = mix(lists)
    if (count := len(mixed.words)) < BOARD_SIZE:
        have = "this list alone has" if len(lists) == 1 else "these lists have"
        raise UserError(
            f"A deal needs {BOARD_SIZE} different words and {have} {count}: "
            f"add words, or mix in another list, such as {DEFAULT}."
        )
    short = [each for each in lists if deal_short_lists and len(each.words) < BOARD_SIZE]
    return replace(mixed, in_every_deal=mix(short).words)


def read_board(path: str | Path) -> WordList:
    return _board(read_text(Path(path)), printable(path))


def parse_board(text: str) -> WordList:
    if len(text) > MOST_BYTES:
        raise UserError(f"The board is larger than 5 MB: give just its {BOARD_SIZE} words.")
    return _board(text, "the board")


def _board(text: str, source: str) -> WordList:
    cards = _cards(text, source, board=True)
    subject = "The board" if source == "the board" else source
    seen: dict[str, Card] = {}
    for card in cards:
        if (first := seen.setdefault(card.word, card)) is not card:
            where = f"line {card.line}" if first.line == card.line else f"lines {first.line} and {card.line}"
            raise UserError(f'{subject} has "{card.word}" twice ({where}): a board needs different words.')
    if len(cards) != BOARD_SIZE:
        words = "1 word" if len(cards) == 1 else f"{len(cards)} words"
        cure = (
            f"add {BOARD_SIZE - len(cards)}"
            if len(cards) < BOARD_SIZE
            else f"remove {len(cards) - BOARD_SIZE}"
        )
        raise UserError(f"{subject} has {words} and a board needs {BOARD_SIZE}: {cure}{_odd_line(cards)}.")
    return _word_list(cards)


def _odd_line(cards: list[Card]) -> str:
    """Points at the one line of a board that is unlike the rest."""
    lines = Counter(card.line for card in cards)
    widths = Counter(lines.values())
    odd = [line for line, width in lines.items() if len(lines) > 2 and widths[width] == 1]
    return f" (line {odd[0]} has {lines[odd[0]]})" if len(odd) == 1 else ""


def _cards(text: str, source: str, *, board: bool) -> list[Card]:
    try:
        return find_cards(text, board=board)
    except LineError as error:
        raise UserError(f"Line {error.line} of {source} {printable(error)}.") from None


def _word_list(cards: list[Card]) -> WordList:
    words = dict.fromkeys(card.word for card in cards)
    return WordList(tuple(words), {card.word: card.sounds_like for card in cards if card.sounds_like})
