"""Runs the benchmark that is named: a module here with `main(argv)`."""

import importlib
import sys
from pathlib import Path

names = sorted(
    file.stem
    for file in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef main(" in file.read_text(encoding="utf-8") and "_" not in file.stem
)
if sys.argv[1:2] and sys.argv[1] in names:
    sys.exit(importlib.import_module(f"bench.{sys.argv[1]}").main(sys.argv[2:]))
sys.exit(f"Name a benchmark: script/bench {'|'.join(names)} [--help]")
