"""Names for the array types, and the one way to take a repeatable sample of rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
ARRAY_KINDS = {Floats: "f", Ints: "iu", Bools: "b"}  # as in `dtype.kind`


def sample_rows(count: int, most: int, seed: int = 0) -> Ints:
    """Sorted positions of at most `most` of `count` rows; the same ones every time."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, most, replace=False))


def unit_rows(values: Floats) -> Floats:
    lengths = np.linalg.norm(values, axis=1, keepdims=True)
    return np.asarray(values / np.maximum(lengths, 1e-9))
