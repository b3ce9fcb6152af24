"""The one way that small files are kept: with a format number, written in one step, and retried."""

import contextlib
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from voicecodenames.errors import UserError, problem
from voicecodenames.messages import Message
from voicecodenames.store.files import write_private

Content = TypeVar("Content")


class Damaged(UserError):
    pass


@dataclass(frozen=True)
class Form(Generic[Content]):
    """A file is a JSON object: the fields of a dataclass, and `format`."""

    about: str
    """What the file holds, to stand in a sentence."""
    shape: type[Content]
    format: int = 1
    upgrades: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(default_factory=dict)
    """From each earlier format's fields to today's. A file with no number is of format 0."""

    def read(self, path: Path) -> Content | None:
        """None only if there is no file. Raises Damaged, or UserError for one that is unreadable or newer."""
        try:
            fields = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=dict[str, Any])
            number = msgspec.convert(fields.pop("format", 0), int)
            if number > self.format:
                raise problem("disk.newer", about=self.about, path=path)
            return msgspec.convert(self.upgrades.get(number, dict)(fields), self.shape)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise problem("disk.unreadable", about=self.about, why=error.strerror, path=path) from None
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise Damaged(Message("disk.damaged", about=self.about)) from None

    def write(self, path: Path, content: Content) -> None:
        write_private(path, msgspec.json.encode({"format": self.format, **msgspec.to_builtins(content)}))


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Under a name that nothing reads or overwrites. Raises OSError."""
    names = (path.with_name(f"{path.name}.{why}{count or ''}") for count in itertools.count())
    return path.rename(next(name for name in names if not name.exists()))


class Keeper(Generic[Content]):
    """Keeps one file in step with a value. While the disk refuses, the value waits here."""

    def __init__(self, path: Path, form: Form[Content], *, harmful_if_stale: bool = False) -> None:
        """With `harmful_if_stale`, a file that can't be brought up to date is removed."""
        self.fault: str | None = None
        self.notice: str | None = None
        """That the file was found damaged, and where it is now."""
        self.found: Content | None = None
        self._path, self._form, self._harmful_if_stale = path, form, harmful_if_stale
        self._may_write = True
        try:
            self.found = form.read(path)
        except Damaged as damage:
            try:
                self.notice = Message("disk.set-aside", damage=str(damage), path=set_aside(path))
            except OSError:
                self.fault, self._may_write = Message("disk.mend", damage=str(damage), path=path), False
        except UserError as error:
            self.fault, self._may_write = str(error), False
        self._wanted = self._on_disk = self.found

    @property
    def is_absent(self) -> bool:
        """There was no file at all, which is not the same as one that couldn't be used."""
        return self.found is None and self._may_write and not self.notice

    @property
    def is_in_step(self) -> bool:
        return self._wanted == self._on_disk

    def keep(self, content: Content) -> None:
        self._wanted = content
        self.catch_up()

    def catch_up(self) -> None:
        if not self._may_write or self._wanted is None:
            return
        try:
            if not self.is_in_step:
                self._form.write(self._path, self._wanted)
            self._on_disk, self.fault = self._wanted, None
        except OSError as error:
            self.fault = cannot_save(self._form.about, error)
            if self._harmful_if_stale:
                self._on_disk = None
                with contextlib.suppress(OSError):
                    self._path.unlink()


def cannot_save(about: str, error: OSError) -> str:
    return Message("disk.full", about=about, why=error.strerror)
