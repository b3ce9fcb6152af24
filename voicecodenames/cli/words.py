"""`voicecodenames words`: says which words of a list will be hard to hear, and what to do about each."""

import argparse
import itertools
import textwrap
from collections.abc import Iterable
from pathlib import Path

from voicecodenames.cli import recognizer_flags
from voicecodenames.language import audible
from voicecodenames.language.folder import Spelling, open_folder
from voicecodenames.messages import printable
from voicecodenames.resources import FIRST_LANGUAGE
from voicecodenames.store import models
from voicecodenames.words import lists
from voicecodenames.words.lists import BOARD_SIZE

_MOST_SHOWN = 1000
_BY_PLACE = '"We guess row two, column four"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "list", metavar="FILE|NAME", help=f"a file, a saved list, or: {', '.join(lists.names())}"
    )
    recognizer_flags.add_language(parser)
    recognizer_flags.add_own_models(parser)


def run(args: argparse.Namespace) -> int:
    """Succeeds whatever it finds, since every word stays playable."""
    remarks: list[str] = []
    language = open_folder(args.language or FIRST_LANGUAGE)
    word_list = lists.load(language.own_lists([lists.lasting_name(args.list)])[0], remarks.append)
    name = next(iter(language.about.recognizers), None)
    folder = models.folder(name) if name else None
    knows = _vocabulary_of(name, folder) if name and folder else None
    count = len(word_list.words)
    print(f"{printable(args.list)}: {count} word{'s' * (count != 1)}.")
    for remark in remarks:
        print(f"\n{remark}")
    if count < BOARD_SIZE:
        _paragraph(f"A deal needs {BOARD_SIZE}: add words, or give `play` another --wordlist to mix it with.")
    if name and not folder:
        _paragraph(
            f"{name.title()}'s model isn't installed (`voicecodenames models` fetches it), so a list of "
            "common words stands in for its vocabulary: take the unknown words as an estimate."
        )
    _report_unknown(word_list, language.spelling, knows)
    _report_alike(word_list, language.spelling)
    return 0


def _vocabulary_of(name: str, folder: Path) -> audible.Knows:
    from voicecodenames.hearing.loading import load

    return load(name, folder).knows


def _report_unknown(word_list: lists.WordList, spelling: Spelling, knows: audible.Knows | None) -> None:
    sounds = word_list.sounds_like
    unknown = (
        f'{word} (and its "sounds like", {sounds[word]})' if word in sounds else word
        for word in audible.unknown(word_list, spelling, knows)
    )
    if _listing("Unknown to the recognizer", unknown):
        _paragraph(
            'These stay playable. Best, give each a "sounds like" in the file, in ordinary words: '
            "Siobhan = shove on. Without one, the second recognizer listens for it, "
            f"and any card can be picked by its row and column: {_BY_PLACE}."
        )
    else:
        _paragraph("The recognizer knows every word.")


def _report_alike(word_list: lists.WordList, spelling: Spelling) -> None:
    pairs = (f"{a} / {b}" + " (the same sound)" * same for a, b, same in audible.alike(word_list, spelling))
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
