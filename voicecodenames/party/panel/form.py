"""What the start panel offers, from the schema; and the check that a page chose among that."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from voicecodenames import pictures
from voicecodenames.errors import UserError
from voicecodenames.evening.value import Evening
from voicecodenames.game import choosing, ladder
from voicecodenames.game.house import SEATS, HouseRules
from voicecodenames.game.state import Game
from voicecodenames.party.panel import lineups
from voicecodenames.store import precedence
from voicecodenames.store import settings as stored
from voicecodenames.store.precedence import SEATING
from voicecodenames.store.schema import ADDED_PHOTOS, ON_THE_PANEL, SCHEMA, Applies
from voicecodenames.store.settings import Settings

_ONLY_THOSE_OFFERED = ("microphone", "speaker", "voice", "photos")
_ABOUT_GAMES = {
    choosing.CLASSIC: "Find your agents among the words, from one-word clues.",
    choosing.DUET: "Two sides give each other clues, and win or lose together.",
    choosing.SMALL: "For children: sixteen easy words, and no assassin.",
    choosing.PICTURES: "The classic game, with pictures in place of words.",
}
_GET_PIPER = "For a natural voice, install Piper: see docs/setup.md."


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


def describe(evening: Evening, machine: Machine, folder: str) -> dict[str, object]:
    """The values are those of the next deal. Where the game in play has another, its field says so."""
    settings, in_play = evening.settings, evening.current.game
    values, game = settings.flat(), asdict(in_play.rules)
    offered, chosen = lineups.offered(settings.people, settings.game, settings.rules)
    fields = []
    for name in ON_THE_PANEL:
        setting = SCHEMA[name]
        control = _control(name, values[name], machine, folder)
        differs = setting.applies is Applies.NOW and name not in SEATING
        differs = differs and game.get(name, values[name]) != values[name]
        if name == "game":
            control["notes"] = _ABOUT_GAMES | {choosing.LADDER: _ladder_note(evening.next_step())}
        fields.append(
            {
                "name": name,
                "group": setting.group,
                "label": setting.label,
                "applies": setting.applies,
                "only_with": setting.only_with,
                "in_play": setting.kind.say(game[name]).lower() if differs else None,
                **control,
            }
        )
    return {
        "fields": fields,
        "values": {name: values[name] for name in ON_THE_PANEL} | {"people": chosen.people},
        "lineups": [asdict(lineup) | {"waits": _why_it_waits(lineup, in_play)} for lineup in offered],
        "lineup": offered.index(chosen),
        "seats": SEATS,
        "board": evening.board,
        "photo_count": len(pictures.photos.added()),
        "photos_needed": pictures.DEAL,
    }


def accept(
    changes: Mapping[str, object], old: Settings, machine: Machine, lists: Collection[str], folder: str
) -> Settings:
    """Raises UserError for what the panel doesn't offer, such as a path: a page may not name a file."""
    if not set(changes).issubset(ON_THE_PANEL):
        raise UserError("That setting is not on the panel: change it in the settings file.")
    if changes.get("wordlists") == []:
        raise UserError("No word list is ticked: tick one, or type the 25 words on your table.")
    new = stored.changed(old, changes)
    if not set(new.wordlists).issubset(lists):
        raise UserError("That word list is no longer on the panel: tick another.")
    before = old.flat()
    for name, value in changes.items():
        control = _control(name, before[name], machine, folder)
        if name in _ONLY_THOSE_OFFERED and value not in dict(control["options"]):
            raise UserError(f"That choice of {name} is not on offer: pick another.")
    if (new.game, new.photos) == (choosing.PICTURES, ADDED_PHOTOS):
        pictures.require_enough(pictures.photos.added())
    offered, _ = lineups.offered(old.people, old.game, old.rules)
    if SEATING & changes.keys() and not any(lineup.is_that_of(new.game, new.rules) for lineup in offered):
        raise UserError("Those seats don't fit that number of players: pick a way to play.")
    return new


def _control(name: str, value: object, machine: Machine, folder: str) -> dict[str, Any]:
    control: dict[str, Any] = dict(SCHEMA[name].kind.control)
    if "options" in control:
        devices = {"microphone": machine.microphones, "speaker": machine.speakers}.get(name, ())
        options = dict(control["options"]) | {device: device for device in devices}
        if name == "voice" and not machine.has_piper:
            del options["piper"]
            control["note"] = _GET_PIPER
        if name == "photos" and folder not in options:
            options[folder] = f"The folder {PurePath(folder).name}"
        # The file may have another time, part of a device's name, or a device that is unplugged.
        options.setdefault(value, SCHEMA[name].kind.say(value))
        control["options"] = list(options.items())
    return control


def _why_it_waits(lineup: lineups.Lineup, in_play: Game) -> str | None:
    teams = precedence.teams(in_play.deal.game, in_play.rules)
    if precedence.teams(lineup.games[0], HouseRules(players=lineup.players)) == teams:
        return None
    return f"The game in play keeps its {teams} to the end."


def _ladder_note(next_step: int) -> str:
    mission = ladder.mission_at(next_step)
    limit = "" if mission.bystanders is None else f", free bystanders: {mission.bystanders}"
    step = f"step {mission.step} of {len(ladder.LADDER)}"
    return f"Each win climbs a step. Next is {step}: {mission.turns} turns{limit}."
