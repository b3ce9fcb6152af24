"""Finds the models and loads the recognizers."""

from collections.abc import Callable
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


def load_recognizers(choice: str, vosk_model: Path | None, notify: Callable[[str], None]) -> list[Recognizer]:
    """The one that hears every utterance comes first."""
    loaders = {"vosk": _vosk, "whisper": _whisper}
    chosen = loaders if choice == "auto" else {choice: loaders[choice]}
    recognizers = models.load_any(chosen, notify, vosk_model)
    give_back()
    return recognizers
