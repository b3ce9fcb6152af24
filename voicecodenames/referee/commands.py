"""What players can ask for, whether by speech, touch or typing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from voicecodenames.game.deal import Team


class Act(StrEnum):
    """The values are the names that `hear` prints and that the pages send."""

    CLUE = "clue"
    GUESS = "guess"
    PASS = "pass"
    COVER = "cover"
    YES = "yes"
    NO = "no"
    WRONG_CLUE = "wrong-clue"
    MEND = "mend"
    REPEAT = "repeat"
    REPEAT_CLUE = "repeat-clue"
    SCORE = "score"
    TURN = "turn"
    READ_BOARD = "read-board"
    UNDO = "undo"
    PENALTY = "penalty"
    START_TIMER = "start-timer"
    STOP_TIMER = "stop-timer"
    PAUSE = "pause"
    RESUME = "resume"
    READY = "ready"
    SHOW_KEY = "show-key"
    GIVE_KEY = "give-key"
    """From a key screen alone. The word is the roles, in order."""
    NEW_GAME = "new-game"
    HELP = "help"
    LESSON = "lesson"
    ADD_SPYMASTER = "add-spymaster"
    RESET_KEY_SCREENS = "reset-key-screens"
    SEAT_COMPUTER = "seat-computer"
    SEAT_PERSON = "seat-person"
    DICTATE = "dictate"
    ROW = "row"
    """Dictated cards, of any number. They begin the row that is named, or follow the last."""
    MEND_ROW = "mend-row"
    """A dictated card, by its place in the last row, or else the last card."""
    MEND_CARD = "mend-card"
    INSERT_CARD = "insert-card"
    REMOVE_CARD = "remove-card"
    GIVE_UP = "give-up"
    START_SIDE = "start-side"
    """The side that gives the first clue, where they may choose."""
    MAKE_TEAMS = "make-teams"
    MIX_TEAMS = "mix-teams"
    NAME_SPYMASTER = "name-spymaster"
    MOVE_GUEST = "move-guest"
    GUEST_JOINED = "guest-joined"
    GUEST_LEFT = "guest-left"
    MATCH = "match"
    END_EVENING = "end-evening"
    SWAP_CARD = "swap-card"
    """For a word that someone doesn't know."""
    LOUDER = "louder"
    QUIETER = "quieter"
    SLOWER = "slower"
    FASTER = "faster"
    TALK_LESS = "talk-less"
    TALK_MORE = "talk-more"
    ASK_GUESSES_LEFT = "ask-guesses-left"
    ASK_CARDS_LEFT = "ask-cards-left"
    ASK_TURNS_LEFT = "ask-turns-left"
    ASK_CARD = "ask-card"
    """What a card shows, and what is known of it."""
    ASK_SPELLING = "ask-spelling"
    ASK_CLUES = "ask-clues"
    ASK_ALLOWED = "ask-allowed"
    """Whether the word would be a legal clue."""
    ASK_WHY_ILLEGAL = "ask-why-illegal"
    ASK_LAST_GUESS = "ask-last-guess"
    ASK_WINS = "ask-wins"
    ASK_TEAMS = "ask-teams"
    ASK_STORY = "ask-story"
    ASK_RULES = "ask-rules"
    """The word is the topic: a rule, or how to use the referee."""
    ASK_NOTHING = "ask-nothing"
    """A remark, which gets a word back. The word is its kind, such as "thanks"."""
    ASK_MEANT = "ask-meant"
    """What the computer meant by a clue of a game that is over."""
    ASK_HINT = "ask-hint"
    ASK_LISTENING = "ask-listening"
    CHEER = "cheer"
    """Egging a read-back on: "Come on!". It holds nothing up."""
    AND_THEN = "and-then"
    """A further guess, said while the first is read back."""
    NUMBER = "number"
    """The answer to "For how many?"."""
    SIDE = "side"
    """The answer to "Whose guess?"."""
    NO_SIDE = "no-side"
    """A guess that either side could be making."""
    NO_NUMBER = "no-number"
    """A clue's word, with no number."""
    NO_SUCH_CARD = "no-such-card"
    """A guess at a word that isn't on the board."""
    UNCLEAR = "unclear"
    """The referee was called, and what followed is no command."""


ABOUT_A_GUEST = (Act.NAME_SPYMASTER, Act.MOVE_GUEST, Act.GUEST_JOINED, Act.GUEST_LEFT)
"""The word is the guest's name."""
FOR_THE_HOST = (
    *(*ABOUT_A_GUEST, Act.MAKE_TEAMS, Act.MIX_TEAMS, Act.MATCH, Act.END_EVENING),
    *(Act.ASK_WINS, Act.ASK_TEAMS),
)

EVEN_ODDS = 0.5
"""For words that can be taken two ways."""
UNHEARD_CLUE = "…"
LONGEST_CLUE = 40
NOT_WHOLE = -1
"""Stands for a number such as 2.5, which the rules then refuse."""


class Strength(StrEnum):
    """How firmly the words mean their command."""

    DECISION = "decision"
    MAYBE = "maybe"
    CALL = "call"


@dataclass(frozen=True)
class NextGuess:
    cards: tuple[str, ...]
    """More than one where its name fits several."""
    side: Team | None = None


@dataclass(frozen=True)
class Command:
    act: Act
    word: str | None = None
    """A card as the board spells it, a clue, a seat such as "blue-spymaster", a game, or dictated words."""
    number: int | Literal["unlimited"] | None = None
    """A clue's number, a timer's seconds, or the place (from 1) of a row or a card."""
    then: tuple[NextGuess, ...] = ()
    """Further cards that were guessed in the same breath."""
    side: Team | None = None
    """The side that a move names as its own: "Red guesses whale"."""

    @property
    def later_cards(self) -> tuple[str, ...]:
        return tuple(guess.cards[0] for guess in self.then)


@dataclass(frozen=True)
class Dictated:
    word: str
    sure: bool = True
    others: tuple[str, ...] = ()
    """What else it may have been, best first."""


@dataclass(frozen=True)
class Heard:
    """A command picked out of words, and how far it can be trusted."""

    command: Command
    meant: float = 1.0
    """The probability that it was a command of this kind at all, and not talk."""
    which: float = 1.0
    """If so, the probability that it was this card, or this number."""
    word_sure: bool = True
    """False where a clue's word is only the best guess."""
    runners_up: tuple[str, ...] = ()
    """For a card: the next likeliest ones, best first."""
    strength: Strength = Strength.DECISION
    spelled: bool = False
    """The word was given letter by letter."""
    dictated: tuple[Dictated, ...] = ()
    """What the ear makes of each dictated word."""

    @property
    def is_plain(self) -> bool:
        """Its words leave no doubt."""
        return self.meant == self.which == 1
