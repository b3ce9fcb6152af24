"""A game, and how each event changes it. Nothing here judges a move: see rules.py."""

from dataclasses import dataclass, field, replace
from functools import reduce

from voicecodenames.game.deal import Deal, Role, Team
from voicecodenames.game.events import (
    CardRenamed,
    ClueGiven,
    ClueWithdrawn,
    Ended,
    Event,
    KeyGiven,
    KeyShown,
    Move,
    Penalised,
    Phase,
    Revealed,
    RulesSet,
    StartChosen,
    TurnBegan,
    Undone,
    Won,
)
from voicecodenames.game.history import Ending, Entry
from voicecodenames.game.house import HouseRules


@dataclass(frozen=True)
class Turn:
    team: Team
    clue: ClueGiven
    guesses: tuple[str, ...] = ()
    waived_cover: bool = False
    penalised: bool = False
    """Its clue has cost a turn, and is played all the same."""


@dataclass(frozen=True)
class Game:
    deal: Deal
    rules: HouseRules
    team: Team
    phase: Phase = Phase.CLUE
    turns: tuple[Turn, ...] = ()
    history: tuple[Entry, ...] = ()
    revealed: tuple[str, ...] = ()
    """The cards that are covered."""
    turns_left: int | None = None
    """With the one in play."""
    may_cover: bool = False
    winner: Team | None = None
    ending: Ending | None = None
    key_shown: bool = False
    first_face: KeyGiven | None = field(default=None, repr=False)
    """Of a real key card with two. It waits for the other."""
    spent_clues: tuple[str, ...] = ()
    """Every clue that the room has heard, undone ones too."""
    before: "Game | None" = field(default=None, repr=False, compare=False)
    """The game before the last move, for undo."""
    by_computer: bool = False
    """Who made that move."""
    depth: int = 0
    """How many times it can be undone."""

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    def hidden(self, role: Role | None = None, side: Team | None = None) -> tuple[str, ...]:
        """The uncovered cards, or those of one role: on that side's face, or on the one in play."""
        cards = self.deal.face(side or self.team).items()
        return tuple(word for word, its in cards if word not in self.revealed and role in (None, its))

    @property
    def marks(self) -> dict[str, tuple[Team, ...]]:
        """For each card, the faces that have proved it a bystander, where the faces differ."""
        marks: dict[str, tuple[Team, ...]] = {}
        for entry in self.history if self.deal.blue_key else ():
            if entry.card and entry.role is Role.BYSTANDER:
                marks[entry.card] = (*marks.get(entry.card, ()), entry.team)
        return marks

    @property
    def bystanders_left(self) -> int | None:
        """How many more cost no extra turn. None where there is no limit."""
        limit = self.deal.mission.bystanders if self.deal.mission else None
        return None if limit is None else max(0, limit - sum(map(len, self.marks.values())))


def start(deal: Deal, rules: HouseRules) -> Game:
    return Game(deal, rules, deal.first, turns_left=deal.mission.turns if deal.mission else None)


def play(game: Game, move: Move) -> Game:
    after = reduce(_apply, move.events, game)
    if isinstance(move.events[-1], Undone | RulesSet | CardRenamed | StartChosen | KeyGiven | KeyShown):
        return after  # these can't be undone
    return replace(
        after, before=game, by_computer=move.by_computer, depth=game.depth + (not move.by_computer)
    )


def _apply(game: Game, event: Event) -> Game:
    match event:
        case ClueGiven(word=word):
            game = _note(game, Entry("clue", game.team, len(game.turns)))
            turns = (*game.turns, Turn(game.team, event, waived_cover=game.may_cover))
            spent = (*game.spent_clues, word)
            return replace(game, phase=Phase.GUESS, turns=turns, may_cover=False, spent_clues=spent)
        case ClueWithdrawn():
            *turns_before, turn = game.turns
            history = tuple(entry for entry in game.history if entry.clue != len(turns_before))
            game = replace(game, turns=tuple(turns_before), history=history)
            return replace(game, phase=Phase.CLUE, may_cover=turn.waived_cover)
        case Revealed():
            return _reveal(game, event)
        case TurnBegan():
            return _begin_turn(game, event)
        case StartChosen(team):
            return replace(game, team=team)
        case Penalised(turns_left):
            game = _note(game, Entry("penalty", game.team))
            turns = (*game.turns[:-1], replace(game.turns[-1], penalised=True))
            return replace(game, turns=turns, turns_left=turns_left)
        case Won(team, conceded):
            return replace(_end(game, conceded), winner=team)
        case Ended(conceded):
            return _end(game, conceded)
        case Undone(moves):
            earlier = _rewind(game, moves)
            return replace(earlier, deal=game.deal, rules=game.rules, spent_clues=game.spent_clues)
        case CardRenamed(place, word):
            return replace(game, deal=game.deal.renamed(place, word))
        case RulesSet(rules):
            return replace(game, rules=rules)
        case KeyGiven():
            return _take_key(game, event)
        case KeyShown():
            return replace(game, key_shown=True)


def _take_key(game: Game, given: KeyGiven) -> Game:
    if not game.deal.blue_key:
        return replace(
            game, deal=replace(game.deal, key=given.key, first=given.team, real=True), team=given.team
        )
    if game.first_face is None or game.first_face.team is given.team:
        return replace(game, first_face=given)
    faces = {face.team: face.key for face in (game.first_face, given)}
    deal = replace(game.deal, key=faces[Team.RED], blue_key=faces[Team.BLUE], real=True)
    return replace(game, deal=deal, first_face=None)


def _note(game: Game, entry: Entry) -> Game:
    return replace(game, history=(*game.history, entry))


def _reveal(game: Game, card: Revealed) -> Game:
    team, clue = card.face or game.team, None
    if not (card.cover or game.phase is Phase.SUDDEN_DEATH):
        *earlier, turn = game.turns
        game = replace(game, turns=(*earlier, replace(turn, guesses=(*turn.guesses, card.word))))
        clue = len(earlier)
    game = _note(game, Entry("cover" if card.cover else "guess", team, clue, card.word, card.role))
    revealed = game.revealed if card.stays_open else (*game.revealed, card.word)
    return replace(game, team=team, revealed=revealed, may_cover=False)


def _begin_turn(game: Game, turn: TurnBegan) -> Game:
    if turn.may_cover or turn.timed_out:
        game = _note(game, Entry("penalty" if turn.may_cover else "time-out", game.team))
    if turn.phase is Phase.SUDDEN_DEATH and game.phase is not Phase.SUDDEN_DEATH:
        game = _note(game, Entry("sudden-death", turn.team))
    return replace(
        game, team=turn.team, phase=turn.phase, may_cover=turn.may_cover, turns_left=turn.turns_left
    )


def _end(game: Game, conceded: bool) -> Game:
    by_last_card = {Role.ASSASSIN: Ending.ASSASSIN, Role.BYSTANDER: Ending.SUDDEN_DEATH}
    role = None if conceded else game.history[-1].role
    ending = by_last_card.get(role, Ending.AGENTS) if role else Ending.CONCEDED
    return replace(game, phase=Phase.OVER, ending=ending, may_cover=False)


def _rewind(game: Game, moves: int) -> Game:
    for _ in range(moves):
        if game.before is None:
            raise ValueError("more moves undone than were made")
        game = game.before
    return game
