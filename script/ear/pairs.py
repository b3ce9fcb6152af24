"""Counts the pairs of words in the model-written lines that the templates were worked out on."""

import itertools
import re
from collections import Counter
from pathlib import Path

from bench import wordings
from voicecodenames.language import folder
from voicecodenames.language.vocabulary import CARD, NUMBER, WORD, plain

FILE = Path(folder.__file__).with_name("en") / "pairs.tsv"
_HEAD = (
    "# How often each word follows another at a table, in model-written lines. script/refit writes this.\n"
)


def _with_slots(wording):
    text = re.sub(rf"\b({'|'.join(wordings.BOARD)})\b", CARD, wording.line.lower().replace("’", "'"))
    kind, *rest = wording.expected.lower().split()
    if kind != "clue":
        return plain(text)
    slots = dict.fromkeys(rest[:-1], WORD) | dict.fromkeys(folder.Folder("en").words.numbers, NUMBER)
    return [slots.get(word, word) for word in plain(text)]


def write():
    files = sorted(wordings.DATA.glob("*s-working-*.tsv"))
    lines = (_with_slots(wording) for file in files for wording in wordings.read(file))
    counts = Counter(pair for words in lines for pair in itertools.pairwise(words) if WORD not in pair)
    rows = (f"{first}\t{second}\t{count}\n" for (first, second), count in sorted(counts.items()) if count > 1)
    FILE.write_text(_HEAD + "".join(rows), encoding="utf-8")
