"""Finds the models and loads the recognizers."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from voicecodenames.hearing.memory import give_back
from voicecodenames.hearing.vosk_recognizer import Vosk
from voicecodenames.hearing.whisper_recognizer import Whisper
from voicecodenames.store import models


class Recognizers(NamedTuple):
    """At least one is there."""

    vosk: Vosk | None = None
    whisper: Whisper | None = None


def load_recognizers(choice: str, vosk_model: Path | None, notify: Callable[[str], None]) -> Recognizers:
    loaders: dict[str, Callable[[Path], Vosk | Whisper]] = {"vosk": Vosk, "whisper": Whisper}
    loaded = models.load_any(loaders if choice == "auto" else {choice: loaders[choice]}, notify, vosk_model)
    give_back()
    return Recognizers(
        next((one for one in loaded if isinstance(one, Vosk)), None),
        next((one for one in loaded if isinstance(one, Whisper)), None),
    )
