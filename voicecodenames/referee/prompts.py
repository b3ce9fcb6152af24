"""The lines that put a heard command back to the table."""

from voicecodenames.game.views import PublicView
from voicecodenames.referee.commands import Act, Command, Heard, Strength
from voicecodenames.referee.moves import side_giving_up
from voicecodenames.referee.wording import Line


def read_back(command: Command) -> Line:
    return Line("read-back.pass") if command.act is Act.PASS else Line("card.name", card=command.word)


def query(command: Command) -> Line:
    """For a read-back that was talked over."""
    return Line("question.still-pass" if command.act is Act.PASS else "question.still", card=command.word)


def question(heard: Heard, view: PublicView) -> Line:
    command = heard.command
    if command.act is Act.GUESS and heard.strength is Strength.MAYBE:
        return Line("question.maybe-guess", card=command.word)
    if command.act is Act.UNDO and not view.begun:
        return Line("question.bring-back")
    team = view.first if view.rules.one_team else side_giving_up(command, view)
    return Line(f"question.{_form(heard)}", **_slots(command), team=team)


def paraphrase(heard: Heard) -> Line:
    """A heard command in the referee's own words, so that no table talk is ever shown."""
    return Line(f"heard.{_form(heard)}", **_slots(heard.command))


def likely(view: PublicView) -> list[Line]:
    """Lines to render ahead, most urgent first."""
    guesses = [Command(Act.GUESS, card) for card in view.unguessed]
    return [*map(read_back, [*guesses, Command(Act.PASS)]), Line("read-back.cancelled")]


def likely_questions(view: PublicView) -> list[Line]:
    guesses = [Command(Act.GUESS, card) for card in view.unguessed]
    return [*(question(Heard(guess, sure=False), view) for guess in guesses), *map(query, guesses)]


def _form(heard: Heard) -> str:
    command = heard.command
    if command.act is Act.CLUE and not heard.word_sure:
        return "clue-number"
    if command.act is Act.MEND and command.number is None:
        return "mend-word"
    if command.act is Act.MEND and not (command.word and heard.word_sure):
        return "mend-number"
    if command.act is Act.NEW_GAME and command.word:
        return "named-game"
    return command.act


def _slots(command: Command) -> dict[str, object]:
    word = command.word
    return {"act": command.act, "card": word, "clue": word, "word": word, "count": command.number}
