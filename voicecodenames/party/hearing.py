"""Keeps an ear at the microphone for the language on the table. While there is none, the wall clock runs."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from voicecodenames.errors import UserError
from voicecodenames.messages import Message
from voicecodenames.party.keyboard import wall_clock
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.store import models

if TYPE_CHECKING:
    from voicecodenames.hearing.ear import Ear
    from voicecodenames.party.listener import Listener
    from voicecodenames.party.live import LiveAudio

_PROGRESS_SECONDS = 1.0


class Hearing:
    def __init__(self, party: Party, ear: "Ear | None", notify: Callable[[str], None]) -> None:
        """`ear` is for the party's first language, if its models were at hand."""
        self._party, self._notify = party, notify
        self._audio: LiveAudio | None = None
        if ear:
            self._listen_with(self._listener(ear))

    async def run(self) -> None:
        while True:
            await self._until_the_language_changes()

    async def change_microphone(self, name: str) -> None:
        if self._audio:
            await self._audio.change(name)

    def close(self) -> None:
        audio, self._audio = self._audio, None
        if audio:
            audio.close()

    async def _until_the_language_changes(self) -> None:
        party, language = self._party, self._party.language
        async with asyncio.TaskGroup() as tasks:
            listening = tasks.create_task(self._listen())
            await party.until(lambda: party.language is not language)
            listening.cancel()
        self.close()
        party.has_microphone, party.in_speech, party.lag, party.knows, party.unheard = (
            False,
            False,
            0,
            None,
            (),
        )

    async def _listen(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(wall_clock(self._party))
            if not self._audio and (ear := await self._open_ear()):
                listener = self._listener(ear)
                await asyncio.wrap_future(listener.warm_up())
                self._party.fault("microphone", None)
                self._listen_with(listener)
            if self._audio:
                clock.cancel()
                await self._audio.run()

    async def _open_ear(self) -> "Ear | None":
        from voicecodenames.hearing.loading import open_ear

        party, phrases = self._party, self._party.language.phrases
        names = models.to_hear(party.language.code, party.settings.recognizer)
        large = next((name for name in names if models.is_a_large_download(name)), None)
        try:
            if large:
                models.require_memory(large)
                party.fault("microphone", Message("ear.downloading", size=models.size(large)))
            async with asyncio.TaskGroup() as tasks:
                progress = tasks.create_task(self._show_progress(large))
                ear = await in_background(lambda: open_ear(party.settings.recognizer, phrases, self._notify))
                progress.cancel()
        except* UserError as errors:
            self._notify(reason := str(errors.exceptions[0]))
            no_model = Message("ear.no-model", command=" ".join(filter(None, ("models", large))))
            party.fault("microphone", reason if isinstance(reason, Message) else no_model)
            ear = None
        return ear

    async def _show_progress(self, name: str | None) -> None:
        try:
            while name:
                share = models.share_downloaded(name)
                done = Message("ear.progress", n=int(100 * share)) if share < 1 else Message("ear.preparing")
                self._party.show_progress(done)
                await asyncio.sleep(_PROGRESS_SECONDS)
        finally:
            self._party.show_progress(None)

    def _listener(self, ear: "Ear") -> "Listener":
        from voicecodenames.party.listener import Listener

        self._party.knows = ear.knows
        return Listener(ear, self._party)

    def _listen_with(self, listener: "Listener") -> None:
        from voicecodenames.party.live import LiveAudio

        self._audio = LiveAudio(self._party, listener)
