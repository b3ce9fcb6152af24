"""The models on disk. `models/manifest.toml` says which there are; only `fetch` uses the network."""

import contextlib
import functools
import os
import shutil
import sys
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from voicecodenames.errors import UserError
from voicecodenames.resources import shipped
from voicecodenames.store import derived, paths
from voicecodenames.store.download import DownloadFailed, Source, download

Loaded = TypeVar("Loaded")


class Unavailable(UserError):
    """A model is missing or damaged, and could not be downloaded."""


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
    hears: Sequence[str] = ()
    own_holds: str = ""
    library: str = ""


@functools.cache
def manifest() -> Mapping[str, Model]:
    entries = tomllib.loads((shipped("models") / "manifest.toml").read_text(encoding="utf-8"))
    return {
        name: Model(**entry | {"sources": tuple(Source(**source) for source in entry["sources"])})
        for name, entry in entries.items()
    }


def folder(name: str) -> Path | None:
    """Where the model is, if it is there."""
    if own := own_folder(name):
        return own
    installed = paths.models() / name
    return installed if all(_is_file(installed / file) for file in manifest()[name].files) else None


def recognizers() -> list[str]:
    """The cheapest first."""
    return [name for name, model in manifest().items() if model.hears]


def own_variable(name: str) -> str:
    return f"VOICECODENAMES_{name.upper()}_MODEL"


def own_folder(name: str) -> Path | None:
    """A copy that the host already has, where a model allows one."""
    needed, named = manifest()[name].own_holds, os.environ.get(own_variable(name))
    if not (needed and named):
        return None
    path = Path(named).expanduser()
    if not _is_file(path / needed) and not _is_file(path / Path(needed).name):
        part = needed.partition("/")[0]
        raise UserError(
            f"There is no {name.title()} model in {path}; name the unpacked folder that holds {part}/."
        )
    return path


def damaged(name: str) -> bool:
    """Whether a downloaded model, or what was made from it, has changed on disk."""
    installed = paths.models() / name
    if folder(name) != installed:
        return False
    return not derived.intact(installed, manifest()[name].files) or bool(derived.damaged(installed))


def fetch(name: str, *, retry: bool = False) -> Path:
    """The folder of a sound model, downloaded if need be. After a failure, only `retry` tries again."""
    model, installed = manifest()[name], paths.models() / name
    if own := own_folder(name):
        return own
    if derived.intact(installed, model.files):
        return installed
    was_there = any(_is_file(installed / file) for file in model.files)
    subject = f"{model.title} is damaged, and" if was_there else model.title
    cure = f"run `voicecodenames models {name}` to try again"
    if not retry and _is_file(failure_note(name)):
        raise Unavailable(f"{subject} could not be downloaded earlier; {cure}.")
    try:
        _install(name, model)
    except DownloadFailed as error:
        with contextlib.suppress(OSError):
            failure_note(name).write_text(f"{error}\n", encoding="utf-8")
        raise Unavailable(f"{subject} could not be downloaded ({error}); {cure}.") from None
    except OSError as error:
        raise Unavailable(
            f"{subject} can't be saved in {paths.models()} ({error.strerror}); "
            "make room there, or set VOICECODENAMES_MODELS to another folder."
        ) from None
    if was_there:
        print(f"{subject} has been downloaded again.", file=sys.stderr)
    return installed


def load_any(
    names: Iterable[str], loader: Callable[[str, Path], Loaded], notify: Callable[[str], None]
) -> dict[str, Loaded]:
    """Loads the named recognizers, in order. One that fails is left out and told of, unless all do."""

    def load(name: str, found: Path) -> Loaded:
        try:
            return loader(name, found)
        except UserError as error:
            raise Unavailable(str(error)) from error
        except Exception as error:  # the libraries' errors share no other base
            title = manifest()[name].title
            raise Unavailable(f"{title} can't be loaded ({error}); run `voicecodenames doctor`.") from error

    loaded, failures = {}, {}
    with ThreadPoolExecutor() as pool:
        loading = {}
        for name in names:
            try:  # on this thread, so that Ctrl-C ends a download
                loading[name] = pool.submit(load, name, fetch(name))
            except Unavailable as error:
                failures[name] = error
        for name, future in loading.items():
            try:
                loaded[name] = future.result()
            except Unavailable as error:
                failures[name] = error
    if not loaded:
        raise Unavailable(" ".join(map(str, failures.values())))
    for failure in failures.values():
        notify(f"{failure} {' and '.join(loaded).title()} listens alone.")
    return loaded


def failure_note(name: str) -> Path:
    """While this file exists, `fetch` doesn't try the download unasked."""
    return paths.models() / f"{name}.failed"


def _install(name: str, model: Model) -> None:
    from filelock import FileLock

    root = paths.models()
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / f".{name}.lock"):
        if derived.intact(root / name, model.files):  # another copy of the program was downloading it
            return
        scratch = root / f".{name}.partial"
        try:
            complete = _download_from_any_source(model, scratch)
            shutil.rmtree(root / name, ignore_errors=True)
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
        if derived.intact(files, model.files):
            return files
        reasons.append("its checksum is wrong")
    raise DownloadFailed(", ".join(dict.fromkeys(reasons)))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # in a folder that may not be entered
        return False
