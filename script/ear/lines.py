"""Fills in the lines of lines.toml, and gives each a voice."""

import functools
import random
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from bench.simulation.lines import CLUE_WORDS, TWINS
from bench.simulation.voices import CHEAP, Voice, lifelike
from bench.wordings import DATA, read
from voicecodenames.referee.commands import Act, Command

_HERE = Path(__file__).parent
ROUNDS = 4, 16
"""Of lifelike voices, and of cheap ones."""
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Of each kind, for one round of rendering.
_SHARES = {"guess": 11, "picture": 2, "clue": 12, "talk": 22, "command": 5, "answer": 4, "lead": 1}
_SHARES |= {"word": 8, "digit": 3, "own-guess": 5, "own-clue": 3, "argument": 6, "unlimited": 1, "call": 12}


@dataclass(frozen=True)
class Line:
    kind: str
    text: str
    voice: Voice
    means: Command | None
    cards: tuple[str, ...]
    """Those that it names."""


@functools.cache
def words(name):
    return tuple((_HERE / f"{name}.txt").read_text(encoding="utf-8").split())


@functools.cache
def _forms():
    def split(text):
        return re.split(r"[|\n]", text.strip())

    data = tomllib.loads((_HERE / "lines.toml").read_text(encoding="utf-8"))
    forms = {kind: [(None, text) for text in split(data[kind])] for kind in data if kind in _SHARES}
    wordings = (it for file in sorted(DATA.glob("sentences-working-*.tsv")) for it in read(file))
    forms["call"] += [
        (None, it.line) for it in wordings if it.expected.startswith(("nothing", "rule", "call"))
    ]
    random.Random(0).shuffle(forms["call"])
    for kind in ("command", "answer"):
        forms[kind] = [(Act(act), text) for act, texts in data[f"{kind}s"].items() for text in split(texts)]
        random.Random(0).shuffle(forms[kind])
    return forms | {"word": [(None, "{a}.")], "digit": [(None, "{n}.")]}


def _line(kind, index, cheap):
    rng = random.Random(f"{kind} {index} {cheap}")
    act, form = _forms()[kind][index % len(_forms()[kind])]
    a, b = rng.sample(TWINS if rng.random() < 0.25 else words("cards"), 2)
    if kind == "picture":
        a = str(rng.choice([*range(2, 21), *range(13, 20)]))
    c = rng.choice(CLUE_WORDS if rng.random() < 0.2 else words("clues"))
    n = rng.choices(range(10), [1] * 10 if kind == "digit" else [1, 7, 12, 8, 3, 1, 1, 0.5, 0.5, 0.5])[0]
    means = {
        "guess": Command(Act.GUESS, a),
        "own-guess": Command(Act.GUESS, a),
        "picture": Command(Act.GUESS, a),
        "own-clue": Command(Act.CLUE, c, n),
        "clue": Command(Act.CLUE, c, n),
        "unlimited": Command(Act.CLUE, c, "unlimited"),
        "call": Command(Act.UNCLEAR),
        "digit": Command(Act.NUMBER, number=n),
    }.get(kind, act and Command(act))
    text = form.format(a=a, b=b, c=c, n=DIGITS[n])
    voice = Voice(rng.choice(CHEAP)) if cheap else lifelike(rng)
    cards = tuple(card for card, slot in ((a, "{a}"), (b, "{b}")) if slot in form)
    return Line(kind, text[0].upper() + text[1:], voice, means, cards)


def lines(rounds, cheap=False):
    """More rounds only add lines, so what was rendered stays of use."""
    return [
        _line(kind, turn * share + index, cheap)
        for turn in range(rounds)
        for kind, share in _SHARES.items()
        for index in range(share)
    ]
