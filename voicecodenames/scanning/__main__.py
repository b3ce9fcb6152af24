"""`board` or `key`: a photo on standard input, and its scan or a refusal on standard output, pickled."""

import pickle
import sys

import numpy as np

from voicecodenames.errors import UserError, problem
from voicecodenames.pictures import scaling
from voicecodenames.scanning import Scan, board, key


def scan(kind: str, original: bytes) -> Scan:
    reader = {"board": board, "key": key}[kind]
    try:
        photo = scaling.upright(original, reader.LONGER_SIDE)
    except scaling.Unusable as why:
        raise problem("scan.unusable", why=str(why)) from None
    read: Scan = reader.read(np.ascontiguousarray(np.asarray(photo)[..., ::-1]))
    return read


if __name__ == "__main__":
    try:
        answer: Scan | str = scan(sys.argv[1], sys.stdin.buffer.read())
    except UserError as error:
        answer = str(error)
    pickle.dump(answer, sys.stdout.buffer)
