"""Lets the computer take its turns, thinking off the loop and moving at a person's pace."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING

from voicecodenames.errors import UserError
from voicecodenames.game.deal import Role
from voicecodenames.game.events import Phase
from voicecodenames.game.law import judge_clue
from voicecodenames.game.state import Game
from voicecodenames.game.views import PublicView
from voicecodenames.party.party import Party
from voicecodenames.party.threads import in_background
from voicecodenames.referee import signals as signal
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.confirming import Awaiting
from voicecodenames.referee.waiting import SECONDS
from voicecodenames.words.lexicon import english

if TYPE_CHECKING:
    from voicecodenames.players.computer import Computer

# Seconds of quiet before a move. A guess waits longest, since people may yet take the clue back.
_PACE = {Phase.CLUE: 1.0, Phase.COVER: 1.0, Phase.GUESS: SECONDS[Awaiting.FRESH_CLUE]}

_Choice = tuple[Command, tuple[str, ...]]


async def take_turns(party: Party, *, paced: bool) -> None:
    referee = party.referee
    while True:
        await party.until(lambda: bool(referee.view.rules.computer))
        try:
            computer = await in_background(_open)
        except UserError as error:
            party.step(signal.RulesChosen(replace(referee.view.rules, computer=())))
            party.fault("computer", f"The computer can't play: {error}")
            continue
        party.fault("computer", None)
        while True:
            await party.until(lambda: referee.computer_may_move)
            await _take_turn(party, computer, _PACE[referee.view.phase] if paced else 0.0)


def _open() -> "Computer":
    from voicecodenames.players.computer import open_computer

    return open_computer(english())


async def _take_turn(party: Party, computer: "Computer", pace: float) -> None:
    referee = party.referee
    serial, due = referee.listening().serial, party.now + pace
    if referee.view.phase is Phase.GUESS:
        think = functools.partial(guesser_choice, computer, referee.view)
    else:
        think = functools.partial(spymaster_choice, computer, referee.game)
    command, meant = await in_background(think)
    if pace:
        await party.until(lambda: referee.has_passed(due))
    party.step(signal.ComputerMoved(command, serial, meant))


def guesser_choice(computer: "Computer", view: PublicView) -> _Choice:
    *earlier, clue = view.clues
    unfinished = [
        old.word
        for old in earlier
        if old.team is view.team and not old.doubtful and isinstance(old.number, int)
        if sum(view.revealed[word] is view.team.agent for word in old.guesses) < old.number
    ]
    word = computer.guess(view.unguessed, clue.word, clue.number, len(clue.guesses), unfinished)
    return (Command(Act.GUESS, word) if word else Command(Act.PASS)), ()


def spymaster_choice(computer: "Computer", game: Game) -> _Choice:
    team, house = game.team.other if game.phase is Phase.COVER else game.team, game.rules
    own, others, assassins = (
        game.hidden(team.agent),
        game.hidden(team.other.agent),
        game.hidden(Role.ASSASSIN),
    )
    if game.phase is Phase.COVER:
        return Command(Act.COVER, computer.cover(own, others, assassins)), ()
    if game.may_cover:  # the agent nearest the assassin is the hardest to give a clue for
        return Command(Act.COVER, computer.cover(assassins, own, ())), ()
    hint = computer.clue(
        own,
        others,
        game.hidden(Role.BYSTANDER),
        assassins,
        earlier=game.spent_clues,
        legal=lambda word: judge_clue(word, game.hidden(), english(), **house.for_clue_law) is None,
        bold=house.bold,
        hinted=[word for turn in game.turns for word in turn.clue.meant if word in own],
    )
    return Command(Act.CLUE, hint.word, hint.number), hint.meant
