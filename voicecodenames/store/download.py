"""Brings a model's files from one source. All of the program's outgoing traffic starts here."""

import errno
import logging
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

PATIENCE = 8  # seconds without an answer
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)


class DownloadFailed(Exception):
    """Its message is the reason, in a few words."""


@dataclass(frozen=True)
class Source:
    """The manifest's header explains the fields."""

    hub: str = ""
    revision: str = "main"
    url: str = ""
    archive: str = ""
    within: str = ""


def download(source: Source, files: Sequence[str], scratch: Path, title: str) -> Path:
    """Returns a folder under `scratch` that holds `files`. A fault of the disk stays an OSError.

    It carries on with what an earlier try from the hub left in `scratch`.
    """
    names = [str(PurePosixPath(source.within, file)) for file in files]
    incoming, complete = scratch / "incoming", scratch / "complete"
    incoming.mkdir(parents=True, exist_ok=True)
    try:
        if source.url:
            _from_address(source.url, incoming / "archive.zip", title)
            _unpack(incoming / "archive.zip", names, incoming)
        elif source.archive:
            _from_hub(source, [source.archive], incoming, title)
            _unpack(incoming / source.archive, names, incoming)
        else:
            _from_hub(source, names, incoming, title)
    except DownloadFailed:
        raise
    except Exception as error:  # the hub's client has changed its HTTP library, and so its errors, twice
        if isinstance(error, OSError) and error.errno in DISK_ERRORS:
            raise
        raise DownloadFailed(_reason(error)) from error
    for name, file in zip(names, files, strict=True):
        (complete / file).parent.mkdir(parents=True, exist_ok=True)
        with (incoming / name).rename(complete / file).open("r+b") as content:
            os.fsync(content.fileno())  # a Pi is switched off at the wall
    return complete


def _reason(error: Exception) -> str:
    status = getattr(error, "code", None) or getattr(getattr(error, "response", None), "status_code", None)
    return f"the server answered {status}" if status else "no connection"


def _announce(title: str) -> None:
    """Called once a source has answered, so that a failure is a single line."""
    print(f"Downloading {title}, this once.", file=sys.stderr, flush=True)


def _from_address(url: str, target: Path, title: str) -> None:
    from urllib.request import urlopen

    from rich.console import Console
    from rich.progress import wrap_file

    with urlopen(url, timeout=PATIENCE) as response, target.open("wb") as file:
        _announce(title)
        size = int(response.headers.get("Content-Length", 0))
        console = Console(stderr=True)
        with wrap_file(
            response, size, description="", console=console, disable=not console.is_terminal
        ) as body:
            shutil.copyfileobj(body, file)


def _from_hub(source: Source, names: Sequence[str], target: Path, title: str) -> None:
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.file_download import http_get

    def ask(revision: str) -> str:
        # hf_hub_download retries for half a minute when there is no network. This request fails at once.
        address = hub.hf_hub_url(source.hub, names[0], revision=revision)
        hub.get_hf_file_metadata(address, token=False, timeout=PATIENCE)
        return revision

    logging.getLogger(hub.__name__).setLevel(logging.ERROR)
    try:
        revision = ask(source.revision)
    except HfHubHTTPError:
        revision = ask("main")  # a mirror may hold nothing else, and the checksums still decide
    _announce(title)
    for name in names:
        # Not hf_hub_download, which throws away a file that was broken off.
        address = hub.hf_hub_url(source.hub, name, revision=revision)
        size = hub.get_hf_file_metadata(address, token=False, timeout=PATIENCE).size
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        with (target / name).open("ab") as file:
            http_get(
                address,
                file,
                resume_size=file.tell(),
                expected_size=size,
                displayed_filename=name,
            )


def _unpack(archive: Path, names: Sequence[str], target: Path) -> None:
    import zipfile

    try:
        with zipfile.ZipFile(archive) as members:
            members.extractall(target, names)
    except (zipfile.BadZipFile, KeyError):
        raise DownloadFailed("it arrived incomplete") from None
