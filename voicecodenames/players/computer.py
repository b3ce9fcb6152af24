"""The computer player. Every call blocks, and all are for one thread."""

from collections.abc import Callable, Collection, Sequence

from voicecodenames.players import guesser
from voicecodenames.players.chances import Race, Score
from voicecodenames.players.guesser import Known
from voicecodenames.players.meanings import Card, Meanings
from voicecodenames.players.spymaster import BOLD, CAUTIOUS, Hint, Key, Spymaster
from voicecodenames.store import models
from voicecodenames.words.encoder import MODEL, shared_encoder
from voicecodenames.words.lexicon import Lexicon

__all__ = ["Card", "Computer", "Hint", "Known", "open_computer"]

_NOTHING = Known()


class Computer:
    def __init__(self, meanings: Meanings, lexicon: Lexicon) -> None:
        self._meanings = meanings
        self.lexicon = lexicon
        self._spymaster = Spymaster(meanings, lexicon)

    def clue(
        self,
        own: Sequence[Card],
        others: Sequence[Card],
        bystanders: Sequence[Card],
        assassins: Sequence[Card],
        *,
        earlier: Sequence[str],
        legal: Callable[[str], bool],
        bold: bool,
        hinted: Collection[Card] = (),
        score: Score | None = None,
    ) -> Hint:
        """The cards are the unguessed ones. `hinted` are own cards that earlier clues meant.

        With no `score`, it plays against a team that has `others` to find.
        """
        key = Key(own, others, bystanders, assassins)
        return self._spymaster.clue(
            key, BOLD if bold else CAUTIOUS, score or Race(len(others)), earlier, legal, hinted
        )

    def cover(self, own: Sequence[Card], candidates: Sequence[Card], assassins: Sequence[Card]) -> Card:
        """The candidate that is most in the way of clues for `own`."""
        return self._spymaster.cover(own, candidates, assassins)

    def rank(self, cards: Sequence[str], clue: str) -> list[str]:
        """Best first."""
        return guesser.rank(self._meanings, cards, clue)

    def guess(
        self, cards: Sequence[Card], clue: str, number: guesser.Number, guessed: int, known: Known = _NOTHING
    ) -> Card | None:
        """The guess after `guessed` right ones, or None to pass."""
        return guesser.guess(self._meanings, cards, clue, number, guessed, known)

    def recall(self, cards: Sequence[Card], known: Known, *, may_pass: bool) -> Card | None:
        """A guess from earlier clues alone, or None to pass."""
        return guesser.recall(self._meanings, cards, known, may_pass=may_pass)

    def can_read(self, cards: Sequence[Card]) -> bool:
        """Whether it knows enough of them to play. A few strange ones, such as friends' names, do no harm."""
        return 2 * sum(map(self._meanings.knows, cards)) >= len(cards)


def open_computer(lexicon: Lexicon) -> Computer:
    """The first time, this downloads the model and takes some seconds to prepare it."""
    return Computer(Meanings(shared_encoder(models.fetch(MODEL)), lexicon), lexicon)
