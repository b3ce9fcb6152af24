"""What the screens may ask of the party."""

from collections.abc import Mapping

from voicecodenames.evening.changes import Forgot, Seated
from voicecodenames.evening.seats import Seats
from voicecodenames.party.panel.start_panel import StartPanel
from voicecodenames.party.party import Party
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Command


class Remote:
    """The screens start before the party does, so it is attached afterwards."""

    party: Party
    start_panel: StartPanel

    def command(self, command: Command) -> str | None:
        return self.party.step(signal.Touched(command))

    def typed(self, text: str) -> str | None:
        return self.party.step(signal.Typed(text))

    def talk(self, held: bool) -> None:
        self.party.talk(held)

    def announce(self, text: str) -> None:
        self.party.step(signal.Announce(text, must_finish=True))

    def dismiss_offer(self) -> None:
        self.party.dismiss_offer()

    def forget_guests(self) -> None:
        self.party.change(Forgot())
        self.party.refresh()

    def reseat(self, seats: Seats) -> None:
        self.party.change(Seated(seats))
        self.party.refresh()

    async def panel(self, action: str, body: bytes) -> Mapping[str, object]:
        return await self.start_panel.answer(action, body)
