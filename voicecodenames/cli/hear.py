"""`voicecodenames hear`: prints the commands heard in a recording, or in lines of text."""

import argparse
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from voicecodenames.cli import recognizer_flags
from voicecodenames.language.language import Language
from voicecodenames.language.phrases import Phrases
from voicecodenames.party.questions import load_topics
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.confirming import is_heeded, is_sure
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.resources import FIRST_LANGUAGE
from voicecodenames.words.lists import read_board

_FLAWED = (Act.UNCLEAR, Act.NO_NUMBER, Act.NO_SUCH_CARD)
_GUESSERS_MOVES = (Act.GUESS, Act.COVER, Act.PASS, Act.NO_SUCH_CARD)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("audio", nargs="?", type=Path, metavar="AUDIO.wav")
    source.add_argument("--text", action="store_true", help="take each line of standard input as said aloud")
    parser.add_argument("--board", type=Path, required=True, metavar="FILE", help="the cards, row by row")
    parser.add_argument(
        "--phase", choices=("clue", "guess", "answer"), required=True, help="what the referee is waiting for"
    )
    recognizer_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    board = read_board(args.board, _warn)
    asking = args.phase == "answer"
    listening = Listening(
        Stage.CLUE if args.phase == "clue" else Stage.GUESS,
        board.words,
        sounds_like=tuple(board.sounds_like.items()),
        asking=asking,
        about=Command(Act.PASS) if asking else None,
    )
    out_of_turn = _GUESSERS_MOVES if args.phase == "clue" else (Act.CLUE, Act.NO_NUMBER)
    phrases = Language(args.language or FIRST_LANGUAGE).phrases
    recognizer_flags.check(args, phrases.folder.code)
    for at, heard in _in_text(phrases, listening) if args.text else _in_sound(args, phrases, listening):
        if heard and is_heeded(heard) and heard.command.act not in out_of_turn:
            print(json.dumps({"at": at, **_fields(heard)}), flush=True)
    return 0


def _warn(sentence: str) -> None:
    print(sentence, file=sys.stderr)


def _in_text(phrases: Phrases, listening: Listening) -> Iterator[tuple[float, Heard | None]]:
    load_topics(phrases, _warn)
    for number, line in enumerate(sys.stdin.buffer, 1):
        yield number, phrases.understand(line.decode("utf-8-sig", errors="replace"), listening)


def _in_sound(
    args: argparse.Namespace, phrases: Phrases, listening: Listening
) -> Iterator[tuple[float, Heard | None]]:
    import numpy as np

    from voicecodenames.audio import wav
    from voicecodenames.hearing.ear import Judged
    from voicecodenames.hearing.loading import open_ear

    blocks = wav.blocks(args.audio)
    ear = open_ear(args.recognizer or "auto", phrases, _warn)
    ear.expect(listening)
    load_topics(phrases, _warn)
    closing_silence = np.zeros(2 * wav.RATE, np.float32)
    for block in itertools.chain(blocks, [closing_silence]):
        yield from (
            (round(event.at, 2), event.heard) for event in ear.feed(block) if isinstance(event, Judged)
        )


def _fields(heard: Heard) -> dict[str, object]:
    command = heard.command
    if command.act in _FLAWED:
        reason = {} if command.act is Act.UNCLEAR else {"reason": command.act}
        return {"command": Act.UNCLEAR, **reason, "sure": False}
    if command.act in (Act.ASK_RULES, Act.ASK_NOTHING):
        return {"command": command.act, "about": command.word, "sure": is_sure(heard)}
    fields = {"command": command.act, "word": command.word, "number": command.number, "sure": is_sure(heard)}
    return {key: value for key, value in fields.items() if value is not None}
