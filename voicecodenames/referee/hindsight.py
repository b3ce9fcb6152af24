"""After a game, what the computer meant by its clues. Unasked, it explains the one that went worst."""

from voicecodenames.game.deal import Role
from voicecodenames.game.views import PublicClue, PublicView
from voicecodenames.referee.wording import Line


def what_was_meant(view: PublicView) -> list[Line]:
    clue = _worst_clue(view)
    return [_explanation(clue)] if clue else []


def answer(word: str | None, view: PublicView) -> Line:
    """About the clue that is named, or else the worst, or else the last."""
    clues = [clue for clue in view.clues if clue.by_computer]
    if not (clues and view.over):
        return Line("computer.nothing-to-explain")
    named = next((clue for clue in clues if clue.word == (word or "").casefold()), None)
    return _explanation(named or _worst_clue(view) or clues[-1])


def is_explained(view: PublicView) -> bool:
    clue = _worst_clue(view)
    return clue is None or bool(clue.meant)


def _explanation(clue: PublicClue) -> Line:
    if not clue.meant:  # they are secret until the key is shown
        return Line("computer.will-explain", clue=clue.word)
    key = "computer.meant-the-rest" if clue.number == 0 else "computer.meant"
    return Line(key, clue=clue.word, cards=clue.meant, count=len(clue.meant))


def _worst_clue(view: PublicView) -> PublicClue | None:
    harms = {at: _harm(view, at) for at, clue in enumerate(view.clues) if clue.by_computer and clue.guesses}
    worst = max(harms, key=harms.__getitem__, default=None)
    return view.clues[worst] if worst is not None and any(harms[worst]) else None


def _harm(view: PublicView, at: int) -> tuple[bool, bool, int, bool]:
    """The gravest kind first."""
    clue = view.clues[at]
    roles = [entry.role for entry in view.history if entry.kind == "guess" and entry.clue == at]
    found = sum(role in (clue.team.agent, Role.AGENT) for role in roles)
    missed = max(0, clue.number - found) if isinstance(clue.number, int) else 0
    return Role.ASSASSIN in roles, clue.team.other.agent in roles, missed, Role.BYSTANDER in roles
