"""What the referee is listening for. The parser and the ear get this, and all of it is public."""

from dataclasses import dataclass
from enum import StrEnum

from voicecodenames.game.choosing import WORD_COLUMNS
from voicecodenames.referee.commands import Act, Command


class Stage(StrEnum):
    CLUE = "clue"
    GUESS = "guess"
    COVER = "cover"
    OVER = "over"
    PAUSED = "paused"
    DICTATION = "dictation"


@dataclass(frozen=True)
class Listening:
    stage: Stage
    board: tuple[str, ...]
    """Every card, row by row. Turned ones too, so that a repeated guess isn't taken for another card."""
    turned: frozenset[str] = frozenset()
    columns: int = WORD_COLUMNS
    sounds_like: tuple[tuple[str, str], ...] = ()
    """Pairs of a card and the spelling that its word list gives for its sound."""
    things: tuple[tuple[str, str], ...] = ()
    """Pairs of a picture card and a thing that it shows."""
    guests: tuple[str, ...] = ()
    asking: bool = False
    """A yes-or-no question is open."""
    about: Command | None = None
    """What was just asked about or read back."""
    objectable: bool = False
    """A move is being read back, or a clue or a pass was just taken: "no" or "wait" would stop it."""
    may_cover: bool = False
    bare_clues: bool = True
    mendable: bool = False
    """A clue is in play and nothing is guessed yet, so "No, I said three" means something."""
    clue: str = ""
    """The word of the clue in play."""
    clue_is_doubtful: bool = False
    on_a_run: bool = False
    """The last guess was right and the turn goes on, so "And ship" may be a guess."""
    needs_number: bool = False
    """A clue's number was missed, and "For how many?" was asked."""
    needs_side: bool = False
    """A guess came with no side, and "Whose guess?" was asked."""
    needs_card: bool = False
    """A guess named no card of the board, and "Which card?" was asked."""
    sudden_death: bool = False
    """A guess may name its side, and needs no clue."""
    addressed: bool = False
    """The talk button is held: what is said is for the referee, and needs no lead."""
    serial: int = 0
    """The number of the board state. A result heard against another is stale."""

    @property
    def reading_back(self) -> bool:
        return self.objectable and not (self.about and self.about.act in (Act.CLUE, Act.PASS))

    @property
    def awaits_a_word(self) -> bool:
        """An answer or an objection."""
        return self.asking or self.reading_back or self.needs_number or self.needs_side or self.needs_card

    @property
    def unturned(self) -> tuple[str, ...]:
        return tuple(card for card in self.board if card not in self.turned)
