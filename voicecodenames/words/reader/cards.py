"""Turns one cell of a person's text into a card, and a card back into text."""

import re
import unicodedata

from voicecodenames.messages import Message
from voicecodenames.words.reader.reading import Card, Dropped, Reading, Row, Unreadable

MOST_LETTERS = 40
LONGEST_CELL = 1000
"""Keeps every pattern quick."""

_BULLET = r"[-*+>–—]\s+|[•◦▪▫■□●○‣\u2043·☐☑✓✔➢►→\uf0b7\uf0a7]\s*|[-*–—](?=[^\W\d_])|\[[ x]?\]\s+"
_NUMBER = r"#?\d{1,6}(?:[.):]+\s+|[.)](?=[^\W\d_])|\s+[-–—]\s+)|#\d+\s+|[(\[]\d+[)\]]\s*|\(?[a-z]\)\s+"
MARKER = re.compile(rf"\s*+(?:{_BULLET}|(?P<number>{_NUMBER})){{1,4}}", re.IGNORECASE)
_QUOTED = re.compile(r"""\*\*(.*)\*\*|"((?:[^"]|"")*)"|["“”„«]([^"“”„«»]*)["“”»]|['‘’`](.*)['’`]""")
_SOUNDS_LIKE = re.compile(r"(.+?) ?\(sounds like:? (.+)\)|(.*?) =(.*)|(.{2,}?)=([^\d=]*)")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u02bc\u00b4\u2010\u2011\u2013", "''''---") | {
    # Only ligatures and wide letters: the rest of NFKC would change Thai, among others.
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (0x2026, *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))
}
# Emoji and Persian are spelt with these, though Python calls them unprintable.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text := text.strip())
    return quoted[quoted.lastindex or 0].replace('""', '"').strip() if quoted else text


def tidy(cell: str) -> str:
    """A cell as a card is written: in lower case, without quotes or a closing full stop."""
    if cell.isascii() and cell.isalnum():
        return cell.lower()
    text = unicodedata.normalize("NFC", cell[:LONGEST_CELL].translate(_TYPOGRAPHY))
    text = _unquoted(" ".join(text.lower().split()))
    if text.count(".") == 1:
        text = _unquoted(text.removesuffix("."))
    return text if any(letter.isalnum() or unicodedata.category(letter) == "So" for letter in text) else ""


def add(cell: str, row: Row, reading: Reading) -> None:
    if (mark := cell[0]) in "=+-*>~" and not row.quotes(cell):
        doubt, cure = Message("line.mark", mark=mark), Message("cure.mark")
        if not reading.ask(row.line, doubt, cure, Message("option.no-mark"), Message("option.mark")):
            cell = tidy(cell.lstrip(mark))
    given = None if cell.isalnum() else _SOUNDS_LIKE.fullmatch(cell)
    word, *sound = [tidy(part) for part in given.groups() if part is not None] if given else [cell]
    try:
        if given and not (word and sound[0]):
            raise Unreadable(row.line, Message("line.half-a-sound"))
        reading.cards.append(checked(Card(word, "".join(sound), row.line)))
    except Unreadable as fault:
        reading.dropped.append(Dropped(row.line, cell, str(fault), is_fault=True))


def checked(card: Card) -> Card:
    for text in filter(None, (card.word, card.sounds_like)):
        if not _JOINERS.sub("", text).isprintable():
            control = re.search(r"[\x00-\x1f\x7f-\x9f]", text)
            raise Unreadable(card.line, Message("line.control" if control else "line.invisible"))
        # Spaces and marks aren't letters, but a card can't have any number of them either.
        if sum(map(str.isalnum, text)) > MOST_LETTERS or len(text) > 2 * MOST_LETTERS:
            raise Unreadable(card.line, Message("line.long-word", n=MOST_LETTERS, start=text[:20]))
    return card


def written(card: Card) -> str:
    """A line that reads as this card again."""
    line = f"{card.word} = {card.sounds_like}" if card.sounds_like else card.word
    is_plain = re.fullmatch(r"[^\W\d][\w'-]*( [\w'-]+)?( = [\w ]+)?", line)
    return line if is_plain else '"' + line.replace('"', '""') + '"'
