"""The lines that put a heard command back to the table."""

from voicecodenames.game.choosing import EASIER, HARDER, SMALL
from voicecodenames.game.events import Phase
from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.moves import side_giving_up
from voicecodenames.referee.wording import Line


def read_back(command: Command, view: PublicView) -> Line:
    if _names_its_side(command, view):
        return Line("read-back.side-guess", **_slots(command))
    return Line("read-back.card", card=command.word)


def query(command: Command, view: PublicView) -> Line:
    """For a read-back that was talked over."""
    if _names_its_side(command, view):
        return Line("question.side-guess", **_slots(command))
    return Line("question.still", card=command.word)


def question(heard: Heard, view: PublicView, last_act: str | None = "move") -> Line:
    command = heard.command
    if command.act is Act.GUESS and heard.strength is Strength.MAYBE and not _names_its_side(command, view):
        return Line("question.maybe-guess", card=command.word)
    if command.act is Act.UNDO:
        return Line(f"undo-question.{last_act}")
    if command.act is Act.MEND_CARD and isinstance(command.number, int):
        return Line("question.mend-card", card=view.words[command.number - 1], word=command.word)
    team = view.first if view.cooperative else side_giving_up(command, view)
    return Line(f"question.{_form(heard, view)}", **_slots(command), team=team)


def paraphrase(heard: Heard, view: PublicView) -> Line:
    """A heard command in the referee's own words, so that no table talk is ever shown."""
    return Line(f"heard.{_form(heard, view)}", **_slots(heard.command))


def likely(view: PublicView) -> list[Line]:
    """Lines to render ahead, most urgent first."""
    return [
        *(read_back(guess, view) for guess in _guesses(view)),
        Line("done.pass"),
        Line("read-back.cancelled"),
    ]


def likely_questions(view: PublicView) -> list[Line]:
    guesses = _guesses(view)
    return [
        *(question(Heard(guess), view) for guess in guesses),
        *(query(it, view) for it in guesses),
    ]


def _guesses(view: PublicView) -> list[Command]:
    if view.phase is Phase.SUDDEN_DEATH:
        return [
            Command(Act.GUESS, card, side=side) for side, cards in view.guessable.items() for card in cards
        ]
    return [Command(Act.GUESS, card) for card in view.unguessed]


def _form(heard: Heard, view: PublicView) -> str:
    command = heard.command
    if _names_its_side(command, view):
        return "side-guess"
    if command.act is Act.CLUE and not heard.word_sure:
        return "clue-number"
    if command.act is Act.MEND and command.number is None:
        return "mend-word"
    if command.act is Act.MEND and not (command.word and heard.word_sure):
        return "mend-number"
    if command.act is Act.NEW_GAME and command.word:
        return command.word if command.word in (EASIER, HARDER, SMALL) else "named-game"
    return command.act


def _names_its_side(command: Command, view: PublicView) -> bool:
    """Where the wrong face would lose the game."""
    return command.act is Act.GUESS and view.phase is Phase.SUDDEN_DEATH


def _slots(command: Command) -> dict[str, object]:
    word = command.word
    return {
        "act": command.act,
        "card": word,
        "clue": word,
        "word": word,
        "count": command.number,
        "side": command.side,
    }
