"""Every legal move. Each function gives a move's outcomes, or raises IllegalMove; `state.play` makes it.

What differs between the games is asked of the variant. No refusal may depend on an unguessed card's colour.
"""

from dataclasses import replace

from voicecodenames.game import variants
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import (
    CardRenamed,
    ClueGiven,
    ClueWithdrawn,
    KeyShown,
    Move,
    Phase,
    RulesSet,
    StartChosen,
    Undone,
)
from voicecodenames.game.house import HouseRules, Seat
from voicecodenames.game.refusals import IllegalMove, Refusal
from voicecodenames.game.state import Game, play

HIGHEST_NUMBER = 9


def choose_start(game: Game, side: Team) -> Move:
    if not variants.of(game).own_keys:
        raise IllegalMove(Refusal.START_DEALT)
    if game.history or game.over:
        raise IllegalMove(Refusal.BEGUN)
    return Move((StartChosen(side),))


def give_key(game: Game, key: tuple[Role, ...], side: Team | None = None) -> Move:
    """`side` is whose face it is, where they differ."""
    if game.before or game.over:
        raise IllegalMove(Refusal.BEGUN)
    return Move((variants.of(game).key_given(game, key, side),))


def give_clue(game: Game, clue: ClueGiven, side: Team | None = None) -> Move:
    """`side` is the giver, where that is known."""
    _require(game, Phase.CLUE)
    if clue.number != "unlimited" and not 0 <= clue.number <= HIGHEST_NUMBER:
        raise IllegalMove(Refusal.BAD_NUMBER)
    if side is not game.team.other or not variants.of(game).own_keys:
        return Move((clue,))
    if game.history:
        raise IllegalMove(Refusal.OTHER_SIDES_CLUE)
    return Move((StartChosen(game.team.other), clue))


def withdraw_clue(game: Game) -> Move:
    if game.phase is Phase.CLUE:
        raise IllegalMove(Refusal.NO_CLUE)
    _require(game, Phase.GUESS)
    if game.turns[-1].guesses:
        raise IllegalMove(Refusal.CLUE_STANDS)
    if game.turns[-1].penalised:  # or its cost would stay, and the mended clue could be penalised again
        raise IllegalMove(Refusal.PENALISED)
    return Move((ClueWithdrawn(),))


def mend_clue(game: Game, clue: ClueGiven) -> Move:
    withdrawal = withdraw_clue(game)
    return Move(withdrawal.events + give_clue(play(game, withdrawal), clue).events)


def guess(game: Game, word: str, side: Team | None = None) -> Move:
    """`side` is the guesser, where that is known."""
    _require_unguessed(game, word)
    if game.phase is not Phase.SUDDEN_DEATH:
        _require(game, Phase.GUESS)
    variant = variants.of(game)
    guessers = [seat.team for seat in variant.actors(game)]
    if side and variant.own_keys and side not in guessers:
        raise IllegalMove(Refusal.OTHER_SIDES_GUESS)
    if len(guessers) > 1 and not side:
        raise IllegalMove(Refusal.SIDE_NEEDED, word)
    face = variant.partner(side if side and side in guessers else guessers[0])
    if face in game.marks.get(word, ()):
        raise IllegalMove(Refusal.KNOWN_BYSTANDER, word)
    return Move(variant.guess(game, word, face))


def pass_turn(game: Game) -> Move:
    if game.phase is Phase.SUDDEN_DEATH:
        _require_someone_to_hand_over_to(game)
    else:
        _require(game, Phase.GUESS)
        if not game.turns[-1].guesses:
            raise IllegalMove(Refusal.GUESS_OWED)
    return Move((variants.of(game).next_turn(game),))


def time_out(game: Game) -> Move:
    if game.phase is not Phase.CLUE:
        _require(game, Phase.GUESS)
    return Move((replace(variants.of(game).next_turn(game), timed_out=True),))


def penalise(game: Game) -> Move:
    outcomes = variants.of(game).penalty(game)
    if outcomes is None:
        raise IllegalMove(Refusal.NO_PENALTIES)
    if game.phase is Phase.CLUE:
        raise IllegalMove(Refusal.NO_CLUE)
    _require(game, Phase.GUESS)
    if game.turns[-1].penalised:
        raise IllegalMove(Refusal.PENALISED)
    return Move(outcomes)


def cover(game: Game, word: str) -> Move:
    """A spymaster's pick. Any card is accepted, since a refusal would give its colour away."""
    _require_unguessed(game, word)
    if not (game.may_cover or game.phase is Phase.COVER):
        raise IllegalMove(Refusal.NO_COVER_DUE)
    return Move(variants.of(game).cover(game, word))


def concede(game: Game, team: Team) -> Move:
    if game.over:
        raise IllegalMove(Refusal.GAME_OVER)
    return Move((variants.of(game).concede(game, team),))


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
    if not game.over:
        raise IllegalMove(Refusal.KEY_SECRET)
    return Move((KeyShown(),))


def rename_card(game: Game, place: int, word: str) -> Move:
    """Mends a card that was misheard or mistyped, until it is guessed. `place` is from 0."""
    words = game.deal.words
    if game.deal.pictures:
        raise IllegalMove(Refusal.NO_WORDS)
    if not 0 <= place < len(words):
        raise IllegalMove(Refusal.NO_SUCH_CARD)
    _require_unguessed(game, words[place])
    if words[place] in game.marks:
        raise IllegalMove(Refusal.ALREADY_TURNED, words[place])
    if word in words and word != words[place]:
        raise IllegalMove(Refusal.CARD_TWICE, word)
    return Move((CardRenamed(place, word),))


def set_rules(game: Game, rules: HouseRules) -> Move:
    """A game keeps its number of teams to the end."""
    if variants.named(game.deal.game, rules).sides != variants.of(game).sides:
        rules = replace(rules, players=game.rules.players)
    return Move((RulesSet(rules),))


def fill_seats(game: Game, seats: list[Seat], *, computer: bool) -> Move:
    variant = variants.of(game)
    if any(seat.team not in variant.sides for seat in seats):
        raise IllegalMove(Refusal.ONE_TEAM)
    named = {each.name for seat in seats for each in variant.seats_with(seat)}
    held = set(variant.in_force(game.rules).computer)
    return set_rules(
        game, replace(game.rules, computer=tuple(sorted(held | named if computer else held - named)))
    )


def _require_someone_to_hand_over_to(game: Game) -> None:
    variant = variants.of(game)
    (actor, *others) = variant.actors(game)
    if others or variant.done(game):
        raise IllegalMove(Refusal.SUDDEN_DEATH)
    # Or the two could pass for ever.
    has_guessed = game.by_computer and game.before is not None and game.before.revealed != game.revealed
    if variant.in_force(game.rules).is_computer(actor.team, actor.job) and not has_guessed:
        raise IllegalMove(Refusal.GUESS_OWED)


def _require_unguessed(game: Game, word: str) -> None:
    if game.over:
        raise IllegalMove(Refusal.GAME_OVER)
    if word not in game.deal.words:
        raise IllegalMove(Refusal.NO_SUCH_CARD)
    if word in game.revealed:
        raise IllegalMove(Refusal.ALREADY_TURNED, word)


_INSTEAD = {
    Phase.CLUE: Refusal.CLUE_AWAITED,
    Phase.GUESS: Refusal.GUESS_AWAITED,
    Phase.COVER: Refusal.COVER_AWAITED,
    Phase.SUDDEN_DEATH: Refusal.SUDDEN_DEATH,
    Phase.OVER: Refusal.GAME_OVER,
}


def _require(game: Game, phase: Phase) -> None:
    if game.phase is not phase:
        raise IllegalMove(_INSTEAD[game.phase])
