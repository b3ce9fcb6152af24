"""Finds the models and loads the recognizers."""

from collections.abc import Callable
from pathlib import Path

from voicecodenames.hearing.readings import Recognizer
from voicecodenames.store import models


def _vosk(named: Path | None, retry: bool) -> Recognizer:
    from voicecodenames.hearing.vosk_recognizer import Vosk

    return Vosk(models.vosk_folder(named) if named else models.fetch("vosk", retry=retry))


def _whisper(retry: bool) -> Recognizer:
    from voicecodenames.hearing.whisper_recognizer import Whisper

    return Whisper(models.fetch("whisper", retry=retry))


def load_recognizers(choice: str, vosk_model: Path | None, notify: Callable[[str], None]) -> list[Recognizer]:
    """The one that hears every utterance comes first."""
    if choice == "vosk":
        return [_vosk(vosk_model, retry=True)]
    if choice == "whisper":
        return [_whisper(retry=True)]
    try:
        vosk = _vosk(vosk_model, retry=False)
    except models.Unavailable:
        whisper = _whisper(retry=True)
        notify("The Vosk model can't be had, so Whisper listens alone; `voicecodenames models` tries again.")
        return [whisper]
    try:
        return [vosk, _whisper(retry=False)]
    except models.Unavailable:
        notify("The Whisper model can't be had, so Vosk listens alone; `voicecodenames models` tries again.")
        return [vosk]
