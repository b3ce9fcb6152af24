"""Runs the benchmark that is named: a module here with `main(argv)`."""

import importlib
import sys

NAMES = ("dictation", "evening", "hearing", "live", "players", "scanning", "spanish", "wordings")


def run(name="", *arguments):
    if name not in NAMES:
        return f"Name a benchmark: script/bench {'|'.join(NAMES)} [--help]"
    return importlib.import_module(f"bench.{name}").main(list(arguments))


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
