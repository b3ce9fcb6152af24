"""Rebuilds Whisper's network from the published weights.

The published graphs pad every sound to 30 s and decode one sentence at a time. These take a sound at its own
length, and decode a whole tree of sentences at once, sharing the work on their common beginnings.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper

from voicecodenames.hearing.recognizers.graph import Graph
from voicecodenames.hearing.recognizers.whisper.shape import HEAD_SIZE, HEADS, LAYERS, PAST, SOUND


def _weights(path: Path) -> dict[str, NDArray[Any]]:
    """By their names in PyTorch. The export numbered the matrices, so those are named after their nodes."""
    graph = onnx.load(path).graph
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    weights = {name.removeprefix("model.decoder.").replace("_merged_0", ""): w for name, w in stored.items()}
    branches = [a.g for node in graph.node for a in node.attribute if a.name == "else_branch"]
    for node in (branches[0] if branches else graph).node:
        if node.op_type == "MatMulInteger" and node.input[1] in stored:
            name = ".".join(node.name.removeprefix("/model/decoder").split("/")[1:-1])
            for part in ("quantized", "scale", "zero_point"):
                weights[f"{name}.weight_{part}"] = stored[node.input[1].removesuffix("quantized") + part]
    return weights


class _Graph(Graph):
    def __init__(self, weights: dict[str, NDArray[Any]]) -> None:
        super().__init__()
        self.weights = weights

    def quantized(self, name: str) -> list[NDArray[Any]]:
        return [self.weights[f"{name}.weight_{part}"] for part in ("quantized", "scale", "zero_point")]

    def linear(self, x: str, name: str) -> str:
        bias = [self.weights[f"{name}.bias"]] if f"{name}.bias" in self.weights else []
        return self.op("DynamicQuantizeMatMul", x, *self.quantized(name), *bias, domain="com.microsoft")

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def heads(self, x: str, name: str) -> str:
        split = self.op("Reshape", self.linear(x, name), np.array([-1, HEADS, HEAD_SIZE]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def attend(self, x: str, name: str, keys: str, values: str, mask: str | None = None) -> str:
        queries = self.heads(x, f"{name}.q_proj")
        scores = self.op(
            "FusedMatMul", queries, keys, transB=1, alpha=HEAD_SIZE**-0.5, domain="com.microsoft"
        )
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.linear(self.op("Reshape", mixed, np.array([-1, HEADS * HEAD_SIZE])), f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))


def _encoder(weights: dict[str, NDArray[Any]], decoder_weights: dict[str, NDArray[Any]]) -> onnx.ModelProto:
    graph, x = _Graph(weights), "mel"
    for name, stride in (("conv1", 1), ("conv2", 2)):
        kernel, scale, zero = graph.quantized(name)
        kernel = (kernel.astype(np.float32) - zero) * scale
        x = graph.gelu(graph.op("Conv", x, kernel, weights[f"{name}.bias"], pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, np.array([0])), perm=[1, 0])
    x = graph.op("Add", x, graph.op("Gather", weights["embed_positions.weight"], "positions"))
    for layer in (f"layers.{n}" for n in range(LAYERS)):
        normed = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = (graph.heads(normed, f"{layer}.self_attn.{kind}_proj") for kind in "kv")
        x = graph.feed_forward(
            graph.op("Add", x, graph.attend(normed, f"{layer}.self_attn", keys, values)), layer
        )
    x = graph.norm(x, "layer_norm")
    graph.weights = decoder_weights
    outputs = [graph.heads(x, f"layers.{n}.encoder_attn.{kind}_proj") for n in range(LAYERS) for kind in "kv"]
    return graph.model(["mel"], ["positions"], outputs)


def _decoder(weights: dict[str, NDArray[Any]]) -> onnx.ModelProto:
    graph, present = _Graph(weights), []
    x = graph.op("Add", "tokens", graph.op("Gather", weights["embed_positions.weight"], "positions"))
    for n in range(LAYERS):
        layer = f"layers.{n}"
        normed = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = (
            graph.op(
                "Concat", f"past_{kind}{n}", graph.heads(normed, f"{layer}.self_attn.{kind}_proj"), axis=1
            )
            for kind in "kv"
        )
        present += [keys, values]
        x = graph.op("Add", x, graph.attend(normed, f"{layer}.self_attn", keys, values, "mask"))
        normed = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = graph.op("Add", x, graph.attend(normed, f"{layer}.encoder_attn", f"sound_k{n}", f"sound_v{n}"))
        x = graph.feed_forward(x, layer)
    x = graph.norm(graph.op("Gather", x, "wanted"), "layer_norm")
    table, scale, zero = graph.quantized("embed_tokens")
    signed, signed_zero = ((array ^ 0x80).view(np.int8) for array in (table.T, zero.reshape(1)))  # faster
    logits = graph.op("DynamicQuantizeMatMul", x, signed, scale, signed_zero, domain="com.microsoft")
    outputs = [graph.op("LogSoftmax", logits), *present]
    return graph.model(["tokens", "mask", *PAST, *SOUND], ["positions", "wanted"], outputs)


def build(source: Path, target: Path) -> None:
    decoder_weights = _weights(source / "onnx" / "decoder_model_merged_quantized.onnx")
    encoder_weights = _weights(source / "onnx" / "encoder_model_quantized.onnx")
    table, scale, zero = _Graph(decoder_weights).quantized("embed_tokens")
    np.save(target / "embeddings.npy", table)
    np.save(target / "embedding-values.npy", (np.arange(256, dtype=np.float32) - zero) * scale)
    onnx.save(_encoder(encoder_weights, decoder_weights), target / "encoder.onnx")
    onnx.save(_decoder(decoder_weights), target / "decoder.onnx")
