"""MiniLM, which gives any text a vector: so it has an opinion even of words that no table lists."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from voicecodenames import libraries
from voicecodenames.words.links import Floats

MODEL = "minilm"

_WIDTH = 384
_BATCH = 32
_MOST_TOKENS = 32


def unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return units


def open_tokenizer(path: Path | str) -> CompiledTokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.padding = None
    tokenizer.truncation = Truncation(max_length=_MOST_TOKENS)
    return tokenizer.compile()


def batches(
    tokenizer: CompiledTokenizer, texts: Sequence[str]
) -> Iterator[tuple[list[int], NDArray[np.int64]]]:
    """The places and tokens of texts that are equally long, and so need no padding."""
    tokens = [list(tokenizer.encode(text).ids) for text in texts]
    by_length = defaultdict(list)
    for place, row in enumerate(tokens):
        by_length[len(row)].append(place)
    for places in by_length.values():
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            yield batch, np.array([tokens[place] for place in batch], np.int64)


class Encoder:
    def __init__(self, folder: Path) -> None:
        onnxruntime = libraries.load("onnxruntime")
        self._folder = folder
        self._tokenizer = open_tokenizer(folder / "tokenizer.json")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are for listening
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            folder / "onnx" / "model_quantized.onnx", options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str]) -> Floats:
        """The model quantizes a batch as a whole, so a vector depends a little on the texts beside it."""
        vectors = np.zeros((len(texts), _WIDTH), np.float32)
        for places, tokens in batches(self._tokenizer, texts):
            inputs = {
                "input_ids": tokens,
                "attention_mask": np.ones_like(tokens),
                "token_type_ids": np.zeros_like(tokens),
            }
            vectors[places] = self._session.run(None, inputs)[0].mean(axis=1)
        return unit(vectors)

    def encode_once(self, name: str, texts: Sequence[str]) -> Floats:
        """For a list that is the same at every start: its vectors are kept beside the model."""
        return self.made_once(name, texts, _WIDTH, lambda: self.encode(texts))

    def made_once(self, name: str, texts: Sequence[str], width: int, make: Callable[[], Floats]) -> Floats:
        """A row for each text, which depends on nothing but the texts and the model."""
        digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
        cache = self._folder / f"{name}-{digest}.bin"
        with suppress(OSError, ValueError):  # a write that was cut short leaves the wrong size, or zeros
            rows = np.fromfile(cache, np.float32).reshape(len(texts), width)
            if rows.any(axis=1).all():
                return rows
        rows = make()
        with suppress(OSError):  # a read-only disk only costs the time again
            for stale in self._folder.glob(f"{name}-*.bin"):
                stale.unlink()
            cache.write_bytes(rows.tobytes())
        return rows


_OPENING = Lock()
_opened = lru_cache(maxsize=1)(Encoder)


def shared_encoder(folder: Path) -> Encoder:
    """The computer player and the referee's answers use one copy of the model, from any thread."""
    with _OPENING:
        return _opened(folder)
