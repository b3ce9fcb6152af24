"""Tells of a move, as events and as lines, from its public outcomes and the public view alone."""

from itertools import accumulate

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.events import (
    ClueGiven,
    ClueWithdrawn,
    KeyShown,
    Move,
    Phase,
    Revealed,
    TurnBegan,
    Undone,
    Won,
)
from voicecodenames.game.views import PublicClue, PublicView
from voicecodenames.referee.outbox import Outbox
from voicecodenames.referee.signals import Chime
from voicecodenames.referee.wording import Line

_A_RUN = 3
_FAR_BEHIND = 3


def tell(move: Move, before: PublicView, view: PublicView, out: Outbox) -> None:
    for event in move.events:
        last = event is move.events[-1]
        match event:
            case ClueGiven():
                _tell_clue(view, out, mended=before.phase is Phase.GUESS)
            case ClueWithdrawn() if last:
                out.report("undone", team=view.team, revealed=view.revealed)
                out.say(Line("clue.withdrawn"))
            case Revealed():
                _tell_card(event, before, view, out, turn_goes_on=last)
            case TurnBegan(team):
                out.report("turn", team=team)
                out.say(*whose_move(view))
            case Won():
                _tell_win(event, view, out)
            case Undone():
                out.report("undone", team=view.team, revealed=view.revealed)
                back = [Line("card.back", card=card) for card in before.revealed if card not in view.revealed]
                out.say(Line("game.undone"), *back, *where_we_are(view))
            case KeyShown():
                out.report("key", key=view.key)
                out.say(Line("game.key"))


def clue_line(clue: PublicClue) -> Line:
    return Line("clue.number-only" if clue.doubtful else "clue.whole", clue=clue.word, count=clue.number)


def breach_line(clue: PublicClue) -> Line | None:
    breach = clue.breach
    if breach is None:
        return None
    return Line(f"breach.{breach.rule}", clue=clue.word, card=breach.card, part=breach.part)


def guesses_left(left: int | None) -> Line:
    return Line("turn.guesses-left", count="unlimited" if left is None else left)


def where_we_are(view: PublicView) -> list[Line]:
    return [*([clue_line(view.clue)] if view.clue else []), *whose_move(view)]


def whose_move(view: PublicView) -> list[Line]:
    team = view.team
    if view.phase is Phase.OVER:
        return [_result(view)]
    if view.computers_move:
        return [] if view.phase is Phase.COVER else [Line("turn.thinking", team=team)]
    if view.phase is Phase.GUESS:
        prompt = "turn.guess-for" if view.rules.players == 3 else "turn.guess"
        return [Line(prompt, team=team), Line("tip.guess")]
    if view.phase is Phase.COVER or view.may_cover:
        return [Line("turn.may-cover" if view.may_cover else "turn.cover", team=team), Line("tip.cover")]
    how = "tip.led-clue" if view.rules.clue_lead else "tip.clue"
    # Taught here, where the referee isn't listening for "no", so that it can't obey itself.
    return [Line("turn.clue", team=team), Line(how), Line("tip.object")]


def likely(view: PublicView) -> list[Line]:
    """Lines to render ahead. Every colour is treated alike."""
    by_team = ("card.agent", "card.their-agent", "turn.clue", "turn.guess", "notice.last-agent")
    return [
        Line("card.assassin"),
        Line("card.bystander"),
        *(Line(key, team=team) for key in by_team for team in Team),
        *map(guesses_left, (None, 1, 2, 3, 4)),
    ]


def _tell_clue(view: PublicView, out: Outbox, mended: bool) -> None:
    clue = view.clues[-1]
    fields = {"legal": clue.breach is None, "doubtful": clue.doubtful, "mended": mended}
    out.report("clue", team=clue.team, word=clue.word, number=clue.number, **fields)
    out.say(clue_line(clue))
    if breach := breach_line(clue):
        out.say(breach)
        if not view.rules.one_team:
            out.say(Line("clue.may-object", team=view.team.other))
    # A table that has played a round knows what follows a clue, unless one guesser serves both teams.
    needs_telling = len(view.clues) <= len(Team) or view.rules.players == 3
    if needs_telling and not (mended or view.computers_move):
        out.say(*whose_move(view))


def _tell_card(card: Revealed, before: PublicView, view: PublicView, out: Outbox, turn_goes_on: bool) -> None:
    out.report("revealed", word=card.word, role=card.role, cover=card.cover)
    if card.role is Role.ASSASSIN:
        out.add(Chime("assassin"))
    if card.role in (Role.ASSASSIN, Role.BYSTANDER):
        out.say(Line(f"card.{card.role}"))
    else:
        out.say(Line("card.agent" if card.role is before.team.agent else "card.their-agent", team=card.role))
        out.say(*([] if view.winner else _noticed(card, view)))
    if turn_goes_on and card.cover:
        out.say(*whose_move(view))
    elif turn_goes_on and not view.computers_move:
        out.say(guesses_left(view.guesses_left), Line("tip.pass"))


def _noticed(agent: Revealed, view: PublicView) -> list[Line]:
    """At most one remark, since the table is waiting."""
    team = Team(agent.role)
    if view.agents_left[team] == 1:
        both = view.agents_left[team.other] == 1
        return [Line("notice.one-each" if both else "notice.last-agent", team=team)]
    if agent.cover or view.clues[-1].team is not team:
        return []
    *earlier, now = _deficits(view, team)
    since_level = earlier[max((at for at, behind in enumerate(earlier) if behind <= 0), default=0) :]
    if now == 0 and max(since_level) >= _FAR_BEHIND and not view.rules.one_team:
        return [Line("notice.caught-up", team=team)]
    run = len(view.clues[-1].guesses)
    return [Line("notice.run", count=run)] if run >= _A_RUN else []


def _deficits(view: PublicView, team: Team) -> list[int]:
    """How many agents `team` was behind, at the deal and after each card."""
    changes = [(role is team.other.agent) - (role is team.agent) for role in view.revealed.values()]
    now = view.agents_left[team] - view.agents_left[team.other]
    return list(accumulate(changes, initial=now - sum(changes)))


def _tell_win(won: Won, view: PublicView, out: Outbox) -> None:
    out.report("won", team=won.team, **({} if view.score is None else {"score": view.score}))
    earned = not view.agents_left[won.team] and (view.score or not view.rules.one_team)
    if earned:
        out.add(Chime("win"))
    out.say(_result(view))
    if earned and not view.rules.one_team and max(_deficits(view, won.team)) >= _FAR_BEHIND:
        out.say(Line("notice.comeback"))
    elif earned and view.agents_left[won.team.other] == 1:
        out.say(Line("notice.narrow"))
    out.say(Line("tip.new-game"))


def _result(view: PublicView) -> Line:
    if not view.rules.one_team:
        return Line("game.won", team=view.winner)
    return Line("game.scored", count=view.score) if view.score else Line("game.lost")
