"""Kills a running game in mid-move. The benchmark uses this too."""

import time

from tests.support.playing import Playing, cards, of_kind
from voicecodenames.game.events import Revealed, Undone
from voicecodenames.game.views import secret_key
from voicecodenames.store import saves

_TYPED = ("--input", "keyboard", "--mute")


def kill_at_a_random_moment(rng):
    """Gives the number of cards turned or put back aloud, and how many of those the next start lacks."""
    with Playing(*_TYPED, "--new") as game:
        team = game.expect("dealt")["team"]
        own = cards(secret_key(saves.newest().game), team)[:8]
        game.type("riddle unlimited\n" + "\n".join([*own, *["undo"] * 8] * 60))
        game.expect("revealed")
        time.sleep(rng.uniform(0, 0.2))
        game.process.kill()
    announced = [event.get("word") for event in game.events if event["event"] in ("revealed", "undone")]

    with Playing(*_TYPED) as again:
        resumed = again.expect("resumed")
    assert not of_kind(again.events, "fault")
    assert "damaged" not in again.errors
    saved = saves.newest()
    assert tuple(resumed["revealed"]) == saved.game.revealed
    events = [event for move in saved.moves for event in move.events if isinstance(event, Revealed | Undone)]
    kept = [getattr(event, "word", None) for event in events]
    return len(announced), len(announced) - sum(a == b for a, b in zip(announced, kept, strict=False))
