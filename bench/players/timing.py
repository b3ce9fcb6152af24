"""The time and memory that the computer player takes, and how long it keeps other threads waiting."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from voicecodenames.language.en.lexicon import english
from voicecodenames.words import lists

BOARDS = 30
TICK = 0.005


@contextmanager
def watch(seconds: list[float], stalls: list[float]) -> Iterator[None]:
    """Times the block, while a thread that wakes every tick notes how late it is."""
    done = threading.Event()

    def tick() -> None:
        last = time.perf_counter()
        while not done.wait(TICK):
            stalls.append(time.perf_counter() - last - TICK)
            last = time.perf_counter()

    thread = threading.Thread(target=tick)
    thread.start()
    start = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - start)
    done.set()
    thread.join()


def main() -> None:
    # The recognizers have loaded these already by the time that a game wants the computer.
    import onnxruntime  # noqa: F401
    import tokenizers  # noqa: F401

    lexicon, pool = english(), lists.load(lists.DEFAULT).words
    before = psutil.Process().memory_info().rss
    from bench.players.guessed import deal
    from voicecodenames.game.law import judge_clue
    from voicecodenames.players.computer import open_computer

    seconds, stalls = defaultdict(list), defaultdict(list)
    with watch(seconds["open"], stalls["open"]):
        computer = open_computer(lexicon)
    moves = {
        "clue": lambda roles, cards: computer.clue(
            *roles, earlier=[], legal=lambda word: judge_clue(word, cards, lexicon) is None, bold=False
        ),
        "guess": lambda _, cards: computer.guess(cards, "ocean", 2, 0),
        "cover": lambda roles, _: computer.cover(roles[0], roles[1], roles[3]),
    }
    for seed, name in enumerate([*moves] * BOARDS):  # each move is the first on its board
        roles = deal(pool, seed)
        with watch(seconds[name], stalls[name]):
            moves[name](roles, [card for role in roles for card in role])
    for name, times in seconds.items():
        print(
            f"{name:6} mean {sum(times) / len(times):.2f} s, slowest {max(times):.2f} s,",
            f"another thread waited at most {1000 * max(stalls[name], default=0):.0f} ms",
        )
    after = psutil.Process().memory_info().rss
    print(f"memory {(after - before) / 1e6:.0f} MB more, {after / 1e6:.0f} MB with Python and the libraries")


if __name__ == "__main__":
    main()
