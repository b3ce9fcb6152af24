"""`voicecodenames words`: says which words of a list will be hard to hear, and what to do about each."""

import argparse
import itertools
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path

from voicecodenames.hearing.spoken import Words, spoken_words, ways_to_say
from voicecodenames.store import models
from voicecodenames.words import lists
from voicecodenames.words.lexicon import english
from voicecodenames.words.sounds import alike_pairs
from voicecodenames.words.spaces import BOARD_SIZE
from voicecodenames.words.textfile import printable

_LIKELY_KNOWN = 2.0
"""On the Zipf scale. Vosk's vocabulary has nearly all words that are as common as this."""
_MOST_SHOWN = 1000
_BY_PLACE = '"We guess row two, column four"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("list", metavar="FILE|NAME", help=f"a file of words, or: {', '.join(lists.names())}")
    parser.add_argument("--vosk-model", type=Path, metavar="DIR", help="the folder of a Vosk model to ask")


def run(args: argparse.Namespace) -> int:
    """Succeeds whatever it finds, since every word stays playable."""
    word_list = lists.load(args.list)
    folder = models.vosk_folder(args.vosk_model) if args.vosk_model else models.folder("vosk")
    knows = _vosk_knows(folder) if folder else _are_common
    count = len(word_list.words)
    print(f"{printable(args.list)}: {count} word{'s' * (count != 1)}.")
    if count < BOARD_SIZE:
        _paragraph(f"A deal needs {BOARD_SIZE}: add words, or give `play` another --wordlist to mix it with.")
    if not folder:
        _paragraph(
            "Vosk's model isn't installed (`voicecodenames models` fetches it), so a list of common words "
            "stands in for its vocabulary: take the unknown words as an estimate."
        )
    _report_unknown(word_list, knows)
    _report_alike(word_list)
    return 0


def _vosk_knows(folder: Path) -> Callable[[Words], bool]:
    from voicecodenames.hearing.vosk_recognizer import Vosk

    return Vosk(folder).knows


def _are_common(words: Words) -> bool:
    return all(english().commonness(word) >= _LIKELY_KNOWN for word in words)


def _report_unknown(word_list: lists.WordList, knows: Callable[[Words], bool]) -> None:
    def is_heard(word: str) -> bool:
        spelt = spoken_words(word)  # tried first, as finding the other ways is slow
        return bool(spelt and knows(spelt)) or any(map(knows, ways_to_say(word, sounds.get(word))))

    sounds = word_list.sounds_like
    unknown = (
        f'{word} (and its "sounds like", {sounds[word]})' if word in sounds else word
        for word in word_list.words
        if not is_heard(word)
    )
    if _listing("Unknown to the recognizer", unknown):
        _paragraph(
            'These stay playable. Best, give each a "sounds like" in the file, in ordinary words: '
            "Siobhan = shove on. Without one, the second recognizer (Whisper) listens for it, "
            f"and any card can be picked by its row and column: {_BY_PLACE}."
        )
    else:
        _paragraph("The recognizer knows every word.")


def _report_alike(word_list: lists.WordList) -> None:
    def said(word: str) -> str:
        return word_list.sounds_like.get(word, word)

    pairs = (
        f"{a} / {b}" + " (the same sound)" * english().sound_the_same(said(a), said(b))
        for a, b in alike_pairs(word_list.words, word_list.sounds_like)
    )
    if _listing("Pairs that sound alike", pairs):
        _paragraph(
            "A deal keeps each pair apart, unless the list is too short for that. On a board of your own, "
            f"replace one of the two, or pick it by its row and column: {_BY_PLACE}."
        )
    else:
        _paragraph("No two words sound alike.")


def _listing(title: str, found: Iterable[str]) -> bool:
    """Prints what was found, if anything was."""
    items = list(itertools.islice(found, _MOST_SHOWN + 1))
    if items:
        print(f"\n{title} ({len(items) if len(items) <= _MOST_SHOWN else f'the first {_MOST_SHOWN}'}):")
        for item in items[:_MOST_SHOWN]:
            print(f"  {item}")
    return bool(items)


def _paragraph(text: str) -> None:
    print(f"\n{textwrap.fill(text, 78)}")
