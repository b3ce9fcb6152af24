"""How far ahead a command must be, by who heard it and what kind it is. docs/hearing.md explains them."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Bar:
    """The margins, in nats, that a command needs."""

    ask: float
    """Over talk, to be worth a question."""
    act: float
    """Over talk, to be sure."""
    rival: float
    """Over the next command, to be sure."""
    fit: float = -math.inf
    """Over its lead with some other word, to be sure."""
    wary: float = 0.0
    """Added to `ask` amid talk, where most of what sounds a little like a command is more talk.

    Up to 2.5 of it is added to `act` too.
    """
    clarity: float = -math.inf
    """The best reading's own score, to be sure. For a noise Whisper writes its prompt, with a poor score."""


# "bare" is a clue or card with no lead, "objection" stops a read-back, "over" does so while it sounds, and
# "other" is any call to the referee.
BARS = {
    ("vosk",): {
        "card": Bar(-3, 2.5, 6.5, 1, wary=1.5),
        "clue": Bar(-3, 1, 2, -2),
        "bare": Bar(-1.2, 3.5, 2, wary=3),
        "yes": Bar(-3, 2, 2),
        "no": Bar(-3, 1, 2),
        "objection": Bar(-4, 1, 0),
        "over": Bar(-2, 1, 0),
        "other": Bar(-3, 2.5, 4, 0, wary=2),
        "pass": Bar(0, 2.5, 2.5, 0, wary=2),
    },
    ("whisper",): {
        "card": Bar(-4.5, -1, 6.5, -2.5, wary=1.5, clarity=-5.5),
        "clue": Bar(-4, -1, 2, -2, clarity=-7.5),
        "bare": Bar(-3, 0, 2, wary=2.5, clarity=-7.5),
        "yes": Bar(-2.5, 0.5, 2, clarity=-7.5),
        "no": Bar(-3.5, 0, 2, clarity=-7.5),
        "objection": Bar(-3, 0, 0),
        "over": Bar(0, 1, 0),
        "other": Bar(-4, 0, 2.5, -1, wary=2, clarity=-7.5),
        "pass": Bar(-0.5, 1, 2.5, 0, wary=1.5, clarity=-3),
    },
    ("vosk", "whisper"): {
        "card": Bar(-8.5, -1, 6.5, -3, wary=2.5),
        "clue": Bar(-7.5, -1, 2.5, -3, wary=2.5),
        "bare": Bar(-6, 1.5, 2.5, wary=5),
        "yes": Bar(-5, 2, 3),
        "no": Bar(-6.5, 0, 3),
        "objection": Bar(-6, 0, 0),
        "over": Bar(-3.5, 1.5, 0),
        "other": Bar(-6.5, 1, 3, -1, wary=2),
        "pass": Bar(-1, 2, 3, -1),
    },
}
