"""Which source of a setting wins: the default, the file, a resumed game, a flag, the panel; the later.

A resumed game's house rules hold for that game alone, so there are two sets of them: the game's, and those
in `Settings`, which every deal takes.
"""

from collections.abc import Collection
from dataclasses import replace

from voicecodenames.errors import UserError
from voicecodenames.game import choosing
from voicecodenames.game.deal import Deal
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.store import settings as stored
from voicecodenames.store.schema import SCHEMA, Applies
from voicecodenames.store.settings import HOUSE_RULES, Settings

SEATING = frozenset({"players", "computer"})


def teams(game: str, rules: HouseRules) -> str:
    """A game keeps these to the end, so seats that were chosen for others wait for the next deal."""
    variant = choosing.variant(game, rules)
    return "two sides" if variant.own_keys else "one team" if len(variant.sides) == 1 else "two teams"


def has_teams_of(game: Game, settings: Settings) -> bool:
    return teams(game.deal.game, game.rules) == teams(settings.game, settings.rules)


def for_game_in_play(game: Game, chosen: Settings, names: Collection[str]) -> HouseRules:
    """The game's rules, with those of the named settings that can apply to it."""
    now = {name for name in HOUSE_RULES.intersection(names) if SCHEMA[name].applies is Applies.NOW}
    if not has_teams_of(game, chosen):
        now -= SEATING
    return replace(game.rules, **{name: getattr(chosen.rules, name) for name in now})


def at_start(settings: Settings, flags: Collection[str], resumed: Game | None) -> tuple[HouseRules, Settings]:
    """The first game's rules, and the settings for the deals after it. `settings` already has the flags."""
    rules = settings.rules
    if resumed:
        settings = with_game_of(resumed.deal, settings)
        seats = {name: getattr(resumed.rules, name) for name in SEATING.difference(flags)}
        same_people = replace(settings, rules=replace(rules, **seats))
        if not has_teams_of(resumed, same_people):
            raise UserError("The unfinished game has another number of teams; add --new, or drop --players.")
        # Another number of teams in the file was waiting for the next deal, and still is.
        if has_teams_of(resumed, settings) or "players" not in stored.remembered(lambda _: None):
            settings = same_people
        rules = for_game_in_play(resumed, same_people, flags)
    sides = choosing.variant(settings.game, rules).sides
    if "computer" in flags and not all(seat.startswith(sides) for seat in rules.computer):
        raise UserError("The two-player game has only the red team; pick a red seat, or use --players 4.")
    return rules, settings


def with_game_of(resumed: Deal, settings: Settings) -> Settings:
    """A group that comes back to a game wants the same again after it."""
    mission = resumed.mission
    turns = mission.turns if mission and not mission.step else settings.turns
    return replace(settings, game=choosing.choice_of(resumed), turns=turns)


def with_seats_of(game: Game, settings: Settings) -> Settings:
    """Seats that were changed by voice hold for the next deal too, unless that is for other teams."""
    if not has_teams_of(game, settings):
        return settings
    return replace(settings, rules=replace(settings.rules, computer=game.rules.computer))
