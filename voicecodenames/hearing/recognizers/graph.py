"""Writes a network as an ONNX graph, for the recognizers that rebuild theirs from published weights."""

from collections.abc import Sequence
from typing import Any

import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Gives the name of its output."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self._constants.append(self.constant(value, f"constant{len(self._constants)}"))
                value = self._constants[-1].name
            names.append(value)
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any], name: str) -> onnx.TensorProto:
        return numpy_helper.from_array(value, name)

    def model(
        self, floats: Sequence[str], integers: Sequence[str], outputs: Sequence[str]
    ) -> onnx.ModelProto:
        def declare(names: Sequence[str], kind: int = TensorProto.FLOAT) -> list[onnx.ValueInfoProto]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        inputs = declare(floats) + declare(integers, TensorProto.INT64)
        graph = helper.make_graph(self._nodes, "network", inputs, declare(outputs), self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)
