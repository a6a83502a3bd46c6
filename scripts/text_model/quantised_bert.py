"""Write a BERT encoder as an ONNX graph that computes in 8 bits.

ONNX Runtime's own quantiser scales a whole batch at once, which makes a text's vector depend on
the texts beside it. This graph scales each token by itself.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]

_FUSED = "com.microsoft"
_LEVELS = 127
_ZERO = np.array(128, np.uint8)
# Processors without VNNI add pairs of products in 16 bits, which full weights would overflow.
_WEIGHT_LEVELS = 63


def write_graph(weights: Mapping[str, Array], config: Mapping[str, Any], target: Path) -> None:
    """From `tokens`, unpadded texts of one length, the graph gives a vector for each token."""
    bert = _Bert(weights, config)
    hidden = bert.embeddings("tokens")
    for number in range(config["num_hidden_layers"]):
        hidden = bert.layer(hidden, f"encoder.layer.{number}")
    shape = ["texts", "length"]
    graph = helper.make_graph(
        bert.nodes,
        "bert",
        [helper.make_tensor_value_info("tokens", TensorProto.INT32, shape)],
        [helper.make_tensor_value_info(hidden, TensorProto.FLOAT, [*shape, config["hidden_size"]])],
        bert.constants,
    )
    versions = [helper.make_opsetid("", 21), helper.make_opsetid(_FUSED, 1)]
    model = helper.make_model(graph, opset_imports=versions, ir_version=10)
    # In a file of their own the weights are mapped, so words that nobody uses are never read.
    onnx.save(model, target, save_as_external_data=True, location=f"{target.stem}.weights")


def _quantised_rows(matrix: Array, levels: int) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(matrix).max(axis=1), np.finfo(np.float32).eps) / levels
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class _Bert:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Mapping[str, Array], config: Mapping[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self, tokens: str) -> str:
        words, positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        table, scales = _quantised_rows(words, _LEVELS)
        found = self._node("Cast", self._node("Gather", table, tokens), to=TensorProto.FLOAT)
        found = self._node("Mul", found, self._node("Gather", scales[:, None], tokens))
        length = self._node("Shape", tokens, start=1)
        places = self._node("Slice", positions + types[0], np.zeros(1, np.int64), length)
        return self._normalised_sum(found, places, "embeddings")

    def layer(self, hidden: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = self._node(
            "MultiHeadAttention",
            *self._products(hidden, *parts),
            np.concatenate([self._weights[f"{part}.bias"] for part in parts]),
            num_heads=self._config["num_attention_heads"],
            domain=_FUSED,
        )
        hidden = self._output(attended, hidden, f"{name}.attention.output")
        inner = f"{name}.intermediate.dense"
        [wide] = self._products(hidden, inner)
        # Its error is far below that of the rounding.
        wide = self._node("FastGelu", wide, self._weights[f"{inner}.bias"], domain=_FUSED)
        return self._output(wide, hidden, f"{name}.output")

    def _output(self, hidden: str, residual: str, name: str) -> str:
        [product] = self._products(hidden, f"{name}.dense")
        # The fused SkipLayerNormalization is several times slower than these.
        dense = self._node("Add", product, self._weights[f"{name}.dense.bias"])
        return self._normalised_sum(dense, residual, name)

    def _products(self, hidden: str, *names: str) -> list[str]:
        """`hidden` times the weights of each of these dense layers."""
        matrices = [self._weights[f"{name}.weight"] for name in names]
        largest = self._node("ReduceMax", self._node("Abs", hidden), np.array([-1], np.int64))
        steps = self._node("Div", largest, np.array(_LEVELS, np.float32))
        zeros = self._node("Expand", _ZERO, self._node("Shape", steps))
        width = matrices[0].shape[1]
        levels = self._node("QuantizeLinear", hidden, steps, zeros, axis=-1, block_size=width)
        return [
            self._node("MatMulIntegerToFloat", levels, rows.T, steps, scales, _ZERO, domain=_FUSED)
            for rows, scales in (_quantised_rows(matrix, _WEIGHT_LEVELS) for matrix in matrices)
        ]

    def _normalised_sum(self, first: str, second: str, name: str) -> str:
        return self._node(
            "LayerNormalization",
            self._node("Add", first, second),
            self._weights[f"{name}.LayerNorm.weight"],
            self._weights[f"{name}.LayerNorm.bias"],
            epsilon=self._config["layer_norm_eps"],
        )

    def _node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        result = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: Array) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name
