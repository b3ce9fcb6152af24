"""The steps of Duet's ladder that have been won in this house."""

import contextlib
import json

from voicecodenames.game.views import PublicView
from voicecodenames.store import paths
from voicecodenames.store.files import write_private

_FILE = "ladder.json"


def next_step() -> int:
    return max(_wins().values(), default=0) + 1


def note(game_id: str, view: PublicView) -> None:
    """By game, so that a win which is undone is forgotten. The game's save reports a full disk."""
    if not (view.mission and view.mission.step):
        return
    kept = _wins()
    wins = {game: step for game, step in kept.items() if game != game_id}
    if view.won:
        wins[game_id] = view.mission.step
    if wins != kept:
        with contextlib.suppress(OSError):
            write_private(paths.home() / _FILE, json.dumps({"format": 1, "won": wins}).encode())


def _wins() -> dict[str, int]:
    try:
        kept = json.loads((paths.home() / _FILE).read_bytes())["won"]
        return {game: int(step) for game, step in kept.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}
