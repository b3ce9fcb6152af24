"""Which doubtful moves are worth a question. What is said twice running counts for more."""

from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Command, Heard, Strength
from voicecodenames.referee.confirming import Came, is_heeded, kind_of

_FAINTEST = 0.1
_SAID_AGAIN_SECONDS = 10.0


class Maybes:
    def __init__(self) -> None:
        self._quiet_turn: object = None
        self._passed_over: tuple[Command, float] | None = None

    def note_declined(self, heard: Heard, view: PublicView) -> None:
        """After a needless question, it asks less for the rest of the turn."""
        if heard.strength is Strength.MAYBE:
            self._quiet_turn, self._passed_over = _turn(view), None

    def worth_asking(self, heard: Heard, view: PublicView, now: float) -> bool:
        hushed = heard.strength is Strength.MAYBE and self._quiet_turn == _turn(view)
        if is_heeded(heard) and not hushed:
            return True
        if heard.meant < _FAINTEST or kind_of(heard.command.act) not in Came.CARD | Came.FREE:
            return False
        earlier, at = self._passed_over or (None, now)
        insists = earlier is not None and _gist(earlier) == _gist(heard.command)
        self._passed_over = None if insists else (heard.command, now)
        return insists and now - at < _SAID_AGAIN_SECONDS


def _gist(command: Command) -> object:
    """A clue's word is seldom heard the same way twice."""
    return command.act, command.word if command.number is None else command.number


def _turn(view: PublicView) -> object:
    return view.words, view.team, len(view.clues)
