"""The games. This is the only place that knows one from another."""

from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.variants.duet import Duet
from voicecodenames.game.variants.one_team import OneTeam
from voicecodenames.game.variants.pictures import OneTeamPictures, Pictures
from voicecodenames.game.variants.small import OneTeamSmall, Small

Variant = Classic

# For a full table, and for two players.
_VARIANTS: dict[str, tuple[Variant, Variant]] = {
    Classic.name: (Classic(), OneTeam()),
    Duet.name: (Duet(), Duet()),
    Pictures.name: (Pictures(), OneTeamPictures()),
    Small.name: (Small(), OneTeamSmall()),
}


def named(name: str, rules: HouseRules) -> Variant:
    return _VARIANTS[name][rules.one_team]


def of(game: Game) -> Variant:
    return named(game.deal.game, game.rules)
