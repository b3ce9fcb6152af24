"""Every legal move. Each function gives a move's outcomes, or raises IllegalMove; `state.play` makes it.

No refusal here may depend on the colour of an unguessed card.
"""

from dataclasses import replace

from voicecodenames.game.deal import Role, Team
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
from voicecodenames.game.state import Game, play

HIGHEST_NUMBER = 9


class IllegalMove(Exception):
    """Its message can be said to the table."""


def give_clue(game: Game, clue: ClueGiven) -> Move:
    _require(game, Phase.CLUE)
    if clue.number != "unlimited" and not 0 <= clue.number <= HIGHEST_NUMBER:
        raise IllegalMove("A clue's number is zero to nine, or unlimited.")
    return Move((clue,))


def withdraw_clue(game: Game) -> Move:
    if game.phase is Phase.CLUE:
        raise IllegalMove("There is no clue yet.")
    _require(game, Phase.GUESS)
    if game.turns[-1].guesses:
        raise IllegalMove("Guessing has begun, so the clue stands.")
    return Move((ClueWithdrawn(),))


def mend_clue(game: Game, clue: ClueGiven) -> Move:
    withdrawal = withdraw_clue(game)
    return Move(withdrawal.events + give_clue(play(game, withdrawal), clue).events)


def guess(game: Game, word: str) -> Move:
    _require_unguessed(game, word)
    _require(game, Phase.GUESS)
    revealed = Revealed(word, game.deal.role(word))
    if winner := _winner(game, revealed, game.team):
        return Move((revealed, Won(winner)))
    if revealed.role is game.team.agent and game.guesses_left != 1:
        return Move((revealed,))
    return Move((revealed, _next_turn(game)))


def pass_turn(game: Game) -> Move:
    _require(game, Phase.GUESS)
    if not game.turns[-1].guesses:
        raise IllegalMove("One guess is owed.")
    return Move((_next_turn(game),))


def time_out(game: Game) -> Move:
    if game.phase is not Phase.CLUE:
        _require(game, Phase.GUESS)
    return Move((_next_turn(game),))


def penalise(game: Game) -> Move:
    if game.rules.one_team:
        raise IllegalMove("The two-player game has no penalties.")
    if game.phase is Phase.CLUE:
        raise IllegalMove("There is no clue to object to.")
    _require(game, Phase.GUESS)
    return Move((TurnBegan(game.team.other, may_cover=True),))


def cover(game: Game, word: str) -> Move:
    """A spymaster's pick. Any card is accepted, since a refusal would give its colour away."""
    _require_unguessed(game, word)
    if not (game.may_cover or game.phase is Phase.COVER):
        raise IllegalMove("No cover is due.")
    revealed = Revealed(word, game.deal.role(word), cover=True)
    picker = game.team.other if game.phase is Phase.COVER else game.team
    if winner := _winner(game, revealed, picker):
        return Move((revealed, Won(winner)))
    on_target = revealed.role is game.team.agent
    # A penalty's cover costs the turn if it misses. The two-player game's is owed until it hits.
    turn_ends = on_target if game.phase is Phase.COVER else not on_target
    return Move((revealed, _next_turn(game)) if turn_ends else (revealed,))


def undo(game: Game) -> Move:
    """Takes back a person's last move, with the computer's answers to it."""
    if game.key_shown:
        raise IllegalMove("The key has been shown, so this game is closed.")
    moves = 1
    while game.before is not None:
        if not game.by_computer:
            return Move((Undone(moves),))
        game, moves = game.before, moves + 1
    raise IllegalMove("There is nothing to undo.")


def show_key(game: Game) -> Move:
    if game.phase is not Phase.OVER:
        raise IllegalMove("The key stays secret until the game is over.")
    return Move((KeyShown(),))


def set_rules(game: Game, rules: HouseRules) -> Move:
    """A game keeps its number of teams to the end."""
    if rules.one_team != game.rules.one_team:
        rules = replace(rules, players=game.rules.players)
    return Move((RulesSet(rules),))


def _next_turn(game: Game) -> Event:
    to_absent_team = game.rules.one_team and game.team is game.deal.first
    return TurnBegan(game.team.other, Phase.COVER if to_absent_team else Phase.CLUE)


def _winner(game: Game, revealed: Revealed, picker: Team) -> Team | None:
    if revealed.role is Role.ASSASSIN:
        return picker.other
    return next((team for team in Team if game.hidden(team.agent) == (revealed.word,)), None)


def _require_unguessed(game: Game, word: str) -> None:
    if game.phase is Phase.OVER:
        raise IllegalMove(_INSTEAD[Phase.OVER])
    if word not in game.deal.words:
        raise IllegalMove("That word is not on the board.")
    if word in game.revealed:
        raise IllegalMove(f"{word.capitalize()} is already turned.")


_INSTEAD = {
    Phase.CLUE: "I missed the clue. Spymaster, once more?",
    Phase.GUESS: "I have a clue already, and await a guess.",
    Phase.COVER: "First, the spymaster covers an agent.",
    Phase.OVER: "The game is over. Say: Referee, new game.",
}


def _require(game: Game, phase: Phase) -> None:
    if game.phase is not phase:
        raise IllegalMove(_INSTEAD[game.phase])
