"""What a group can ask to play, and the game and mission that it comes to."""

from voicecodenames.game import ladder, variants
from voicecodenames.game.deal import Deal, Mission
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.game.variants import Variant
from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.variants.duet import Duet
from voicecodenames.game.variants.pictures import Pictures

CLASSIC, DUET, LADDER, PICTURES = GAMES = (Classic.name, Duet.name, "ladder", Pictures.name)
EASIER, HARDER = "easier", "harder"
"""A step of the ladder, from the game on the table."""
_MOVES_BY = {EASIER: -1, HARDER: 1}

WORD_COLUMNS, WORD_CARDS, PICTURE_CARDS = Classic.columns, Classic().size, Pictures().size


def variant(choice: str, rules: HouseRules) -> Variant:
    return variants.named(DUET if choice == LADDER else choice, rules)


def choice_for(asked: str) -> str:
    """One of GAMES."""
    return LADDER if asked in _MOVES_BY else asked


def choice_of(deal: Deal) -> str:
    return LADDER if deal.mission and deal.mission.step else deal.game


def with_words(choice: str) -> str:
    """For a group that has brought its own words."""
    return CLASSIC if choice == PICTURES else choice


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
