"""Runs the benchmark that is named: a module here with `main(argv)`."""

import importlib
import sys
from pathlib import Path


def run(name="", *arguments):
    names = sorted(
        file.stem
        for file in Path(__file__).parent.glob("[a-z]*.py")
        if "\ndef main(" in file.read_text(encoding="utf-8") and "_" not in file.stem
    )
    if name not in names:
        return f"Name a benchmark: script/bench {'|'.join(names)} [--help]"
    return importlib.import_module(f"bench.{name}").main(list(arguments))


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
