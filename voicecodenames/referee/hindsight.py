"""After a game, what the computer meant by the clue of its own that went worst."""

from voicecodenames.game.deal import Role
from voicecodenames.game.views import PublicClue, PublicView
from voicecodenames.referee.wording import Line


def what_was_meant(view: PublicView) -> list[Line]:
    """A win can be undone, so a card that is still face down is named only once the key is shown."""
    clue = _worst_clue(view)
    if clue is None:
        return []
    if not is_explained(view):
        return [Line("computer.will-explain", clue=clue.word)]
    key = "computer.meant-the-rest" if clue.number == 0 else "computer.meant"
    return [Line(key, clue=clue.word, cards=clue.meant, count=len(clue.meant))]


def is_explained(view: PublicView) -> bool:
    clue = _worst_clue(view)
    return clue is None or view.key is not None or len(clue.meant) == clue.number != 0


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
