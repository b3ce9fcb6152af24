"""Fits the weights of the evidence to clues whose writer saw none of the associations."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from voicecodenames.players.meanings import WEIGHTS, Meanings

CLUES = Path(__file__).with_name("players_blind_clues.txt")


def blind_clues() -> list[dict]:
    """Each on a board of other clues' cards."""
    lines = [line.split(": ") for line in CLUES.read_text().splitlines()[1:]]
    clues = [(clue, targets.split(", ")) for clue, targets in lines]
    pool = sorted({card for _, targets in clues for card in targets})
    rng = random.Random(0)
    turns = []
    for clue, targets in clues:
        rest = rng.sample([card for card in pool if card not in (clue, *targets)], 25 - len(targets))
        turns.append({"board": sorted(targets + rest), "clue": clue, "targets": targets})
    return turns


def choices(meanings: Meanings, turns: list[dict]) -> list[np.ndarray]:
    """For each target, its evidence and then that of the cards that were not meant."""
    clues_of = defaultdict(list)
    for turn in turns:
        for card in turn["board"]:
            clues_of[card].append(turn["clue"])
    evidence = {
        (clue, card): row
        for card, clues in clues_of.items()
        for clue, row in zip(clues, meanings.evidence(clues, card), strict=True)
    }
    return [
        np.array(
            [evidence[turn["clue"], card] for card in (target, *set(turn["board"]) - {*turn["targets"]})]
        )
        for turn in turns
        for target in turn["targets"]
    ]


def regress(choices: list[np.ndarray]) -> np.ndarray:
    """A conditional logit, by Newton's method."""
    weights = np.zeros(choices[0].shape[1])
    for _ in range(30):
        slope, curve = -0.01 * weights, 0.01 * np.eye(len(weights))
        for rows in choices:
            odds = np.exp(rows @ weights - (rows @ weights).max())
            chances = odds / odds.sum()
            centred = rows - chances @ rows
            slope += centred[0]
            curve += centred.T * chances @ centred
        weights += 0.5 * np.linalg.solve(curve, slope)
    return weights


def fit(meanings: Meanings) -> None:
    for name, weight in zip(WEIGHTS, regress(choices(meanings, blind_clues())), strict=True):
        print(f"{name:17} {weight:5.2f}, now {WEIGHTS[name]:5.2f}")
