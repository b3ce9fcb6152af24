"""Loads what the referee needs to answer questions in any words. The game doesn't wait for it."""

import asyncio
import contextlib
from collections.abc import Callable

from voicecodenames.errors import UserError
from voicecodenames.language.phrases import Phrases
from voicecodenames.party.threads import in_background
from voicecodenames.referee.commands import Act, Command

_AFTER_THE_START = 2.0
"""Seconds in which the narrator's first lines have the processor."""


def load_topics(phrases: Phrases, notify: Callable[[str], None]) -> None:
    from voicecodenames.language.topics import ByLetters, Topics, examples
    from voicecodenames.store import models
    from voicecodenames.words.encoder import shared_encoder

    folder = phrases.folder
    try:
        encoder = (
            shared_encoder(models.fetch(folder.about.meanings)) if folder.about.meanings else ByLetters()
        )
    except UserError as error:
        notify(f"{error} Until then, the referee answers only the commonest questions.")
        phrases.topic_of = lambda _: Command(Act.ASK_NOTHING, "no-model")
        return
    phrases.topic_of = Topics(examples(folder.plainly(folder.read("topics"))), encoder).nearest


class Questions:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._needed, self._loaded = asyncio.Event(), asyncio.Event()

    async def load(self, notify: Callable[[str], None]) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._needed.wait(), _AFTER_THE_START)
        await in_background(lambda: load_topics(self._phrases, notify))
        self._loaded.set()

    async def answerable(self) -> None:
        self._needed.set()
        await self._loaded.wait()
