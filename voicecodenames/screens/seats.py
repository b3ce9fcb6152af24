"""Which phones and displays may see the key."""

from dataclasses import asdict, dataclass, field, fields

from voicecodenames.game.deal import Team
from voicecodenames.game.views import PublicView
from voicecodenames.screens.secrets import is_code, keep, new_code, recall
from voicecodenames.store import paths

_FILE = "seats.json"
_MOST_DISPLAYS = 8


@dataclass
class Seats:
    """A phone or display is known by a random name that it makes for itself and tells to the server alone."""

    code: str = field(default_factory=new_code)
    """The secret in the QR code. It only asks for a seat."""
    game_id: str = ""
    phones: list[str] = field(default_factory=list)
    """Seated for this game."""
    sides: dict[str, str] = field(default_factory=dict)
    """Each phone's side, where the sides have keys of their own."""
    displays: list[str] = field(default_factory=list)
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

    @classmethod
    def load(cls) -> "Seats":
        seats = cls()
        kept = recall(paths.home() / _FILE)
        kept.setdefault("sides", {})  # older files have none
        fits = all(type(kept.get(it.name)) is type(getattr(seats, it.name)) for it in fields(cls))
        if fits and is_code(kept["code"]):
            return cls(**{it.name: kept[it.name] for it in fields(cls)})
        seats._save()
        return seats

    def follow(self, game_id: str) -> None:
        """A new game unseats every phone. Nothing is written: after a restart the same would happen again."""
        if game_id != self.game_id:
            self.game_id = self.cue = game_id
            self.phones, self.sides = [], {}
            self.added = self.opened_at = 0
            self.ready = self.looked = False

    def free(self, game: PublicView) -> int:
        if _clues_by_people(game) > self.opened_at:
            return 0
        return max(0, len(spymasters(game)) + self.added - len(self.phones))

    def free_sides(self, game: PublicView) -> list[Team]:
        """A seat that was added may go to either."""
        sides = spymasters(game) if game.own_keys and self.free(game) else []
        return [side for side in sides if side not in self.sides.values() or self.added > 0]

    def seat_phone(self, name: str, side: Team | None = None) -> None:
        self.phones.append(name)
        if side:
            self.sides[name] = side
        self._save()

    def seat_display(self, name: str) -> None:
        self.displays = [*self.displays, name][-_MOST_DISPLAYS:]
        self._save()

    def add(self, game: PublicView) -> None:
        """Offers exactly one seat more than is on offer now."""
        self.added = len(self.phones) + self.free(game) + 1 - len(spymasters(game))
        self.opened_at = _clues_by_people(game)
        self._save()

    def reset(self, game: PublicView) -> None:
        self.code, self.phones, self.sides, self.displays = new_code(), [], {}, []
        self.added, self.opened_at = 0, _clues_by_people(game)
        self.give_cue(ready=False)

    def give_cue(self, *, ready: bool) -> None:
        self.cue, self.ready = new_code(), ready
        self._save()

    def note_look(self) -> None:
        self.looked = True
        self._save()

    def _save(self) -> None:
        keep(paths.home() / _FILE, asdict(self))


def spymasters(game: PublicView) -> list[Team]:
    """The sides whose clues are given by people."""
    return [side for side in game.sides if not game.rules.is_computer(side, "spymaster")]


def _clues_by_people(game: PublicView) -> int:
    # The computer's first clue comes at once, before the other spymaster could scan anything.
    return sum(not game.rules.is_computer(clue.team, "spymaster") for clue in game.clues)
