"""Finds the models and loads the recognizers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from voicecodenames.hearing.memory import give_back
from voicecodenames.hearing.readings import Recognizer
from voicecodenames.store import models


def _vosk(folder: Path) -> Recognizer:
    from voicecodenames.hearing.vosk_recognizer import Vosk

    return Vosk(folder)


def _whisper(folder: Path) -> Recognizer:
    from voicecodenames.hearing.whisper_recognizer import Whisper

    return Whisper(folder)


def _folders(choice: str, vosk_model: Path | None, notify: Callable[[str], None]) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    missing = ""
    for name in ("vosk", "whisper") if choice == "auto" else (choice,):
        if name == "vosk" and vosk_model:
            folders[name] = models.vosk_folder(vosk_model)
            continue
        try:
            folders[name] = models.fetch(name)
        except models.Unavailable:
            if choice == name or missing:
                raise
            missing = name
    if missing:
        (other,) = folders
        notify(
            f"The {missing.title()} model can't be had, so {other.title()} listens alone; "
            "`voicecodenames models` tries again."
        )
    return folders


def load_recognizers(choice: str, vosk_model: Path | None, notify: Callable[[str], None]) -> list[Recognizer]:
    """The one that hears every utterance comes first."""
    loaders = {"vosk": _vosk, "whisper": _whisper}
    folders = _folders(choice, vosk_model, notify)
    with ThreadPoolExecutor() as pool:
        recognizers = list(pool.map(lambda name: loaders[name](folders[name]), folders))
    give_back()
    return recognizers
