"""Tells of a move, as events and as lines, from its public outcomes and the public view alone."""

from itertools import accumulate

from voicecodenames.game.choosing import CLASSIC
from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import (
    CardRenamed,
    ClueGiven,
    ClueWithdrawn,
    Ended,
    KeyGiven,
    KeyShown,
    Move,
    Penalised,
    Phase,
    Revealed,
    StartChosen,
    TurnBegan,
    Undone,
    Won,
)
from voicecodenames.game.history import Ending
from voicecodenames.game.law import Breach
from voicecodenames.game.views import PublicClue, PublicView
from voicecodenames.referee import hindsight
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import Chime
from voicecodenames.referee.wording import Line

_A_RUN = 3
_FAR_BEHIND = 3
_NEARLY_THERE = 3
_AHEAD = 10


def tell(move: Move, before: PublicView, view: PublicView, out: Outbox) -> None:
    for event in move.events:
        last = event is move.events[-1]
        match event:
            case ClueGiven():
                _tell_clue(view, out, mended=before.phase is Phase.GUESS)
            case ClueWithdrawn() if last:
                out.report("undone", **position(view))
                out.say(Line("clue.withdrawn"))
            case Revealed():
                _tell_card(event, before, view, out, turn_goes_on=last)
            case StartChosen():
                out.report("turn", **_turn(view))
                out.say(*(whose_move(view) if last else []))
            case TurnBegan():
                _tell_turn(before, view, out)
            case Penalised():
                out.report("penalty", **_turn(view))
                out.say(*turns_left(view), Line("clue.stands"), *where_we_are(view))
            case Won() | Ended():
                _tell_end(view, out)
            case Undone():
                out.report("undone", **position(view))
                undone = before.history[len(view.history) :]
                back = [Line("card.back", card=entry.card) for entry in undone if entry.card]
                turns = turns_left(view) if view.turns_left != before.turns_left else []
                out.say(_undone(before, view), *back, *turns, *where_we_are(view))
            case CardRenamed(place, word):
                out.report("renamed", word=word, was=before.words[place])
                out.say(Line("card.renamed", card=before.words[place], word=word))
            case KeyGiven(team=side) if view.awaits_a_face:
                out.say(Line("game.face-given", team=side), must_finish=True)
            case KeyGiven():
                out.report("turn", **_turn(view))
                out.say(Line("game.key-given", team=view.team), *whose_move(view), must_finish=True)
            case KeyShown():
                out.report("key", key=view.key, **({"keys": view.keys} if view.own_keys else {}))
                out.say(Line("game.key"))
                out.say(*([] if hindsight.is_explained(before) else hindsight.what_was_meant(view)))


def _undone(before: PublicView, view: PublicView) -> Line:
    """Says what it was. A card that is back speaks for itself."""
    entries = before.history[len(view.history) :]
    if before.ending is Ending.CONCEDED:
        return Line("undone.give-up")
    if entries:
        return Line(f"undone.{entries[0].kind}")
    return Line("undone.mend" if view.clues != before.clues else "undone.pass")


def facts(view: PublicView) -> dict[str, object]:
    """For the event that opens a game."""
    things = {card: picture.things for card, picture in view.pictures.items()}
    step = view.mission.step if view.mission else None
    game = None if view.game == CLASSIC else view.game  # the classic game's event is as it was released
    return {"words": view.words, **_turn(view), **_given(game=game, things=things or None, step=step)}


def position(view: PublicView) -> dict[str, object]:
    return {**_turn(view), "revealed": view.revealed, **_given(marks=view.marks if view.own_keys else None)}


def _turn(view: PublicView) -> dict[str, object]:
    return {"team": view.team, **_given(turns_left=view.turns_left)}


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def opening(view: PublicView, news: tuple[Line, ...]) -> list[Line]:
    lines = [Line("game.dealt", team=view.team)]
    if mission := view.mission:
        lines += [Line("mission.step", count=mission.step)] if mission.step else []
        lines += [Line("mission.turns", count=mission.turns), *bystanders_left(view)]
    swap = [Line("tip.start", team=view.team)] if view.open_start and not view.rules.computer else []
    return [*lines, *news, Line("tip.game"), *whose_move(view), *swap]


def turns_left(view: PublicView) -> list[Line]:
    return [] if view.turns_left is None else [Line("mission.turns-left", count=view.turns_left)]


def bystanders_left(view: PublicView) -> list[Line]:
    unlimited = view.bystanders_left is None or not view.turns_left
    return [] if unlimited else [Line("mission.bystanders-left", count=view.bystanders_left)]


def clue_line(clue: PublicClue) -> Line:
    return Line("clue.number-only" if clue.doubtful else "clue.whole", clue=clue.word, count=clue.number)


def breach_line(clue: str, breach: Breach) -> Line:
    return Line(f"breach.{breach.rule}", clue=clue, card=breach.card, part=breach.part)


def guesses_left(left: int | None) -> Line:
    return Line("turn.guesses-left", count="unlimited" if left is None else left)


def where_we_are(view: PublicView) -> list[Line]:
    if view.phase is Phase.SUDDEN_DEATH:
        return [Line("mission.in-sudden-death"), *whose_move(view)]
    return [*([clue_line(view.clue)] if view.clue else []), *whose_move(view)]


def whose_move(view: PublicView) -> list[Line]:
    team = view.team
    if view.phase is Phase.OVER:
        return [_result(view)]
    if len(view.actors) > 1:
        return [Line("turn.either-guesses"), Line("tip.side")]
    actor = view.actors[0].team
    if view.computers_move:
        return [] if view.phase is Phase.COVER else [Line(f"thinking.{view.phase}", team=actor)]
    if view.phase is Phase.SUDDEN_DEATH:
        return [Line("turn.guess", team=actor), *([Line("tip.hand-over")] if view.may_pass else [])]
    if view.phase is Phase.GUESS:
        prompt = "turn.guess-for" if view.rules.shares_guesser else "turn.guess"
        has_things = any(picture.things for picture in view.pictures.values())
        return [Line(prompt, team=actor), Line("tip.guess"), *([Line("tip.thing")] if has_things else [])]
    if view.phase is Phase.COVER or view.may_cover:
        return [Line("turn.may-cover" if view.may_cover else "turn.cover", team=team), Line("tip.cover")]
    how = "tip.led-clue" if view.rules.clue_lead else "tip.clue"
    # Taught here, where the referee isn't listening for "no", so that it can't obey itself.
    return [Line("turn.clue", team=team), Line(how), Line("tip.object")]


def likely(view: PublicView) -> list[Line]:
    """Lines to render ahead. Every colour is treated alike."""
    by_team = (
        "card.agent",
        "card.their-agent",
        "card.against",
        "card.gift",
        "card.bystander",
        "turn.clue",
        "turn.guess",
        "notice.last-agent",
    )
    if "real" in view.wording:  # each result names its card, and there are too many of those
        return [Line(key, team=team) for key in ("turn.clue", "turn.guess") for team in Team]
    return [
        Line("card.assassin"),
        Line("card.found"),
        *(Line(key, team=team) for key in by_team for team in Team),
        Line("turn.last-guess"),
        *(Line("mission.turns-left", count=left) for left in range(view.turns_left or 0)[::-1][:_AHEAD]),
    ]


def _tell_clue(view: PublicView, out: Outbox, mended: bool) -> None:
    clue = view.clues[-1]
    fields = {"legal": clue.breach is None, "doubtful": clue.doubtful, "mended": mended}
    out.report("clue", team=clue.team, word=clue.word, number=clue.number, **fields)
    out.say(clue_line(clue))
    if clue.breach:
        out.say(breach_line(clue.word, clue.breach))
        if view.computer_objects:
            return
        if view.may_penalise:
            out.say(Line("clue.may-object", team=view.team.other))
    # A table that has had a clue knows what follows a clue, unless one guesser serves both teams.
    needs_telling = len(view.clues) == 1 or view.rules.shares_guesser
    if needs_telling and not (mended or view.computers_move):
        out.say(*whose_move(view))


def _tell_card(card: Revealed, before: PublicView, view: PublicView, out: Outbox, turn_goes_on: bool) -> None:
    out.report("revealed", word=card.word, role=card.role, cover=card.cover, **_given(team=card.face))
    if card.role is Role.ASSASSIN:
        out.add(Chime("assassin"))
    if card.role in (Role.ASSASSIN, Role.BYSTANDER):
        out.say(Line(f"card.{card.role}", team=card.face, card=card.word))
        if card.face and card.role is Role.BYSTANDER and not view.over:
            out.say(Line("tip.marked" if card.stays_open else "card.covered", team=card.face))
            costly = before.bystanders_left == 0 and before.turns_left != 1
            out.say(*([Line("mission.costly")] if costly else bystanders_left(view)))
    elif card.role is Role.AGENT:
        out.say(Line("card.found", card=card.word), *([] if view.over else _progress(before, view)))
    else:
        out.say(Line(_as_the_table_takes_it(card, before), team=card.role, card=card.word))
        out.say(*([] if view.over else _noticed(card, view)))
    if turn_goes_on and card.cover:
        out.say(*whose_move(view))
    elif turn_goes_on and view.phase is Phase.SUDDEN_DEATH:
        out.say(*(whose_move(view) if view.actors != before.actors else []))
    elif turn_goes_on and not view.computers_move:
        out.say(*([Line("turn.last-guess")] if view.guesses_left == 1 else []), Line("tip.pass"))


def _as_the_table_takes_it(agent: Revealed, before: PublicView) -> str:
    """The narrator is on the people's side against the board and the computer."""
    own = agent.role is before.team.agent
    if before.is_against_people(before.team):
        return "card.against" if own else "card.gift"
    return "card.agent" if own else "card.their-agent"


def _tell_turn(before: PublicView, view: PublicView, out: Outbox) -> None:
    if view.phase is not Phase.SUDDEN_DEATH:
        out.report("turn", **_turn(view))
        out.say(*turns_left(view))
    elif before.phase is not Phase.SUDDEN_DEATH:
        out.report("sudden_death", turns_left=0)
        out.add(Chime("time"))
        out.say(Line("mission.sudden-death"))
    out.say(*whose_move(view))


def _progress(before: PublicView, view: PublicView) -> list[Line]:
    """After an agent that both sides were looking for."""
    left = view.agents_left[Role.AGENT]
    done = "mission.done" if view.turns_left else "mission.done-guessing"
    lines = [Line(done, team=side) for side in view.done if side not in before.done]
    run = len(view.clue.guesses) if view.clue else 0
    if left <= _NEARLY_THERE or not view.turns_left:
        return [*lines, Line("notice.to-go", count=left)]
    return lines or ([Line("notice.run", count=run)] if run == _A_RUN else [])


def _noticed(agent: Revealed, view: PublicView) -> list[Line]:
    """At most one remark, since the table is waiting."""
    team = Team(agent.role)
    if view.agents_left[team.agent] == 1:
        both = view.agents_left[team.other.agent] == 1
        one_more = "notice.danger" if view.is_against_people(team) else "notice.last-agent"
        return [Line("notice.one-each" if both else one_more, team=team)]
    if agent.cover or view.is_against_people(team) or view.clues[-1].team is not team:
        return []
    *earlier, now = _deficits(view, team)
    since_level = earlier[max((at for at, behind in enumerate(earlier) if behind <= 0), default=0) :]
    if now == 0 and max(since_level) >= _FAR_BEHIND and not view.cooperative:
        return [Line("notice.caught-up", team=team)]
    run = len(view.clues[-1].guesses)
    return [Line("notice.run", count=run)] if run == _A_RUN else []


def _deficits(view: PublicView, team: Team) -> list[int]:
    """How many agents `team` was behind, at the deal and after each card."""
    changes = [(role is team.other.agent) - (role is team.agent) for role in view.revealed.values()]
    now = view.agents_left[team.agent] - view.agents_left[team.other.agent]
    return list(accumulate(changes, initial=now - sum(changes)))


def _tell_end(view: PublicView, out: Outbox) -> None:
    if view.winner:
        out.report("won", team=view.winner, **_given(score=view.score))
    else:
        out.report("won" if view.won else "lost", **_turn(view), ending=view.ending)
    people_lost = view.won is False or bool(view.winner and view.is_against_people(view.winner))
    earned = view.ending is Ending.AGENTS and not people_lost
    if earned:
        out.add(Chime("win"))
    out.say(_result(view))
    if earned and view.winner:
        out.say(*_how_close(view, view.winner))
    out.say(*_best_clue(view))
    if view.mission and view.mission.step:
        top = view.mission.step == view.steps
        step = "mission.step-again" if not view.won else "mission.top" if top else "mission.step-up"
        out.say(Line(step, count=view.mission.step + bool(view.won)))
    elif view.mission:
        out.say(Line("tip.harder" if view.won else "tip.easier"))
    out.say(*hindsight.what_was_meant(view), Line("tip.new-game"))


def _how_close(view: PublicView, winner: Team) -> list[Line]:
    if not view.cooperative and max(_deficits(view, winner)) >= _FAR_BEHIND:
        return [Line("notice.comeback", count=max(_deficits(view, winner)))]
    return [Line("notice.narrow")] if view.agents_left[winner.other.agent] == 1 else []


def _best_clue(view: PublicView) -> list[Line]:
    best = max((clue for clue in view.clues if not clue.by_computer), key=view.agents_found, default=None)
    if best is None or view.agents_found(best) < 2:
        return []
    key = "notice.best-run" if best.doubtful else "notice.best-clue"
    return [Line(key, clue=best.word, team=best.team, count=view.agents_found(best))]


def _result(view: PublicView) -> Line:
    if not view.cooperative:
        beaten = view.winner and view.is_against_people(view.winner)
        return Line("game.computer-won" if beaten else "game.won", team=view.winner)
    if view.won:
        return Line("game.scored", count=view.score)
    return Line("game.lost", count=sum(view.agents_left.values()))
