"""Fit a network by Adam (Kingma and Ba, 2015) to any loss over the candidates of whole tables."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.selection.network import Network

# Given some tables' positions and their candidates' scores, the gradient of the loss by the scores.
Gradient = Callable[[Ints, Floats], Floats]


@dataclass(frozen=True)
class Plan:
    members: int  # networks whose scores are averaged
    units: int
    steps: int
    decay: float  # pulls the weights towards 0
    noise: float  # added to the inputs, in standard deviations, so that no one signal is relied on
    tables: int = 48  # in a step
    rate: float = 0.01


def train(tables: Sequence[Mapping[str, Floats]], gradient: Gradient, plan: Plan) -> Network:
    """Each table gives every signal for each of its candidates."""
    names = tuple(tables[0])
    values = np.vstack([np.column_stack([each[name] for name in names]) for each in tables])
    nothing = np.empty(0)
    blank = Network(names, values.mean(axis=0), values.std(axis=0) + 1e-6, *[nothing] * 3, 0.0)
    inputs = [blank.inputs(each).astype(np.float32) for each in tables]
    members = [_descend(inputs, gradient, plan, seed) for seed in range(plan.members)]
    hidden, biases, output, offsets = (np.hstack(part) for part in zip(*members, strict=True))
    used = np.abs(hidden).max(axis=0) * np.abs(output) > 1e-4
    return replace(
        blank,
        hidden=hidden[:, used],
        biases=biases[used],
        output=output[used] / plan.members,
        offset=float(offsets.mean()),
    )


def save(network: Network, path: Path) -> None:
    fields = {
        name: each if name == "names" else np.round(np.asarray(each, float), 4).tolist()
        for name, each in vars(network).items()
    }
    lines = (f'"{name}": {json.dumps(each)}' for name, each in fields.items())
    path.write_text("{\n" + ",\n".join(lines).replace("], [", "],\n[") + "\n}\n", "utf-8")


def _descend(inputs: Sequence[Floats], gradient: Gradient, plan: Plan, seed: int) -> list[Floats]:
    rng, width = np.random.default_rng(seed), inputs[0].shape[1]
    starts = (
        rng.normal(0, width**-0.5, (width, plan.units)),
        np.zeros(plan.units),
        rng.normal(0, 0.1, plan.units),
        np.zeros(1),
    )
    weights = [each.astype(np.float32) for each in starts]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    most_rows = plan.tables * max(map(len, inputs))
    noise = plan.noise * rng.standard_normal((2 * most_rows + 1000, width), np.float32)
    for step in range(1, plan.steps + 1):
        hidden, biases, output, offset = weights
        chosen = rng.integers(len(inputs), size=plan.tables)
        batch = np.vstack([inputs[each] for each in chosen])
        batch += noise[rng.integers(len(noise) - most_rows) :][: len(batch)]
        units = np.maximum(batch @ hidden + biases, 0)
        slope = (gradient(chosen, units @ output + offset) / plan.tables).astype(np.float32)
        back = np.outer(slope, output) * (units > 0)
        slopes = (
            batch.T @ back + plan.decay * hidden,
            back.sum(axis=0),
            slope @ units + plan.decay * output,
            slope.sum(keepdims=True),
        )
        rate = plan.rate * (1 - step / plan.steps) * min(1, step / 20)
        for weight, mean, square, each in zip(weights, means, squares, slopes, strict=True):
            mean += 0.1 * (each - mean)
            square += 0.01 * (each**2 - square)
            weight -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    return weights
