"""The pause, the turn's clock and a dictated board, kept beside the saved game. They are not moves."""

import contextlib
import json
from dataclasses import asdict

from voicecodenames.referee.status import Countdown, Standing
from voicecodenames.store import paths
from voicecodenames.store.files import write_private


def keep(turn: str, standing: Standing) -> None:
    """`turn` names the game and its turn. A disk that refuses is reported by the game's own save."""
    path = paths.home() / "standing.json"
    with contextlib.suppress(OSError):
        if standing == Standing():
            path.unlink(missing_ok=True)
        else:
            write_private(path, json.dumps({"turn": turn, **asdict(standing)}).encode())


def recall(turn: str | None) -> Standing | None:
    """With no `turn`, whichever game it was kept for."""
    try:
        kept = json.loads((paths.home() / "standing.json").read_bytes())
        timer = kept["timer"] and Countdown(
            float(kept["timer"]["seconds"]), float(kept["timer"]["left"]), False
        )
        return (
            Standing(
                bool(kept["paused"]),
                timer,
                bool(kept["timer_stopped"]),
                tuple(map(str, kept.get("dictated", ()))),
            )
            if turn in (None, kept["turn"])
            else None
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None
