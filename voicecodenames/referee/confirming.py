"""What is done at once, read back, asked about or left to a tap: one table, for speech, touch and typing.

There are two doubts. Which card was it? A read-back settles that, since a team that has just decided is
listening. Was it a decision at all? Only a question does, since people who are arguing aren't.
"""

from enum import Enum, Flag, IntEnum, auto
from typing import NamedTuple

from voicecodenames.referee.commands import Act, Heard


class Awaiting(Flag):
    NOTHING = auto()
    SURE_CARD = auto()
    """It was read back, and turns unless someone objects."""
    LIKELY_CARD = auto()
    """It was read back, and turns unless someone speaks."""
    AGREED_CARD = auto()
    """It was asked about and got a yes, and turns once the time to object has run."""
    TAKE_BACK = auto()
    """A clue or a pass was just taken."""
    CARD_QUESTION = auto()
    QUESTION = auto()
    COSTLY_QUESTION = auto()
    NUMBER = auto()
    SIDE = auto()
    CARD = auto()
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
    HALF_A_MOVE = auto()
    """It lacks its card, its number or its side."""
    CARD = auto()
    """A guess or a cover, which can't be taken back, since everyone sees the colour."""
    COSTLY = auto()
    """It throws something away."""
    FREE = auto()
    """It can be taken back for nothing, as a clue or a pass can."""


class Belief(IntEnum):
    """The table's columns."""

    BY_HAND = 0
    SURE = 1
    LIKELY = 2
    """It was a decision, but may be of another card."""
    UNSURE = 3
    NEEDS_TAP = 4


class Step(Enum):
    IGNORE = auto()
    # With what is waiting:
    CONFIRM = auto()
    AGREE = auto()
    """Go ahead once the time to object has run."""
    REREAD = auto()
    """Read it back after all, since the yes may not have been one."""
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
    DWELL = auto()
    """Read it back, and wait longer."""
    ASK = auto()
    PROPOSE = auto()
    # With what came, and then back to what was waiting:
    ANSWER = auto()


READING = Awaiting.SURE_CARD | Awaiting.LIKELY_CARD | Awaiting.AGREED_CARD
ASKING = Awaiting.CARD_QUESTION | Awaiting.QUESTION | Awaiting.COSTLY_QUESTION
INCOMPLETE = Awaiting.NUMBER | Awaiting.SIDE | Awaiting.CARD
HOLDING_A_MOVE = READING | Awaiting.TAP
_OPEN = HOLDING_A_MOVE | ASKING
_ANY = ~Awaiting(0)

IGNORE, CONFIRM, AGREE, REREAD, CANCEL, QUERY, RECHECK, RESTATE, AWAIT_TAP, WITHDRAW, *_ON_WHAT_CAME = Step
DO, READ, DWELL, ASK, PROPOSE, ANSWER = _ON_WHAT_CAME

# The first row that fits decides. Its steps are in the order of Belief:
#                                                      by hand   sure      likely    unsure    needs tap
_ROWS: tuple[tuple[Awaiting, Came, tuple[Step, ...]], ...] = (
    # A protest that wasn't made out holds the card too, but a yes can let it go on.
    (READING,                  Came.NO,               (CANCEL,   CANCEL,   CANCEL,   QUERY,    CANCEL)),
    (_OPEN | INCOMPLETE,       Came.NO,               (CANCEL,   CANCEL,   CANCEL,   CANCEL,   CANCEL)),
    (_OPEN,                    Came.REPEAT,           (RESTATE,  RESTATE,  RESTATE,  RESTATE,  RESTATE)),
    # A team that said the card has chosen it, so chatter doesn't stop a sure one. A likely one needs quiet.
    (Awaiting.LIKELY_CARD,     Came.TALK,             (QUERY,    QUERY,    QUERY,    QUERY,    QUERY)),
    (Awaiting.LIKELY_CARD,     Came.YES | Came.SAME,  (CONFIRM,  IGNORE,   IGNORE,   QUERY,    QUERY)),
    (Awaiting.LIKELY_CARD,     Came.CHEER,            (IGNORE,   IGNORE,   IGNORE,   QUERY,    QUERY)),
    (READING,                  Came.YES | Came.SAME,  (CONFIRM,  IGNORE,   IGNORE,   IGNORE,   IGNORE)),
    # Two moves at once: the table hasn't decided.
    (READING,                  Came.CARD | Came.FREE, (DO,       ASK,      ASK,      ASK,      PROPOSE)),
    # The question named the card, so it was the read-back.
    (Awaiting.CARD_QUESTION,   Came.YES,              (CONFIRM,  AGREE,    AGREE,    REREAD,   AWAIT_TAP)),
    (Awaiting.CARD_QUESTION,   Came.SAME,             (CONFIRM,  AGREE,    REREAD,   RESTATE,  AWAIT_TAP)),
    (Awaiting.COSTLY_QUESTION, Came.YES | Came.SAME,  (CONFIRM,  CONFIRM,  CONFIRM,  RECHECK,  AWAIT_TAP)),
    (Awaiting.QUESTION,        Came.YES | Came.SAME,  (CONFIRM,  CONFIRM,  CONFIRM,  CONFIRM,  AWAIT_TAP)),
    (Awaiting.TAP,             Came.YES | Came.SAME,  (CONFIRM,  RESTATE,  RESTATE,  RESTATE,  RESTATE)),
    (Awaiting.TAKE_BACK,       Came.NO,               (WITHDRAW, WITHDRAW, WITHDRAW, IGNORE,   IGNORE)),
    # With nothing to answer, a tapped yes or no gets a refusal, and a spoken one is talk.
    (_ANY,                     Came.YES | Came.NO,    (DO,       IGNORE,   IGNORE,   IGNORE,   IGNORE)),
    (_ANY,                     Came.CHEER | Came.TALK, (IGNORE,  IGNORE,   IGNORE,   IGNORE,   IGNORE)),
    (_ANY,                     Came.REPEAT | Came.ENQUIRY, (ANSWER, ANSWER, ANSWER,  ANSWER,   ANSWER)),
    (_ANY,                     Came.HALF_A_MOVE,      (DO,       DO,       DO,       DO,       DO)),
    (_ANY,                     Came.CARD,             (DO,       READ,     DWELL,    ASK,      PROPOSE)),
    (_ANY,                     Came.COSTLY,           (DO,       ASK,      ASK,      ASK,      PROPOSE)),
    (_ANY,                     Came.FREE,             (DO,       DO,       DO,       ASK,      PROPOSE)),
)  # fmt: skip


class _Bar(NamedTuple):
    """The probabilities that speech must reach."""

    to_heed: float
    """That it was meant. Under this, it is talk."""
    to_act: float
    """Under this, it is asked about."""
    which: float = 0.0
    """That it was this card or this number. Under this too, it is asked about."""


_BARS = {
    Came.CARD: _Bar(0.25, 0.75, which=0.8),
    Came.FREE: _Bar(0.35, 0.7, which=0.6),
    Came.COSTLY: _Bar(0.4, 0.8),
    Came.HALF_A_MOVE: _Bar(0.45, 0.45),
    Came.YES: _Bar(0.3, 0.7),
    Came.NO: _Bar(0.2, 0.7),
    Came.CHEER: _Bar(0.3, 0.7),
    Came.REPEAT: _Bar(0.45, 0.45),
    Came.ENQUIRY: _Bar(0.45, 0.45),
}
_SURE_CARD = 0.9
_FAINTEST_CLUE = 0.25  # a missed clue holds up the whole table, and leaves no other trace

_ENQUIRIES = (
    *(Act.REPEAT_CLUE, Act.SCORE, Act.TURN, Act.READ_BOARD, Act.HELP, Act.UNCLEAR),
    *(Act.LOUDER, Act.QUIETER, Act.SLOWER, Act.FASTER, Act.TALK_LESS, Act.TALK_MORE),
    *(act for act in Act if act.startswith("ask-")),
)
_COSTLY = (Act.UNDO, Act.PENALTY, Act.NEW_GAME, Act.DICTATE, Act.GIVE_UP, Act.MEND_CARD)
_KINDS = {
    Act.YES: Came.YES,
    Act.NO: Came.NO,
    Act.CHEER: Came.CHEER,
    Act.AND_THEN: Came.CHEER,
    Act.REPEAT: Came.REPEAT,
    **dict.fromkeys(_ENQUIRIES, Came.ENQUIRY),
    **dict.fromkeys((Act.NO_NUMBER, Act.NO_SIDE, Act.NO_SUCH_CARD), Came.HALF_A_MOVE),
    **dict.fromkeys((Act.GUESS, Act.COVER), Came.CARD),
    **dict.fromkeys(_COSTLY, Came.COSTLY),
    Act.GUEST_JOINED: Came.COSTLY,  # a new name is easily misheard
}


def kind_of(act: Act) -> Came:
    return _KINDS.get(act, Came.FREE)


def is_enquiry(act: Act) -> bool:
    return kind_of(act) in Came.ENQUIRY | Came.REPEAT


def is_heeded(heard: Heard) -> bool:
    act = heard.command.act
    return heard.meant >= (_FAINTEST_CLUE if act is Act.CLUE else _BARS[kind_of(act)].to_heed)


def belief_in(heard: Heard) -> Belief:
    """For speech."""
    kind = kind_of(heard.command.act)
    if heard.meant < _BARS[kind].to_act or heard.which < _BARS[kind].which:
        return Belief.UNSURE
    return Belief.LIKELY if kind is Came.CARD and heard.which < _SURE_CARD else Belief.SURE


def is_sure(heard: Heard) -> bool:
    """Whether the referee would go ahead with no question."""
    return belief_in(heard) is not Belief.UNSURE


def step_for(awaiting: Awaiting, came: Came, belief: Belief) -> Step:
    return next(steps for when, kinds, steps in _ROWS if awaiting in when and came in kinds)[belief]
