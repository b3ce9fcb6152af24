import argparse
import functools
import json
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

from rich.console import Console, RenderableType
from rich.text import Text

from voicecodenames.errors import UserError
from voicecodenames.evening.records import spymasters_are_ready
from voicecodenames.game.deal import Team
from voicecodenames.game.state import Game
from voicecodenames.game.views import Key, public_view, secret_key
from voicecodenames.language.language import Language
from voicecodenames.screens import terminal
from voicecodenames.store import lock, saves, settings

_POLL_SECONDS = 0.25
_language = functools.cache(Language)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help='print {"whale": "red", ...}')
    parser.add_argument(
        "--side", choices=[side.value for side in Team], help="in Duet: whose face of the key"
    )
    parser.add_argument("--watch", action="store_true", help="keep following the newest game")
    parser.add_argument(
        "--after-ready",
        action="store_true",
        help='with --watch: hide each new key until "Referee, spymasters ready"',
    )
    parser.add_argument("--url", action="store_true", help="print the address of this machine's key screen")


def run(args: argparse.Namespace) -> int:
    if args.after_ready and (args.json or not args.watch):
        raise UserError("--after-ready is for the console view; use it with --watch, and without --json.")
    side = Team(args.side) if args.side else None
    if args.url:
        print(_address())
    elif args.watch:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        _watch_json(side) if args.json else _watch(side, args.after_ready)
    elif args.json:
        print(json.dumps(_key(saves.newest().game, side)))
    else:
        console, game = Console(), saves.newest().game
        console.print(
            terminal.key(
                _language(game.deal.language).say, public_view(game), _key(game, side), console.width, side
            )
        )
    return 0


def _key(game: Game, side: Team | None) -> Key:
    if side is None and public_view(game).own_keys:
        raise UserError("In Duet each side has its own key; add --side red or --side blue.")
    return secret_key(game, side)


def _address() -> str:
    from voicecodenames.screens.network import USUAL_PORTS
    from voicecodenames.screens.secrets import key_address

    chosen = settings.load(lambda warning: print(warning, file=sys.stderr)).port
    return key_address(urlsplit(lock.running_address() or "").port or chosen or USUAL_PORTS[0])


def _watch_json(side: Team | None) -> None:
    shown = None
    while True:
        try:
            text, stream = json.dumps(_key(saves.newest().game, side)), sys.stdout
        except UserError as error:
            text, stream = str(error), sys.stderr
        if text != shown:
            print(shown := text, file=stream, flush=True)
        time.sleep(_POLL_SECONDS)


def _watch(side: Team | None, after_ready: bool) -> None:
    console, shown = Console(), None
    while True:
        frame = _frame(side, after_ready, console.width)
        if (drawn := list(console.render(frame))) != shown:
            _clear(console)
            console.print(frame)  # only rich can colour the old Windows console, which takes no escape codes
            shown = drawn
        time.sleep(_POLL_SECONDS)


def _clear(console: Console) -> None:
    if console.legacy_windows and console.is_terminal:
        subprocess.run("cls", shell=True)  # there, rich only moves the cursor, and the last key would stay
    else:
        console.clear()


def _frame(side: Team | None, after_ready: bool, width: int) -> RenderableType:
    try:
        saved = saves.newest()
        key = _key(saved.game, side)
        ready = after_ready and spymasters_are_ready(saved.header.id)
    except UserError as error:
        return Text(str(error))
    view, say = public_view(saved.game), _language(saved.game.deal.language).say
    clued = any(not view.rules.is_computer(clue.team, "spymaster") for clue in view.clues)
    if after_ready and not (clued or ready):
        return Text(say("terminal.hidden"))
    return terminal.key(say, view, key, width, side)
