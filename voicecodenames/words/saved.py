"""The lists that the host saved from the start panel, one file each in the folder `lists`."""

import contextlib
import hashlib
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import msgspec

from voicecodenames.errors import problem
from voicecodenames.messages import Message
from voicecodenames.store import paths
from voicecodenames.store.keeper import Damaged, Form
from voicecodenames.words.reader.cards import checked
from voicecodenames.words.reader.reading import Card, Unreadable

PREFIX = "saved:"
"""Marks one of them among the setting `wordlists`, so that no name from a page can pass for a path."""
LONGEST_NAME = 40
MOST_LISTS = 100

_SUFFIX, _SUFFIX_OF_FORMAT_1 = ".json", ".jsonl"
_NAME = re.compile(rb'"name": ?("(?:[^"\\]|\\.)*")')
_NAMELESS = re.compile(r"Unnamed ([0-9a-f]{16})")
"""What a list goes by when not even its name can be read."""


@dataclass(frozen=True)
class _Record:
    name: str
    cards: list[tuple[str, str]]


def names() -> list[str]:
    """Of those that can't be opened too."""
    files = (path for path in _folder().glob("*") if path.suffix in (_SUFFIX, _SUFFIX_OF_FORMAT_1))
    stems = {path.stem for path in files if _NAMELESS.fullmatch(f"Unnamed {path.stem}")}
    return sorted((_name_in(stem) or f"Unnamed {stem}" for stem in stems), key=str.casefold)


def find(name: str) -> str | None:
    """The name as it was saved, whatever the letter case of this one."""
    return (_name_in(digest(name)) or name) if _files(digest(name)) else None


def digest(name: str) -> str:
    """It names the file, since a list's name may hold anything."""
    if nameless := _NAMELESS.fullmatch(name):
        return nameless[1]
    key = unicodedata.normalize("NFC", name).casefold().encode(errors="replace")
    return hashlib.sha256(key).hexdigest()[:16]


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise problem("saved.no-name")
    if len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():
        raise problem("saved.odd-name", n=LONGEST_NAME)
    return name


def load(name: str) -> list[Card]:
    """All of its cards, or a UserError. The file is left as it is."""
    for path in _files(digest(name))[:1]:
        with contextlib.suppress(Damaged, Unreadable):
            record = _form(name).read(path) if path.suffix == _SUFFIX else _read_format_1(name, path)
            if record and record.cards and all(word.strip() for word, _ in record.cards):
                return [checked(Card(word, sound)) for word, sound in record.cards]
        raise problem("saved.damaged", name=name, path=path)
    raise problem("saved.missing", name=name)


def save(name: str, cards: list[Card]) -> None:
    if not find(name) and len(names()) >= MOST_LISTS:
        raise problem("saved.too-many", n=MOST_LISTS)
    path = _folder() / f"{digest(name)}{_SUFFIX}"
    try:
        _form(name).write(path, _Record(name, [(card.word, card.sounds_like) for card in cards]))
        path.with_suffix(_SUFFIX_OF_FORMAT_1).unlink(missing_ok=True)
    except OSError as error:
        raise problem("saved.not-saved", why=error.strerror) from None


def delete(name: str) -> None:
    try:
        for path in reversed(_files(digest(name))):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise problem("saved.not-deleted", why=error.strerror) from None


def _form(name: str) -> Form[_Record]:
    return Form(Message("kept.list", name=name), _Record, format=2)


def _read_format_1(name: str, path: Path) -> _Record | None:
    """A line for its name, then one for each card. None if it is damaged."""
    about = _form(name).about
    try:
        head, *lines, after_the_last = path.read_bytes().split(b"\n")
        if msgspec.json.decode(head, type=dict).get("format") != 1:
            raise problem("disk.newer", about=about, path=path)
        cards = [msgspec.json.decode(line, type=tuple[str, str]) for line in lines]
    except OSError as error:
        raise problem("disk.unreadable", about=about, why=error.strerror, path=path) from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return None if after_the_last else _Record(name, cards)


def _name_in(stem: str) -> str | None:
    """From the file's first bytes, which a cut leaves."""
    with contextlib.suppress(OSError, IndexError, msgspec.DecodeError, ValueError):
        with _files(stem)[0].open("rb") as file:
            found = _NAME.search(file.read(1000))
        if found and digest(name := msgspec.json.decode(found[1], type=str)) == stem:
            return name
    return None


def _files(stem: str) -> list[Path]:
    """The newer format first. There are two only if a save was cut short."""
    both = (_folder() / f"{stem}{suffix}" for suffix in (_SUFFIX, _SUFFIX_OF_FORMAT_1))
    return [path for path in both if os.path.lexists(path)]


def _folder() -> Path:
    return paths.home() / "lists"
