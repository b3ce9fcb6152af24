"""Fits the weights of the evidence to clues whose writer saw none of the associations."""

import random
from pathlib import Path

import numpy as np

from voicecodenames.players.meanings import MODELLED, WRITTEN, Meanings

CLUES = Path(__file__).parents[1] / "data/blind/clues.txt"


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


def choices(meanings: Meanings, turns: list[dict]) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each target, its evidence of both kinds, and then that of the cards that were not meant."""
    clues = sorted({turn["clue"] for turn in turns})
    cards = {card: place for place, card in enumerate({card for turn in turns for card in turn["board"]})}
    evidence = meanings.evidence(clues, [*cards])
    found = []
    for turn in turns:
        rest = [cards[card] for card in turn["board"] if card not in turn["targets"]]
        for target in turn["targets"]:
            found.append(tuple(kind[[cards[target], *rest], clues.index(turn["clue"])] for kind in evidence))
    return found


def regress(choices: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, float]:
    """A conditional logit, by Fisher's scoring: the weights, and the mean loss in nats."""
    weights = np.array([*MODELLED.values(), *WRITTEN.values()])
    for _ in range(20):
        slope, curve, loss = -0.01 * weights, 0.01 * np.eye(len(weights)), 0.0
        for modelled, written in choices:
            seen = np.exp(modelled @ weights[: len(MODELLED)])[:, None]
            listed = np.exp(written @ weights[len(MODELLED) :])[:, None] * (written[:, 1:2] > 0)
            rows = np.hstack([seen * modelled, listed * written]) / (seen + listed)
            chances = (seen + listed)[:, 0] / (seen + listed).sum()
            centred = rows - chances @ rows
            slope += centred[0]
            curve += centred.T * chances @ centred
            loss -= np.log(chances[0])
        weights += 0.5 * np.linalg.solve(curve, slope)
    return weights, loss / len(choices)


def fit(meanings: Meanings) -> None:
    weights, loss = regress(choices(meanings, blind_clues()))
    for (name, now), weight in zip([*MODELLED.items(), *WRITTEN.items()], weights, strict=True):
        print(f"{name:17} {weight:5.2f}, now {now:5.2f}")
    print(f"loss {loss:.3f}")
