"""Two sides that play together, each giving clues from its own face of the key.

`Game.team` is the side whose face is in play: it gives the clue, and the other side guesses.
"""

import random
from collections import Counter
from dataclasses import replace

from voicecodenames.game.deal import Deal, Mission, Role, Team
from voicecodenames.game.events import Ended, Event, KeyGiven, Move, Penalised, Phase, Revealed, TurnBegan
from voicecodenames.game.house import JOBS, HouseRules, Seat
from voicecodenames.game.refusals import IllegalMove, Refusal
from voicecodenames.game.state import Game, play
from voicecodenames.game.variants.classic import Classic, Outcomes

PAIRINGS = {
    Role.AGENT: {Role.AGENT: 3, Role.BYSTANDER: 5, Role.ASSASSIN: 1},
    Role.BYSTANDER: {Role.AGENT: 5, Role.BYSTANDER: 7, Role.ASSASSIN: 1},
    Role.ASSASSIN: {Role.AGENT: 1, Role.BYSTANDER: 1, Role.ASSASSIN: 1},
}
"""For each role on one face, how many of its cards have each role on the other."""


def _agents_on(deal: Deal, side: Team) -> set[str]:
    return {card for card, role in deal.face(side).items() if role is Role.AGENT}


class Duet(Classic):
    name = "duet"
    wording = ("duet",)
    counts_turns = True
    cooperative = True
    own_keys = True

    def deal(self, cards: tuple[str, ...], rng: random.Random, mission: Mission | None = None) -> Deal:
        first = self._first(rng)
        pairs = [
            (red, blue)
            for red, counts in PAIRINGS.items()
            for blue, count in counts.items()
            for _ in range(count)
        ]
        rng.shuffle(pairs)
        key, blue_key = zip(*pairs, strict=True)
        return Deal(cards, key, first, self.columns, (), self.name, blue_key, mission=mission or Mission())

    def key_given(self, game: Game, key: tuple[Role, ...], side: Team | None) -> KeyGiven:
        if side is None or Counter(key) != {role: sum(it.values()) for role, it in PAIRINGS.items()}:
            raise IllegalMove(Refusal.NOT_A_KEY)
        if game.first_face and game.first_face.team is not side:
            pairs = Counter(zip(key, game.first_face.key, strict=True))
            if any(count != PAIRINGS[own][other] for (own, other), count in pairs.items()):
                raise IllegalMove(Refusal.FACES_DIFFER)
        return KeyGiven(key, side)

    def agent(self, side: Team) -> Role:
        return Role.AGENT

    def seats_with(self, seat: Seat) -> tuple[Seat, ...]:
        return tuple(Seat(seat.team, job) for job in JOBS)

    def in_force(self, rules: HouseRules) -> HouseRules:
        """The computer takes the whole of a side where it has a seat, if that leaves people one."""
        held = {team: sum(rules.is_computer(team, job) for job in JOBS) for team in Team}
        needed = len(JOBS) if all(held.values()) else 1
        seats = [Seat(team, job).name for team in Team if held[team] >= needed for job in JOBS]
        return replace(rules, computer=tuple(sorted(seats)))

    def partner(self, side: Team) -> Team:
        return side.other

    def actors(self, game: Game) -> tuple[Seat, ...]:
        if game.phase is not Phase.SUDDEN_DEATH:
            return super().actors(game)
        # The computer can't discuss who should guess next, so with it the sides take turns.
        sides = [game.team.other] if self.in_force(game.rules).computer else list(Team)
        return tuple(Seat(side, "guesser") for side in sides if side.other not in self.done(game))

    def agents(self, deal: Deal) -> dict[Role, set[str]]:
        return {Role.AGENT: _agents_on(deal, Team.RED) | _agents_on(deal, Team.BLUE)}

    def done(self, game: Game) -> tuple[Team, ...]:
        found = self.found(game)
        return tuple(side for side in Team if _agents_on(game.deal, side) <= found)

    def guesses_left(self, game: Game) -> None:
        return None

    def players_won(self, game: Game) -> bool | None:
        return len(self.done(game)) == len(Team) if game.over else None

    def guess(self, game: Game, card: str, face: Team) -> Outcomes:
        role = game.deal.face(face)[card]
        stays_open = role is Role.BYSTANDER and not game.marks.get(card)
        revealed = Revealed(card, role, face=face, stays_open=stays_open)
        after = play(game, Move((revealed,)))
        done, sudden_death = self.done(after), game.phase is Phase.SUDDEN_DEATH
        if role is Role.ASSASSIN or (sudden_death and role is Role.BYSTANDER) or len(done) == len(Team):
            return revealed, Ended()
        if role is Role.BYSTANDER:
            return revealed, self._turn(after, cost=2 if game.bystanders_left == 0 else 1)
        # Once a face's last agent is found, any further guess on it would be wrong.
        return (revealed, self.next_turn(after)) if face in done else (revealed,)

    def next_turn(self, game: Game) -> TurnBegan:
        return self._turn(game, cost=1)

    def penalty(self, game: Game) -> Outcomes:
        """The clue is still played, so the turn in play is never the one that is lost."""
        return (Penalised(max(1, (game.turns_left or 0) - 1)),)

    def concede(self, game: Game, team: Team) -> Event:
        return Ended(conceded=True)

    def _turn(self, game: Game, cost: int) -> TurnBegan:
        left = max(0, (game.turns_left or 0) - cost)
        faces = [face for face in (game.team.other, game.team) if face not in self.done(game)]
        if not left and game.phase is not Phase.SUDDEN_DEATH:  # people guess before the computer
            faces.sort(key=lambda face: self.in_force(game.rules).is_computer(face.other, "guesser"))
        return TurnBegan(faces[0], Phase.CLUE if left else Phase.SUDDEN_DEATH, turns_left=left)
