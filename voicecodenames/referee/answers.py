"""Answers to the table's questions, from the public view alone."""

from voicecodenames.game.deal import Team
from voicecodenames.game.events import Phase
from voicecodenames.game.law import Lexicon
from voicecodenames.game.views import PublicView
from voicecodenames.referee import hindsight, rulings
from voicecodenames.referee.commands import Act, Command
from voicecodenames.referee.commentary import (
    breach_line,
    bystanders_left,
    clue_line,
    guesses_left,
    turns_left,
    where_we_are,
)
from voicecodenames.referee.wording import Line

_CLUES_RECALLED = 4


def answer(command: Command, view: PublicView, lexicon: Lexicon) -> tuple[str, list[Line]]:
    """The topic, and the lines."""
    word = command.word or ""
    match command.act:
        case Act.ASK_RULES:
            return word, rulings.rule(word, view)
        case Act.ASK_ALLOWED:
            return rulings.on_clue(word, view, lexicon)
        case Act.ASK_NOTHING:
            return word, [Line(f"remark.{word}")]
        case act:
            return act.removeprefix("ask-"), _about_this_game(command, view)


def _about_this_game(command: Command, view: PublicView) -> list[Line]:
    match command.act:
        case Act.REPEAT_CLUE | Act.ASK_SPELLING | Act.ASK_CLUES if not view.clues:
            return [Line("refused.no-clue")]
        case Act.REPEAT_CLUE:
            return [clue_line(view.clues[-1])]
        case Act.ASK_SPELLING:
            clue = view.clues[-1]
            return [Line("answer.no-spelling" if clue.doubtful else "answer.spelling", clue=clue.word)]
        case Act.ASK_CLUES:
            return _earlier_clues(view, command.side)
        case Act.SCORE:
            return _score(view)
        case Act.ASK_CARDS_LEFT:
            return [*_score(view), Line("answer.cards-left", count=len(view.unguessed))]
        case Act.ASK_GUESSES_LEFT if view.clue:
            return [guesses_left(view.guesses_left)]
        case Act.ASK_TURNS_LEFT:
            return turns_left(view) or [Line("answer.no-turn-count")]
        case Act.TURN | Act.ASK_GUESSES_LEFT:
            return where_we_are(view) or [Line("refused.computers-move")]
        case Act.ASK_STORY:
            return _story(view)
        case Act.READ_BOARD:
            return _board(view)
        case Act.ASK_CARD:
            return _card(command.word, view)
        case Act.ASK_LAST_GUESS:
            turned = [entry for entry in view.history if entry.card and entry.role]
            last = (Line(f"was.{entry.role}", card=entry.card) for entry in turned[-1:])
            return list(last) or [Line("answer.no-guess")]
        case Act.ASK_WHY_ILLEGAL:
            illegal = [breach_line(clue.word, clue.breach) for clue in view.clues if clue.breach]
            return illegal[-1:] or [Line("answer.none-illegal")]
        case Act.ASK_MEANT:
            return [hindsight.answer(command.word, view)]
        case Act.HELP:
            return [what_to_say(view), Line("answer.help")]
        case act:
            return [Line(f"answer.{act.removeprefix('ask-')}")]


def what_to_say(view: PublicView) -> Line:
    if view.computers_move:
        return Line("try.computer")
    if len(view.actors) > 1:
        return Line("try.side-guess")
    if view.may_pass:
        return Line("try.guess-or-pass")
    led = view.phase is Phase.CLUE and view.rules.clue_lead
    return Line("try.led-clue" if led else f"try.{view.phase}", team=view.team)


def _score(view: PublicView) -> list[Line]:
    agents = [Line("answer.agents-left", team=role, count=left) for role, left in view.agents_left.items()]
    step = [Line("mission.step", count=view.mission.step)] if view.mission and view.mission.step else []
    return [*step, *agents, *turns_left(view), *bystanders_left(view)]


def _story(view: PublicView) -> list[Line]:
    """In two sentences."""
    left = {str(role): count for role, count in view.agents_left.items()}
    state = Line("story.state", **left, turns=view.turns_left) if view.begun else Line("story.fresh")
    if clue := view.clue:
        key = "story.on-a-number" if clue.doubtful else "story.on-a-clue"
        return [state, Line(key, team=view.actors[0].team, clue=clue.word, count=clue.number)]
    return [state, *where_we_are(view)[:1]]


def _earlier_clues(view: PublicView, side: Team | None) -> list[Line]:
    lines = []
    for team in [side] if side else [view.team, view.team.other]:
        if clues := [clue for clue in view.clues if clue.team is team][-_CLUES_RECALLED:]:
            lines += [Line("answer.clues", team=team), *map(clue_line, clues)]
    return lines or [Line("refused.no-clue")]


def _board(view: PublicView) -> list[Line]:
    lines = []
    for number, start in enumerate(range(0, len(view.words), view.columns), 1):
        if row := [word for word in view.words[start : start + view.columns] if word not in view.revealed]:
            lines += [Line("answer.row", count=number), *(Line("card.name", card=card) for card in row)]
    return [*lines, *(line for card in view.unguessed for line in _marks(card, view))]


def _card(card: str | None, view: PublicView) -> list[Line]:
    if card is None or card not in view.words:
        return [Line("answer.hint")]
    if role := (view.key or view.revealed).get(card):
        return [Line(f"was.{role}", card=card)]
    shown = [Line("card.name", card=card)] if view.pictures else []
    return [*shown, *_marks(card, view)] or [Line("answer.face-down", card=card)]


def _marks(card: str, view: PublicView) -> list[Line]:
    return [Line("answer.marked", card=card, team=face) for face in view.marks.get(card, ())]
