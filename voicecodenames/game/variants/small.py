"""The classic game for children: sixteen words, and no assassin."""

from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.variants.one_team import OneTeam


class Small(Classic):
    name = "small"
    wording: tuple[str, ...] = ("small",)
    columns, rows = 4, 4
    _first_agents, _second_agents, _bystanders, _assassins = 6, 5, 5, 0


class OneTeamSmall(Small, OneTeam):
    wording = Small.wording + OneTeam.wording
