"""Reads a person's text file, whichever program saved it."""

import math
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from voicecodenames.errors import UserError

MOST_BYTES = 5_000_000

# Given every encoding to choose from, the library misreads short English lists.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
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
        readings = from_bytes(
            content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        # The library ranks a code page first for about one UTF-8 list in a hundred.
        for found in sorted(readings, key=lambda reading: reading.encoding != "utf_8"):
            if "\0" not in (text := str(found)):
                doubt = f"{name} isn't UTF-8, so its letters may be misread: if they are, save it as UTF-8."
                return Decoded(text, "" if found.bom or found.encoding == "utf_8" else doubt)
    raise UserError(f"{name} isn't plain text: save the words as a .txt or .csv file.")
