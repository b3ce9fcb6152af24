"""What the start panel offers, from the schema; and the check that a page chose among that."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from voicecodenames import pictures
from voicecodenames.errors import problem
from voicecodenames.evening.value import Evening
from voicecodenames.game import choosing, ladder
from voicecodenames.game.house import SEATS, HouseRules
from voicecodenames.game.state import Game
from voicecodenames.language.language import Language
from voicecodenames.party.panel import lineups
from voicecodenames.referee.commands import Act
from voicecodenames.resources import languages
from voicecodenames.store import models, precedence
from voicecodenames.store import settings as stored
from voicecodenames.store.precedence import SEATING
from voicecodenames.store.schema import ADDED_PHOTOS, ON_THE_PANEL, SCHEMA, Applies
from voicecodenames.store.settings import Settings

_ONLY_THOSE_OFFERED = ("microphone", "speaker", "voice", "photos")


@dataclass(frozen=True)
class Machine:
    microphones: tuple[str, ...]
    speakers: tuple[str, ...]
    has_piper: bool


def look_at_machine() -> Machine:
    """Blocks, since the devices are listed by another process."""
    from voicecodenames.audio import devices
    from voicecodenames.voice.engine import piper_installed

    microphones, speakers = devices.both_at_once()
    return Machine(tuple(microphones), tuple(speakers), piper_installed())


def describe(evening: Evening, machine: Machine, folder: str, language: Language) -> dict[str, object]:
    """The values are those of the next deal. Where the game in play has another, its field says so."""
    settings, in_play = evening.settings, evening.current.game
    values, game = settings.flat(), asdict(in_play.rules)
    offered, chosen = lineups.offered(settings.people, settings.game, settings.rules)
    fields, say = [], language.say
    for name in ON_THE_PANEL:
        setting = SCHEMA[name]
        control = _control(name, values[name], machine, folder, language)
        differs = setting.applies is Applies.NOW and name not in SEATING
        differs = differs and game.get(name, values[name]) != values[name]
        if name == "game":
            control["notes"] = {it: _about_game(it, evening, language) for it in choosing.GAMES}
        if name == "language":
            control["notes"] = {code: models.download_note(code, settings.recognizer) for code in languages()}
        fields.append(
            {
                "name": name,
                "group": say(f"group.{setting.group}"),
                "label": say(f"setting.{name}"),
                "applies": setting.applies,
                "only_with": setting.only_with,
                "in_play": _label(name, game[name], language).lower() if differs else None,
                **control,
            }
        )
    return {
        "fields": fields,
        "values": {name: values[name] for name in ON_THE_PANEL} | {"people": chosen.people},
        "lineups": [_describe_lineup(lineup, in_play, language) for lineup in offered],
        "lineup": offered.index(chosen),
        "seats": [(seat, language.lines.forms["name"][seat].capitalize()) for seat in SEATS],
        "board": evening.board,
        "photo_count": len(pictures.photos.added()),
        "photos_needed": pictures.DEAL,
    }


def accept(
    changes: Mapping[str, object],
    old: Settings,
    machine: Machine,
    lists: Collection[str],
    folder: str,
    language: Language,
) -> Settings:
    """Raises UserError for what the panel doesn't offer, such as a path: a page may not name a file."""
    if not set(changes).issubset(ON_THE_PANEL):
        raise problem("panel.not-a-setting")
    if changes.get("wordlists") == []:
        raise problem("panel.no-list")
    new = stored.changed(old, changes)
    if not set(new.wordlists).issubset(lists):
        raise problem("panel.list-gone")
    if changes.get("computer"):
        Language(new.language).require(Act.SEAT_COMPUTER)
    before = old.flat()
    for name, value in changes.items():
        control = _control(name, before[name], machine, folder, language)
        if name in _ONLY_THOSE_OFFERED and value not in dict(control["options"]):
            raise problem("panel.not-offered", name=language.say(f"setting.{name}").lower())
    if (new.game, new.photos) == (choosing.PICTURES, ADDED_PHOTOS):
        pictures.require_enough(pictures.photos.added())
    offered, _ = lineups.offered(old.people, old.game, old.rules)
    if SEATING & changes.keys() and not any(lineup.is_that_of(new.game, new.rules) for lineup in offered):
        raise problem("panel.seats")
    return new


def _control(name: str, value: object, machine: Machine, folder: str, language: Language) -> dict[str, Any]:
    control: dict[str, Any] = dict(SCHEMA[name].kind.control)
    if "options" in control:
        devices = {"microphone": machine.microphones, "speaker": machine.speakers}.get(name, ())
        # The file may have another time, part of a device's name, or a device that is unplugged.
        options = [*control["options"], *devices, *[folder] * (name == "photos")]
        if name == "voice" and not (machine.has_piper and language.folder.about.voice["piper"]):
            options.remove("piper")
            control["note"] = "" if machine.has_piper else language.say("about.get-piper")
        control["options"] = [(it, _label(name, it, language)) for it in dict.fromkeys([*options, value])]
    return control


def _label(name: str, value: Any, language: Language) -> str:
    if f"{name}-{value}" in language.screens.tables["option"]:
        return language.say(f"option.{name}-{value}")
    match name:
        case "language":
            return str(languages()[value]["name"])
        case "turn_seconds":
            return f"{value // 60}:{value % 60:02}"
        case "photos":
            return language.say("option.folder", name=PurePath(value).name)
    return language.say("option.on" if value else "option.off") if isinstance(value, bool) else str(value)


def _describe_lineup(lineup: lineups.Lineup, in_play: Game, language: Language) -> dict[str, object]:
    teams = precedence.teams(in_play.deal.game, in_play.rules)
    rules = HouseRules(players=lineup.players, computer=lineup.computer)
    fits = precedence.teams(lineup.games[0], rules) == teams
    seats = [language.lines.forms["name"][it] for it in SEATS if it in lineups.seats(lineup.games[0], rules)]
    return asdict(lineup) | {
        "label": language.say(f"lineup.{lineup.label}"),
        "about": language.say(f"lineup.{lineup.about}", seats=seats),
        "waits": None if fits else language.say(f"about.keeps-{teams}"),
    }


def _about_game(game: str, evening: Evening, language: Language) -> str:
    mission = ladder.mission_at(evening.next_step())
    limit = "" if mission.bystanders is None else language.say("about.ladder-limit", n=mission.bystanders)
    return language.say(
        f"about.{game}", step=mission.step, steps=len(ladder.LADDER), turns=mission.turns, limit=limit
    )
