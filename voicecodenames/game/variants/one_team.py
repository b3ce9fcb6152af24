"""Two players, as one team. On the absent team's turn their spymaster covers one of its agents."""

import random

from voicecodenames.game.deal import Team
from voicecodenames.game.events import Event, Phase, Revealed, TurnBegan
from voicecodenames.game.house import Seat
from voicecodenames.game.state import Game
from voicecodenames.game.variants.classic import Classic, Outcomes


class OneTeam(Classic):
    wording: tuple[str, ...] = ("one-team",)
    sides = (Team.RED,)
    cooperative = True

    def _first(self, rng: random.Random) -> Team:
        return Team.RED

    def actors(self, game: Game) -> tuple[Seat, ...]:
        return (Seat(game.deal.first, "spymaster"),) if game.phase is Phase.COVER else super().actors(game)

    def players_won(self, game: Game) -> bool | None:
        return game.winner is game.deal.first if game.over else None

    def score(self, game: Game) -> int | None:
        return len(game.hidden(game.deal.first.other.agent)) if self.players_won(game) else None

    def cover(self, game: Game, card: str) -> Outcomes:
        """It is owed until it hits."""
        revealed = Revealed(card, game.deal.face(game.team)[card], cover=True)
        if won := self._win(game, revealed, game.deal.first):
            return revealed, won
        return (revealed, self.next_turn(game)) if revealed.role is game.team.agent else (revealed,)

    def next_turn(self, game: Game) -> TurnBegan:
        return TurnBegan(game.team.other, Phase.COVER if game.team is game.deal.first else Phase.CLUE)

    def penalty(self, game: Game) -> None:
        return None

    def concede(self, game: Game, team: Team) -> Event:
        return super().concede(game, game.deal.first)
