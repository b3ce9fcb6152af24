"""Reads a person's text file, whichever program saved it."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from voicecodenames.errors import UserError

MOST_BYTES = 5_000_000

# Given every encoding to choose from, the library misreads short English lists.
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")


class Decoded(NamedTuple):
    text: str
    warning: str = ""


def printable(text: object) -> str:
    """Safe to put in a message: a file's name, too, can hold a terminal's escape codes."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(text))


def read_file(path: Path) -> Decoded:
    name = printable(path)
    try:
        if path.is_dir():
            raise UserError(f"{name} is a folder: name a text file of words.")
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), name)
    except (FileNotFoundError, ValueError):
        raise UserError(f"There is no file {name}: check its name and folder.") from None
    except OSError as error:
        raise UserError(f"{name} can't be read ({error.strerror}): check its name and permissions.") from None


def decode(content: bytes, name: str) -> Decoded:
    if len(content) > MOST_BYTES:
        raise UserError(f"{name} is larger than 5 MB: use a shorter list.")
    if not content.startswith(_DOCUMENTS):
        # The library takes about one UTF-8 list in a hundred for a code page, so it isn't asked about those.
        with contextlib.suppress(UnicodeDecodeError):
            if b"\0" not in content:
                return Decoded(content.decode("utf-8-sig"))
        from charset_normalizer import from_bytes

        found = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
        if found is not None and "\0" not in (text := str(found)):
            doubt = f"{name} isn't UTF-8, so its letters may be misread: if they are, save it as UTF-8."
            return Decoded(text, "" if found.bom else doubt)
    raise UserError(f"{name} isn't plain text: save the words as a .txt or .csv file.")
