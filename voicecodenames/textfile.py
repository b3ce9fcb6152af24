"""Reads a person's text file, whichever program saved it."""

import math
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from voicecodenames.errors import problem
from voicecodenames.messages import Message, printable

MOST_BYTES = 5_000_000

# Given every encoding to choose from, the library misreads short English lists.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")


class Decoded(NamedTuple):
    text: str
    warning: str = ""


def read_file(path: Path) -> Decoded:
    name = printable(path)
    try:
        if path.is_dir():
            raise problem("file.folder", name=name)
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), name)
    except (FileNotFoundError, ValueError):
        raise problem("file.missing", name=name) from None
    except OSError as error:
        raise problem("file.unreadable", name=name, why=error.strerror) from None


def decode(content: bytes, name: str) -> Decoded:
    if len(content) > MOST_BYTES:
        raise problem("file.too-large", name=name)
    if not content.startswith(_DOCUMENTS):
        readings = from_bytes(
            content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        # The library ranks a code page first for about one UTF-8 list in a hundred.
        for found in sorted(readings, key=lambda reading: reading.encoding != "utf_8"):
            if "\0" not in (text := str(found)):
                doubt = Message("file.encoding", name=name)
                return Decoded(text, "" if found.bom or found.encoding == "utf_8" else doubt)
    raise problem("file.not-text", name=name)
