"""What goes into `Referee.step`, and what comes out."""

from dataclasses import dataclass
from typing import Literal

from voicecodenames.game.events import Move
from voicecodenames.game.house import HouseRules
from voicecodenames.game.state import Game
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.status import TurnState
from voicecodenames.referee.wording import Line


@dataclass(frozen=True)
class GameOpened:
    game: Game
    resumed: bool = False
    turn: TurnState | None = None
    """A new game takes only its dictated cards, for when dictation is next asked for."""
    news: tuple[Line, ...] = ()
    """For a new game, to be said before the first clue is asked for."""


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Touched:
    command: Command


@dataclass(frozen=True)
class SpeechBegan:
    pass


@dataclass(frozen=True)
class SpeechJudged:
    heard: Heard | None
    serial: int


@dataclass(frozen=True)
class Deafened:
    """The microphone failed, or audio was dropped: an objection may have been missed."""


@dataclass(frozen=True)
class NarratorDone:
    """Every line so far has been said."""

    heard: bool = True
    """False if one of them didn't reach the room."""


@dataclass(frozen=True)
class Devices:
    """What works, of the things that a read-back needs. A narrator that is muted on purpose works."""

    speaker: bool = True
    screen: bool = False
    microphone: bool = True


@dataclass(frozen=True)
class TalkButton:
    held: bool


@dataclass(frozen=True)
class Tick:
    pass


@dataclass(frozen=True)
class ComputerMoved:
    command: Command
    serial: int
    meant: tuple[str, ...] = ()


@dataclass(frozen=True)
class RulesChosen:
    rules: HouseRules
    by_computer: bool = False
    """It gives up its seat, for this game alone."""


@dataclass(frozen=True)
class Refuse:
    """For a request that the host couldn't meet."""

    line: Line


@dataclass(frozen=True)
class Announce:
    text: str | Line | tuple[Line, ...]
    must_finish: bool = False
    about: str | None = None


Input = (
    GameOpened
    | Typed
    | Touched
    | SpeechBegan
    | SpeechJudged
    | Deafened
    | NarratorDone
    | Devices
    | TalkButton
    | Tick
    | ComputerMoved
    | RulesChosen
    | Refuse
    | Announce
)


@dataclass(frozen=True)
class Save:
    """Always comes before the move's reports and lines."""

    move: Move


@dataclass(frozen=True)
class Report:
    """A public event, as `--json` prints it."""

    event: dict[str, object]


@dataclass(frozen=True)
class Say:
    text: str
    must_finish: bool = False
    """No Hush may cut it: nobody can take a look at the key, and then silence the news of it."""
    about: str | None = None
    """The topic, where it answers a question."""


@dataclass(frozen=True)
class Chime:
    name: Literal["win", "assassin", "time"]


@dataclass(frozen=True)
class Hush:
    """What the narrator has yet to say is out of date."""


@dataclass(frozen=True)
class DealAgain:
    board: tuple[str, ...] | None = None
    game: str | None = None
    """The kind of game, if one was named."""


@dataclass(frozen=True)
class TakeBack:
    """An undo of what was no move, such as the deal."""


@dataclass(frozen=True)
class AdjustVoice:
    """Its volume, its speed, or how much it says. Whoever has the voice says how that went."""

    act: Act


@dataclass(frozen=True)
class KeyScreens:
    """Act.READY, Act.ADD_SPYMASTER or Act.RESET_KEY_SCREENS."""

    command: Command


@dataclass(frozen=True)
class ForTheHost:
    """A command about the evening, which the referee of one game knows nothing of."""

    command: Command


Effect = ForTheHost | Save | Report | Say | Chime | Hush | DealAgain | TakeBack | AdjustVoice | KeyScreens
