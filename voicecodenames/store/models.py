"""The models on disk. `models/manifest.toml` says which there are; only `fetch` uses the network."""

import contextlib
import functools
import hashlib
import os
import shutil
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from voicecodenames.errors import UserError
from voicecodenames.resources import shipped
from voicecodenames.store import paths
from voicecodenames.store.download import DownloadFailed, Source, download


class Unavailable(UserError):
    """A model is missing and could not be downloaded."""


@dataclass(frozen=True)
class Model:
    title: str
    purpose: str
    licence: str
    credit: str
    megabytes: int
    sources: tuple[Source, ...]
    files: Mapping[str, str]
    optional: bool = False


@functools.cache
def manifest() -> Mapping[str, Model]:
    entries = tomllib.loads((shipped("models") / "manifest.toml").read_text(encoding="utf-8"))
    return {
        name: Model(**entry | {"sources": tuple(Source(**source) for source in entry["sources"])})
        for name, entry in entries.items()
    }


def folder(name: str) -> Path | None:
    """Where the model is, if it is there."""
    if name == "vosk" and (own := os.environ.get("VOICECODENAMES_VOSK_MODEL")):
        return vosk_folder(Path(own))
    installed = paths.models() / name
    return installed if all(_is_file(installed / file) for file in manifest()[name].files) else None


def vosk_folder(path: Path) -> Path:
    """Checks a folder that the host says is a Vosk model."""
    path = path.expanduser()
    if not _is_file(path / "am" / "final.mdl") and not _is_file(path / "final.mdl"):
        raise UserError(f"There is no Vosk model in {path}; name the unpacked folder that holds am/.")
    return path


def damaged(name: str) -> bool:
    """Whether a downloaded model has changed on disk. Reads all of it, so `play` doesn't ask."""
    installed = paths.models() / name
    return folder(name) == installed and not _intact(installed, manifest()[name])


def remove(name: str) -> None:
    shutil.rmtree(paths.models() / name, ignore_errors=True)


def fetch(name: str, *, retry: bool = False) -> Path:
    """The model's folder, downloaded if need be. After a failure, only `retry` tries again."""
    if installed := folder(name):
        return installed
    model = manifest()[name]
    cure = f"run `voicecodenames models {name}` to try again"
    if not retry and _is_file(failure_note(name)):
        raise Unavailable(f"{model.title} could not be downloaded earlier; {cure}.")
    try:
        _install(name, model)
    except DownloadFailed as error:
        with contextlib.suppress(OSError):
            failure_note(name).write_text(f"{error}\n", encoding="utf-8")
        raise Unavailable(f"{model.title} could not be downloaded ({error}); {cure}.") from None
    except OSError as error:
        raise Unavailable(
            f"{model.title} can't be saved in {paths.models()} ({error.strerror}); "
            "make room there, or set VOICECODENAMES_MODELS to another folder."
        ) from None
    return paths.models() / name


def failure_note(name: str) -> Path:
    """While this file exists, `fetch` doesn't try the download unasked."""
    return paths.models() / f"{name}.failed"


def _install(name: str, model: Model) -> None:
    from filelock import FileLock

    root = paths.models()
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / f".{name}.lock"):
        if folder(name):  # another copy of the program was downloading it
            return
        scratch = root / f".{name}.partial"
        try:
            complete = _download_from_any_source(model, scratch)
            remove(name)
            complete.rename(root / name)  # one step, so that no interruption leaves half a model
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        failure_note(name).unlink(missing_ok=True)


def _download_from_any_source(model: Model, scratch: Path) -> Path:
    reasons = []
    for source in model.sources:
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            files = download(source, list(model.files), scratch, f"{model.title} ({model.megabytes} MB)")
        except DownloadFailed as error:
            reasons.append(str(error))
            continue
        if _intact(files, model):
            return files
        reasons.append("its checksum is wrong")
    raise DownloadFailed(", ".join(dict.fromkeys(reasons)))


def _intact(root: Path, model: Model) -> bool:
    for file, checksum in model.files.items():
        with (root / file).open("rb") as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != checksum:
                return False
    return True


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # in a folder that may not be entered
        return False
