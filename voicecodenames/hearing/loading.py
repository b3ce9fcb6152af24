"""Finds the recognizers' models, and loads them."""

import importlib
from collections.abc import Callable
from pathlib import Path

from voicecodenames.hearing import recognizers
from voicecodenames.hearing.ear import Ear
from voicecodenames.hearing.recognizer import Recognizer
from voicecodenames.language.phrases import Phrases
from voicecodenames.memory import give_back
from voicecodenames.messages import Message
from voicecodenames.store import models


def load(name: str, folder: Path) -> Recognizer:
    recognizer: Recognizer = importlib.import_module(f"{recognizers.__name__}.{name}").load(folder)
    models.drop_sources(name)
    return recognizer


def open_ear(choice: str, phrases: Phrases, notify: Callable[[str], None]) -> Ear:
    names = models.to_hear(phrases.folder.code, choice)
    if not names:
        raise models.Unavailable(Message("ear.unheard-language"))
    loaded = models.load_any(names, load, notify)
    give_back()
    return Ear(loaded, phrases)
