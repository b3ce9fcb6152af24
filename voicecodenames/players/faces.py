"""What one face of a Duet key says about the other, since every key pairs the roles in the same numbers."""

from collections.abc import Mapping
from math import log

from voicecodenames.game.deal import Role
from voicecodenames.game.variants.duet import PAIRINGS

_USUAL = 9 / 25
"""The chance of an agent on a card that nothing is known of."""
_ASSASSIN = 3.0
"""The log odds that a certain assassin would lose."""


def leanings(face: Mapping[str, Role], tried: Mapping[str, Role]) -> dict[str, float]:
    """Log odds for guessing each card, from one's own face and what guesses have shown of the other."""
    by_role = {}
    for own, pairings in PAIRINGS.items():
        shown = [role for card, role in tried.items() if face[card] is own]
        left = {role: count - shown.count(role) for role, count in pairings.items()}
        agent, assassin = (left[role] / max(1, sum(left.values())) for role in (Role.AGENT, Role.ASSASSIN))
        by_role[own] = log(max(agent, 1e-9) / _USUAL) - _ASSASSIN * assassin
    return {card: by_role[role] for card, role in face.items()}
