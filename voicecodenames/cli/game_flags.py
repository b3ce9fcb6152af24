"""The flags of `play` that choose the game."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from voicecodenames import pictures
from voicecodenames.errors import UserError
from voicecodenames.evening.dealing import Dealer
from voicecodenames.game import choosing
from voicecodenames.game.ladder import LADDER
from voicecodenames.store.schema import ADDED_PHOTOS
from voicecodenames.store.settings import Settings

_IMPLIED = {
    "turns": choosing.DUET,
    "step": choosing.LADDER,
    "photos": choosing.PICTURES,
    "key": choosing.CLASSIC,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", choices=choosing.GAMES, help="deal this game; ladder is Duet, at your next step")
    add("--turns", type=int, metavar="N", help="Duet's turns (default: 9)")
    add("--step", type=int, metavar="N", help=f"this step of Duet's ladder, from 1 to {len(LADDER)}")
    add("--photos", metavar="FOLDER", help="play Pictures with your own photos")


def settle(args: argparse.Namespace) -> None:
    """Fills in the game that a flag implies. Raises UserError for flags of different games."""
    for flag, game in _IMPLIED.items():
        if getattr(args, flag) is not None:
            if args.game not in (None, game):
                raise UserError(f"--{flag} is for --game {game}; leave it out, or play that game.")
            args.game = game
    if args.step is not None and not 1 <= args.step <= len(LADDER):
        raise UserError(f"The ladder has no step {args.step}; pick one from 1 to {len(LADDER)}.")
    if args.game and (args.board or args.wordlists) and choosing.with_words(args.game) != args.game:
        raise UserError("Pictures has no words; leave out --board and --wordlist, or use --photos.")
    if args.board and args.game == choosing.SMALL:
        raise UserError("--board takes 25 words, and the small board has 16; leave one of the two out.")
    if args.photos and args.photos != ADDED_PHOTOS:
        args.photos = str(Path(args.photos).expanduser().resolve())


def read_photos(settings: Settings, warn: Callable[[str], None], *, named: bool) -> Dealer:
    """Photos that were only remembered, and have since gone, must not stop the game."""
    dealer = Dealer()
    try:
        if settings.photos not in ("", ADDED_PHOTOS):
            folder = pictures.photos.from_folder(Path(settings.photos), _show_progress)
            dealer = Dealer(folder.cards)
            for sentence in folder.skipped:
                warn(sentence)
        if settings.photos:
            pictures.require_enough(dealer.photos(settings))
    except UserError as error:
        if named:
            raise
        warn(f"{error} For now, Pictures uses the drawings.")
    return dealer


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rPhotos: {done} of {total}", end="\n" if done == total else "", file=sys.stderr)
