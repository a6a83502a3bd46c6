"""Seeded single populations, with the awkward looks that real columns have."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats
from benchmarks.automatic.offices import as_levels
from benchmarks.generator_parts import Drawn, ball, between, box, heavy, skewed

Look = Callable[[Generator, Floats], Floats]


def crowd(rng: Generator) -> Drawn:
    rows = between(rng, 12, 3000) if rng.random() < 0.3 else between(rng, 28, 1000)
    width = between(rng, 30, 250) if rng.random() < 0.1 and rows < 300 else between(rng, 2, 24)
    width = 1 if rng.random() < 0.03 else width
    hidden = _hidden(rng, rows, width)
    looks = [LOOKS[i] for i in rng.integers(len(LOOKS), size=rng.choice([1, 1, 1, 2, 4]))]
    parts = np.array_split(hidden, min(len(looks), width), axis=1)
    values = np.hstack([look(rng, part) for look, part in zip(looks, parts, strict=False)])
    if rng.random() < 0.12:
        values = np.column_stack([values, rng.normal(50, 9, rows).round(1)])
    if rng.random() < 0.1:
        values[rng.random(values.shape) < 0.05] = np.nan
    return values, np.zeros(rows, int)


def short_crowd(rng: Generator) -> Drawn:
    """Few rows along one or two strong causes, where chance gaps look much like real ones."""
    rows, width = between(rng, 14, 160), between(rng, 2, 60)
    causes = rng.normal(size=(rows, rng.choice([1, 1, 1, 2])))
    loading = rng.uniform(0.7, 0.98)
    hidden = loading * causes[:, np.arange(width) % causes.shape[1]]
    hidden += np.sqrt(1 - loading**2) * rng.normal(size=hidden.shape)
    look = (_plain, _plain, _amounts, _ratings, _ceilings)[rng.integers(5)]
    return look(rng, hidden), np.zeros(rows, int)


def _hidden(rng: Generator, rows: int, width: int) -> Floats:
    """Standardised: unrelated, with a few common causes, or mixed anyhow."""
    values, relation = rng.normal(size=(rows, width)), rng.integers(6)
    if relation == 0:
        values = (box, box, ball, heavy, skewed)[rng.integers(5)](rng, rows, width)
    elif relation in (1, 2):
        loading = rng.uniform(0.4, 0.92)
        values = loading * rng.normal(size=(rows, 1)) + np.sqrt(1 - loading**2) * values
    elif relation == 3:
        causes = between(rng, 2, 5)
        values += (
            rng.uniform(0.5, 2) * rng.normal(size=(rows, causes))[:, np.arange(width) % causes]
        )
    elif relation == 4:
        values = values @ rng.normal(size=(width, width))
    return (values - values.mean(axis=0)) / values.std(axis=0)


def _plain(rng: Generator, hidden: Floats) -> Floats:
    return (50 + 10 * hidden).round(rng.choice([0, 3, 3]))


def _flat(rng: Generator, hidden: Floats) -> Floats:
    return 100 * rng.random(hidden.shape)


def _amounts(rng: Generator, hidden: Floats) -> Floats:
    return np.exp(3 + rng.uniform(0.4, 1.4) * hidden.clip(-6, 6)).round(2)


def _zeros(rng: Generator, hidden: Floats) -> Floats:
    """Zero at random, or for the lowest."""
    share = rng.uniform(0.2, 0.8) + rng.uniform(-0.1, 0.1, hidden.shape[1])
    ranks = hidden.argsort(axis=0).argsort(axis=0) / len(hidden)
    return _amounts(rng, hidden) * (
        (ranks if rng.random() < 0.25 else rng.random(hidden.shape)) > share
    )


def _ratings(rng: Generator, hidden: Floats) -> Floats:
    top = rng.choice([3, 5, 5, 5, 7, 10])
    spread, middle = top * rng.uniform(0.16, 0.3), (1 + top) / 2 + top * rng.uniform(0, 0.22)
    return (middle + spread * hidden).round().clip(1, top)


def _ceilings(rng: Generator, hidden: Floats) -> Floats:
    return (rng.uniform(75, 98) + 15 * hidden).clip(0, 100).round()


def _counts(rng: Generator, hidden: Floats) -> Floats:
    return rng.poisson(np.exp(0.5 * hidden.clip(-4, 4) + rng.uniform(-1, 2, hidden.shape[1]))) * 1.0


def _flags(rng: Generator, hidden: Floats) -> Floats:
    """Only loosely related: flags that follow one cause closely are two camps."""
    blurred = hidden + rng.normal(0, 1.2, hidden.shape)
    return (blurred > rng.uniform(0, 1.5, hidden.shape[1])) * 1.0


def _categories(rng: Generator, hidden: Floats) -> Floats:
    evenness = rng.choice([1, 100])
    chances = (rng.dirichlet(np.full(between(rng, 2, 7), evenness)) for _ in hidden.T)
    return as_levels(np.array([rng.choice(len(p), len(hidden), p=p) for p in chances]).T)


LOOKS: tuple[Look, ...] = (
    *(_plain, _plain, _flat, _amounts, _zeros, _zeros, _ratings, _ratings),
    *(_ceilings, _counts, _flags, _categories, _categories),
)
