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
from voicecodenames.game.refusals import IllegalMove, Refusal
from voicecodenames.game.state import Game, play

HIGHEST_NUMBER = 9


def give_clue(game: Game, clue: ClueGiven) -> Move:
    _require(game, Phase.CLUE)
    if clue.number != "unlimited" and not 0 <= clue.number <= HIGHEST_NUMBER:
        raise IllegalMove(Refusal.BAD_NUMBER)
    return Move((clue,))


def withdraw_clue(game: Game) -> Move:
    if game.phase is Phase.CLUE:
        raise IllegalMove(Refusal.NO_CLUE)
    _require(game, Phase.GUESS)
    if game.turns[-1].guesses:
        raise IllegalMove(Refusal.CLUE_STANDS)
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
        raise IllegalMove(Refusal.GUESS_OWED)
    return Move((_next_turn(game),))


def time_out(game: Game) -> Move:
    if game.phase is not Phase.CLUE:
        _require(game, Phase.GUESS)
    return Move((_next_turn(game),))


def penalise(game: Game) -> Move:
    if game.rules.one_team:
        raise IllegalMove(Refusal.NO_PENALTIES)
    if game.phase is Phase.CLUE:
        raise IllegalMove(Refusal.NO_CLUE)
    _require(game, Phase.GUESS)
    return Move((TurnBegan(game.team.other, may_cover=True),))


def cover(game: Game, word: str) -> Move:
    """A spymaster's pick. Any card is accepted, since a refusal would give its colour away."""
    _require_unguessed(game, word)
    if not (game.may_cover or game.phase is Phase.COVER):
        raise IllegalMove(Refusal.NO_COVER_DUE)
    revealed = Revealed(word, game.deal.role(word), cover=True)
    picker = game.team.other if game.phase is Phase.COVER else game.team
    if winner := _winner(game, revealed, picker):
        return Move((revealed, Won(winner)))
    on_target = revealed.role is game.team.agent
    # A penalty's cover costs the turn if it misses. The two-player game's is owed until it hits.
    turn_ends = on_target if game.phase is Phase.COVER else not on_target
    return Move((revealed, _next_turn(game)) if turn_ends else (revealed,))


def concede(game: Game, team: Team) -> Move:
    if game.phase is Phase.OVER:
        raise IllegalMove(Refusal.GAME_OVER)
    loser = game.deal.first if game.rules.one_team else team
    return Move((Won(loser.other, conceded=True),))


def undo(game: Game) -> Move:
    """Takes back a person's last move, with the computer's answers to it."""
    if game.key_shown:
        raise IllegalMove(Refusal.KEY_SHOWN)
    moves = 1
    while game.before is not None:
        if not game.by_computer:
            return Move((Undone(moves),))
        game, moves = game.before, moves + 1
    raise IllegalMove(Refusal.NOTHING_TO_UNDO)


def show_key(game: Game) -> Move:
    if game.phase is not Phase.OVER:
        raise IllegalMove(Refusal.KEY_SECRET)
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
        raise IllegalMove(Refusal.GAME_OVER)
    if word not in game.deal.words:
        raise IllegalMove(Refusal.NO_SUCH_CARD)
    if word in game.revealed:
        raise IllegalMove(Refusal.ALREADY_TURNED, word)


_INSTEAD = {
    Phase.CLUE: Refusal.CLUE_AWAITED,
    Phase.GUESS: Refusal.GUESS_AWAITED,
    Phase.COVER: Refusal.COVER_AWAITED,
    Phase.OVER: Refusal.GAME_OVER,
}


def _require(game: Game, phase: Phase) -> None:
    if game.phase is not phase:
        raise IllegalMove(_INSTEAD[game.phase])
