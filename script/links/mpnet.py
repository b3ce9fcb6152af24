"""all-mpnet-base-v2 in numpy, so that a rebuild needs no PyTorch."""

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from voicecodenames.words.encoder import batches, open_tokenizer

REPOSITORY = "sentence-transformers/all-mpnet-base-v2"
LAYERS, HEADS, WIDTH = 12, 12, 768


class MPNet:
    def __init__(self) -> None:
        self._weights = load_file(hf_hub_download(REPOSITORY, "model.safetensors"))
        self._tokenizer = open_tokenizer(hf_hub_download(REPOSITORY, "tokenizer.json"))

    def encode(self, words: list[str]) -> np.ndarray:
        vectors = np.zeros((len(words), WIDTH), np.float32)
        for places, tokens in batches(self._tokenizer, words):
            vectors[places] = self._run(tokens)
        return vectors

    def _linear(self, x: np.ndarray, name: str) -> np.ndarray:
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return flat.reshape(*x.shape[:-1], -1)

    def _normalise(self, x: np.ndarray, name: str) -> np.ndarray:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return x * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]

    def _run(self, tokens: np.ndarray) -> np.ndarray:
        count, length = tokens.shape
        positions = self._weights["embeddings.position_embeddings.weight"][2 : 2 + length]
        x = self._weights["embeddings.word_embeddings.weight"][tokens] + positions
        x = self._normalise(x, "embeddings")
        # The model's own buckets grow wider from a distance of 8, which hardly a word reaches.
        distance = np.arange(length)[:, None] - np.arange(length)
        buckets = 16 * (distance < 0) + np.minimum(abs(distance), 8)
        bias = self._weights["encoder.relative_attention_bias.weight"][buckets].transpose(2, 0, 1)
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            query, key, value = (
                self._linear(x, f"{layer}.attention.attn.{part}")
                .reshape(count, length, HEADS, -1)
                .swapaxes(1, 2)
                for part in "qkv"
            )
            scores = query @ key.swapaxes(2, 3) / 8 + bias
            attention = np.exp(scores - scores.max(-1, keepdims=True))
            mixed = (attention / attention.sum(-1, keepdims=True) @ value).swapaxes(1, 2).reshape(x.shape)
            x = self._normalise(x + self._linear(mixed, f"{layer}.attention.attn.o"), f"{layer}.attention")
            wide = self._linear(x, f"{layer}.intermediate.dense")
            gelu = 0.5 * wide * (1 + np.tanh(0.7978846 * (wide + 0.044715 * wide * wide * wide)))
            x = self._normalise(x + self._linear(gelu, f"{layer}.output.dense"), f"{layer}.output")
        return x.mean(1)
