"""Which phones and displays may see the key of one game."""

from dataclasses import dataclass, field, replace

from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicView
from voicecodenames.store.codes import Code, new_code

_MOST_DISPLAYS = 8


@dataclass(frozen=True)
class Seats:
    """A phone or display is known by a random name that it makes for itself and tells to the server alone."""

    code: Code = field(default_factory=new_code)
    """The secret in the QR code. It only asks for a seat."""
    game_id: str = ""
    phones: tuple[str, ...] = ()
    sides: dict[str, Team] = field(default_factory=dict)
    """Each phone's side, where the sides have keys of their own."""
    displays: tuple[str, ...] = ()
    """On the machine itself, and seated from game to game."""
    added: int = 0
    """Seats beyond one for each spymaster."""
    opened_at: int = 0
    """How many clues people had given when the seats were last offered. The next clue ends the offer."""
    cue: str = ""
    """Changes whenever every key screen must show or hide the key, whatever its holder last chose."""
    ready: bool = False
    """What the cue asks for: True shows the key."""
    looked: bool = False
    """This game's one long look at the key, on the table screen, has been had."""

    def for_game(self, game_id: str) -> "Seats":
        """A new game has no phone seated."""
        return Seats(self.code, game_id, displays=self.displays, cue=game_id)

    def brought_back(self, since: "Seats", game: PublicView) -> "Seats":
        """A reset that came in between holds for this game too."""
        seats = self if since.code == self.code else self.reset(game)
        return replace(seats, code=since.code, displays=since.displays)

    def free(self, game: PublicView) -> int:
        # With a key each, the first clue says nothing of whether the partner has had time to sit.
        grace = len(spymasters(game)) - 1 if game.own_keys and not self.opened_at else 0
        if _clues_by_people(game) > self.opened_at + grace:
            return 0
        return max(0, len(spymasters(game)) + self.added - len(self.phones))

    def free_sides(self, game: PublicView) -> list[Team]:
        """A seat that was added may go to either."""
        sides = spymasters(game) if game.own_keys and self.free(game) else []
        return [side for side in sides if side not in self.sides.values() or self.added > 0]

    def with_phone(self, name: str, side: Team | None = None) -> "Seats":
        return replace(self, phones=(*self.phones, name), sides=self.sides | ({name: side} if side else {}))

    def with_display(self, name: str) -> "Seats":
        return replace(self, displays=(*self.displays, name)[-_MOST_DISPLAYS:])

    def with_one_more(self, game: PublicView) -> "Seats":
        """Than is on offer now."""
        added = len(self.phones) + self.free(game) + 1 - len(spymasters(game))
        return replace(self, added=added, opened_at=_clues_by_people(game))

    def reset(self, game: PublicView) -> "Seats":
        return Seats(
            game_id=self.game_id, opened_at=_clues_by_people(game), cue=new_code(), looked=self.looked
        )

    def made_ready(self) -> "Seats":
        return replace(self, cue=new_code(), ready=True)


def spymasters(game: PublicView) -> list[Team]:
    """The sides whose clues are given by people."""
    return [side for side in game.sides if not game.rules.is_computer(side, "spymaster")]


def _clues_by_people(game: PublicView) -> int:
    # The computer's first clue comes at once, before the other spymaster could scan anything.
    return sum(not game.rules.is_computer(clue.team, "spymaster") for clue in game.clues)
