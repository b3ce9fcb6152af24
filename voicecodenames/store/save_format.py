"""The saved game: a line of JSON for the deal, then one for each move.

Every version that was released must open here for good. tests/store/samples has one of each.
"""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any, get_args

from voicecodenames.game import variants
from voicecodenames.game.deal import Deal, Mission, Picture, Role, Team
from voicecodenames.game.events import (
    CardRenamed,
    ClueGiven,
    Event,
    Move,
    Penalised,
    Phase,
    Revealed,
    TurnBegan,
)
from voicecodenames.game.house import HouseRules
from voicecodenames.game.law import Breach, Rule
from voicecodenames.game.state import Game, play, start
from voicecodenames.game.views import public_view
from voicecodenames.store import save_format_1

VERSION = 3

_KINDS: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}
# RecursionError is the JSON parser's answer to some rubbish.
_MALFORMED = (ValueError, KeyError, TypeError, IndexError, AttributeError, RecursionError)


class TooNew(Exception):
    pass


class Unreadable(Exception):
    pass


@dataclass(frozen=True)
class Header:
    id: str
    deal: Deal
    rules: HouseRules


@dataclass(frozen=True)
class Decoded:
    header: Header
    moves: list[Move]
    game: Game
    damaged: bool
    """A line was bad, and not merely cut short. `moves` are those before it."""


def encode_header(header: Header) -> bytes:
    return _line({"format": VERSION, "id": header.id, **asdict(header.deal), "rules": asdict(header.rules)})


def encode_move(move: Move) -> bytes:
    events = [{"kind": type(event).__name__, **asdict(event)} for event in move.events]
    return _line({"events": events, "by_computer": move.by_computer})


def decode(content: bytes) -> Decoded:
    first, *lines = content.split(b"\n")
    try:
        opening = json.loads(first)
        header = _header(opening)
    except _MALFORMED:
        raise Unreadable from None
    game = start(header.deal, header.rules)
    moves: list[Move] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if opening["format"] == 1:
                save_format_1.upgrade_move(record, header.deal.words)
            move = _move(record, game)
            public_view(after := play(game, move))
        except _MALFORMED:
            # A whole record ends its line. Zeros may have taken the place of any number of records.
            cut_short = number == len(lines) and b"\0" not in line
            return Decoded(header, moves, game, damaged=not cut_short)
        game = after
        moves.append(move)
    return Decoded(header, moves, game, damaged=False)


def _line(record: dict[str, object]) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _header(record: dict[str, Any]) -> Header:
    if record["format"] > VERSION:
        raise TooNew
    deal = Deal(
        words=tuple(map(_text, record["words"])),
        key=tuple(map(Role, record["key"])),
        first=Team(record["first"]),
        columns=record["columns"],
        sounds_like=tuple((_text(word), _text(sound)) for word, sound in record["sounds_like"]),
        game=record.get("game", Deal.game),
        blue_key=tuple(map(Role, record.get("blue_key", ()))),
        pictures=tuple(map(_picture, record.get("pictures", ()))),
        mission=_mission(record.get("mission")),
        real=bool(record.get("real")),
        language=_text(record.get("language", Deal.language)),
    )
    rules = _rules(record["rules"])
    if not variants.named(deal.game, rules).could_deal(deal):
        raise ValueError("not a deal of its game")
    return Header(_text(record["id"]), deal, rules)


def _picture(record: dict[str, Any]) -> Picture:
    return Picture(
        _text(record["id"]), tuple(map(_text, record["things"])), tuple(map(_text, record["names"]))
    )


def _mission(record: dict[str, Any] | None) -> Mission | None:
    if record is None:
        return None
    if not isinstance(record["turns"], int) or not all(isinstance(it, int | None) for it in record.values()):
        raise TypeError("not a mission")
    return Mission(**record)


def _text(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise TypeError("not a word")
    return value


def _rules(record: dict[str, Any]) -> HouseRules:
    record["computer"] = tuple(record["computer"])
    rules = HouseRules(**record)
    if any(type(getattr(rules, field.name)) is not type(field.default) for field in fields(rules)):
        raise TypeError("not a house rule")
    return rules


def _breach(record: dict[str, Any] | None) -> Breach | None:
    return None if record is None else Breach(Rule(record["rule"]), record["card"], record["part"])


def _move(record: dict[str, Any], game: Game) -> Move:
    readers: dict[str, Any] = {
        "team": Team,
        "face": lambda face: face and Team(face),
        "role": Role,
        "phase": Phase,
        "meant": tuple,
        "key": lambda roles: tuple(map(Role, roles)),
        "rules": _rules,
        "breach": _breach,
    }
    events = []
    for saved in record["events"]:
        kind = _KINDS[saved.pop("kind")]
        event = kind(
            **{name: readers[name](value) if name in readers else value for name, value in saved.items()}
        )
        if not _fits(event, game):
            raise ValueError("not of this game")
        events.append(event)
    return Move(tuple(events), bool(record["by_computer"]))


def _fits(event: Event, game: Game) -> bool:
    if isinstance(event, Revealed):
        return event.word in game.hidden(event.role, event.face)
    if isinstance(event, TurnBegan | Penalised):
        return type(event.turns_left) is type(game.turns_left)
    if isinstance(event, CardRenamed):
        return bool(_text(event.word)) and event.place in range(len(game.deal.words))
    if isinstance(event, ClueGiven):
        return bool(_text(event.word)) and (event.number == "unlimited" or isinstance(event.number, int))
    return True
