"""What the screens suggest saying, most useful first."""

from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.referee.wording import Line


def hints(listening: Listening, view: PublicView, in_lesson: bool) -> list[Line]:
    return [Line(f"hint.{name}", act=name) for name in _names(listening, view, in_lesson)]


def _names(listening: Listening, view: PublicView, in_lesson: bool) -> list[str]:
    clue = "bare-clue" if listening.bare_clues else Act.CLUE
    if listening.stage is Stage.DICTATION:
        first: list[str] = [Act.YES, Act.NO] if listening.asking else [Act.ROW]
        return [*first, "not-that-card"] if any(listening.board) else first
    if listening.asking:
        return [Act.YES, Act.NO]
    if listening.needs_number:
        return [Act.NUMBER]
    if listening.needs_side:
        return ["red", "blue"]
    if listening.reading_back:
        return [Act.NO, "wait"]
    match listening.stage:
        case Stage.PAUSED:
            return [Act.RESUME]
        case stage if in_lesson:
            return [clue if stage is Stage.CLUE else Act.GUESS, "skip"]
        case Stage.OVER:
            return [Act.NEW_GAME] if view.key else [Act.NEW_GAME, Act.SHOW_KEY, Act.UNDO]
        case _ if view.computers_move:
            return [Act.CLUE, "spell"] if view.clue and view.clue.doubtful else [Act.PAUSE, Act.HELP]
        case _ if listening.sudden_death:
            guesses = [f"{side}-guess" for side in view.guessable] if len(view.actors) > 1 else [Act.GUESS]
            return [*guesses, *([Act.PASS] if view.may_pass else []), Act.HELP]
        case Stage.COVER:
            return [Act.COVER, Act.HELP]
        case Stage.CLUE:
            return [clue, *([Act.COVER] if view.may_cover else [] if view.begun else [Act.READY]), Act.HELP]
        case _:
            given = view.clues[-1]
            objectionable = given.breach and view.may_penalise
            second = Act.PASS if given.guesses else Act.PENALTY if objectionable else Act.WRONG_CLUE
            penalised = view.history[-1].kind == "penalty"
            return [Act.GUESS, *([] if penalised else [second]), Act.HELP]
