"""The sizes, forms and places of generated groups."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints

Drawn = tuple[Floats, Ints]


def between(rng: Generator, low: int, high: int) -> int:
    """Small numbers are likelier, as they are in real tables."""
    return int(np.exp(rng.uniform(np.log(low), np.log(high + 1))))


def row_count(rng: Generator, least: int, most: int = 100_000) -> int:
    return between(rng, least, most if rng.random() < 0.1 else min(most, max(5000, 5 * least)))


def group_labels(
    rng: Generator, k: int, most: int = 100_000, imbalance: float | None = None
) -> Ints:
    if imbalance is None:
        imbalance = rng.choice([0, 0.3, 0.7])
    shares = rng.lognormal(0, imbalance, k)
    rows = row_count(rng, max(40, 20 * k), most)
    return np.repeat(np.arange(k), np.maximum(8, (rows * shares / shares.sum()).astype(int)))


def normal(rng: Generator, rows: int, width: int) -> Floats:
    return rng.normal(size=(rows, width))


def box(rng: Generator, rows: int, width: int) -> Floats:
    return rng.uniform(-(3**0.5), 3**0.5, (rows, width))


def ball(rng: Generator, rows: int, width: int) -> Floats:
    sphere = rng.normal(size=(rows, width + 2))
    return (sphere / np.sqrt((sphere**2).mean(axis=1, keepdims=True)))[:, :width]


def heavy(rng: Generator, rows: int, width: int) -> Floats:
    return rng.normal(size=(rows, width)) / np.sqrt(rng.chisquare(5, (rows, 1)) / 3)


def arc(rng: Generator, rows: int, width: int) -> Floats:
    angles = rng.uniform(-1, 1, rows) * rng.uniform(0.8, 2)
    values = rng.normal(0, 0.2, (rows, width))
    values[:, :2] += np.column_stack([np.sin(angles), np.cos(angles)])
    return (values - values.mean(axis=0)) / values.std(axis=0).max()


def ring(rng: Generator, rows: int, width: int) -> Floats:
    shell = rng.normal(size=(rows, width))
    shell /= np.sqrt((shell**2).mean(axis=1, keepdims=True))
    return shell + rng.normal(0, rng.uniform(0.02, 0.2), shell.shape)


def thread(rng: Generator, rows: int, width: int) -> Floats:
    along = rng.uniform(-1.7, 1.7, (rows, 1))
    values = np.sin(along * rng.uniform(0.3, 2, width) + rng.uniform(0, 6, width))
    values[:, :1] = along
    return values - values.mean(axis=0) + rng.normal(0, rng.uniform(0.02, 0.2), values.shape)


def skewed(rng: Generator, rows: int, width: int) -> Floats:
    shape = rng.uniform(1, 5, width)
    return (rng.gamma(shape, size=(rows, width)) - shape) / np.sqrt(shape)


def place_groups(
    rng: Generator,
    k: int,
    width: int,
    gap: float,
    stretch: float,
    inequality: float,
    forms: list[Callable[[Generator, int, int], Floats]] | None = None,
    scatter: float = 0.2,
    labels: Ints | None = None,
) -> Drawn:
    """Groups whose centres are at least `gap` times the sum of their deviations apart."""
    labels = group_labels(rng, k) if labels is None else labels
    turns = np.linalg.qr(rng.normal(size=(k, width, width))).Q
    shapes = (
        turns * rng.lognormal(0, stretch, (k, width, 1)) * rng.lognormal(0, inequality, (k, 1, 1))
    )
    if rng.random() < 0.25:
        shapes[:] = shapes[0]
    centres = place_centres(rng, shapes, gap, scatter)
    forms = forms or [normal]
    groups = [
        centre + forms[rng.integers(len(forms))](rng, size, width) @ shape
        for centre, shape, size in zip(centres, shapes, np.bincount(labels), strict=True)
    ]
    return np.vstack(groups), labels


def place_centres(rng: Generator, shapes: Floats, gap: float, scatter: float) -> Floats:
    """Each new centre goes beside an earlier one; more tries make a tighter pack."""
    centres = np.zeros((1, shapes.shape[1]))
    tries = rng.choice([1, 3, 10])
    for shape in shapes[1:]:
        offers = []
        while len(offers) < tries:
            parent, step = rng.integers(len(centres)), rng.normal(size=len(shape))
            reach = np.linalg.norm(shape @ step) + np.linalg.norm(shapes[parent] @ step)
            stride = gap * np.exp(abs(rng.normal(0, scatter))) * reach / (step @ step)
            offer = centres[parent] + stride * step
            lines = offer - centres
            spreads = np.linalg.norm(np.einsum("kij,kj->ki", shapes[: len(lines)], lines), axis=1)
            spreads += np.linalg.norm(lines @ shape.T, axis=1)
            if ((lines**2).sum(axis=1) >= gap * spreads).all():
                offers.append(offer)
        middle = centres.mean(axis=0)
        centres = np.vstack([centres, min(offers, key=lambda at: np.linalg.norm(at - middle))])
    return centres
