"""The lists that the host saved from the start panel, one file each in the folder `lists`."""

import contextlib
import hashlib
import json
import unicodedata
from pathlib import Path

from voicecodenames.errors import UserError
from voicecodenames.store import paths
from voicecodenames.store.files import write_private
from voicecodenames.textfile import printable
from voicecodenames.words.reader.cards import checked
from voicecodenames.words.reader.reading import Card, Unreadable

PREFIX = "saved:"
"""Marks one of them among the setting `wordlists`, so that no name from a page can pass for a path."""
LONGEST_NAME = 40
MOST_LISTS = 100
FORMAT = 1


def names() -> list[str]:
    found = []
    for path in _folder().glob("*.jsonl"):
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError), path.open("rb") as file:
            name = json.loads(file.readline())["name"]
            found += [name] if _path(name) == path else []
    return sorted(found, key=str.casefold)


def find(name: str) -> str | None:
    """The name as it was saved, whatever the letter case of this one."""
    return next((saved for saved in names() if _path(saved) == _path(name)), None)


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise UserError("The list has no name: give it one.")
    if len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():
        raise UserError(f"A list's name may have up to {LONGEST_NAME} ordinary characters: change it.")
    return name


def load(name: str) -> list[Card]:
    try:
        _, *cards = map(json.loads, _path(name).read_bytes().splitlines())
        return [checked(Card(word, sound)) for word, sound in cards]
    except FileNotFoundError:
        raise UserError(f"There is no saved list {printable(name)}: pick another.") from None
    except (OSError, ValueError, TypeError, Unreadable):
        raise UserError(
            f"The saved list {printable(name)} is damaged: delete it, and add it again."
        ) from None


def save(name: str, cards: list[Card]) -> None:
    if not find(name) and len(names()) >= MOST_LISTS:
        raise UserError(f"There are {MOST_LISTS} saved lists already: delete one first.")
    records = [{"format": FORMAT, "name": name}, *([card.word, card.sounds_like] for card in cards)]
    try:
        write_private(_path(name), "".join(json.dumps(record) + "\n" for record in records).encode())
    except OSError as error:
        raise UserError(f"The list can't be saved ({error.strerror}): check the disk.") from None


def delete(name: str) -> None:
    try:
        _path(name).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"The list can't be deleted ({error.strerror}): check the disk.") from None


def _folder() -> Path:
    return paths.home() / "lists"


def _path(name: str) -> Path:
    """Named by a digest, since a list's name may hold anything."""
    key = unicodedata.normalize("NFC", name).casefold().encode(errors="replace")
    return _folder() / f"{hashlib.sha256(key).hexdigest()[:16]}.jsonl"
