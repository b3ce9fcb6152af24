"""`board` or `key`: a photo on standard input, and its scan or a refusal on standard output, as JSON."""

import json
import sys
from dataclasses import asdict

import numpy as np

from voicecodenames.errors import UserError
from voicecodenames.pictures import scaling
from voicecodenames.scanning import Scan, board, key


def scan(kind: str, original: bytes) -> Scan:
    reader = {"board": board, "key": key}[kind]
    try:
        photo = scaling.upright(original, reader.LONGER_SIDE)
    except scaling.Unusable as why:
        raise UserError(f"That photo {why}.") from None
    read: Scan = reader.read(np.ascontiguousarray(np.asarray(photo)[..., ::-1]))
    return read


if __name__ == "__main__":
    try:
        print(json.dumps(asdict(scan(sys.argv[1], sys.stdin.buffer.read()))))
    except UserError as error:
        print(json.dumps({"refusal": str(error)}))
