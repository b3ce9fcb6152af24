"""Rebuilds Parakeet's three networks from the published weights, at a quarter of their size."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from safetensors import safe_open

from voicecodenames.hearing.recognizers.graph import Graph
from voicecodenames.hearing.recognizers.parakeet.shape import HEADS, LAYERS, STATE, WIDTH

_STEPS = 96  # of a weight, on each side of zero; with all 127, sums overflow on older x86 processors
_WEIGHTS = "weights.bin"
_LARGE = 4096  # bytes


class _Graph(Graph):
    """Weights go from one file to the other one at a time, so that a small machine can do it."""

    def __init__(self, source: Path, target: BinaryIO) -> None:
        super().__init__()
        self._source, self._target = source, target

    def weight(self, name: str) -> NDArray[np.float32]:
        with safe_open(self._source, "np") as file:
            return np.asarray(file.get_tensor(name))

    def constant(self, value: NDArray[Any], name: str) -> onnx.TensorProto:
        tensor = super().constant(value, name)
        if value.nbytes > _LARGE:
            self._target.write(bytes(-self._target.tell() % _LARGE))
            onnx.external_data_helper.set_external_data(tensor, _WEIGHTS, self._target.tell(), value.nbytes)
            self._target.write(tensor.raw_data)
            tensor.ClearField("raw_data")
        return tensor

    def times(self, x: str, matrix: NDArray[np.float32], *bias: NDArray[np.float32]) -> str:
        scale = np.abs(matrix).max(axis=1).clip(1e-9) / np.float32(_STEPS)
        steps = np.round(matrix / scale[:, None]).astype(np.int8).T
        zero = np.zeros(len(scale), np.int8)
        return self.op("DynamicQuantizeMatMul", x, steps, scale, zero, *bias, domain="com.microsoft")

    def linear(self, x: str, name: str, *, bias: bool = False, scale: float = 1.0) -> str:
        matrix = self.weight(f"{name}.weight") * np.float32(scale)
        return self.times(x, matrix.reshape(len(matrix), -1), *[self.weight(f"{name}.bias")] if bias else [])

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"))

    def swish(self, x: str) -> str:
        return self.op("Mul", x, self.op("Sigmoid", x))

    def part(self, x: str, place: int, size: int) -> str:
        return self.op("Slice", x, np.array([place * size]), np.array([(place + 1) * size]), np.array([-1]))

    def heads(self, x: str, name: str, scale: float = 1.0) -> str:
        split = self.op("Reshape", self.linear(x, name, scale=scale), np.array([-1, HEADS, WIDTH // HEADS]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def feed_forward(self, x: str, layer: str, number: int) -> str:
        name, normed = f"{layer}.feed_forward{number}", self.norm(x, f"{layer}.norm_feed_forward{number}")
        hidden = self.swish(self.linear(normed, f"{name}.linear1"))
        return self.op("Add", x, self.linear(hidden, f"{name}.linear2", scale=0.5))

    def attend(self, x: str, layer: str) -> str:
        """Each frame weighs each other one by its sound, and by how far off it is."""
        name, normed = f"{layer}.self_attn", self.norm(x, f"{layer}.norm_self_att")
        queries, keys, values = (self.heads(normed, f"{name}.{kind}_proj") for kind in "qkv")

        def scores(bias: str, against: str) -> str:
            biased = self.op("Add", queries, self.weight(f"{name}.{bias}")[:, None])
            alpha = (WIDTH // HEADS) ** -0.5
            return self.op("FusedMatMul", biased, against, transB=1, alpha=alpha, domain="com.microsoft")

        by_distance = scores("bias_v", self.heads("distances", f"{name}.relative_k_proj"))
        both = self.op("Add", scores("bias_u", keys), self.op("GatherElements", by_distance, "apart", axis=2))
        mixed = self.op("Transpose", self.op("MatMul", self.op("Softmax", both), values), perm=[1, 0, 2])
        return self.op(
            "Add", x, self.linear(self.op("Reshape", mixed, np.array([-1, WIDTH])), f"{name}.o_proj")
        )

    def convolve(self, x: str, layer: str) -> str:
        name = f"{layer}.conv"
        wide = self.linear(self.norm(x, f"{layer}.norm_conv"), f"{name}.pointwise_conv1")
        gated = self.op("Mul", self.part(wide, 0, WIDTH), self.op("Sigmoid", self.part(wide, 1, WIDTH)))
        # The batch norm is folded into the kernel.
        gain = self.weight(f"{name}.norm.weight") / np.sqrt(self.weight(f"{name}.norm.running_var") + 1e-5)
        bias = self.weight(f"{name}.norm.bias") - gain * self.weight(f"{name}.norm.running_mean")
        kernel = self.weight(f"{name}.depthwise_conv.weight") * gain[:, None, None]
        rows = self.op("Unsqueeze", self.op("Transpose", gated), np.array([0]))
        rows = self.op(
            "Squeeze", self.op("Conv", rows, kernel, bias, group=WIDTH, pads=[4, 4]), np.array([0])
        )
        hidden = self.swish(self.op("Transpose", rows))
        return self.op("Add", x, self.linear(hidden, f"{name}.pointwise_conv2"))


def _encoder(graph: _Graph) -> onnx.ModelProto:
    x = "mel"
    for number in (0, 2, 3, 5, 6):
        kernel, bias = (
            graph.weight(f"encoder.subsampling.layers.{number}.{it}") for it in ("weight", "bias")
        )
        halving = {"strides": [2, 2], "pads": [1] * 4, "group": len(kernel) if number else 1}
        x = graph.op("Conv", x, kernel, bias, **({} if number in (3, 6) else halving))
        x = x if number in (2, 5) else graph.op("Relu", x)
    x = graph.op("Reshape", graph.op("Transpose", x, perm=[0, 2, 1, 3]), np.array([-1, 4 * WIDTH]))
    x = graph.linear(x, "encoder.subsampling.linear", bias=True)
    for layer in (f"encoder.layers.{n}" for n in range(LAYERS)):
        x = graph.convolve(graph.attend(graph.feed_forward(x, layer, 1), layer), layer)
        x = graph.norm(graph.feed_forward(x, layer, 2), f"{layer}.norm_out")
    return graph.model(["mel", "distances"], ["apart"], [graph.linear(x, "encoder_projector", bias=True)])


def _predictor(graph: _Graph) -> onnx.ModelProto:
    """One step of two LSTM layers. A row of `state` has each one's output and cell."""
    x, after = graph.op("Gather", graph.weight("decoder.embedding.weight"), "tokens"), []
    for n in range(2):
        matrix = np.hstack([graph.weight(f"decoder.lstm.weight_{it}_l{n}") for it in ("ih", "hh")])
        bias = graph.weight(f"decoder.lstm.bias_ih_l{n}") + graph.weight(f"decoder.lstm.bias_hh_l{n}")
        gates = graph.times(graph.op("Concat", x, graph.part("state", 2 * n, STATE), axis=1), matrix, bias)
        let_in, keep, new, let_out = (
            graph.op("Tanh" if place == 2 else "Sigmoid", graph.part(gates, place, STATE))
            for place in range(4)
        )
        kept = graph.op("Mul", keep, graph.part("state", 2 * n + 1, STATE))
        cell = graph.op("Add", kept, graph.op("Mul", let_in, new))
        x = graph.op("Mul", let_out, graph.op("Tanh", cell))
        after += [x, cell]
    outputs = [graph.linear(x, "decoder.decoder_projector", bias=True), graph.op("Concat", *after, axis=1)]
    return graph.model(["state"], ["tokens"], outputs)


def _joint(graph: _Graph) -> onnx.ModelProto:
    return graph.model(["both"], [], [graph.linear(graph.op("Relu", "both"), "joint.head", bias=True)])


def build(source: Path, target: Path) -> None:
    with (target / _WEIGHTS).open("wb") as weights:
        for name, network in (("encoder", _encoder), ("predictor", _predictor), ("joint", _joint)):
            model = network(_Graph(source / "model.safetensors", weights))
            (target / f"{name}.onnx").write_bytes(model.SerializeToString())
    tokens = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    (target / "pieces.json").write_text(json.dumps(sorted(tokens, key=tokens.get)), encoding="utf-8")
