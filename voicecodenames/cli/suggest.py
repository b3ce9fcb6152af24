"""`voicecodenames suggest`: prints the guesses or the clue that the computer would play."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeGuard

from voicecodenames.errors import UserError
from voicecodenames.game.law import judge_clue
from voicecodenames.language.language import Language
from voicecodenames.words.lists import read_board

if TYPE_CHECKING:
    from voicecodenames.players.computer import Computer

_BOARD_EXAMPLE = '{"board": ["whale", "piano"], "clue": "ocean"}'
_KEY_EXAMPLE = '{"own": ["whale", "crab"], "others": ["piano"], "bystanders": ["oak"], "assassins": ["desk"]}'
_ROLES = ("own", "others", "bystanders", "assassins")
_LONGEST_LINE = 100_000
_LONGEST_WORD = 200
_MOST_CARDS = 50
_BROKEN = re.compile(r"[\ud800-\udfff]")  # what bytes in a wrong encoding turn into


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what", choices=["guesses", "clue"], help="the board's words, best first; or a clue for each key"
    )
    parser.add_argument("--board", metavar="FILE", help="a file of the board's words")
    parser.add_argument("--clue", metavar="WORD", help="the clue, without its number")
    parser.add_argument(
        "--batch",
        action="store_true",
        help=f"answer each line of standard input in JSON: {_BOARD_EXAMPLE} for guesses, "
        f"or {_KEY_EXAMPLE} for a clue",
    )
    parser.add_argument("--bold", action="store_true", help="give clues that take more risk")


def run(args: argparse.Namespace) -> int:
    if args.batch and (args.board is not None or args.clue is not None):
        raise UserError("With --batch, everything comes on standard input: leave out --board and --clue.")
    if args.what == "clue":
        if not args.batch:
            raise UserError(f"A clue needs a key: give --batch, and pipe in lines such as {_KEY_EXAMPLE}.")
        _give_clues(bold=args.bold)
    elif args.bold:
        raise UserError("Only clues can be bold: leave out --bold.")
    elif args.batch:
        _rank_boards()
    elif args.board is None or args.clue is None:
        raise UserError("A board and a clue are needed: give --board FILE and --clue WORD, or --batch.")
    elif not _is_word(args.clue):
        raise UserError("That clue is empty, too long or unreadable: give one word, as in --clue ocean.")
    else:
        board = read_board(args.board, lambda remarks: print(remarks, file=sys.stderr)).words
        print(*_computer().rank(board, args.clue), sep="\n")
    return 0


@cache
def _computer() -> "Computer":
    """Opened only once there is good input, so that a mistake is reported before any download."""
    from voicecodenames.players.computer import open_computer

    return open_computer(Language().lexicon)


def _rank_boards() -> None:
    for number, fields in _json_lines(_BOARD_EXAMPLE):
        match fields:
            case {"board": [_, *_] as board, "clue": clue} if all(map(_is_word, [clue, *board])):
                print(json.dumps(_computer().rank(board, clue)), flush=True)
            case _:
                raise UserError(
                    f"Line {number} isn't a board and a clue: write each line in UTF-8 as {_BOARD_EXAMPLE}."
                )


def _give_clues(*, bold: bool) -> None:
    for number, fields in _json_lines(_KEY_EXAMPLE):
        print(json.dumps(_clue(_roles(fields, number), bold=bold)), flush=True)


def _clue(roles: list[list[str]], *, bold: bool) -> dict[str, object]:
    cards = [card for role in roles for card in role]
    # One agent that it knows is enough for one clue, though not for a whole game.
    if not (_computer().can_read(cards) or any(_computer().can_read([card]) for card in roles[0])):
        return {"clue": None, "number": 0, "meant": [], "reason": "The computer doesn't know these words."}
    hint = _computer().clue(
        *roles, earlier=(), legal=lambda word: judge_clue(word, cards, Language().lexicon) is None, bold=bold
    )
    return {"clue": hint.word, "number": hint.number, "meant": hint.meant}


def _roles(fields: object, number: int) -> list[list[str]]:
    roles = [fields.get(role, []) for role in _ROLES] if isinstance(fields, dict) else [[]]
    if not roles[0] or not all(isinstance(role, list) and all(map(_is_word, role)) for role in roles):
        raise UserError(f"Line {number} isn't a key: write each line in UTF-8 as {_KEY_EXAMPLE}.")
    cards = [card.strip().casefold() for role in roles for card in role]
    if len(cards) > _MOST_CARDS:
        raise UserError(f"Line {number} has {len(cards)} cards: give at most {_MOST_CARDS}.")
    if twice := next((card for card in cards if cards.count(card) > 1), None):
        raise UserError(f"Line {number} has {json.dumps(twice)} twice: give each card once.")
    return roles


def _json_lines(example: str) -> Iterator[tuple[int, object]]:
    """Each line that isn't blank, with its number. One that isn't JSON gives None."""
    if sys.stdin is None:
        raise UserError(f"Standard input is closed: pipe in lines such as {example}.")
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE), b""), start=1):
        if line.strip():
            try:
                fields = json.loads(line.decode("utf-8-sig"))
            except (ValueError, RecursionError):
                fields = None
            yield number, fields


def _is_word(text: object) -> TypeGuard[str]:
    return isinstance(text, str) and 0 < len(text.strip()) <= _LONGEST_WORD and not _BROKEN.search(text)
