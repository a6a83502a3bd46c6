"""Seeded tables of the kinds that DBSCAN is for, and some that have no groups at all."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from sklearn import datasets

from autok_gui.arrays import Floats, Ints

NOISE = -1
Drawn = tuple[Floats, Ints]


def _rows(rng: Generator, least: int = 200) -> int:
    return int(least * (5000 / least) ** rng.random())


def _moons(rng: Generator) -> Drawn:
    noise, seed = rng.uniform(0.03, 0.09), rng.integers(10**6)
    return datasets.make_moons(_rows(rng), noise=noise, random_state=seed)


def _circles(rng: Generator) -> Drawn:
    noise, factor, seed = rng.uniform(0.02, 0.06), rng.uniform(0.3, 0.5), rng.integers(10**6)
    return datasets.make_circles(_rows(rng), noise=noise, factor=factor, random_state=seed)


def _rings(rng: Generator) -> Drawn:
    """Three, with rows at random angles, so that each has chance gaps."""
    labels = rng.choice(3, _rows(rng, 600), p=[0.2, 0.33, 0.47])
    angle = rng.uniform(0, 2 * np.pi, len(labels))
    radius = 1 + labels + rng.normal(0, rng.uniform(0.03, 0.1), len(labels))
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), labels


def _spirals(rng: Generator) -> Drawn:
    arms = int(rng.integers(2, 4))
    labels = rng.integers(arms, size=_rows(rng, 800))
    radius = np.sqrt(rng.uniform(0.05, 1, len(labels)))
    angle = 2 * np.pi * (1.2 * radius + labels / arms)
    values = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return values + rng.normal(0, 0.015, values.shape), labels


def _links(rng: Generator) -> Drawn:
    """Two links of a chain, in three columns."""
    labels = rng.integers(2, size=_rows(rng, 400))
    angle = rng.uniform(0, 2 * np.pi, len(labels))
    across, up = np.cos(angle), np.sin(angle)
    values = np.column_stack([across + labels, up * labels, up * (1 - labels)])
    return values + rng.normal(0, rng.uniform(0.03, 0.1), values.shape), labels


def _in_noise(rng: Generator) -> Drawn:
    values, labels = (_moons, _circles, _blobs)[rng.integers(3)](rng)
    low, high = values.min(axis=0), values.max(axis=0)
    size = int(len(values) * rng.uniform(0.02, 0.12)), values.shape[1]
    noise = rng.uniform(low - (high - low) / 5, high + (high - low) / 5, size)
    return np.vstack([values, noise]), np.append(labels, np.full(len(noise), NOISE))


CURVED = (_moons, _circles, _rings, _links)


def _blobs(rng: Generator, rows: int | None = None, most: int = 8) -> Drawn:
    k, width = int(rng.integers(2, most + 1)), int(rng.choice([2, 2, 3, 5, 10, 30]))
    centres = rng.normal(size=(k, width))
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)[np.triu_indices(k, 1)]
    centres *= (rng.uniform(5, 8) + width**0.5) / gaps.min()
    labels = rng.choice(k, rows or _rows(rng), p=rng.dirichlet(np.full(k, 8)))
    return centres[labels] + rng.normal(size=(len(labels), width)), labels


def _few_rows(rng: Generator) -> Drawn:
    return _blobs(rng, int(rng.integers(20, 80)), most=3)


def _one_crowd(rng: Generator) -> Drawn:
    draw = (rng.normal, rng.uniform, rng.exponential)[rng.integers(3)]
    values = draw(size=(_rows(rng, 40), rng.choice([1, 2, 2, 3, 5, 10])))
    return (3 * values).round() if rng.random() < 0.3 else values, np.zeros(len(values), int)


SHAPES: dict[str, Callable[[Generator], Drawn]] = {
    "moons": _moons,
    "circles": _circles,
    "rings": _rings,
    "spirals": _spirals,
    "links": _links,
    "in noise": _in_noise,
    "blobs": _blobs,
    "few rows": _few_rows,
    "one crowd": _one_crowd,
}
