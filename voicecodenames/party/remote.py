"""What the screens may ask of the party."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from voicecodenames.errors import UserError
from voicecodenames.party.evening import load_pool
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Command
from voicecodenames.referee.wording import Line
from voicecodenames.screens.host import Panel
from voicecodenames.store import settings as stored
from voicecodenames.store.settings import Settings
from voicecodenames.words import lists

if TYPE_CHECKING:
    from voicecodenames.party.live import LiveAudio

_SOUND = {"speaker", "voice", "rate", "volume"}
_ON_THE_PANEL = {"wordlists", "microphone", *_SOUND, *stored.HOUSE_RULES}


class Remote:
    """The screens start before the party does, so it is attached afterwards."""

    party: Party
    audio: "LiveAudio | None" = None
    _offered: tuple[str, ...] = ()

    def command(self, command: Command) -> None:
        self.party.step(signal.Touched(command))

    def typed(self, text: str) -> None:
        self.party.step(signal.Typed(text))

    def announce(self, text: str) -> None:
        self.party.step(signal.Announce(text, must_finish=True))

    def dismiss_offer(self) -> None:
        self.party.offer = None
        self.party.refresh()

    async def panel(self) -> Panel:
        from voicecodenames.audio import devices
        from voicecodenames.voice.engine import piper_installed

        microphones, speakers = await in_background(devices.both_at_once)
        values = self._in_force().flat()
        return Panel(
            settings={name: values[name] for name in values if name in _ON_THE_PANEL},
            wordlists=self._wordlists(),
            microphones=tuple(microphones),
            speakers=tuple(speakers),
            voices=stored.VOICES if piper_installed() else stored.VOICES[:1],
        )

    async def choose(self, settings: Mapping[str, object], *, deal: bool, board: str = "") -> None:
        party, old = self.party, self._in_force()
        if not _ON_THE_PANEL.issuperset(settings):
            raise UserError("That setting is not on the panel; change it in the settings file.")
        new = stored.changed(old, settings)
        # A page may not name a file: its lines would be dealt onto the table.
        if not set(new.wordlists).issubset(self._wordlists()):
            raise UserError("That word list is not on the panel; name it with --wordlist.")
        before = old.flat()
        changes = {name: value for name, value in new.flat().items() if value != before[name]}
        cards = await in_background(lambda: lists.parse_board(board)) if deal and board.strip() else None
        if "wordlists" in changes:
            party.evening.pool = await in_background(lambda: load_pool(new.wordlists))

        party.settings = new
        self._remember(changes)
        if not _SOUND.isdisjoint(changes) and party.narration.is_open:
            party.change_voice(new, Line("voice.changed"))
        if deal:
            party.deal(cards)
        elif not stored.HOUSE_RULES.isdisjoint(changes):
            party.step(signal.RulesChosen(new.rules))
        if "microphone" in changes and self.audio:
            await self.audio.change(new.microphone)

    def _in_force(self) -> Settings:
        """With this game's own house rules, which may be older than the settings."""
        settings, rules = self.party.settings, self.party.referee.view.rules
        return replace(settings, rules=replace(rules, players=settings.rules.players))

    def _wordlists(self) -> tuple[str, ...]:
        self._offered = tuple(dict.fromkeys((*lists.names(), *self._offered, *self.party.settings.wordlists)))
        return self._offered

    def _remember(self, changes: Mapping[str, object]) -> None:
        try:
            if changes:
                stored.remember(changes)
        except UserError as error:
            self.party.fault("settings", str(error))
        else:
            self.party.fault("settings", None)
