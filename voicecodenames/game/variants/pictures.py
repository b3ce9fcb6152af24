"""The classic game on twenty numbered pictures."""

from voicecodenames.game.state import Game
from voicecodenames.game.variants.classic import Classic
from voicecodenames.game.variants.one_team import OneTeam


class Pictures(Classic):
    name = "pictures"
    wording: tuple[str, ...] = ("pictures",)
    rows = 4
    shows_pictures = True
    _first_agents, _second_agents, _bystanders = 8, 7, 4

    def banned(self, game: Game) -> tuple[str, ...]:
        """A clue may name a thing in a picture."""
        return ()


class OneTeamPictures(Pictures, OneTeam):
    wording = Pictures.wording + OneTeam.wording
