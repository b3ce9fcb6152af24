"""The computer player: its guesses for people's clues, its clues to a blind guesser, and its cost."""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from bench.players import guessed, weights
from bench.players.weights import blind_clues
from voicecodenames.language.en.lexicon import english
from voicecodenames.players.chances import Race, Together
from voicecodenames.players.computer import open_computer
from voicecodenames.players.meanings import Meanings
from voicecodenames.store import models
from voicecodenames.words import lists
from voicecodenames.words.encoder import MODEL, Encoder


class PlainMiniLM:
    """The baseline: nothing but the cosine of MiniLM's vectors."""

    def __init__(self) -> None:
        encoder = Encoder(models.fetch(MODEL))
        self._vector = cache(lambda word: encoder.encode([word])[0])

    def rank(self, cards: Sequence[str], clue: str) -> list[str]:
        return sorted(cards, key=lambda card: -self._vector(card) @ self._vector(clue))


def found(turns: list[dict], rankings: Sequence[Sequence[str]]) -> str:
    hits = sum(
        len(set(ranking[: len(turn["targets"])]) & set(turn["targets"]))
        for turn, ranking in zip(turns, rankings, strict=True)
    )
    targets = sum(len(turn["targets"]) for turn in turns)
    return f"{100 * hits / targets:.1f} % of {targets} targets"


def guesses(args: argparse.Namespace) -> None:
    turns = (
        [json.loads(line) for line in args.clues.read_text().splitlines()] if args.clues else blind_clues()
    )
    questions = "".join(json.dumps({"board": turn["board"], "clue": turn["clue"]}) + "\n" for turn in turns)
    command = [sys.executable, "-m", "voicecodenames", "suggest", "guesses", "--batch"]
    answers = subprocess.run(command, input=questions, stdout=subprocess.PIPE, text=True, check=True).stdout
    plain = PlainMiniLM()
    print("computer     ", found(turns, [json.loads(line) for line in answers.splitlines()]))
    print("plain MiniLM ", found(turns, [plain.rank(turn["board"], turn["clue"]) for turn in turns]))


def cost(_: argparse.Namespace) -> None:
    # In a process of its own, so that the benchmark's models aren't counted.
    subprocess.run([sys.executable, "-m", "bench.players.timing"], cwd=Path(__file__).parents[2], check=True)


def ask(args: argparse.Namespace) -> None:
    if args.folder is None:
        raise SystemExit("Give --folder, for the questions.")
    computer, pool = open_computer(english()), lists.load(args.wordlist).words
    keys = guessed.keys(pool, args.turns, args.seed)
    guessed.ask([guessed.with_clue(computer, key, bold=args.bold) for key in keys], args.folder)
    print(f"Give {args.folder / 'questions.txt'} to a guesser, and save its answers.txt beside it.")


def blind(args: argparse.Namespace) -> None:
    for folder in [args.folder] if args.folder else sorted(guessed.KEPT.glob("*/")):
        print(folder.name)
        guessed.score(guessed.answered(folder))


def behind(args: argparse.Namespace) -> None:
    computer, pool = open_computer(english()), lists.load(args.wordlist).words
    positions = {f"5 agents against {others}": (others, Race(others)) for others in (1, 5, 8)}
    positions |= {f"Duet, 5 agents, turns left {turns}": (0, Together(0, turns)) for turns in (1, 2, 5)}
    for name, (others, score) in positions.items():
        keys = [guessed.at_score(pool, 5, others, args.seed + game) for game in range(50)]
        turns = [guessed.with_clue(computer, key, bold=args.bold, score=score) for key in keys]
        sizes = np.array([len(turn["meant"]) for turn in turns])
        print(f"{name}: cards meant {sizes.mean():.2f}, four or more {np.mean(sizes >= 4):.0%}")


def fit(_: argparse.Namespace) -> None:
    weights.fit(Meanings(Encoder(models.fetch(MODEL)), english()))


MEASURES = (blind, behind, guesses, cost)
PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (*MEASURES, ask, fit)
}


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="script/bench players", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="only this part")
    parser.add_argument("--clues", type=Path, help="people's clues: JSON lines with board, clue and targets")
    parser.add_argument("--folder", type=Path, help="of a blind guesser's questions and answers")
    parser.add_argument("--turns", type=int, default=300, help="how many questions to ask")
    parser.add_argument("--bold", action="store_true", help="the style, for ask and behind")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--wordlist", default=lists.DEFAULT)
    args = parser.parse_args(argv)
    for name in [args.part] if args.part else [part.__name__ for part in MEASURES]:
        print(f"# {name}", flush=True)
        PARTS[name](args)
    return 0
