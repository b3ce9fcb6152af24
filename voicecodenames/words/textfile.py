"""Reads a person's text file, whichever program saved it."""

import codecs
import contextlib
from pathlib import Path

from voicecodenames.errors import UserError

MOST_BYTES = 5_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def printable(text: object) -> str:
    """Safe to put in a message: a file's name, too, can hold a terminal's escape codes."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text))


def read_text(path: Path) -> str:
    name = printable(path)
    try:
        if path.is_dir():
            raise UserError(f"{name} is a folder: name a text file of words.")
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise UserError(f"There is no file {name}: check its name and folder.") from None
    except OSError as error:
        raise UserError(f"{name} can't be read ({error.strerror}): check its name and permissions.") from None
    if len(content) > MOST_BYTES:
        raise UserError(f"{name} is larger than 5 MB: use a shorter list.")
    try:
        text = _decode(content)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text or content.startswith(_DOCUMENTS):
        raise UserError(f"{name} isn't plain text: save the words as a .txt or .csv file.")
    return text


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding)
    # Without its mark, UTF-16 shows by the zero in every other byte.
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if content[start::2].count(0) > len(content) / 4:
            return content.decode(encoding)
    with contextlib.suppress(UnicodeDecodeError):
        return content.decode("utf-8")
    # Line by line, since a list that was pasted together can hold both encodings.
    return "".join(map(_decode_line, content.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252")
