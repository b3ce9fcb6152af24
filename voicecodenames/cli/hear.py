"""`voicecodenames hear`: prints the commands heard in a recording."""

import argparse
import itertools
import json
import sys
from pathlib import Path

import numpy as np

from voicecodenames.audio import wav
from voicecodenames.hearing.ear import Judged, open_ear
from voicecodenames.hearing.meaning import FLAWED, PICKS
from voicecodenames.referee.commands import Act, Command, Heard
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words.lists import read_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("audio", type=Path, metavar="AUDIO.wav")
    parser.add_argument("--board", type=Path, required=True, metavar="FILE", help="the cards, row by row")
    parser.add_argument(
        "--phase", choices=("clue", "guess", "answer"), required=True, help="what the referee is waiting for"
    )
    parser.add_argument("--recognizer", choices=("auto", "vosk", "whisper"), default="auto")
    parser.add_argument(
        "--vosk-model", type=Path, metavar="FOLDER", help="a Vosk model that you already have"
    )


def run(args: argparse.Namespace) -> int:
    board = read_board(args.board, lambda remarks: print(remarks, file=sys.stderr))
    blocks = wav.blocks(args.audio)
    asking = args.phase == "answer"
    listening = Listening(
        Stage.CLUE if args.phase == "clue" else Stage.GUESS,
        board.words,
        sounds_like=tuple(board.sounds_like.items()),
        asking=asking,
        about=Command(Act.PASS) if asking else None,
    )
    out_of_turn = (*PICKS, Act.PASS, Act.NO_SUCH_CARD) if args.phase == "clue" else (Act.CLUE, Act.NO_NUMBER)
    ear = open_ear(args.recognizer, args.vosk_model, lambda line: print(line, file=sys.stderr))
    ear.expect(listening)
    closing_silence = np.zeros(2 * wav.RATE, np.float32)
    for block in itertools.chain(blocks, [closing_silence]):
        for event in ear.feed(block):
            if isinstance(event, Judged) and event.heard and event.heard.command.act not in out_of_turn:
                print(json.dumps({"at": round(event.at, 2), **_fields(event.heard)}), flush=True)
    return 0


def _fields(heard: Heard) -> dict[str, object]:
    command = heard.command
    if command.act in FLAWED:
        reason = {} if command.act is Act.UNCLEAR else {"reason": command.act}
        return {"command": Act.UNCLEAR, **reason, "sure": False}
    fields = {"command": command.act, "word": command.word, "number": command.number, "sure": heard.sure}
    return {key: value for key, value in fields.items() if value is not None}
