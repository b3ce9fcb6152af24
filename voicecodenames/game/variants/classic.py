"""The game for two teams. Its methods are the hooks that the other games override.

rules.py has checked the phase and the card before a hook is asked for an outcome.
"""

import random
from dataclasses import replace

from voicecodenames.game.deal import Deal, Mission, Role, Team
from voicecodenames.game.events import Event, KeyGiven, Phase, Revealed, TurnBegan, Won
from voicecodenames.game.house import HouseRules, Seat
from voicecodenames.game.refusals import IllegalMove, Refusal
from voicecodenames.game.state import Game

Outcomes = tuple[Event, ...]


class Classic:
    name = "classic"
    wording: tuple[str, ...] = ()
    """The tables of a language's lines that overrule the plain ones."""
    columns, rows = 5, 5
    shows_pictures = False
    sides: tuple[Team, ...] = tuple(Team)
    """Those that have a key, and give clues."""
    counts_turns = False
    cooperative = False
    own_keys = False
    """Each side sees a face of its own, so it matters who speaks."""
    _first_agents, _second_agents, _bystanders, _assassins = 9, 8, 7, 1

    # The deal

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def deal(self, cards: tuple[str, ...], rng: random.Random, mission: Mission | None = None) -> Deal:
        first = self._first(rng)
        key = [first.agent] * self._first_agents + [first.other.agent] * self._second_agents
        key += [Role.BYSTANDER] * self._bystanders + [Role.ASSASSIN] * self._assassins
        rng.shuffle(key)
        return Deal(cards, tuple(key), first, self.columns, game=self.name)

    def key_given(self, game: Game, key: tuple[Role, ...], side: Team | None) -> KeyGiven:
        """Raises IllegalMove unless this game could have such a key."""
        first = max(Team, key=lambda team: key.count(team.agent))
        counts = [key.count(role) for role in (first.agent, first.other.agent, Role.BYSTANDER, Role.ASSASSIN)]
        if (
            counts != [self._first_agents, self._second_agents, self._bystanders, self._assassins]
            or len(key) != self.size
        ):
            raise IllegalMove(Refusal.NOT_A_KEY)
        if first not in self.sides:  # one team plays red, and starts, whichever colour the card favours
            swapped = {Role.RED: Role.BLUE, Role.BLUE: Role.RED}
            return KeyGiven(tuple(swapped.get(role, role) for role in key), first.other)
        return KeyGiven(key, first)

    def could_deal(self, deal: Deal) -> bool:
        """Whether a saved deal has this game's shape."""
        parts = bool(deal.pictures), bool(deal.blue_key), bool(deal.mission)
        grid = deal.columns, len(deal.words)
        return grid == (self.columns, self.size) and parts == (
            self.shows_pictures,
            self.own_keys,
            self.counts_turns,
        )

    def _first(self, rng: random.Random) -> Team:
        return rng.choice(list(Team))

    # The seats

    def agent(self, side: Team) -> Role:
        """What that side's clues point to."""
        return side.agent

    def seats_with(self, seat: Seat) -> tuple[Seat, ...]:
        """The seats that change hands together."""
        return (seat,)

    def in_force(self, rules: HouseRules) -> HouseRules:
        """What the group's choices come to in this game."""
        return rules

    def partner(self, side: Team) -> Team:
        """Who guesses on that side's clues, and gives the clues that it guesses on."""
        return side

    def actors(self, game: Game) -> tuple[Seat, ...]:
        if game.phase is Phase.CLUE:
            return (Seat(game.team, "spymaster"),)
        return (Seat(self.partner(game.team), "guesser"),) if game.phase is Phase.GUESS else ()

    # What everyone knows

    def agents(self, deal: Deal) -> dict[Role, set[str]]:
        """The cards to be found. Only how many are left is public."""
        key = deal.face(deal.first)
        return {team.agent: {card for card in key if key[card] is team.agent} for team in Team}

    def found(self, game: Game) -> set[str]:
        """The cards that were covered as agents. An assassin on one face may be an agent on the other."""
        missed = (Role.BYSTANDER, Role.ASSASSIN)
        return {entry.card for entry in game.history if entry.card and entry.role not in missed}

    def done(self, game: Game) -> tuple[Team, ...]:
        """The sides that have no more clues to give, while the game goes on."""
        return ()

    def banned(self, game: Game) -> tuple[str, ...]:
        """The cards that a clue may not be a form or a part of."""
        return game.hidden()

    def guesses_left(self, game: Game) -> int | None:
        """On the clue in play. None where there is no cap."""
        turn = game.turns[-1]
        if turn.clue.number == "unlimited" or turn.clue.number == 0:
            return None
        return turn.clue.number + 1 - len(turn.guesses)

    def players_won(self, game: Game) -> bool | None:
        """Once a cooperative game is over."""
        return None

    def score(self, game: Game) -> int | None:
        return None

    # Outcomes

    def guess(self, game: Game, card: str, face: Team) -> Outcomes:
        revealed = Revealed(card, game.deal.face(face)[card])
        if won := self._win(game, revealed, game.team):
            return revealed, won
        if revealed.role is game.team.agent and self.guesses_left(game) != 1:
            return (revealed,)
        return revealed, self.next_turn(game)

    def cover(self, game: Game, card: str) -> Outcomes:
        """After a penalty. It costs the turn if it misses."""
        revealed = Revealed(card, game.deal.face(game.team)[card], cover=True)
        if won := self._win(game, revealed, game.team):
            return revealed, won
        return (revealed,) if revealed.role is game.team.agent else (revealed, self.next_turn(game))

    def next_turn(self, game: Game) -> TurnBegan:
        return TurnBegan(game.team.other)

    def penalty(self, game: Game) -> Outcomes | None:
        """None where the game has no penalties."""
        return (replace(self.next_turn(game), may_cover=True),)

    def concede(self, game: Game, team: Team) -> Event:
        return Won(team.other, conceded=True)

    def _win(self, game: Game, revealed: Revealed, picker: Team) -> Won | None:
        if revealed.role is Role.ASSASSIN:
            return Won(picker.other)
        return next((Won(team) for team in Team if game.hidden(team.agent) == (revealed.word,)), None)
