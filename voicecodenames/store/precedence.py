"""Which source of a setting wins: the default, the file, tonight's choices, a flag, the panel; the later.

A resumed game's house rules hold for that game alone, so there are two sets of them: the game's, and those
in `Settings`, which every deal takes.
"""

import contextlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from voicecodenames.errors import UserError
from voicecodenames.game import choosing
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.store import settings as stored
from voicecodenames.store.schema import SCHEMA, Applies
from voicecodenames.store.settings import HOUSE_RULES, Settings

SEATING = frozenset({"players", "computer"})
_FOR_THE_EVENING = (
    *("language", "game", "turns", "photos", "wordlists", "people", "players", "computer"),
    *("volume", "rate", "talk_less"),
)
"""However one of these was chosen, a restart keeps it."""


def teams(game: str, rules: HouseRules) -> str:
    """A game keeps these to the end, so seats that were chosen for others wait for the next deal."""
    variant = choosing.variant(game, rules)
    return "two-sides" if variant.own_keys else "one-team" if len(variant.sides) == 1 else "two-teams"


def has_teams_of(game: Game, settings: Settings) -> bool:
    return teams(game.deal.game, game.rules) == teams(settings.game, settings.rules)


def for_game_in_play(game: Game, chosen: Settings, names: Collection[str]) -> HouseRules:
    """The game's rules, with those of the named settings that can apply to it."""
    now = {name for name in HOUSE_RULES.intersection(names) if SCHEMA[name].applies is Applies.NOW}
    if not has_teams_of(game, chosen):
        now -= SEATING
    return replace(game.rules, **{name: getattr(chosen.rules, name) for name in now})


def at_start(settings: Settings, flags: Collection[str], resumed: Game | None) -> HouseRules:
    """The first game's rules. `settings` already has the flags. Raises UserError for those that don't fit."""
    rules = settings.rules
    if resumed:
        seats = {name: getattr(resumed.rules, name) for name in SEATING.difference(flags)}
        settings = replace(settings, game=choosing.choice_of(resumed.deal), rules=replace(rules, **seats))
        if not has_teams_of(resumed, settings):
            raise UserError("The unfinished game has another number of teams; add --new, or drop --players.")
        rules = for_game_in_play(resumed, settings, flags)
    sides = choosing.variant(settings.game, rules).sides
    if "computer" in flags and not all(seat.startswith(sides) for seat in rules.computer):
        raise UserError("The two-player game has only the red team; pick a red seat, or use --players 4.")
    return rules


def apart_from_the_file(settings: Settings, in_file: Settings) -> dict[str, tuple[Any, Any]]:
    """Tonight's choices, each with what the file has."""
    values, there = settings.flat(), in_file.flat()
    return {name: (values[name], there[name]) for name in _FOR_THE_EVENING if values[name] != there[name]}


def with_choices(in_file: Settings, chosen: Mapping[str, tuple[Any, Any]]) -> Settings:
    """A line that the host has edited since is the later choice."""
    settings = in_file
    for name, (value, there) in chosen.items():
        with contextlib.suppress(UserError):
            if stored.restored(in_file, {name: there}) == in_file:
                settings = stored.restored(settings, {name: value})
    return settings


def like(last: Game, settings: Settings, in_file: Collection[str]) -> Settings:
    """With no record of tonight's choices: a group that comes back to a game wants the same again."""
    mission = last.deal.mission
    turns = mission.turns if mission and not mission.step else settings.turns
    settings = replace(settings, language=last.deal.language, game=choosing.choice_of(last.deal), turns=turns)
    if "players" in in_file and not has_teams_of(last, settings):
        return settings  # another number of teams was waiting for the next deal
    seats = {name: getattr(last.rules, name) for name in SEATING}
    return replace(settings, rules=replace(settings.rules, **seats))


def with_seats_of(game: Game, settings: Settings) -> Settings:
    """Seats that were changed by voice hold for the next deal too, unless that is for other teams."""
    if not has_teams_of(game, settings):
        return settings
    return replace(settings, rules=replace(settings.rules, computer=game.rules.computer))
