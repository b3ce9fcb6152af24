"""`voicecodenames suggest guesses`: ranks a board's words for a clue, as the computer guesser does."""

import argparse
import json
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, TypeGuard

from voicecodenames.errors import UserError
from voicecodenames.words.lexicon import english
from voicecodenames.words.lists import read_board

if TYPE_CHECKING:
    from voicecodenames.players.computer import Computer

_EXAMPLE = '{"board": ["whale", "piano"], "clue": "ocean"}'
_LONGEST_LINE = 100_000
_LONGEST_WORD = 200
_BROKEN = re.compile(r"[\ud800-\udfff]")  # what bytes in a wrong encoding turn into


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", choices=["guesses"], help="print the board's words, best first")
    parser.add_argument("--board", metavar="FILE", help="a file of 25 words")
    parser.add_argument("--clue", metavar="WORD", help="the clue, without its number")
    parser.add_argument(
        "--batch", action="store_true", help=f"read lines such as {_EXAMPLE}, and print a JSON list for each"
    )


def run(args: argparse.Namespace) -> int:
    if args.batch:
        if args.board is not None or args.clue is not None:
            raise UserError(
                "With --batch, boards and clues come on standard input: leave out --board and --clue."
            )
        _batch()
    elif args.board is None or args.clue is None:
        raise UserError("A board and a clue are needed: give --board FILE and --clue WORD, or --batch.")
    elif not _is_word(args.clue):
        raise UserError("That clue is empty, too long or unreadable: give one word, as in --clue ocean.")
    else:
        board = read_board(args.board).words
        print(*_computer().rank(board, args.clue), sep="\n")
    return 0


@cache
def _computer() -> "Computer":
    """Opened only once there is good input, so that a mistake is reported before any download."""
    from voicecodenames.players.computer import open_computer

    return open_computer(english())


def _batch() -> None:
    if sys.stdin is None:
        raise UserError(f"Standard input is closed: pipe in lines such as {_EXAMPLE}.")
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE), b""), start=1):
        if line.strip():
            board, clue = _question(line, number)
            print(json.dumps(_computer().rank(board, clue)), flush=True)


def _question(line: bytes, number: int) -> tuple[list[str], str]:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {"board": [_, *_] as board, "clue": clue} if all(map(_is_word, [clue, *board])):
            return list(board), clue
    raise UserError(f"Line {number} isn't a board and a clue: write each line in UTF-8 as {_EXAMPLE}.")


def _is_word(text: object) -> TypeGuard[str]:
    return isinstance(text, str) and 0 < len(text.strip()) <= _LONGEST_WORD and not _BROKEN.search(text)
