"""What a group can ask to play, and the game and mission that it comes to."""

from voicecodenames.game import ladder, variants
from voicecodenames.game.deal import Deal, Mission
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.game.variants import Variant
from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.variants.duet import Duet
from voicecodenames.game.variants.pictures import Pictures
from voicecodenames.game.variants.small import Small

CLASSIC, DUET, LADDER, PICTURES, SMALL = GAMES = (
    Classic.name,
    Duet.name,
    "ladder",
    Pictures.name,
    Small.name,
)
EASIER, HARDER = "easier", "harder"
"""A step of the ladder, from the game on the table."""
_MOVES_BY = {EASIER: -1, HARDER: 1}
_PLAYERS = {"one-team": 2, "one-guesser": 3, "two-teams": 4}
WORD_LIST = "words:"
"""Before a list's name, where a game with those words is asked for."""

WORD_COLUMNS, WORD_CARDS, PICTURE_CARDS = Classic.columns, Classic().size, Pictures().size


def variant(choice: str, rules: HouseRules) -> Variant:
    return variants.named(DUET if choice == LADDER else choice, rules)


def settings_for(asked: str | None, chosen: str) -> dict[str, object]:
    """What asking for a game changes. `chosen` is the one of GAMES that would be dealt otherwise."""
    if asked in _PLAYERS:
        game = CLASSIC if variant(chosen, HouseRules()).own_keys else chosen
        return {"game": game, "players": _PLAYERS[asked]}
    if asked and asked.startswith(WORD_LIST):
        return {"game": with_words(chosen), "wordlists": (asked.removeprefix(WORD_LIST),)}
    return {"game": LADDER if asked in _MOVES_BY else asked or chosen}


def choice_of(deal: Deal) -> str:
    return LADDER if deal.mission and deal.mission.step else deal.game


def with_words(choice: str) -> str:
    """For a group that has brought its own words."""
    return CLASSIC if choice == PICTURES else choice


def for_board(choice: str, cards: int) -> str:
    """For a group that has brought its own board."""
    return with_words(choice) if variant(choice, HouseRules()).size == cards else CLASSIC


def step_after(last: Game | None, asked: str | None) -> int | None:
    """The step that follows from the game on the table. None where the pair's progress decides."""
    mission = last.deal.mission if last else None
    if not (last and mission):
        return None
    if asked in _MOVES_BY:
        return ladder.step_of(mission) + _MOVES_BY[asked]
    return mission.step + bool(variants.of(last).players_won(last)) if mission.step and not asked else None


def mission(choice: str, turns: int, step: int) -> Mission:
    return ladder.mission_at(step) if choice == LADDER else Mission(turns)
