"""Everything that can happen to an evening, and the one function that says what comes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voicecodenames.evening.company import Company, Teams, for_the_next_game, sides_for_people
from voicecodenames.evening.seats import Seats
from voicecodenames.evening.story import is_decided
from voicecodenames.evening.value import BREAK, Beside, Board, Evening, Round, Step, cards_of
from voicecodenames.game.deal import Team
from voicecodenames.game.events import Move, RulesSet
from voicecodenames.game.state import play, start
from voicecodenames.game.views import public_view
from voicecodenames.referee.status import TurnState
from voicecodenames.store import precedence
from voicecodenames.store import settings as stored
from voicecodenames.store.save_format import Header


@dataclass(frozen=True)
class Dealt:
    number: int
    header: Header
    choices: Mapping[str, Any] = field(default_factory=dict)
    """The settings that were asked for with it."""
    uses_the_board: bool = False
    guests: tuple[str, ...] | None = None
    """In place of those who are here."""


@dataclass(frozen=True)
class Hosted:
    what: str
    company: Company
    card: tuple[int, str] | None = None
    """As in `Step`."""


@dataclass(frozen=True)
class Forgot:
    """The last evening's names."""


@dataclass(frozen=True)
class Moved:
    move: Move


@dataclass(frozen=True)
class TakenBack:
    """The last act, where that is no move."""


@dataclass(frozen=True)
class Chose:
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class BoardTyped:
    board: Board


@dataclass(frozen=True)
class Seated:
    seats: Seats


@dataclass(frozen=True)
class TurnWentOn:
    turn: TurnState


@dataclass(frozen=True)
class TimePassed:
    pass


Change = Dealt | Moved | Hosted | Forgot | TakenBack | Chose | BoardTyped | Seated | TurnWentOn | TimePassed


def changed(evening: Evening, change: Change, now: float) -> Evening:
    if evening.tonight and now - evening.current.played >= BREAK:
        evening = _ended(evening)
    match change:
        case Dealt():
            return _dealt(evening, change, now)
        case Moved(move):
            return _moved(evening, move, now)
        case TakenBack() if evening.last_act == "deal":
            return _deal_taken_back(evening, now)
        case TakenBack() if evening.last_act not in ("move", None):
            *steps, undone = evening.current.beside.steps
            return _with_company(evening, undone.company, tuple(steps))
        case Hosted(what, after, card):
            step = Step(what, evening.current.game.depth, evening.company, card)
            return _with_company(_still_tonight(evening, now), after, (*evening.current.beside.steps, step))
        case Forgot():
            return replace(evening, last_guests=())
        case Chose(settings):
            return replace(evening, settings=stored.changed(evening.settings, settings))
        case BoardTyped(board):
            return replace(evening, board=board)
        case Seated(seats):
            return _on_the_table(evening, seats=seats)
        case TurnWentOn(turn):
            return _on_the_table(evening, beside=replace(evening.current.beside, turn=turn))
    return evening


def _on_the_table(evening: Evening, **fields: Any) -> Evening:
    return replace(evening, rounds=(*evening.rounds[:-1], replace(evening.current, **fields)))


def _with_company(evening: Evening, company: Company, steps: tuple[Step, ...]) -> Evening:
    current = evening.current
    teams = current.beside.teams if current.game.over else company.teams
    return _on_the_table(evening, beside=replace(current.beside, company=company, teams=teams, steps=steps))


def _still_tonight(evening: Evening, now: float) -> Evening:
    """An unfinished game of another day becomes tonight's first."""
    first = evening.first if evening.current.game.over else min(evening.first, evening.current.number)
    return _on_the_table(replace(evening, first=first), played=now)


def _keeping_only(evening: Evening, rounds: tuple[Round, ...]) -> Evening:
    """The others leave their steps on the ladder."""
    gone = replace(evening, rounds=evening.rounds[: len(evening.rounds) - len(rounds)])
    ladder = replace(evening.ladder, won_before=gone.highest_step)
    return replace(evening, rounds=rounds, ladder=ladder, seen_before=tuple(gone.seen))


def _ended(evening: Evening) -> Evening:
    guests = evening.company.teams.guests or evening.last_guests
    evening = replace(evening, first=evening.current.number + 1, seen_before=(), last_guests=guests)
    evening = _on_the_table(evening, beside=Beside(evening.current.beside.turn))
    return _keeping_only(evening, (evening.current,))


def _dealt(evening: Evening, dealt: Dealt, now: float) -> Evening:
    header, last = dealt.header, evening.rounds[-1] if evening.rounds else None
    settings, before = stored.changed(evening.settings, dealt.choices), evening.settings.flat()
    game = start(header.deal, header.rules)
    company = _next_company(evening, dealt, sides_for_people(public_view(game)))
    beside = Beside(
        TurnState(dictated=last.beside.turn.dictated if last else ()),
        {name: before[name] for name, value in settings.flat().items() if value != before[name]},
        evening.board if dealt.uses_the_board else (),
        company,
        company.teams,
    )
    seats = (last.seats if last else Seats()).for_game(header.id)
    new = Round(dealt.number, header, (), game, now, seats, beside)
    if not evening.tonight:
        evening = replace(_keeping_only(evening, ()), first=new.number)
    board = () if dealt.uses_the_board else evening.board
    return replace(evening, rounds=(*evening.rounds, new), settings=settings, board=board)


def _next_company(evening: Evening, dealt: Dealt, sides: list[Team]) -> Company:
    company, guests = evening.company, dealt.guests
    deal, last = dealt.header.deal, evening.tonight[-1].game if evening.tonight else None
    if last and not last.depth and (deal.real or deal.language != last.deal.language):
        company = replace(company, picked=company.teams.spymasters)  # the table is still setting up
    if guests is not None and set(guests) != set(company.teams.guests):
        company = replace(company, teams=Teams().with_latecomers(guests, sides))
    if company.match and is_decided(company.match, evening):
        company = replace(company, match=None)
    return for_the_next_game(company, sides, [each.beside.teams for each in evening.tonight])


def _deal_taken_back(evening: Evening, now: float) -> Evening:
    *earlier, last, undone = evening.rounds
    back = replace(last, played=now, seats=last.seats.brought_back(undone.seats, last.view))
    return replace(
        evening,
        rounds=(*earlier, back),
        settings=stored.restored(evening.settings, undone.beside.choices_before),
        board=evening.board or undone.beside.board_before,
        seen_before=(*evening.seen_before, *cards_of(undone.game.deal)),
    )


def _moved(evening: Evening, move: Move, now: float) -> Evening:
    current, settings = evening.current, evening.settings
    game = play(current.game, move)
    reseated = isinstance(move.events[-1], RulesSet) and game.rules.computer != current.game.rules.computer
    # A computer that gives up its seat has chosen nothing for the next deal.
    if reseated and not move.by_computer:
        settings = precedence.with_seats_of(game, settings)
    giver = evening.spymasters().get(game.turns[-1].team, "") if game.turns else ""
    unknown = [""] * (len(current.game.turns) - len(current.beside.givers))
    givers = (*current.beside.givers, *unknown, giver)[: len(game.turns)]
    company = replace(evening.company, said_goodnight=False)
    beside = replace(current.beside, givers=givers, company=company)
    evening = replace(_still_tonight(evening, now), settings=settings)
    return _on_the_table(evening, moves=(*current.moves, move), game=game, beside=beside)
