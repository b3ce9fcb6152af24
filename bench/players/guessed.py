"""Clues for a guesser that sees only the shuffled cards and the clue, and the score of its answers."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from voicecodenames.game.law import judge_clue
from voicecodenames.language.en.lexicon import english
from voicecodenames.players.chances import Score
from voicecodenames.words.pick import pick_words

KEPT = Path(__file__).parents[1] / "data" / "blind"
ROLES = ("own", "others", "bystanders", "assassins")
STAGES = {"start": (8, 9), "middle": (4, 7), "end": (1, 3)}
"""The fewest and the most own agents left."""
TASK = """\
You are guessing in the word game Codenames. Each line below has a turn's number, a clue, how many cards it
means, and the cards on the table. Judge each line alone, by your own sense of the words: use no program and
open no other file. For each, give exactly that many cards, the surest first, on a line such as
`17: whale, ice cream`. A clue with 0 names the cards to keep away from: give the others.

"""


def deal(pool: Sequence[str], seed: int) -> tuple[list[str], ...]:
    """Own agents, the other side's, bystanders and the assassin."""
    rng = random.Random(seed)
    cards = rng.sample(pick_words(pool, 25, rng, english()), 25)
    return cards[:9], cards[9:17], cards[17:24], cards[24:]


def keys(pool: Sequence[str], count: int, seed: int) -> Iterator[dict]:
    """A third from each stage, each on a board of its own. The other side is within two agents."""
    for number in range(count):
        rng = random.Random(f"{seed} {number}")
        own, others, bystanders, assassins = deal(pool, rng.getrandbits(32))
        stage = [*STAGES][number % len(STAGES)]
        left = rng.randint(*STAGES[stage])
        if stage == "start":
            own, others = (own, others) if left == len(own) else (others, own)
        else:
            own, others = own[:left], others[: max(1, left + rng.randint(-2, 2))]
            bystanders = bystanders[rng.randint(0, 2 if stage == "middle" else 4) :]
        yield {"stage": stage, **dict(zip(ROLES, (own, others, bystanders, assassins), strict=True))}


def at_score(pool: Sequence[str], own: int, others: int, seed: int) -> dict:
    """With no `others` it is Duet, which has more bystanders and three assassins."""
    ours, theirs, bystanders, assassins = deal(pool, seed)
    if not others:
        bystanders, assassins = bystanders + theirs[2:], assassins + theirs[:2]
    return dict(zip(ROLES, (ours[:own], theirs[:others], bystanders[2:], assassins), strict=True))


def with_clue(computer, key: dict, *, bold: bool, score: Score | None = None) -> dict:
    cards = [card for role in ROLES for card in key[role]]
    hint = computer.clue(
        *(key[role] for role in ROLES),
        earlier=(),
        legal=lambda word: judge_clue(word, cards, english()) is None,
        bold=bold,
        score=score,
    )
    return key | {"clue": hint.word, "number": hint.number, "meant": hint.meant}


def ask(turns: list[dict], folder: Path) -> None:
    """The guesser gets questions.txt, and nothing else."""
    rng, lines = random.Random(0), []
    for number, turn in enumerate(turns, start=1):
        cards = sorted(card for role in ROLES for card in turn[role])
        rng.shuffle(cards)
        count = turn["number"] or f"0, and {len(turn['meant'])} to find"
        lines.append(f"{number}. {turn['clue'].upper()} {count}: {', '.join(cards)}\n")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "questions.txt").write_text(TASK + "".join(lines))
    (folder / "turns.jsonl").write_text("".join(json.dumps(turn) + "\n" for turn in turns))


def answered(folder: Path) -> list[dict]:
    """The turns, each with its `guesses` from answers.txt."""
    turns = [json.loads(line) for line in (folder / "turns.jsonl").read_text().splitlines()]
    answers = dict(line.split(":") for line in (folder / "answers.txt").read_text().splitlines() if line)
    for number, turn in enumerate(turns, start=1):
        turn["guesses"] = [card.strip() for card in answers[str(number)].split(",")]
        if stray := set(turn["guesses"]).difference(*(turn[role] for role in ROLES)):
            raise ValueError(f"Turn {number} has no card {stray}.")
        if not len(turn["guesses"]) == len(set(turn["guesses"])) <= len(turn["meant"]):
            raise ValueError(f"Turn {number} has a card twice, or more than {len(turn['meant'])}.")
    return turns


def outcome(turn: dict) -> tuple[int, bool, bool]:
    """The agents found before any wrong card, whether there was one, and whether it was the assassin.

    An answer that stops short counts as wrong, so that passing can't flatter a clue.
    """
    wrong = next((card for card in turn["guesses"] if card not in turn["own"]), None)
    return (
        turn["guesses"].index(wrong) if wrong else len(turn["guesses"]),
        bool(wrong) or len(turn["guesses"]) < len(turn["meant"]),
        wrong in turn["assassins"],
    )


def score(turns: list[dict]) -> None:
    for stage in (*STAGES, "all"):
        chosen = [turn for turn in turns if stage in (turn["stage"], "all")]
        found, wrong, assassin = np.mean([outcome(turn) for turn in chosen], axis=0)
        number = np.mean([turn["number"] for turn in chosen])
        print(
            f"{stage:6} {len(chosen):3} turns: mean number {number:.2f},",
            f"agents found {found:.2f}, wrong card {wrong:.1%}, assassin {assassin:.1%}",
        )
