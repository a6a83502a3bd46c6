"""A small neural network that turns signals into a score. `benchmarks.automatic` fits it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.assets import RESOURCES

WEIGHTS_FOLDER = RESOURCES / "selection"
REACH = 4.0  # in standard deviations: a signal beyond those seen in training counts as the edge


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer of rectified linear units."""

    names: tuple[str, ...]
    centres: Floats
    spreads: Floats
    hidden: Floats  # signals × units
    biases: Floats
    output: Floats  # for each unit
    offset: float

    def inputs(self, signals: Mapping[str, Floats | float]) -> Floats:
        values = np.column_stack([signals[name] for name in self.names])
        standardised: Floats = ((values - self.centres) / self.spreads).clip(-REACH, REACH)
        return standardised

    def scores(self, signals: Mapping[str, Floats | float]) -> Floats:
        units = np.maximum(self.inputs(signals) @ self.hidden + self.biases, 0)
        scores: Floats = units @ self.output + self.offset
        return scores


@cache
def load_network(name: str) -> Network:
    stored = json.loads((WEIGHTS_FOLDER / f"{name}.json").read_text("utf-8"))
    names, offset = tuple(stored.pop("names")), stored.pop("offset")
    return Network(names, offset=offset, **{key: np.array(each) for key, each in stored.items()})
