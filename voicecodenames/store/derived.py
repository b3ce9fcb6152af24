"""Files that are made from a model, kept beside it, and made again when they are damaged."""

import atexit
import contextlib
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

_CHECKSUMS = "checksums.json"


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def intact(folder: Path, checksums: Mapping[str, str]) -> bool:
    try:
        return all(checksum(folder / file) == wanted for file, wanted in checksums.items())
    except OSError:
        return False


def kept(model: Path, name: str, build: Callable[[Path, Path], None]) -> Path:
    """The folder `name` within `model`, which `build(model, empty_folder)` fills if need be."""
    from filelock import FileLock

    target = model / name
    if is_sound(target):
        return target
    if (target / _CHECKSUMS).exists():
        print(f"The prepared copy of the model in {model} is damaged, so it is made again.", file=sys.stderr)
    with contextlib.suppress(OSError), FileLock(model / f".{name}.lock"):
        if not is_sound(target):  # unless another copy of the program was quicker
            fresh = _build_in(model, model, build)
            shutil.rmtree(target, ignore_errors=True)
            fresh.rename(target)
        return target
    return _build_in(None, model, build)  # the model's folder is read-only or full


def damaged(model: Path) -> list[Path]:
    return [note.parent for note in model.glob(f"[!.]*/{_CHECKSUMS}") if not is_sound(note.parent)]


def is_sound(folder: Path) -> bool:
    try:
        return intact(folder, json.loads((folder / _CHECKSUMS).read_bytes()))
    except (OSError, ValueError):
        return False


def _build_in(parent: Path | None, model: Path, build: Callable[[Path, Path], None]) -> Path:
    scratch = Path(tempfile.mkdtemp(prefix=".rebuilding-", dir=parent))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    build(model, scratch)
    (scratch / _CHECKSUMS).write_text(json.dumps({file.name: checksum(file) for file in scratch.iterdir()}))
    return scratch
