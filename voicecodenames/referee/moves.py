"""Keeps the game, and turns a command into a move. Only this part of the referee holds the key."""

from dataclasses import replace
from enum import Enum, auto

from voicecodenames.game import rules
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import ClueGiven, Move
from voicecodenames.game.house import JOBS, Seat
from voicecodenames.game.law import Lexicon, judge_clue
from voicecodenames.game.state import Game, play
from voicecodenames.game.views import PublicView, public_view
from voicecodenames.referee.commands import LONGEST_CLUE, Act, Command
from voicecodenames.referee.wording import Refused, printable

_SEATED_ACTS = (Act.CLUE, Act.GUESS, Act.PASS, Act.COVER)


class Trust(Enum):
    """In a clue's word."""

    DOUBTFUL = auto()
    HEARD = auto()
    CERTAIN = auto()


def side_giving_up(command: Command, view: PublicView) -> Team:
    """Voices aren't told apart, so it is the team whose turn it is, unless no person is on it."""
    team = view.team
    unmanned = view.rules.is_computer(team, "spymaster") and view.rules.is_computer(team, "guesser")
    return command.side or (team.other if unmanned else team)


def any_guess(view: PublicView) -> Command:
    """One that is refused only if all would be."""
    side, cards = next(iter(view.guessable.items()), (None, view.unguessed))
    return Command(Act.GUESS, cards[0], side=side)


class Moves:
    def __init__(self, game: Game, lexicon: Lexicon) -> None:
        self.game = game
        self.view = public_view(game)
        self.serial = 0
        self._lexicon = lexicon

    def become(self, game: Game) -> None:
        self.game, self.view, self.serial = game, public_view(game), self.serial + 1

    def make(self, move: Move) -> None:
        self.become(play(self.game, move))

    def plan(self, command: Command, trust: Trust = Trust.DOUBTFUL, by_computer: bool = False) -> Move | None:
        """The move that `command` would make, or None if it is no move. Raises IllegalMove or Refused."""
        game, view, word = self.game, self.view, command.word or ""
        match command.act:
            case act if act in _SEATED_ACTS and view.computers_move and not by_computer:
                raise Refused("computers-move")
            case Act.WRONG_CLUE | Act.MEND if game.by_computer and view.clue and not view.clue.guesses:
                raise Refused("computers-clue")
            case Act.CLUE if view.clue and view.clue.guesses:
                raise Refused("still-guessing", team=view.team)
            case Act.CLUE:
                return rules.give_clue(game, self._clue(command, trust), command.side)
            case Act.MEND:
                return self._mend(command, trust)
            case Act.WRONG_CLUE:
                return rules.withdraw_clue(game)
            case Act.GUESS:
                return rules.guess(game, word, command.side)
            case Act.COVER:
                return rules.cover(game, word)
            case Act.PASS:
                return rules.pass_turn(game)
            case Act.PENALTY:
                return rules.penalise(game)
            case Act.GIVE_UP:
                return rules.concede(game, side_giving_up(command, view))
            case Act.UNDO:
                return rules.undo(game)
            case Act.GIVE_KEY:
                roles = tuple(Role(name) for name in word.split() if name in list(Role))
                return rules.give_key(game, roles, command.side)
            case Act.SHOW_KEY:
                return rules.show_key(game)
            case Act.SEAT_COMPUTER | Act.SEAT_PERSON:
                return rules.fill_seats(game, _seats(word), computer=command.act is Act.SEAT_COMPUTER)
            case Act.MEND_CARD if (
                isinstance(command.number, int) and 0 < len(printable(word)) <= LONGEST_CLUE
            ):
                return rules.rename_card(game, command.number - 1, printable(word).lower())
            case Act.MEND_CARD:
                raise Refused("not-a-card")
            case Act.START_SIDE if view.open_start and not command.side:
                raise Refused("which-side")
            case Act.START_SIDE:
                return rules.choose_start(game, command.side or view.team)
            case _:
                return None

    def _clue(self, command: Command, trust: Trust) -> ClueGiven:
        word, options = printable(command.word or ""), self.view.rules.for_clue_law
        if not word or command.number is None:
            raise Refused("not-a-clue")
        doubtful = trust is Trust.DOUBTFUL
        # The recognizer's guess at a word never penalises anyone.
        breach = None if doubtful else judge_clue(word, self.view.banned, self._lexicon, **options)
        return ClueGiven(word.lower(), command.number, doubtful, breach, certain=trust is Trust.CERTAIN)

    def _mend(self, command: Command, trust: Trust) -> Move:
        rules.withdraw_clue(self.game)  # for its refusals
        old = self.game.turns[-1].clue
        number = old.number if command.number is None else command.number
        new = self._clue(replace(command, number=number), trust) if command.word else old
        return rules.mend_clue(self.game, replace(new, number=number))


def _seats(name: str) -> list[Seat]:
    seats = (Seat(team, job) for team in Team for job in JOBS)
    return [seat for seat in seats if name in (seat.name, f"{seat.team}-team")]
