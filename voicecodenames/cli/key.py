import argparse
import contextlib
import json
import signal
import sys
import time
from urllib.parse import urlsplit

from rich.console import Console, RenderableType
from rich.text import Text

from voicecodenames.errors import UserError
from voicecodenames.game.views import public_view, secret_key
from voicecodenames.screens import terminal
from voicecodenames.store import lock, saves, settings

_POLL_SECONDS = 0.25


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help='print {"whale": "red", ...}')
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
    if args.url:
        print(_address())
    elif args.watch:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        _watch_json() if args.json else _watch(args.after_ready)
    elif args.json:
        print(json.dumps(secret_key(saves.newest().game)))
    else:
        console, game = Console(), saves.newest().game
        console.print(terminal.key(public_view(game), secret_key(game), console.width))
    return 0


def _address() -> str:
    from voicecodenames.screens.network import USUAL_PORTS
    from voicecodenames.screens.secrets import key_address

    chosen = settings.load(lambda warning: print(warning, file=sys.stderr)).port
    return key_address(urlsplit(lock.running_address() or "").port or chosen or USUAL_PORTS[0])


def _watch_json() -> None:
    shown = None
    while True:
        with contextlib.suppress(UserError):
            if (key := json.dumps(secret_key(saves.newest().game))) != shown:
                print(shown := key, flush=True)
        time.sleep(_POLL_SECONDS)


def _watch(after_ready: bool) -> None:
    console, shown = Console(), None
    while True:
        with console.capture() as frame:
            console.print(_frame(after_ready, console.width))
        if frame.get() != shown:
            console.clear()
            print(shown := frame.get(), end="", flush=True)
        time.sleep(_POLL_SECONDS)


def _frame(after_ready: bool, width: int) -> RenderableType:
    try:
        saved = saves.newest()
    except UserError as error:
        return Text(str(error))
    view = public_view(saved.game)
    clued = any(not view.rules.is_computer(clue.team, "spymaster") for clue in view.clues)
    if after_ready and not (clued or saves.is_ready(saved.header.id)):
        return Text('The key is hidden. Take your seats, then say:\n"Referee, spymasters ready".')
    return terminal.key(view, secret_key(saved.game), width)
