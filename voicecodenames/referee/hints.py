"""The phrases to teach, taken from the table that the ear and the parser use."""

import re

from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.phrases import PHRASES


def taught(act: Act, **slots: str) -> str:
    """The first way to say `act`, as it is written: "Referee, score", "We guess …"."""
    text = next(phrase.text for phrase in PHRASES if phrase.act is act)
    text = re.sub(r"\{(\w+)\}", lambda slot: slots.get(slot[1], "…"), text)
    text = re.sub(r"^referee ", "referee, ", text)
    return text[0].upper() + text[1:]


def hints(listening: Listening, view: PublicView) -> tuple[str, ...]:
    """What can be said now, most useful first."""
    if listening.stage is Stage.DICTATION:
        return ("Yes", "No", taught(Act.MEND_ROW, place="three")) if listening.asking else (taught(Act.ROW),)
    if listening.asking:
        return ("Yes", "No")
    if listening.objectable and listening.about and listening.about.act is not Act.CLUE:
        return ("No", "Wait")
    match listening.stage:
        case Stage.PAUSED:
            return (taught(Act.RESUME),)
        case Stage.OVER:
            return tuple(map(taught, [Act.NEW_GAME] if view.key else [Act.NEW_GAME, Act.SHOW_KEY, Act.UNDO]))
        case Stage.GUESS if view.clue is None:  # a lesson's practice guess
            return (taught(Act.GUESS),)
        case _ if view.computers_move and not (view.clue and view.clue.doubtful):
            return (taught(Act.PAUSE), taught(Act.HELP))
        case Stage.COVER:
            return (taught(Act.COVER), taught(Act.HELP))
        case Stage.CLUE:
            clue = taught(Act.CLUE, clue="ocean,", number="two")
            extra = [Act.COVER] if view.may_cover else [] if view.begun else [Act.READY]
            return ("Ocean, two" if listening.bare_clues else clue, *map(taught, [*extra, Act.HELP]))
        case _:
            return _guessing_hints(view)


def _guessing_hints(view: PublicView) -> tuple[str, ...]:
    clue = view.clues[-1]
    if view.computers_move:
        return (taught(Act.CLUE), "Referee, it's spelled …")
    second = Act.PASS if clue.guesses else Act.PENALTY if clue.breach else Act.WRONG_CLUE
    return tuple(map(taught, (Act.GUESS, second, Act.HELP)))
