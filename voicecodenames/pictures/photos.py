"""The host's own photos. An original is only ever read; games use a scaled copy, named after its content.

Scaling takes a while, so keep `add` and `from_folder` off the event loop.
"""

import contextlib
import hashlib
import os
import re
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from voicecodenames.errors import UserError, problem
from voicecodenames.pictures.pick import DEAL
from voicecodenames.pictures.scaling import KINDS, Unusable, check_size, scale
from voicecodenames.store import paths
from voicecodenames.store.files import write_private

MOST_PHOTOS = 500

_ID = re.compile(r"photo-[0-9a-f]{24}")
_END_OF_JPEG = b"\xff\xd9"
_SYSTEM_FILES = {"desktop.ini", "thumbs.db"}
# One photo at a time: a large one takes hundreds of megabytes, and two copies of one share a file.
_scaling = threading.RLock()


@dataclass(frozen=True)
class Folder:
    cards: tuple[str, ...]
    skipped: tuple[str, ...]  # a sentence for each file


def is_photo(card: str) -> bool:
    return bool(_ID.fullmatch(card))


def read(card: str) -> bytes | None:
    return _copy(card).read_bytes() if _has_copy(card) else None


def from_folder(folder: Path, progress: Callable[[int, int], object] = lambda done, total: None) -> Folder:
    """Enough photos for a deal, or a UserError. `progress` gets the files done and their total."""
    files = _files(folder)
    cards: dict[str, None] = {}
    skipped = []
    for done, file in enumerate(files, 1):
        try:
            cards[_from_file(file)] = None
        except Unusable as reason:
            skipped.append(f"{file.name!r} {reason}.")
        progress(done, len(files))
    if len(cards) < DEAL:
        too_few = (
            f"Pictures needs {DEAL} different photos and {folder} has {len(cards)}: "
            f"put {DEAL - len(cards)} more {KINDS} files in that folder itself."
        )
        raise UserError("\n".join([*skipped, too_few]))
    return Folder(tuple(cards), tuple(skipped))


def add(original: bytes) -> str:
    """Keeps one photo among the added ones, and gives its id. A page puts the name before a UserError."""
    with _scaling:
        others = set(added()) - {_id(original)}
        if len(others) >= MOST_PHOTOS:
            raise problem("photos.too-many", n=MOST_PHOTOS)
        try:
            card = _keep(original)
        except Unusable as reason:
            raise problem("photos.unusable", why=str(reason)) from None
        _write(_home() / "added" / card, b"")
        return card


def added() -> tuple[str, ...]:
    """Oldest first."""
    marks = sorted(_home().glob("added/photo-*"), key=lambda mark: (mark.stat().st_mtime_ns, mark.name))
    return tuple(mark.name for mark in marks if _has_copy(mark.name))


def remove(card: str) -> None:
    """Takes a photo out of later deals. Its copy is left to `delete_unused`, since a game may show it."""
    try:
        if is_photo(card):
            (_home() / "added" / card).unlink(missing_ok=True)
    except OSError as error:
        raise problem("photos.not-removed", why=error.strerror, folder=_home()) from None


def delete_unused(shown: Collection[str]) -> None:
    """Deletes each copy that is not of an added photo, of one in a folder, or among the `shown`."""
    # After any fault it stops, and the next call tries again: a folder that can't be read isn't empty.
    with _scaling, contextlib.suppress(OSError):
        spare = {path.stem for path in _listed(_home()) if is_photo(path.stem)}
        spare -= {*shown, *(mark.name for mark in _listed(_home() / "added"))}
        for note in _listed(_home() / "seen") if spare else ():
            spare.discard(note.read_text(encoding="ascii", errors="replace"))
        for card in spare:
            _copy(card).unlink(missing_ok=True)


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except FileNotFoundError:
        return []


def _files(folder: Path) -> list[Path]:
    try:
        files = sorted(
            file
            for file in folder.expanduser().iterdir()
            if file.is_file() and not file.name.startswith(".") and file.name.lower() not in _SYSTEM_FILES
        )
    except OSError as error:
        raise UserError(f"Can't open {folder} ({error.strerror}): name a folder of photos.") from None
    if len(files) > MOST_PHOTOS:
        raise UserError(
            f"{folder} has {len(files)} files and the limit is {MOST_PHOTOS}: "
            "copy the photos that you want into a folder of their own."
        )
    return files


def _from_file(file: Path) -> str:
    try:
        status = file.stat()
        check_size(status.st_size)
        # Noting each version of a file saves reading a whole folder again for every game.
        version = repr((file.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        note = _home() / "seen" / hashlib.sha256(version.encode()).hexdigest()
        with contextlib.suppress(OSError):
            if _has_copy(card := note.read_text(encoding="ascii", errors="replace")):
                return card
        original = file.read_bytes()
    except OSError as error:
        raise Unusable(f"can't be read ({error.strerror}): copy it into the folder again") from None
    with _scaling:
        card = _keep(original)
        _write(note, card.encode())
    return card


def _keep(original: bytes) -> str:
    card = _id(original)
    if not _has_copy(card):
        _write(_copy(card), scale(original))
    return card


def _write(path: Path, data: bytes) -> None:
    try:
        write_private(path, data)
    except OSError as error:
        raise problem("photos.not-kept", why=error.strerror, folder=_home()) from None


def _id(original: bytes) -> str:
    return f"photo-{hashlib.sha256(original).hexdigest()[:24]}"


def _has_copy(card: str) -> bool:
    """A whole one: an empty or cut file would be dealt as a blank card."""
    if is_photo(card):
        with contextlib.suppress(OSError), _copy(card).open("rb") as file:
            file.seek(-len(_END_OF_JPEG), os.SEEK_END)
            return file.read() == _END_OF_JPEG
    return False


def _copy(card: str) -> Path:
    return _home() / f"{card}.jpg"


def _home() -> Path:
    return paths.home() / "photos"
