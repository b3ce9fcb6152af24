"""A read-only table of words that costs only its bytes: as dictionaries, the lexicon would take 60 MB."""

import gzip
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parent / "data"


class Table:
    """Lines of `word<TAB>value`, sorted, below a notice that ends at the first blank line."""

    def __init__(self, name: str) -> None:
        content = gzip.decompress((DATA / f"{name}.tsv.gz").read_bytes()).decode("ascii")
        self._text = content[content.index("\n\n") + 1 :]  # a line break before every row, and after

    def get(self, word: str) -> str:
        """The word's value, by binary search; "" if it has none."""
        text = self._text
        low, high = 1, len(text)
        while low < high:
            start = text.rfind("\n", 0, (low + high) // 2) + 1
            end = text.index("\n", start)
            key, _, value = text[start:end].partition("\t")
            if key == word:
                return value
            low, high = (end + 1, high) if key < word else (low, start)
        return ""

    def words_with(self, fragment: str) -> Iterator[str]:
        """The words whose row holds this text."""
        text = self._text
        found = text.find(fragment)
        while found >= 0:
            start = text.rfind("\n", 0, found) + 1
            yield text[start : text.index("\t", start)]
            found = text.find(fragment, text.index("\n", found))

    def rows(self) -> Iterator[tuple[str, str]]:
        for line in self._text.strip("\n").split("\n"):
            word, _, value = line.partition("\t")
            yield word, value
