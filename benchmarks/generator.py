"""Seeded tables with known groups, or with none, for tuning and testing the choice of k."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints

NOISE = -1
Drawn = tuple[Floats, Ints]


@dataclass(frozen=True)
class Case:
    family: str
    values: Floats  # NaN for blanks
    references: tuple[Ints, ...]  # each a right answer: a group for each row, or NOISE

    @property
    def ks(self) -> set[int]:
        return {len(np.unique(labels[labels != NOISE])) for labels in self.references}

    @property
    def k_max(self) -> int:
        return min(20 if max(self.ks) <= 12 else 60, len(self.values) // 3)


def generate(seed: int) -> Case:
    """The families take turns as the seed rises."""
    family = list(FAMILIES)[seed % len(FAMILIES)]
    values, labels = FAMILIES[family](np.random.default_rng(seed))
    return Case(family, values, (labels,))


def _round_groups(rng: Generator) -> Drawn:
    """Centres anywhere in a box, as in most tutorials."""
    k, width = _between(rng, 2, 10), _between(rng, 2, 30)
    labels = _labels(rng, k)
    centres = rng.uniform(-1, 1, (k, width)) * rng.uniform(8, 25) / width**0.6
    return centres[labels] + rng.normal(size=(len(labels), width)), labels


def _stretched(rng: Generator) -> Drawn:
    k, width = _between(rng, 2, 10), _between(rng, 2, 12)
    return _groups(rng, k, width, gap=rng.uniform(1.7, 4), stretch=0.5, inequality=0.4)


def _overlapping(rng: Generator) -> Drawn:
    k, width = _between(rng, 2, 8), _between(rng, 2, 8)
    return _groups(rng, k, width, gap=rng.uniform(1.3, 2), stretch=0.25, inequality=0.2)


def _many(rng: Generator) -> Drawn:
    k, width = _between(rng, 10, 40), int(rng.choice([2, 2, 2, 3, 5, 10]))
    return _groups(rng, k, width, rng.uniform(1.6, 3.5), rng.uniform(0, 0.3), rng.uniform(0, 0.25))


def _shapes(rng: Generator) -> Drawn:
    """Boxes, discs, arcs and heavy tails, at times over scattered noise."""
    k, width = _between(rng, 2, 10), int(rng.choice([2, 2, 3]))
    forms = [_box, _ball, _arc, _heavy, _normal]
    forms = forms if rng.random() < 0.5 else [forms[rng.integers(4)]]
    values, labels = _groups(rng, k, width, rng.uniform(1.8, 3.2), 0.3, 0.35, forms)
    if rng.random() < 0.25:
        count = int(len(values) * rng.uniform(0.01, 0.1))
        noise = rng.uniform(values.min(axis=0), values.max(axis=0), (count, width))
        return np.vstack([values, noise]), np.append(labels, np.full(count, NOISE))
    return values, labels


def _uneven(rng: Generator) -> Drawn:
    """Some groups close together and others far off, or much smaller."""
    k, width = _between(rng, 3, 12), _between(rng, 2, 6)
    labels = _labels(rng, k, imbalance=rng.uniform(0, 1.5))
    return _groups(rng, k, width, rng.uniform(1.8, 3), 0.2, 0.3, scatter=0.8, labels=labels)


def _measurements(rng: Generator) -> Drawn:
    """Few groups in many columns that share causes, such as overall size."""
    k, width = _between(rng, 2, 6), _between(rng, 4, 30)
    labels = _labels(rng, k, most=3000)
    causes = rng.normal(size=(3, width)) * rng.uniform(0, 0.8, (3, 1))
    within = rng.normal(size=(len(labels), width)) + rng.normal(size=(len(labels), 3)) @ causes
    within *= rng.lognormal(0, 0.2, (k, width))[labels]
    centres = rng.normal(size=(k, width)) * rng.uniform(3, 7) / width**0.45
    centres += rng.normal(size=(k, 1)) * rng.normal(size=width) * rng.uniform(0, 1.5)
    values = centres[labels] + within
    return np.exp(values / values.std(axis=0) * rng.uniform(0.05, 0.6, width)), labels


def _business(rng: Generator) -> Drawn:
    """Segments seen through amounts and counts, with idle columns, blanks and typos."""
    k, width = _between(rng, 2, 9), _between(rng, 2, 10)
    labels = _labels(rng, k)
    centres = rng.normal(size=(k, width)) * rng.uniform(5, 12) / width**0.5
    values = centres[labels] + rng.normal(size=(len(labels), width))
    idle = rng.normal(size=(len(labels), rng.integers(width // 2 + 1)))
    return _spoilt(rng, np.hstack([values, idle])), labels


def _survey(rng: Generator) -> Drawn:
    k, width = _between(rng, 2, 6), _between(rng, 4, 25)
    labels = _labels(rng, k, most=5000)
    opinions = rng.uniform(1, 5, (k, width))[labels]
    answers = opinions + rng.normal(0, rng.uniform(0.5, 1), opinions.shape)
    return answers.round().clip(1, 5), labels


def _single(rng: Generator) -> Drawn:
    """One population."""
    rows, width = _rows(rng, 40), _between(rng, 2, 30)
    form = [_normal, _normal, _normal, _box, _ball, _heavy][rng.integers(6)]
    values = form(rng, rows, width)
    if rng.random() < 0.5:
        values = values @ rng.normal(size=(width, width))
    values /= values.std(axis=0)
    look = rng.integers(5)
    if look == 0:
        values = (values * rng.uniform(0.7, 1.2) + rng.uniform(2.5, 3.8)).round().clip(1, 5)
    elif look == 1:
        values = np.exp(values.clip(-6, 6) * rng.uniform(0.3, 1.5))
    elif look == 2:
        values = _spoilt(rng, values)
    return values, np.zeros(rows, int)


FAMILIES: dict[str, Callable[[Generator], Drawn]] = {
    "round": _round_groups,
    "stretched": _stretched,
    "overlapping": _overlapping,
    "many": _many,
    "shapes": _shapes,
    "uneven": _uneven,
    "measurements": _measurements,
    "business": _business,
    "survey": _survey,
    "single": _single,
}


def _between(rng: Generator, low: int, high: int) -> int:
    """Small numbers are likelier, as they are in real tables."""
    return int(np.exp(rng.uniform(np.log(low), np.log(high + 1))))


def _rows(rng: Generator, least: int, most: int = 100_000) -> int:
    return _between(rng, least, most if rng.random() < 0.1 else min(most, max(5000, 5 * least)))


def _labels(rng: Generator, k: int, most: int = 100_000, imbalance: float | None = None) -> Ints:
    if imbalance is None:
        imbalance = rng.choice([0, 0.3, 0.7])
    shares = rng.lognormal(0, imbalance, k)
    rows = _rows(rng, max(40, 20 * k), most)
    return np.repeat(np.arange(k), np.maximum(8, (rows * shares / shares.sum()).astype(int)))


def _normal(rng: Generator, rows: int, width: int) -> Floats:
    return rng.normal(size=(rows, width))


def _box(rng: Generator, rows: int, width: int) -> Floats:
    return rng.uniform(-(3**0.5), 3**0.5, (rows, width))


def _ball(rng: Generator, rows: int, width: int) -> Floats:
    sphere = rng.normal(size=(rows, width + 2))
    return (sphere / np.sqrt((sphere**2).mean(axis=1, keepdims=True)))[:, :width]


def _heavy(rng: Generator, rows: int, width: int) -> Floats:
    return rng.normal(size=(rows, width)) / np.sqrt(rng.chisquare(5, (rows, 1)) / 3)


def _arc(rng: Generator, rows: int, width: int) -> Floats:
    angles = rng.uniform(-1, 1, rows) * rng.uniform(0.8, 2)
    values = rng.normal(0, 0.2, (rows, width))
    values[:, :2] += np.column_stack([np.sin(angles), np.cos(angles)])
    return (values - values.mean(axis=0)) / values.std(axis=0).max()


def _groups(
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
    labels = _labels(rng, k) if labels is None else labels
    turns = np.linalg.qr(rng.normal(size=(k, width, width))).Q
    shapes = turns * rng.lognormal(0, stretch, (k, width, 1)) * rng.lognormal(0, inequality, (k, 1, 1))
    if rng.random() < 0.25:
        shapes[:] = shapes[0]
    centres = _centres(rng, shapes, gap, scatter)
    forms = forms or [_normal]
    groups = [
        centre + forms[rng.integers(len(forms))](rng, size, width) @ shape
        for centre, shape, size in zip(centres, shapes, np.bincount(labels), strict=True)
    ]
    return np.vstack(groups), labels


def _centres(rng: Generator, shapes: Floats, gap: float, scatter: float) -> Floats:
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


def _spoilt(rng: Generator, values: Floats) -> Floats:
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    for column in values.T:
        look = rng.integers(4)
        if look == 0:  # an amount
            column[:] = 100 * np.exp(column.clip(-6, 6) * rng.uniform(0.5, 1.5))
        elif look == 1:  # a count
            column[:] = (rng.uniform(2, 20) * np.exp(column.clip(-6, 6) * 0.6)).round()
        else:  # an age or a score
            column[:] = (50 + 12 * column).round()
    for _ in range(rng.integers(4)):
        values[rng.integers(len(values)), rng.integers(values.shape[1])] *= 100
    if rng.random() < 0.5:
        values[rng.random(values.shape) < rng.uniform(0, 0.05)] = np.nan
    return values
