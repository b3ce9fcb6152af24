"""A game, and how each event changes it. Nothing here judges a move: see rules.py."""

from dataclasses import dataclass, field, replace
from functools import reduce

from voicecodenames.game.deal import Deal, Role, Team
from voicecodenames.game.events import (
    ClueGiven,
    ClueWithdrawn,
    Event,
    KeyShown,
    Move,
    Phase,
    Revealed,
    RulesSet,
    TurnBegan,
    Undone,
    Won,
)
from voicecodenames.game.house import HouseRules


@dataclass(frozen=True)
class Turn:
    team: Team
    clue: ClueGiven
    guesses: tuple[str, ...] = ()
    waived_cover: bool = False


@dataclass(frozen=True)
class Game:
    deal: Deal
    rules: HouseRules
    team: Team
    phase: Phase = Phase.CLUE
    turns: tuple[Turn, ...] = ()
    revealed: tuple[str, ...] = ()
    may_cover: bool = False
    winner: Team | None = None
    key_shown: bool = False
    spent_clues: tuple[str, ...] = ()
    """Every clue that the room has heard, undone ones too."""
    before: "Game | None" = field(default=None, repr=False, compare=False)
    """The game before the last move, for undo."""
    by_computer: bool = False
    """Who made that move."""

    def hidden(self, role: Role | None = None) -> tuple[str, ...]:
        """The unguessed cards, or those of one role."""
        cards = zip(self.deal.words, self.deal.key, strict=True)
        return tuple(word for word, its in cards if word not in self.revealed and role in (None, its))

    @property
    def guesses_left(self) -> int | None:
        """None where there is no cap, or no guessing."""
        if self.phase is not Phase.GUESS:
            return None
        turn = self.turns[-1]
        if turn.clue.number == "unlimited" or turn.clue.number == 0:
            return None
        return turn.clue.number + 1 - len(turn.guesses)


def start(deal: Deal, rules: HouseRules) -> Game:
    return Game(deal, rules, deal.first)


def play(game: Game, move: Move) -> Game:
    after = reduce(_apply, move.events, game)
    if isinstance(move.events[0], Undone | RulesSet | KeyShown):
        return after  # these can't be undone
    return replace(after, before=game, by_computer=move.by_computer)


def _apply(game: Game, event: Event) -> Game:
    match event:
        case ClueGiven(word=word):
            turns = (*game.turns, Turn(game.team, event, waived_cover=game.may_cover))
            spent = (*game.spent_clues, word)
            return replace(game, phase=Phase.GUESS, turns=turns, may_cover=False, spent_clues=spent)
        case ClueWithdrawn():
            return replace(
                game, phase=Phase.CLUE, turns=game.turns[:-1], may_cover=game.turns[-1].waived_cover
            )
        case Revealed(word=word, cover=True):
            return replace(game, revealed=(*game.revealed, word), may_cover=False)
        case Revealed(word=word):
            turn = replace(game.turns[-1], guesses=(*game.turns[-1].guesses, word))
            return replace(game, revealed=(*game.revealed, word), turns=(*game.turns[:-1], turn))
        case TurnBegan(team, phase, may_cover):
            return replace(game, team=team, phase=phase, may_cover=may_cover)
        case Won(team):
            return replace(game, phase=Phase.OVER, winner=team, may_cover=False)
        case Undone(moves):
            return replace(_rewind(game, moves), rules=game.rules, spent_clues=game.spent_clues)
        case RulesSet(rules):
            return replace(game, rules=rules)
        case KeyShown():
            return replace(game, key_shown=True)


def _rewind(game: Game, moves: int) -> Game:
    for _ in range(moves):
        if game.before is None:
            raise ValueError("more moves undone than were made")
        game = game.before
    return game
