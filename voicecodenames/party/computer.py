"""Lets the computer take its turns, thinking off the loop and moving at a person's pace."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from voicecodenames.errors import UserError
from voicecodenames.game.events import Phase
from voicecodenames.language.language import Language
from voicecodenames.messages import Message
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act
from voicecodenames.referee.confirming import Awaiting
from voicecodenames.referee.waiting import SECONDS
from voicecodenames.referee.wording import Line

if TYPE_CHECKING:
    from voicecodenames.players.computer import Computer

_PACE = 1.0
"""Seconds of quiet before a move."""


async def take_turns(party: Party, *, paced: bool) -> None:
    computer: Computer | None = None
    while True:
        await party.until(lambda: bool(party.referee.view.rules.computer))
        if Act.SEAT_COMPUTER in party.language.lacks:
            _stand_up(party, Line("refused.lacks-seat-computer"))
            continue
        if any(not picture.things for picture in party.referee.view.pictures.values()):
            _stand_up(party, Line("computer.no-photos"))
            continue
        try:
            computer = computer or await in_background(partial(_open, party.language))
        except UserError as error:
            _stand_up(party)
            party.fault("computer", Message("computer.failed", why=str(error)))
            continue
        party.fault("computer", None)
        await _play_this_board(party, computer, paced=paced)


def _open(language: Language) -> "Computer":
    from voicecodenames.players.computer import open_computer

    return open_computer(language.lexicon)


def _stand_up(party: Party, *why: Line) -> None:
    for line in why:
        party.step(signal.Announce(line))
    party.step(signal.RulesChosen(replace(party.referee.game.rules, computer=()), by_computer=True))


async def _play_this_board(party: Party, computer: "Computer", *, paced: bool) -> None:
    from voicecodenames.party.computer_moves import can_read, choose

    first = party.referee.view

    def is_seated() -> bool:
        view = party.referee.view
        return bool(view.rules.computer) and (view.words, view.pictures) == (first.words, first.pictures)

    if not await in_background(partial(can_read, computer, first)) and is_seated():
        _stand_up(party, Line("computer.unknown-cards"))
    while is_seated():
        await party.until(lambda: party.referee.computer_may_move or not is_seated())
        if not is_seated():
            return
        # A guess waits longest, since people may yet take the clue back.
        pace = SECONDS[Awaiting.TAKE_BACK] if party.referee.view.phase is Phase.GUESS else _PACE
        serial, due = party.referee.listening().serial, party.now + pace
        command, meant = await in_background(partial(choose, computer, party.referee.game))
        if paced:
            await party.until(partial(party.referee.has_passed, due))
        party.step(signal.ComputerMoved(command, serial, meant))
