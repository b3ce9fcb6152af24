"""The top of a screen: whose move it is, the counts, and how the game ended."""

from dataclasses import dataclass

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import Number, Phase
from voicecodenames.game.history import Ending
from voicecodenames.game.house import JOBS
from voicecodenames.game.views import PublicClue, PublicView
from voicecodenames.language.language import Say
from voicecodenames.screens.host import Table
from voicecodenames.screens.scenes.cards import card_name

NEUTRAL = "neutral"


@dataclass(frozen=True)
class Headline:
    team: str
    """Whose colour the page takes."""
    over: str
    main: str
    number: str | None = None
    """Where `main` is a clue."""


@dataclass(frozen=True)
class Score:
    name: str
    colour: str
    symbol: str
    left: int
    total: int
    title: str
    unit: str
    note: str
    note_end: str = ""
    """Like `unit`, it is left out on a small screen."""
    computer: str = ""
    """The computer's part in this team, if it has one."""


@dataclass(frozen=True)
class Finale:
    role: str
    symbol: str
    headline: str
    text: str
    happy: bool


def headline(say: Say, table: Table) -> Headline:
    view, status = table.game, table.status
    if status.paused:
        held = _move(say, view)
        clue = f"{held.main.upper()} {held.number}" if held.number else held.main
        return Headline(
            NEUTRAL, f"{_who(say, view)} · {clue}" if view.actors else clue, say("headline.paused")
        )
    if status.dictated is not None:
        left = len(view.words) - sum(bool(word) for row in status.dictated for word in row)
        return Headline(NEUTRAL, say("headline.dictation-over", n=left), say("headline.dictation", n=left))
    if status.lesson:
        return Headline(NEUTRAL, say("headline.lesson-over"), say("headline.lesson"))
    return _move(say, view)


def scores(say: Say, table: Table) -> tuple[Score, ...]:
    view = table.game
    agents = tuple(_agents(say, table, role) for role in view.agents_left)
    if view.turns_left is None or view.mission is None:
        return agents
    left, total = view.turns_left, view.mission.turns
    note = (
        say("score.of", n=total)
        if view.bystanders_left is None
        else say("score.bystanders", n=view.bystanders_left)
    )
    return Score(
        "turns", NEUTRAL, "turn", left, total, say("score.turns", n=left), say("score.left"), note
    ), *agents


def finale(say: Say, view: PublicView) -> Finale | None:
    if view.ending is Ending.ASSASSIN:
        card = card_name(say, view, list(view.revealed)[-1]).upper()
        text = say("ending.picked", team=_last_to_pick(view), card=card, outcome=_outcome(say, view))
        return Finale(Role.ASSASSIN, Role.ASSASSIN, say("ending.the-assassin"), text, happy=False)
    if view.ending:
        ended = _move(say, view)
        symbol = Role.BYSTANDER if view.ending is Ending.SUDDEN_DEATH else Role.AGENT
        return Finale(ended.team, symbol, ended.main, f"{ended.over}.", happy=view.won is not False)
    return None


def numeral(number: Number) -> str:
    return "∞" if number == "unlimited" else str(number)


def clue_word(clue: PublicClue) -> str:
    """A doubtful word is only the recognizer's best guess."""
    return f"{clue.word}?" if clue.doubtful else clue.word


def _move(say: Say, view: PublicView) -> Headline:
    if view.ending:
        colour = view.winner or (Role.AGENT if view.won else NEUTRAL)
        return Headline(colour, say(f"ending.{view.ending}", team=_last_to_pick(view)), _outcome(say, view))
    team, who = view.actors[0].team, _who(say, view)
    if view.phase is Phase.SUDDEN_DEATH:
        over = say("headline.either-side") if len(view.actors) > 1 else say("headline.one-side", team=team)
        return Headline(Role.ASSASSIN, over, say("headline.sudden-death"))
    if clue := view.clue:
        left = "headline.no-limit" if view.guesses_left is None else "headline.guesses"
        over = say(left, view.wording, who=who, team=team, n=view.guesses_left)
        return Headline(team, over, clue_word(clue), numeral(clue.number))
    if view.computers_move:
        return Headline(team, who, say("headline.thinking"))
    if view.may_cover or view.phase is Phase.COVER:
        over = say("headline.may-cover", who=who) if view.may_cover else who
        return Headline(team, over, say("headline.cover", agent=say(f"role.{view.team.agent}")))
    return Headline(team, who, say("headline.clue", view.wording, team=team))


def _who(say: Say, view: PublicView) -> str:
    seat = view.actors[0]
    return say(f"headline.{'computer' if view.computers_move else seat.job}", view.wording, team=seat.team)


def _last_to_pick(view: PublicView) -> Team:
    """With no winner, the last card was judged by the partner's key."""
    return (view.winner or (view.history[-1].team if view.history else view.team)).other


def _outcome(say: Say, view: PublicView) -> str:
    if not view.cooperative:
        return say("ending.team-wins", team=view.winner)
    return (
        say("ending.scored", n=view.score) if view.score else say("ending.won" if view.won else "ending.lost")
    )


def _agents(say: Say, table: Table, role: Role) -> Score:
    view = table.game
    left, total = view.agents_left[role], view.agents_total[role]
    if role is not Role.AGENT:
        unit, wins = say("score.agents-unit", n=left), say("score.wins", n=table.wins.get(role, 0))
        name, part = say(f"team.{role}"), _computers_part(say, view, Team(role))
        return Score(role, role, role, left, total, name, unit, wins, say("score.tonight"), part)
    if len(view.done) == 1:
        note = say("score.done", team=view.done[0])
    elif view.mission and view.mission.step:
        note = say("score.step", n=view.mission.step, total=view.steps)
    else:
        note = say("score.of", n=total)
    part = next(
        (say("score.computer-side", team=side) for side in Team if _computers_part(say, view, side)), ""
    )
    title = say("score.agents", n=left)
    return Score("agents", role, role, left, total, title, say("score.left"), note, computer=part)


def _computers_part(say: Say, view: PublicView, team: Team) -> str:
    jobs = [job for job in JOBS if view.rules.is_computer(team, job)]
    return say(f"score.computer-{jobs[0] if len(jobs) == 1 else 'team'}") if jobs else ""
