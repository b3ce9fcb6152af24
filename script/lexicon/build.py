"""Writes the lexicon's tables. Run it through script/build-lexicon."""

import gzip
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import compounds
import forms
import nouns
from sources import Sources

CORRECTIONS = Path(__file__).with_name("corrections.txt")
RAREST = 1.5
"""On the Zipf scale."""


@dataclass
class Entry:
    kinds: set[str] = field(default_factory=set)
    lemmas: set[str] = field(default_factory=set)
    stems: set[str] = field(default_factory=set)
    parts: tuple[str, ...] = ()


def _kinds(sources: Sources) -> dict[str, Entry]:
    entries: dict[str, Entry] = defaultdict(Entry)
    in_wordnet = {word for senses in sources.senses.values() for sense in senses for word in sense.synonyms}
    for written in {*sources.level, *sources.capitalised, *in_wordnet}:
        word = written.lower()
        if not (word.isascii() and word.isalpha()) or (
            word not in sources.zipf and word not in sources.level
        ):
            continue
        if written.isupper() and len(word) > 1:
            entries[word].kinds.add("acronym")
        elif written.istitle():
            entries[word].kinds.add("name")
        elif written in sources.level or (written in in_wordnet and written.islower() and len(word) > 4):
            entries[word].kinds.add("word")
    return entries


def analyse(sources: Sources) -> dict[str, Entry]:
    entries = _kinds(sources)
    lemmas = forms.inflections(sources)
    # Recent compounds, such as "smartwatch", are in use but in no dictionary.
    in_use = [word for word, zipf in sources.zipf.items() if zipf >= RAREST and word.isalpha()]
    for word in {*entries, *lemmas, *in_use}:
        entry = entries[word]
        entry.lemmas = set(lemmas.get(word, ()))
        entry.stems = {
            lemma for lemma in entry.lemmas if not forms.is_word_of_its_own(word, lemma, sources, lemmas)
        }
        entry.stems |= forms.derivations(word, sources, lemmas) | forms.respellings(word, sources)
        # A name's pieces aren't felt as parts: England isn't "land". A form gets its parts from its stem.
        is_name = entry.kinds and "word" not in entry.kinds
        if not is_name and not entry.lemmas:
            entry.parts = compounds.split(word, sources, lemmas)
    for line in CORRECTIONS.read_text().splitlines():
        for correction in line.partition("#")[0].split():
            _correct(entries, correction)
    return entries


def _correct(entries: dict[str, Entry], correction: str) -> None:
    """The notation is explained at the top of corrections.txt."""
    entry = entries[re.split("[<=?]", correction)[0].replace("+", "")]
    entry.stems, entry.parts = set(), ()
    if "+" in correction:
        entry.parts = tuple(correction.rpartition("=")[2].split("+"))
    elif "<" in correction:
        entry.stems = {correction.partition("<")[2]}
        entry.lemmas &= entry.stems
    elif not correction.endswith("?"):
        entry.lemmas = set()


def _write(folder: Path, name: str, rows: dict[str, str]) -> None:
    """Each table starts with the credits and licences, so that they travel with it."""
    notice = "\n".join(f"# {line}".rstrip() for line in (folder / "NOTICE.md").read_text().splitlines())
    text = notice + "\n\n" + "".join(f"{word}\t{rows[word]}\n" for word in sorted(rows))
    (folder / f"{name}.tsv.gz").write_bytes(gzip.compress(text.encode("ascii"), mtime=0))
    print(f"{name}: {len(rows)} words")


def main(source_folder: Path, folder: Path) -> None:
    sources = Sources(source_folder)
    entries = analyse(sources)
    rows = {
        word: "\t".join(
            map(" ".join, (sorted(entry.kinds), sorted(entry.lemmas), sorted(entry.stems), entry.parts))
        )
        for word, entry in entries.items()
        if entry != Entry() and word.isascii()
    }
    _write(folder, "forms", rows)
    _write(folder, "nouns", nouns.rarities(sources, {word for word in entries if entries[word].lemmas}))
    _write(folder, "sounds", {word: f"|{'|'.join(ways)}|" for word, ways in sources.sounds.items()})
    _write(
        folder,
        "commonness",
        {
            word: str(round(100 * zipf))
            for word, zipf in sources.zipf.items()
            if zipf >= RAREST and (word in rows or word in sources.sounds or zipf >= 3)
        },
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
