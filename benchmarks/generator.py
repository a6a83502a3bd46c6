"""Seeded tables with known groups, or with none, for tuning and testing the choice of k."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from benchmarks.generator_parts import (
    Drawn,
    arc,
    ball,
    between,
    box,
    group_labels,
    heavy,
    normal,
    place_centres,
    place_groups,
    ring,
    row_count,
    skewed,
    thread,
)

NOISE = -1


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
    return Case(family, values, tuple(np.atleast_2d(labels)))


def _round_groups(rng: Generator) -> Drawn:
    """Centres anywhere in a box, as in most tutorials."""
    k, width = between(rng, 2, 10), between(rng, 2, 30)
    labels = group_labels(rng, k)
    centres = rng.uniform(-1, 1, (k, width)) * rng.uniform(8, 25) / width**0.6
    return centres[labels] + rng.normal(size=(len(labels), width)), labels


def _stretched(rng: Generator) -> Drawn:
    k, width = between(rng, 2, 10), between(rng, 2, 12)
    return place_groups(rng, k, width, gap=rng.uniform(1.7, 4), stretch=0.5, inequality=0.4)


def _overlapping(rng: Generator) -> Drawn:
    k, width = between(rng, 2, 8), between(rng, 2, 8)
    return place_groups(rng, k, width, gap=rng.uniform(1.3, 2), stretch=0.25, inequality=0.2)


def _many(rng: Generator) -> Drawn:
    k, width = between(rng, 10, 40), int(rng.choice([2, 2, 2, 3, 5, 10]))
    return place_groups(
        rng, k, width, rng.uniform(1.6, 3.5), rng.uniform(0, 0.3), rng.uniform(0, 0.25)
    )


def _shapes(rng: Generator) -> Drawn:
    """Boxes, discs, arcs and heavy tails, at times over scattered noise."""
    k, width = between(rng, 2, 10), int(rng.choice([2, 2, 3]))
    forms = [box, ball, arc, heavy, normal]
    forms = forms if rng.random() < 0.5 else [forms[rng.integers(4)]]
    values, labels = place_groups(rng, k, width, rng.uniform(1.8, 3.2), 0.3, 0.35, forms)
    if rng.random() < 0.25:
        count = int(len(values) * rng.uniform(0.01, 0.1))
        noise = rng.uniform(values.min(axis=0), values.max(axis=0), (count, width))
        return np.vstack([values, noise]), np.append(labels, np.full(count, NOISE))
    return values, labels


def _outlines(rng: Generator) -> Drawn:
    """Rings, threads and flat patches, which many small bells would fit better than one."""
    k, width = between(rng, 2, 7), int(rng.choice([2, 2, 2, 3]))
    forms = [ring, thread, box, ball]
    forms = forms if rng.random() < 0.3 else [forms[rng.integers(4)]]
    return place_groups(rng, k, width, rng.uniform(1.7, 2.8), rng.uniform(0, 0.3), 0.25, forms)


def _lopsided(rng: Generator) -> Drawn:
    """Groups as real tables have them: skewed, bent, and with floors that many rows sit on."""
    k, width, causes = between(rng, 2, 6), between(rng, 3, 30), between(rng, 2, 6)
    gap = rng.uniform(1.5, 2.8)
    hidden, labels = place_groups(rng, k, causes, gap, 0.3, 0.3, [skewed, heavy, normal])
    values = hidden @ rng.normal(size=(causes, width))
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    values += rng.normal(size=values.shape) * rng.uniform(0.05, 0.5, width)
    values = np.exp(values.clip(-6, 6) * rng.uniform(0.05, 0.8, width))
    floors = np.quantile(values, rng.uniform(0.05, 0.4), axis=0) * (rng.random(width) < 0.2)
    return np.maximum(values - floors, 0), labels


def _uneven(rng: Generator) -> Drawn:
    """Some groups close together and others far off, or much smaller."""
    k, width = between(rng, 3, 12), between(rng, 2, 6)
    labels = group_labels(rng, k, imbalance=rng.uniform(0, 1.5))
    return place_groups(rng, k, width, rng.uniform(1.8, 3), 0.2, 0.3, scatter=0.8, labels=labels)


def _nested(rng: Generator) -> Drawn:
    """Families of groups, such as species in genera. Either level is a right answer."""
    families, width = between(rng, 2, 5), between(rng, 2, 8)
    parts = [
        place_groups(
            rng, k, width, rng.uniform(1.5, 3), 0.25, 0.2, labels=group_labels(rng, k, most=1000)
        )
        for k in rng.integers(1, 4, families)
    ]
    shapes = np.array([np.eye(width) * values.std(axis=0).max() for values, _ in parts])
    centres = place_centres(rng, shapes, rng.uniform(2, 4), 0.2)
    values = np.vstack([v - v.mean(axis=0) + at for (v, _), at in zip(parts, centres, strict=True)])
    coarse = np.repeat(np.arange(families), [len(labels) for _, labels in parts])
    fine = 3 * coarse + np.concatenate([labels for _, labels in parts])
    return values, np.array([fine, coarse])


def _strays(rng: Generator) -> Drawn:
    """Groups with lone far rows around them, and at times one small far group."""
    k, width = between(rng, 2, 8), between(rng, 2, 10)
    values, labels = place_groups(rng, k, width, rng.uniform(2, 4), 0.25, 0.25)
    count = between(rng, 1, max(2, len(values) // 100))
    far = values.mean(axis=0) + rng.normal(size=(count + 1, width)) * 3 * values.std(axis=0)
    size = between(rng, 12, 40) * (rng.random() < 0.5)
    small = 2 * far[-1] - values.mean(axis=0) + rng.normal(size=(size, width))
    labels = np.concatenate([labels, np.full(count, NOISE), np.full(size, k)])
    return np.vstack([values, far[:-1], small]), labels


def _measurements(rng: Generator) -> Drawn:
    """Few groups in many columns that share causes, such as overall size."""
    k, width = between(rng, 2, 6), between(rng, 4, 30)
    labels = group_labels(rng, k, most=3000)
    causes = rng.normal(size=(3, width)) * rng.uniform(0, 0.8, (3, 1))
    within = rng.normal(size=(len(labels), width)) + rng.normal(size=(len(labels), 3)) @ causes
    within *= rng.lognormal(0, 0.2, (k, width))[labels]
    centres = rng.normal(size=(k, width)) * rng.uniform(3, 7) / width**0.45
    centres += rng.normal(size=(k, 1)) * rng.normal(size=width) * rng.uniform(0, 1.5)
    values = centres[labels] + within
    return np.exp(values / values.std(axis=0) * rng.uniform(0.05, 0.6, width)), labels


def _business(rng: Generator) -> Drawn:
    """Segments seen through amounts and counts, with idle columns, blanks and typos."""
    k, width = between(rng, 2, 9), between(rng, 2, 10)
    labels = group_labels(rng, k)
    centres = rng.normal(size=(k, width)) * rng.uniform(5, 12) / width**0.5
    values = centres[labels] + rng.normal(size=(len(labels), width))
    idle = rng.normal(size=(len(labels), rng.integers(width // 2 + 1)))
    return _spoilt(rng, np.hstack([values, idle])), labels


def _habits(rng: Generator) -> Drawn:
    """Segments that buy different products. Many amounts are 0, which leaves gaps in a segment."""
    k, products = between(rng, 2, 6), between(rng, 3, 8)
    labels = group_labels(rng, k, most=20_000)
    buys = rng.random((len(labels), products)) < rng.beta(0.5, 0.5, (k, products))[labels]
    levels = rng.normal(0, 0.7, (k, products))[labels] + rng.normal(0, 0.6, buys.shape)
    amounts = buys * 100 * np.exp(levels + rng.normal(0, 0.3, buys.shape))
    orders = buys * rng.poisson(4 * np.exp(0.7 * levels))
    traits = rng.normal(0, 2, (k, 3))[labels] + rng.normal(size=(len(labels), 3))
    return np.hstack([amounts, orders[:, : rng.integers(products)], traits]), labels


def _short(rng: Generator) -> Drawn:
    """A few dozen rows for each group, some dense and some loose."""
    k, width = between(rng, 2, 7), between(rng, 2, 5)
    labels = group_labels(rng, k, most=50 * k)
    forms = [normal, normal, box]
    return place_groups(rng, k, width, rng.uniform(1.6, 2.6), 0.25, 0.35, forms, labels=labels)


def _survey(rng: Generator) -> Drawn:
    k, width = between(rng, 2, 6), between(rng, 4, 25)
    labels = group_labels(rng, k, most=5000)
    opinions = rng.uniform(1, 5, (k, width))[labels]
    answers = opinions + rng.normal(0, rng.uniform(0.5, 1), opinions.shape)
    return answers.round().clip(1, 5), labels


def _single(rng: Generator) -> Drawn:
    """One population."""
    rows, width = row_count(rng, 40), between(rng, 2, 30)
    form = [normal, normal, normal, box, ball, heavy][rng.integers(6)]
    values = form(rng, rows, width)
    if rng.random() < 0.5:
        values = values @ rng.normal(size=(width, width))
    values /= values.std(axis=0)
    look = rng.integers(6)
    if look == 0:
        values = (values * rng.uniform(0.7, 1.2) + rng.uniform(2.5, 3.8)).round().clip(1, 5)
    elif look == 1:
        values = np.exp(values.clip(-6, 6) * rng.uniform(0.3, 1.5))
    elif look == 2:
        values = _spoilt(rng, values)
    elif look == 3:  # small counts, and yes or no
        values = rng.poisson(np.exp(values.clip(-4, 4) * 0.4 + rng.uniform(-1, 2, width))) * 1.0
        values[:, ::3] = rng.random(values[:, ::3].shape) < rng.uniform(0.1, 0.5)
    return values, np.zeros(rows, int)


FAMILIES: dict[str, Callable[[Generator], Drawn]] = {
    "round": _round_groups,
    "stretched": _stretched,
    "overlapping": _overlapping,
    "many": _many,
    "shapes": _shapes,
    "outlines": _outlines,
    "lopsided": _lopsided,
    "uneven": _uneven,
    "nested": _nested,
    "strays": _strays,
    "measurements": _measurements,
    "business": _business,
    "habits": _habits,
    "short": _short,
    "survey": _survey,
    "single": _single,
}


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
