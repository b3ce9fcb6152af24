"""A guesser that shares nothing with the computer player: the language model SmolLM2, run in numpy."""

from collections.abc import Sequence
from pathlib import Path

import ml_dtypes  # noqa: F401 (teaches numpy the weights' bfloat16)
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from voicecodenames.words.encoder import batches, open_tokenizer, unit

LAYERS = {"360M": 32, "135M": 30}
"""For each size of the model."""
PROMPT = "The word {} makes me think of"
CACHE = Path(__file__).parent.parent / ".cache"
HEAD, ROPE = 64, 100_000


class Stranger:
    """Links two words if each makes the model think of the other, and if both make it think alike."""

    def __init__(self, size: str, words: Sequence[str]) -> None:
        words = sorted(set(words))
        self._places = {word: place for place, word in enumerate(words)}
        thoughts, spellings = _remembered(size, words).swapaxes(0, 1)
        thoughts = thoughts - thoughts.mean(0)
        evokes = _standard(_standard(thoughts @ spellings.T, axis=1), axis=0)
        spread, directions = np.linalg.eigh(thoughts.T @ thoughts)
        evened = unit(thoughts @ directions / np.sqrt(spread.clip(spread[-60])))
        self._scores = evokes + evokes.T + 3 * evened @ evened.T
        self.faint, self.clear = np.quantile(self._scores, [0.9, 0.98])

    def score(self, clue: str, card: str) -> float:
        return self._scores[self._places[clue], self._places[card]]


def _standard(scores: np.ndarray, axis: int) -> np.ndarray:
    return (scores - scores.mean(axis, keepdims=True)) / scores.std(axis, keepdims=True)


def _remembered(size: str, words: list[str]) -> np.ndarray:
    known, cache = {}, CACHE / f"SmolLM2-{size}.npz"
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        print(f"Asking SmolLM2 about {len(missing)} words, this once.", flush=True)
        known.update(zip(missing, _Model(size).vectors(missing), strict=True))
        CACHE.mkdir(exist_ok=True)
        np.savez(cache, words=list(known), vectors=list(known.values()))
    return np.array([known[word] for word in words])


def _rotate(x: np.ndarray) -> np.ndarray:
    angles = np.outer(np.arange(x.shape[2]), ROPE ** -(np.arange(0, HEAD, 2) / HEAD)).astype(np.float32)
    cos, sin, (low, high) = np.cos(angles), np.sin(angles), np.split(x, 2, axis=-1)
    return np.concatenate([low * cos - high * sin, high * cos + low * sin], axis=-1)


class _Model:
    def __init__(self, size: str) -> None:
        repository = f"HuggingFaceTB/SmolLM2-{size}-Instruct"
        self._layers = [f"layers.{number}" for number in range(LAYERS[size])]
        self._tokenizer = open_tokenizer(hf_hub_download(repository, "tokenizer.json"))
        self._weights = {
            name.removeprefix("model.").removesuffix(".weight"): weight.astype(np.float32)
            for name, weight in load_file(hf_hub_download(repository, "model.safetensors")).items()
        }

    def vectors(self, words: list[str]) -> np.ndarray:
        """For each word, the model's state after the prompt, and the sum of the word's tokens."""
        table = self._weights["embed_tokens"] - self._weights["embed_tokens"].mean(0)
        vectors = np.zeros((len(words), 2, table.shape[1]), np.float32)
        for places, tokens in batches(self._tokenizer, [PROMPT.format(word) for word in words]):
            vectors[places, 0] = self._think(tokens)
        vectors[:, 1] = [unit(table[list(self._tokenizer.encode(f" {word}").ids)].sum(0)) for word in words]
        return vectors

    def _normalise(self, x: np.ndarray, name: str) -> np.ndarray:
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * self._weights[name]

    def _project(self, x: np.ndarray, name: str) -> np.ndarray:
        return (x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}_proj"].T).reshape(*x.shape[:-1], -1)

    def _think(self, tokens: np.ndarray) -> np.ndarray:
        count, length = tokens.shape
        future = np.triu(np.full((length, length), -np.inf, np.float32), 1)
        x = self._weights["embed_tokens"][tokens]
        for layer in self._layers:
            seen = self._normalise(x, f"{layer}.input_layernorm")
            query, key, value = (
                self._project(seen, f"{layer}.self_attn.{part}")
                .reshape(count, length, -1, HEAD)
                .swapaxes(1, 2)
                for part in "qkv"
            )
            scores = _rotate(query) @ _rotate(key).repeat(3, axis=1).swapaxes(2, 3) / HEAD**0.5 + future
            attention = np.exp(scores - scores.max(-1, keepdims=True))
            mixed = attention / attention.sum(-1, keepdims=True) @ value.repeat(3, axis=1)
            x = x + self._project(mixed.swapaxes(1, 2).reshape(x.shape), f"{layer}.self_attn.o")
            seen = self._normalise(x, f"{layer}.post_attention_layernorm")
            gate = self._project(seen, f"{layer}.mlp.gate")
            silu = gate * (1 + np.tanh(gate / 2)) / 2
            x = x + self._project(silu * self._project(seen, f"{layer}.mlp.up"), f"{layer}.mlp.down")
        return self._normalise(x, "norm")[:, -1]
