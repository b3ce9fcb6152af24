"""One running game to a home folder."""

import contextlib
from collections.abc import Iterator

from filelock import FileLock, Timeout

from voicecodenames.errors import UserError
from voicecodenames.store import paths
from voicecodenames.store.files import private_folder, write_private


@contextlib.contextmanager
def only_copy() -> Iterator[None]:
    """The system lets go of the lock however the program ends."""
    home = paths.home()
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(private_folder(home) / "play.lock", timeout=0, mode=0o600))
            (home / "address").unlink(missing_ok=True)
        except Timeout:
            cure = f"use its table at {address}" if (address := running_address()) else "wait for it to start"
            raise UserError(f"Voice Codenames is already running, so stop it first or {cure}") from None
        except OSError:
            pass  # a disk that takes no lock takes no save either, and the save says so
        yield


def note_address(table: str) -> None:
    with contextlib.suppress(OSError):
        write_private(paths.home() / "address", table.encode())


def running_address() -> str | None:
    """The table's address, as the last copy to start noted it."""
    try:
        return (paths.home() / "address").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
