"""The folder of saved games. A new deal gets a new file, so no game is ever overwritten."""

import contextlib
import re
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from voicecodenames.errors import UserError
from voicecodenames.game.events import Move
from voicecodenames.messages import Message
from voicecodenames.store import paths
from voicecodenames.store.files import append, write_private
from voicecodenames.store.keeper import cannot_save, set_aside
from voicecodenames.store.save_format import (
    Decoded,
    Header,
    TooNew,
    Unreadable,
    decode,
    encode_header,
    encode_move,
)

_HAS_A_STEP = re.compile(rb'"step": \d')


class SavedGame:
    """One game's file. While the disk refuses, the moves wait here, and are all written when it recovers."""

    def __init__(self, path: Path, header: Header, moves: Sequence[Move], on_disk: bytes = b"") -> None:
        self.path = path
        self.fault: str | None = None
        self.played = _played(path) if on_disk else time.time()
        """When it was last written, as it was found."""
        self._moves = len(moves)
        self._content = encode_header(header) + b"".join(map(encode_move, moves))
        self._in_step = on_disk == self._content
        self._was_written = bool(on_disk)
        self._withdrawn = False

    @property
    def number(self) -> int:
        return int(self.path.name.partition(".")[0])

    def keep(self, moves: Sequence[Move]) -> None:
        """They begin with those that it has."""
        new, self._moves = moves[self._moves :], len(moves)
        if new or not self._was_written:
            self._write(b"".join(map(encode_move, new)))

    def withdraw(self) -> None:
        """Its deal was taken back. The file stays, under a name that is not read."""
        self._withdrawn = True
        try:
            if self.path.exists():
                set_aside(self.path, "undone")
            self.fault = None
        except OSError as error:
            self.fault = cannot_save(Message("kept.game"), error)

    def catch_up(self) -> None:
        if self.fault:
            self.withdraw() if self._withdrawn else self._write(b"")

    def _write(self, record: bytes) -> None:
        self._content += record
        try:
            if self._in_step and self.path.exists():
                append(self.path, record)
            else:
                write_private(self.path, self._content)
        except OSError as error:
            self._in_step = False
            self.fault = cannot_save(Message("kept.game"), error)
            if not self._was_written:
                self.fault = Message("disk.never-saved", fault=self.fault)
                with contextlib.suppress(OSError):
                    self.path.touch(0o600)  # so that `key` doesn't take the last game for this one
        else:
            self._in_step, self._was_written, self.fault = True, True, None


def _folder() -> Path:
    return paths.home() / "games"


def _numbered(pattern: str = "*.jsonl") -> list[tuple[int, Path]]:
    """Newest first. By number and not by date, since a Pi has no clock of its own."""
    try:
        names = [(path.name.partition(".")[0], path) for path in _folder().glob(pattern)]
    except OSError:
        return []
    return sorted(((int(name), path) for name, path in names if name.isdecimal()), reverse=True)


def last_number() -> int:
    """Of any file, those that were set aside too."""
    return max((number for number, _ in _numbered("*")), default=0)


def _newest_path() -> Path | None:
    return next((path for _, path in _numbered()), None)


def any_saved() -> bool:
    return _newest_path() is not None


def create(number: int, header: Header, moves: Sequence[Move] = ()) -> SavedGame:
    saved = SavedGame(_folder() / f"{number:06}.jsonl", header, moves)
    saved.keep(moves)
    return saved


def _read(path: Path) -> tuple[bytes, Decoded | None]:
    try:
        content = path.read_bytes()
        return content, decode(content)
    except Unreadable:
        return content, None
    except TooNew:
        raise UserError(
            f"{path} was saved by a newer Voice Codenames; upgrade this one, or deal with `play --new`."
        ) from None
    except OSError as error:
        raise UserError(
            f"{path} can't be read ({error.strerror}); mend its permissions, or deal with `play --new`."
        ) from None


def newest() -> Decoded:
    """Changes nothing, so it is safe beside a running game."""
    path = _newest_path()
    if path is None:
        raise UserError("No game has been dealt yet; start one with `voicecodenames play`.")
    if decoded := _read(path)[1]:
        return decoded
    raise UserError(
        f"{path} is damaged or was never saved; use a key screen, or restart `voicecodenames play`."
    )


def mend_newest(warn: Callable[[str], None]) -> bool:
    """Whether anything of the newest game opens. Of a damaged one, what is sound goes on in a new file.

    Raises UserError if it can't be read at all.
    """
    path = _newest_path()
    if path is None:
        return False
    content, decoded = _read(path)
    if not content:
        warn(Message("disk.game-lost"))
        with contextlib.suppress(OSError):
            path.unlink()
    elif decoded is None or decoded.damaged:
        sequel = Message("disk.went-back" if decoded and not decoded.game.over else "disk.dealt-again")
        with contextlib.suppress(OSError):
            aside = set_aside(path)
            if decoded and (new := create(last_number() + 1, decoded.header, decoded.moves)).fault:
                new.path.unlink(missing_ok=True)
                aside = aside.rename(path)  # it must serve as it is, until there is room
            path = aside
        warn(Message("disk.set-aside", damage=sequel, path=path))
    return decoded is not None


def since(first: int) -> list[tuple[SavedGame, Decoded]]:
    """The games that open, oldest first, from that number on. With none there, the newest."""
    files = _numbered()
    return [
        (SavedGame(path, decoded.header, decoded.moves, on_disk=content), decoded)
        for path, content, decoded in _opened([it for it in files if it[0] >= first] or files[:1])
    ][::-1]


def on_the_ladder(first: int) -> Iterator[Decoded]:
    files = [it for it in _numbered() if it[0] >= first]
    return (decoded for *_, decoded in _opened(files, _HAS_A_STEP.search))


def _opened(
    files: list[tuple[int, Path]], wanted: Callable[[bytes], object] = bool
) -> Iterator[tuple[Path, bytes, Decoded]]:
    for _, path in files:
        with contextlib.suppress(OSError, Unreadable, TooNew):
            if wanted(content := path.read_bytes()):
                yield path, content, decode(content)


def dates() -> list[tuple[int, float]]:
    """Each game's number, newest first, with the time of its last move."""
    return [(number, _played(path)) for number, path in _numbered()]


def _played(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
