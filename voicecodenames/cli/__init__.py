"""The command line. Each command is a module here with `add_arguments(parser)` and `run(args)`."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from voicecodenames.errors import UserError
from voicecodenames.screens.output import is_closed_pipe

COMMANDS = {
    "play": "play a game (the default)",
    "demo": "watch a short game spoken by synthetic voices",
    "key": "show the newest game's key",
    "doctor": "check the libraries, models, microphone, speaker and port",
    "models": "download what is missing and say what is there",
    "service": "make this machine start the game when it boots",
    "words": "check how well a word list can be heard",
    "hear": "print the commands heard in a recording",
    "scan": "read a photo of the board or of the key card",
    "suggest": "print the computer's guesses or clue",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message[0].upper()}{message[1:]}; see `{self.prog} --help`.\n")


def _parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    parser = _Parser(prog="voicecodenames", description="An offline referee for playing Codenames by voice.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == arguments[0]:  # the others stay unimported, for a quick start
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    # numpy's matrices here are small, and its spare threads would only spin, at the ear's expense.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)  # starting builds large tables, which the default would search again and again
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks a card's letter must not end the game
    try:
        args = _parse(list(sys.argv[1:] if arguments is None else arguments))
        return int(args.run(args))
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit complains too
        return 0
    finally:
        gc.freeze()  # or leaving searches them once more
