"""Reads photos of boards and keys: drawn ones, or a folder of real ones with a labels.json."""

import argparse
import json
import os
import resource
import statistics
import time
from collections import Counter
from pathlib import Path

from tests.support import box
from voicecodenames.errors import UserError
from voicecodenames.scanning import Scan, apart

_LETTERS = {"r": "red", "b": "blue", ".": "bystander", "x": "assassin"}


def _photos(args):
    if args.folder:
        for name, label in json.loads((args.folder / "labels.json").read_text()).items():
            kind, truth = (
                ("key", [_LETTERS[it] for it in label if it != " "])
                if isinstance(label, str)
                else ("board", label)
            )
            yield kind, name, truth, (args.folder / name).read_bytes()
        return
    for seed in range(args.seed, args.seed + args.count):
        words, roles = box.some_words(seed), box.some_roles(seed)
        yield "board", seed, words, box.board_photo(words, seed)
        yield "key", seed, roles, box.key_photo(roles, seed)


def main(argv):
    parser = argparse.ArgumentParser(prog="script/bench scanning", description=__doc__)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--count", type=int, default=100, help="of each kind, to draw")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args(argv)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-1:])
    counts, seconds = {"board": Counter(), "key": Counter()}, {"board": [], "key": []}
    for kind, name, truth, photo in _photos(args):
        began, before = time.monotonic(), os.times()
        try:
            scan = apart.scan(kind, photo)
        except UserError:
            scan = Scan(("",) * 25, tuple(range(1, 26)))
        seconds[kind].append((time.monotonic() - began, sum(os.times()[2:4]) - sum(before[2:4])))
        wrong = {at + 1 for at in range(25) if scan.cells[at] != truth[at]}
        counts[kind].update(
            photos=1, wholly_right=not wrong, refused=not any(scan.cells), right=25 - len(wrong)
        )
        counts[kind].update(doubtful=len(scan.doubtful), wrong_and_unmarked=len(wrong - set(scan.doubtful)))
        if args.misses and wrong:
            print(
                kind,
                name,
                [(truth[at - 1], scan.cells[at - 1], at in scan.doubtful) for at in sorted(wrong)][:6],
            )
    for kind, times in seconds.items():
        wall, cpu = (round(statistics.median(each), 1) for each in zip(*times, strict=True))
        print(json.dumps({"kind": kind, **counts[kind], "median seconds": wall, "of CPU": cpu}))
    print(json.dumps({"peak MB": round(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)}))
