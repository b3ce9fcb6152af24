"""What is done at once, read back, asked about or left to a tap: one table, for speech, touch and typing."""

from enum import Enum, Flag, IntEnum, auto

from voicecodenames.referee.commands import Act


class Awaiting(Flag):
    NOTHING = auto()
    READ_BACK = auto()
    """A card or a pass, which goes ahead if nobody speaks up."""
    AGREED = auto()
    """The read-back that follows a yes."""
    FRESH_CLUE = auto()
    CARD_QUESTION = auto()
    QUESTION = auto()
    NUMBER = auto()
    SIDE = auto()
    TAP = auto()


class Came(Flag):
    YES = auto()
    NO = auto()
    SAME = auto()
    """The very command that is waiting."""
    CHEER = auto()
    TALK = auto()
    REPEAT = auto()
    ENQUIRY = auto()
    """It changes nothing in the game."""
    FLAWED = auto()
    """A move that lacks its card, its number or its side."""
    CARD = auto()
    """A guess, a cover or a pass."""
    GRAVE = auto()
    """It throws something away."""
    CHANGE = auto()


class Source(IntEnum):
    """The table's columns."""

    CERTAIN = 0
    SURE = 1
    UNSURE = 2
    NEEDS_TAP = 3


class Step(Enum):
    IGNORE = auto()
    # With what is waiting:
    CONFIRM = auto()
    AGREE = auto()
    """Read it back, and let only an objection stop it."""
    CANCEL = auto()
    QUERY = auto()
    """Make a question of it."""
    RECHECK = auto()
    """Ask whether that was a yes."""
    RESTATE = auto()
    AWAIT_TAP = auto()
    WITHDRAW = auto()
    # With what came, in place of what was waiting:
    DO = auto()
    READ = auto()
    ASK = auto()
    PROPOSE = auto()
    # With what came, and then back to what was waiting:
    ANSWER = auto()


READING = Awaiting.READ_BACK | Awaiting.AGREED
ASKING = Awaiting.CARD_QUESTION | Awaiting.QUESTION
INCOMPLETE = Awaiting.NUMBER | Awaiting.SIDE
HOLDING_A_MOVE = READING | Awaiting.TAP
_OPEN = HOLDING_A_MOVE | ASKING
_ANY = ~Awaiting(0)

# The first row that fits decides. Each gives a step for a command that was tapped or typed; heard for sure;
# heard with doubt; and heard where only a tap may confirm.
_ROWS = (
    (_OPEN | INCOMPLETE,      "NO",                "CANCEL    CANCEL    CANCEL    CANCEL"),
    (_OPEN,                   "REPEAT",            "RESTATE   RESTATE   RESTATE   RESTATE"),
    # Anything but a plain cheer may be an objection in words that nobody listed...
    (Awaiting.READ_BACK,      "YES SAME",          "CONFIRM   IGNORE    QUERY     QUERY"),
    (Awaiting.READ_BACK,      "CHEER",             "IGNORE    IGNORE    QUERY     QUERY"),
    (Awaiting.READ_BACK,      "TALK",              "QUERY     QUERY     QUERY     QUERY"),
    # ...but once the table has said yes, chatter can't block the card for ever.
    (Awaiting.AGREED,         "YES SAME",          "CONFIRM   IGNORE    IGNORE    IGNORE"),
    # Two cards at once: the table hasn't decided.
    (READING,                 "CARD",              "DO        ASK       ASK       PROPOSE"),
    # A stray yes must not turn a card unopposed.
    (Awaiting.CARD_QUESTION,  "YES",               "CONFIRM   AGREE     RECHECK   AWAIT_TAP"),
    (Awaiting.CARD_QUESTION,  "SAME",              "CONFIRM   AGREE     RESTATE   AWAIT_TAP"),
    (Awaiting.QUESTION,       "YES",               "CONFIRM   CONFIRM   RECHECK   AWAIT_TAP"),
    (Awaiting.QUESTION,       "SAME",              "CONFIRM   CONFIRM   RESTATE   AWAIT_TAP"),
    (Awaiting.TAP,            "YES SAME",          "CONFIRM   RESTATE   RESTATE   RESTATE"),
    (Awaiting.FRESH_CLUE,     "NO",                "WITHDRAW  WITHDRAW  IGNORE    IGNORE"),
    # With nothing to answer, a tapped yes or no gets a refusal, and a spoken one is talk.
    (_ANY,                    "YES NO",            "DO        IGNORE    IGNORE    IGNORE"),
    (_ANY,                    "CHEER TALK",        "IGNORE    IGNORE    IGNORE    IGNORE"),
    (_ANY,                    "REPEAT ENQUIRY",    "ANSWER    ANSWER    ANSWER    ANSWER"),
    (_ANY,                    "FLAWED",            "DO        DO        DO        DO"),
    (_ANY,                    "CARD",              "DO        READ      ASK       PROPOSE"),
    (_ANY,                    "GRAVE",             "DO        ASK       ASK       PROPOSE"),
    (_ANY,                    "CHANGE",            "DO        DO        ASK       PROPOSE"),
)  # fmt: skip

_ENQUIRIES = (
    *(Act.REPEAT_CLUE, Act.SCORE, Act.TURN, Act.READ_BOARD, Act.HELP, Act.UNCLEAR),
    *(Act.LOUDER, Act.QUIETER, Act.SLOWER, Act.FASTER),
    *(act for act in Act if act.startswith("ask-")),
)
_KINDS = {
    Act.YES: Came.YES,
    Act.NO: Came.NO,
    Act.CHEER: Came.CHEER,
    Act.REPEAT: Came.REPEAT,
    **dict.fromkeys(_ENQUIRIES, Came.ENQUIRY),
    **dict.fromkeys((Act.NO_NUMBER, Act.NO_SIDE, Act.NO_SUCH_CARD), Came.FLAWED),
    **dict.fromkeys((Act.GUESS, Act.COVER, Act.PASS), Came.CARD),
    **dict.fromkeys(
        (Act.UNDO, Act.PENALTY, Act.NEW_GAME, Act.DICTATE, Act.GIVE_UP, Act.MEND_CARD), Came.GRAVE
    ),
}


def kind_of(act: Act) -> Came:
    return _KINDS.get(act, Came.CHANGE)


def is_enquiry(act: Act) -> bool:
    return kind_of(act) in Came.ENQUIRY | Came.REPEAT


def step_for(awaiting: Awaiting, came: Came, source: Source) -> Step:
    steps = next(steps for when, kinds, steps in _ROWS if awaiting in when and came.name in kinds.split())
    return Step[steps.split()[source]]
