"""Answers the start panel's requests, and carries out what the host chose there."""

import asyncio
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from voicecodenames.errors import UserError
from voicecodenames.party.panel import form
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.wording import Line
from voicecodenames.screens.sentences import refusal
from voicecodenames.store import precedence
from voicecodenames.store import settings as stored
from voicecodenames.store.schema import ON_THE_PANEL, SCHEMA, Applies
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists

if TYPE_CHECKING:
    from voicecodenames.party.live import LiveAudio

_NARRATOR = {"speaker", "voice", "rate", "volume"}
_POOL = {"wordlists", "deal_short_lists"}


class StartPanel:
    def __init__(self, party: Party) -> None:
        self.audio: LiveAudio | None = None
        self._party = party
        self._in_file = stored.load(lambda _: None).flat()
        self._files = [name for name in party.settings.wordlists if name not in lists.names()]
        """The only files that a page may tick: those that the host named in a flag or the settings."""
        self._machine: form.Machine | None = None
        self._one_at_a_time = asyncio.Lock()

    async def answer(self, action: str, body: bytes) -> Mapping[str, object]:
        """Raises UserError, having changed nothing."""
        async with self._one_at_a_time:
            match action, _parsed(body):
                case "open", _:
                    self._machine = await in_background(form.look_at_machine)
                    return self._describe(self._machine)
                case "save", {"settings": dict(changes), "deal": bool(deal), "board": str(board)}:
                    cards = await in_background(lambda: lists.parse_board(board)) if board else None
                    return await self._save(changes, deal=deal, board=cards)
        raise refusal("unreadable")

    def _lists(self) -> list[str]:
        return [*lists.names(), *self._files]

    def _describe(self, machine: form.Machine) -> Mapping[str, object]:
        party = self._party
        return form.describe(party.settings, party.referee.view.rules, machine) | {"lists": self._lists()}

    async def _save(
        self, changes: dict[str, object], *, deal: bool, board: lists.WordList | None
    ) -> Mapping[str, object]:
        party = self._party
        if board and not deal:
            raise UserError("The words on your table need a new game: choose “Save and deal”.")
        if board and changes.get("wordlists") == []:  # the board needs no list, but the next game will
            del changes["wordlists"]
        machine = self._machine = self._machine or await in_background(form.look_at_machine)
        new = form.accept(changes, party.settings, machine, self._lists())
        if _POOL & changes.keys():
            party.evening.pool = await in_background(lambda: lists.pool(new.wordlists, new.deal_short_lists))
        # Afresh, since seats or the volume may have been changed by voice in the meantime.
        party.settings = new = stored.changed(party.settings, changes)
        self._remember(new, changes)
        if _NARRATOR & changes.keys() and party.narration.is_open:
            party.change_voice(new, Line("voice.changed"))
        in_play = party.referee.view.rules
        if deal:
            party.deal(board)
        elif (rules := precedence.for_game_in_play(in_play, new, changes)) != in_play:
            party.step(signal.RulesChosen(rules))
        if "microphone" in changes and self.audio:
            await self.audio.change(new.microphone)
        waiting = any(SCHEMA[name].applies is Applies.NEXT_DEAL for name in changes)
        return {"waits": not deal and (waiting or new.rules.one_team != in_play.one_team)}

    def _remember(self, settings: Settings, changes: Mapping[str, object]) -> None:
        """All that the panel shows, a flag's choice too. Lines that the host has since edited are left."""
        values = settings.flat()
        new = {name: values[name] for name in ON_THE_PANEL if values[name] != self._in_file[name]}
        new |= {name: values[name] for name in changes}
        try:
            if new:
                stored.remember(new)
        except UserError as error:
            self._party.fault("settings", str(error))
        else:
            self._in_file |= new
            self._party.fault("settings", None)


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None
