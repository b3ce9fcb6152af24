"""Asks less about what may be a decision, once such a question has proved needless."""

from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Command, Heard, Strength


class Maybes:
    def __init__(self) -> None:
        self._quiet_turn: object = None
        self._passed_over: Command | None = None

    def note_declined(self, heard: Heard, view: PublicView) -> None:
        if heard.strength is Strength.MAYBE:
            self._quiet_turn, self._passed_over = _turn(view), None

    def worth_asking(self, heard: Heard, view: PublicView) -> bool:
        """For the rest of that turn, it takes the same thing said twice running."""
        if self._quiet_turn != _turn(view):
            return True
        insists = heard.command == self._passed_over
        self._passed_over = None if insists else heard.command
        return insists


def _turn(view: PublicView) -> object:
    return view.words, view.team, len(view.clues)
