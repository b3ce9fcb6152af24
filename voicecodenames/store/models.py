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
from voicecodenames.messages import Message
from voicecodenames.resources import languages, shipped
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
    built: str = ""
    memory: int = 0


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
    model = manifest()[name]
    is_built = model.built and (installed / model.built).is_dir()
    return installed if is_built or all(_is_file(installed / file) for file in model.files) else None


def recognizers() -> list[str]:
    """The cheapest first."""
    return [name for name, model in manifest().items() if model.hears]


def to_hear(language: str, choice: str) -> list[str]:
    """The chosen recognizer if it hears that language, and otherwise the language's own."""
    hears_it = choice in manifest() and language in manifest()[choice].hears
    return [choice] if hears_it else list(languages()[language]["recognizers"])


def is_a_large_download(name: str) -> bool:
    """Nobody should be kept waiting for it."""
    return manifest()[name].megabytes > 1000 and not folder(name)


def size(name: str) -> str:
    return _as_size(manifest()[name].megabytes)


def download_note(language: str, choice: str) -> str:
    """For a host who is about to choose a language."""
    large = filter(is_a_large_download, to_hear(language, choice))
    return next((Message("ear.will-download", size=size(name)) for name in large), "")


def share_downloaded(name: str) -> float:
    """It may be asked from another thread."""
    with contextlib.suppress(OSError):
        arrived = sum(file.stat().st_size for file in _scratch(name).rglob("*") if file.is_file())
        return 1.0 if folder(name) else min(arrived / 1e6 / manifest()[name].megabytes, 0.99)
    return 1.0  # it is being moved into place


def require_memory(name: str) -> None:
    import psutil

    model, megabytes = manifest()[name], psutil.virtual_memory().total / 1e6
    if megabytes < model.memory:
        needed, has = _as_size(model.memory), _as_size(megabytes)
        raise Unavailable(Message("ear.little-memory", title=model.title, needed=needed, has=has))


def drop_sources(name: str) -> None:
    """Once the recognizer has been loaded, and so built."""
    model, installed = manifest()[name], paths.models() / name
    for file in model.files if model.built and (installed / model.built).is_dir() else ():
        with contextlib.suppress(OSError):
            (installed / file).unlink()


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
    return not _is_sound(name) or bool(derived.damaged(installed))


def fetch(name: str, *, retry: bool = False) -> Path:
    """The folder of a sound model, downloaded if need be. After a failure, only `retry` tries again."""
    model, installed = manifest()[name], paths.models() / name
    if own := own_folder(name):
        return own
    if _is_sound(name):
        return installed
    if model.memory:
        require_memory(name)
    was_there = bool(folder(name)) or any(_is_file(installed / file) for file in model.files)
    subject = f"{model.title} is damaged, and" if was_there else model.title
    cure = f"run `voicecodenames models {name}` to try again"
    if not retry and _is_file(failure_note(name)):
        raise Unavailable(f"{subject} could not be downloaded earlier; {cure}.")
    try:
        _install(name, model)
    except DownloadFailed as error:
        with contextlib.suppress(OSError):
            if not share_downloaded(name):  # one that was broken off carries on at the next start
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
        if _is_sound(name):  # another copy of the program was downloading it
            return
        complete = _download_from_any_source(model, _scratch(name))
        shutil.rmtree(root / name, ignore_errors=True)
        complete.rename(root / name)  # one step, so that no interruption leaves half a model
        shutil.rmtree(_scratch(name), ignore_errors=True)
        failure_note(name).unlink(missing_ok=True)


def _download_from_any_source(model: Model, scratch: Path) -> Path:
    reasons = []
    for source in model.sources:
        may_resume = False
        try:
            files = download(source, list(model.files), scratch, f"{model.title} ({model.megabytes} MB)")
            if derived.intact(files, model.files):
                return files
            reasons.append("its checksum is wrong")
        except DownloadFailed as error:
            reasons.append(str(error))
            may_resume = not (source.url or source.archive)
        if not may_resume:
            shutil.rmtree(scratch, ignore_errors=True)
    raise DownloadFailed(", ".join(dict.fromkeys(reasons)))


def _is_sound(name: str) -> bool:
    model, installed = manifest()[name], paths.models() / name
    is_built = bool(model.built) and derived.is_sound(installed / model.built)
    return is_built or derived.intact(installed, model.files)


def _scratch(name: str) -> Path:
    return paths.models() / f".{name}.partial"


def _as_size(megabytes: float) -> str:
    whole, tenths = divmod(round(megabytes / 100), 10)
    return Message("ear.gigabytes", whole=whole, tenths=tenths)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # in a folder that may not be entered
        return False
