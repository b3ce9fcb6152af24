"""Duet's ladder: missions that a pair climbs over many evenings, one step for each win."""

from voicecodenames.game.deal import Mission

# Turns, and free bystanders. They are in order of the turns that a pair gets to play, if one turn in three
# ends on a bystander.
_STEPS = (
    *((11, None), (10, None)),
    *((9, None), (9, 3), (9, 2)),
    *((8, None), (8, 2)),
    *((7, None), (7, 2), (7, 1)),
    *((6, None), (6, 1)),
)
LADDER = tuple(Mission(turns, bystanders, step) for step, (turns, bystanders) in enumerate(_STEPS, 1))


def mission_at(step: int) -> Mission:
    """Past either end, that end's."""
    return LADDER[min(max(step, 1), len(LADDER)) - 1]


def step_of(mission: Mission) -> int:
    """For a mission that isn't on the ladder, the first step that allows no more turns."""
    return mission.step or next(
        (at for at, it in enumerate(LADDER, 1) if it.turns <= mission.turns), len(LADDER)
    )
