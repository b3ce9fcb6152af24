"""Word vectors from a language model's table of tokens."""

from collections.abc import Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from voicecodenames.words.encoder import open_tokenizer, unit


def token_vectors(repository: str, tensor: str, words: Sequence[str]) -> np.ndarray:
    table = safe_open(hf_hub_download(repository, "model.safetensors"), "np").get_tensor(tensor)
    table = table - table.mean(0)
    tokenizer = open_tokenizer(hf_hub_download(repository, "tokenizer.json"))
    vectors = []
    for word in words:
        spellings = [tokenizer.encode(way, add_special_tokens=False).ids for way in (word, word.title())]
        whole = [tokens for tokens in spellings if len(tokens) == 1] or [min(spellings, key=len)]
        vectors.append(sum(unit(table[list(tokens)].sum(0)) for tokens in whole))
    return unit(np.array(vectors))


def whiten(vectors: np.ndarray, common: int) -> np.ndarray:
    """Evens out the 150 strongest directions of the first `common` vectors, which drown finer meaning."""
    centred = vectors - vectors[:common].mean(0)
    spread, directions = np.linalg.eigh(centred[:common].T @ centred[:common])
    return unit(centred @ directions / np.sqrt(spread.clip(spread[-150])))
