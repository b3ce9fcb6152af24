"""`voicecodenames scan`: what is read from a photo of the board or the key card, and `play`'s use of it."""

import argparse
import json
from collections.abc import Callable, Iterable
from pathlib import Path

from voicecodenames.errors import UserError
from voicecodenames.game.deal import Role
from voicecodenames.scanning import SIDE
from voicecodenames.scanning.apart import scan_file
from voicecodenames.words import lists
from voicecodenames.words.lists import WordList
from voicecodenames.words.reader.reading import Card

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=("board", "key"), help="what the photo shows")
    parser.add_argument("photo", type=Path, metavar="PHOTO")


def run(args: argparse.Namespace) -> int:
    scan = scan_file(args.kind, args.photo)
    print(json.dumps({"words" if args.kind == "board" else "roles": scan.cells, "doubtful": scan.doubtful}))
    return 0


def read_board(photo: Path, warn: Callable[[str], None]) -> WordList:
    scan = scan_file("board", photo)
    words = scan.cells
    if unread := [at + 1 for at, word in enumerate(words) if not word or words.count(word) > 1]:
        raise UserError(f"I can't read {_places(unread)}: take the photo again, or use the start panel.")
    if scan.doubtful:
        doubtful = ", ".join(words[place - 1] for place in scan.doubtful)
        warn(f"Check these cards, and mend any from the table screen's menu: {doubtful}.")
    return lists.as_board([Card(word, "") for word in words], "The photo")


def read_key(photo: Path) -> tuple[Role, ...]:
    scan = scan_file("key", photo)
    if scan.doubtful:
        cure = "take the photo again, or give it on a key screen"
        raise UserError(f"I'm not sure of the key at {_places(scan.doubtful)}: {cure}.")
    return tuple(map(Role, scan.cells))


def _places(places: Iterable[int]) -> str:
    return "; ".join(f"row {(it - 1) // SIDE + 1}, column {(it - 1) % SIDE + 1}" for it in places)
