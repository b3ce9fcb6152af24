"""The folder of saved games. A new deal gets a new file, so no game is ever overwritten."""

import contextlib
import itertools
import secrets
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from voicecodenames.errors import UserError
from voicecodenames.game.deal import Deal
from voicecodenames.game.events import CardRenamed, Move, RulesSet, StartChosen
from voicecodenames.game.house import HouseRules
from voicecodenames.store import paths
from voicecodenames.store.files import append, write_private
from voicecodenames.store.save_format import (
    Decoded,
    Header,
    TooNew,
    Unreadable,
    decode,
    encode_header,
    encode_move,
)

EVENING_GAP = 6 * 3600
"""Seconds with no move that end an evening."""


class SavedGame:
    """One game's file. While the disk refuses, the moves wait here, and are all written when it recovers."""

    def __init__(self, path: Path, header: Header, moves: list[Move], on_disk: bytes = b"") -> None:
        self.path = path
        self.id = header.id
        self.fault: str | None = None
        self.played = time.time()
        """When it was dealt or last moved in."""
        self._content = encode_header(header) + b"".join(map(encode_move, moves))
        self._in_step = on_disk == self._content
        self._was_written = bool(on_disk)

    @property
    def number(self) -> int:
        return int(self.path.name.partition(".")[0])

    def add(self, move: Move) -> None:
        self.played = time.time()
        self._write(encode_move(move))

    def catch_up(self) -> None:
        if not self._in_step:
            self._write(b"")

    def _write(self, record: bytes) -> None:
        self._content += record
        try:
            if self._in_step and self.path.exists():
                append(self.path, record)
            else:
                write_private(self.path, self._content)
        except OSError as error:
            self._in_step = False
            self.fault = f"I can't save the game ({error.strerror}), so keep me running, and check the disk."
            if not self._was_written:
                self.fault += " Until then, trust only the key screens, not the terminal's key."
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


def _next_path(after: int = 0) -> Path:
    return _folder() / f"{max([after, *(number for number, _ in _numbered('*'))]) + 1:06}.jsonl"


def _newest_path() -> Path | None:
    return next((path for _, path in _numbered()), None)


def any_saved() -> bool:
    return _newest_path() is not None


def create(deal: Deal, rules: HouseRules, after: int = 0) -> SavedGame:
    """`after` is the number of a game that may have no file yet."""
    saved = SavedGame(_next_path(after), Header(secrets.token_hex(8), deal, rules), [])
    saved.catch_up()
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


def resume(warn: Callable[[str], None]) -> tuple[SavedGame, Decoded] | None:
    """The newest game, if it is unfinished."""
    path = _newest_path()
    if path is None:
        return None
    content, decoded = _read(path)
    if not content:
        warn("The last game could never be saved, so I dealt again; check that the disk has room.")
        with contextlib.suppress(OSError):
            path.unlink()
        return None
    if decoded is None or decoded.damaged:
        sequel = "I went back to its last good move" if decoded and not decoded.game.over else "I dealt again"
        warn(f"The saved game was damaged, so {sequel}; it is kept as {_set_aside(path)}.")
        path, content = _next_path(), b""
    if decoded is None or decoded.game.over:
        return None
    saved = SavedGame(path, decoded.header, decoded.moves, on_disk=content)
    if content:
        saved.played = path.stat().st_mtime
    else:
        saved.catch_up()
    return saved, decoded


def earlier(current: Path) -> tuple[Path, Decoded] | None:
    """The game that an undo would bring back: the last that people moved in, if they haven't in this one."""
    for _, path in _numbered():
        try:
            decoded = decode(path.read_bytes())
        except (OSError, Unreadable, TooNew):
            return None
        if any(_is_play(move) for move in decoded.moves):
            return None if path == current or decoded.damaged or decoded.game.key_shown else (path, decoded)
    return None


def _is_play(move: Move) -> bool:
    return not (move.by_computer or isinstance(move.events[-1], RulesSet | CardRenamed | StartChosen))


def move_to_front(path: Path, decoded: Decoded) -> SavedGame:
    """Makes a game the newest."""
    saved = SavedGame(_next_path(), decoded.header, decoded.moves)
    saved.catch_up()
    if not saved.fault:
        with contextlib.suppress(OSError):
            path.unlink()
    return saved


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged{count or ''}") for count in itertools.count())
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return path


def recent() -> Iterator[tuple[Decoded, bool]]:
    """The last evening's games, newest first, each with whether it was played tonight."""
    games = _evenings_files()
    tonight = bool(games) and time.time() - _played(games[0][1]) < EVENING_GAP
    for _, path in games:
        with contextlib.suppress(OSError, Unreadable, TooNew):
            yield decode(path.read_bytes()), tonight


def first_of_evening() -> int:
    """The number of the game that began the last evening."""
    return min((number for number, _ in _evenings_files()), default=0)


def begin_evening(first: int) -> None:
    """A file's date is only that of its last move, so dates alone can't tell a long game from a break."""
    write_private(paths.home() / "evening", str(first).encode())


def _evenings_files() -> list[tuple[int, Path]]:
    games = _numbered()
    try:
        first = int((paths.home() / "evening").read_bytes())
    except (OSError, ValueError):  # the first release kept no such note
        pairs = itertools.pairwise(games)
        first = next((n for (n, new), (_, old) in pairs if _played(new) - _played(old) >= EVENING_GAP), 0)
    return [game for game in games if game[0] >= first] or games[:1]


def _played(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def mark_ready(game_id: str) -> None:
    """Tells `key --after-ready`, in another process, that the spymasters are seated."""
    with contextlib.suppress(OSError):
        write_private(paths.home() / "ready", game_id.encode())


def is_ready(game_id: str) -> bool:
    try:
        return (paths.home() / "ready").read_bytes() == game_id.encode()
    except OSError:
        return False
