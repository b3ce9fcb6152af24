"""The computer player. Every call blocks, and all are for one thread."""

from collections.abc import Callable, Collection, Sequence

from voicecodenames.players import guesser
from voicecodenames.players.encoder import Encoder
from voicecodenames.players.meanings import Meanings
from voicecodenames.players.spymaster import BOLD, CAUTIOUS, Hint, Key, Spymaster
from voicecodenames.store import models
from voicecodenames.words.lexicon import English

__all__ = ["MODEL", "Computer", "Hint", "open_computer"]

MODEL = "minilm"


class Computer:
    def __init__(self, meanings: Meanings, lexicon: English) -> None:
        self._meanings = meanings
        self._spymaster = Spymaster(meanings, lexicon)

    def clue(
        self,
        own: Sequence[str],
        others: Sequence[str],
        bystanders: Sequence[str],
        assassins: Sequence[str],
        *,
        earlier: Sequence[str],
        legal: Callable[[str], bool],
        bold: bool,
        hinted: Collection[str] = (),
    ) -> Hint:
        """The cards are the unguessed ones. `hinted` are own cards that earlier clues meant."""
        key = Key(own, others, bystanders, assassins)
        return self._spymaster.clue(key, BOLD if bold else CAUTIOUS, earlier, legal, hinted)

    def cover(self, own: Sequence[str], candidates: Sequence[str], assassins: Sequence[str]) -> str:
        """The candidate that is most in the way of clues for `own`."""
        return self._spymaster.cover(own, candidates, assassins)

    def rank(self, cards: Sequence[str], clue: str) -> list[str]:
        """Best first."""
        return guesser.rank(self._meanings, cards, clue)

    def guess(
        self,
        cards: Sequence[str],
        clue: str,
        number: guesser.Number,
        guessed: int,
        unfinished: Sequence[str] = (),
    ) -> str | None:
        """The guess after `guessed` right ones, or None to pass. `unfinished` are clues still owed cards."""
        return guesser.guess(self._meanings, cards, clue, number, guessed, unfinished)


def open_computer(lexicon: English) -> Computer:
    """The first time, this downloads the model and takes some seconds to prepare it."""
    return Computer(Meanings(Encoder(models.fetch(MODEL)), lexicon), lexicon)
