"""Seeded tables whose classes overlap, as those of field studies and clinics do.

A few hidden traits differ between the classes, and every column is a noisy reading of the traits.
"""

from typing import TypeVar

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from benchmarks.automatic.offices import as_levels
from benchmarks.generator_parts import Drawn

T = TypeVar("T")
CLASS_COUNTS = {2: 30, 3: 22, 4: 12, 5: 8, 6: 8, 7: 7, 8: 4, 9: 3, 10: 3, 12: 3}  # with weights
# How often a table's columns are plain, skewed, mostly zero, graded, flags and categories.
STYLES = {
    (1, 0, 0, 0, 0, 0): 25,
    (3, 2, 0, 0, 0, 0): 20,
    (2, 4, 2, 0, 0, 0): 10,
    (0, 1, 4, 0, 0, 0): 5,
    (0, 0, 0, 1, 0, 0): 7,
    (3, 2, 1, 2, 3, 1): 15,
    (0, 0, 0, 1, 8, 0): 8,
    (0, 0, 0, 0, 1, 2): 10,
}


def specimens(rng: Generator) -> Drawn:
    k, width = _pick(rng, CLASS_COUNTS), round(_log_uniform(rng, 4, 64))
    rows = round(_log_uniform(rng, max(60, 14 * k), min(1500, 400 * k)))
    shares = rng.dirichlet(np.full(k, _log_uniform(rng, 2, 60)))
    labels = np.repeat(np.arange(k), 4 + rng.multinomial(rows, shares))
    traits = _traits(rng, labels, round(_log_uniform(rng, 2, min(width, 16)) + k / 4))
    readings, style = _readings(rng, traits, width), np.array(_pick(rng, STYLES))
    forms = (_plain, _skewed, _mostly_zero, _graded, _flag, _category)
    chosen = rng.choice(len(forms), width, p=style / style.sum())
    values = [forms[form](rng, readings, at) for at, form in enumerate(chosen)]
    return np.column_stack(values), labels


def with_near_copies(rng: Generator) -> Drawn:
    """Relatives and repeated measurements form tight clumps, which are no classes of their own."""
    values, labels = specimens(rng)
    rows, width = values.shape
    size, changed = _log_uniform(rng, 4, max(5, rows / 40)), rng.uniform(0.02, 0.35)
    copied = rng.permutation(rows)[: 1 + round(_log_uniform(rng, 0.02, 0.9) * rows / size)]
    copies = copied.repeat(2 + rng.poisson(size, len(copied)))
    classmates = np.array([rng.choice(np.flatnonzero(labels == each)) for each in labels[copies]])
    is_changed = rng.random((len(copies), width)) < changed
    kin = np.where(is_changed, values[classmates], values[copies])
    kept = rng.permutation(rows)[len(copies) :]
    classes = np.unique(labels[np.append(kept, copies)], return_inverse=True)[1]
    return np.vstack([values[kept], kin]), classes


def _traits(rng: Generator, labels: Ints, count: int) -> Floats:
    """Within a class, they vary by about 1."""
    k, rows = labels.max() + 1, len(labels)
    own = rng.normal(0, rng.uniform(0, 0.7) / count**0.5, (k, count, count)) + np.eye(count)
    own *= rng.lognormal(0, rng.uniform(0, 0.45), (k, 1, 1))
    spread = (rng.normal(size=(rows, 1, count)) @ own[labels])[:, 0]
    spread *= rng.lognormal(0, rng.uniform(0, 0.35), (rows, 1))
    if rng.random() < 0.45:  # each class is made of a few strains or batches
        strains = 4 * labels + rng.integers(rng.integers(1, 5, k)[labels])
        spread += rng.normal(0, rng.uniform(1, 3.2) / count**0.5, (4 * k, count))[strains]
    if rng.random() < 0.2:  # something else, such as the site, cuts across the classes
        spread += rng.integers(2, size=(rows, 1)) * rng.normal(0, 2.5 / count**0.5, count)
    centres = _centres(rng, k, count)[labels] * _log_uniform(rng, 2.3, 8)
    if rng.random() < 0.3:  # some rows lie part of the way to the others
        centres *= 1 - rng.beta(0.5, rng.uniform(2, 6), (rows, 1))
    traits: Floats = centres + spread / spread.std()
    return traits


def _centres(rng: Generator, k: int, count: int) -> Floats:
    """Each new class branches off an earlier one. The usual gap to the nearest is 1."""
    centres, kinship = np.zeros((k, count)), rng.uniform(0, 1)
    lengths = np.arange(1, count + 1) ** -rng.uniform(0, 1.2)
    for new in range(1, k):
        step = rng.normal(size=count) * lengths
        step *= rng.lognormal(0, 0.3) / np.linalg.norm(step)
        centres[new] = kinship * centres[rng.integers(new)] + step
    gaps = np.linalg.norm(centres - centres[:, None], axis=2) + np.diag([np.inf] * k)
    scaled: Floats = (centres - centres.mean(axis=0)) / np.median(gaps.min(axis=1))
    return scaled


def _readings(rng: Generator, traits: Floats, width: int) -> Floats:
    """Standardised, with three for each column, since a category is the largest of several."""
    rows, count = traits.shape
    loadings = rng.normal(size=(count, 3 * width))
    loadings *= rng.random(loadings.shape) < rng.uniform(min(1, 1.5 / count), 1)
    loadings *= rng.lognormal(0, rng.uniform(0, 0.6), (count, 1))
    values = traits @ loadings / (np.linalg.norm(loadings, axis=0) + 1e-9)
    if rng.random() < 0.3:
        bends = rng.normal(0, rng.uniform(0.2, 0.7) / count**0.5, (count, 3 * width))
        values += rng.uniform(0.5, 2) * np.sin(traits @ bends + rng.uniform(0, 6, 3 * width))
    if rng.random() < 0.35:  # overall size
        sizes = rng.normal(0, _log_uniform(rng, 0.7, 4), (rows, 1))
        values += sizes * rng.uniform(0.6, 1.4, 3 * width)
    noise = _log_uniform(rng, 0.15, 1.3) * rng.lognormal(0, rng.uniform(0, 1), 3 * width)
    values += rng.normal(0, noise, values.shape)
    return np.asarray((values - values.mean(axis=0)) / values.std(axis=0)).T.reshape(width, 3, rows)


def _plain(rng: Generator, readings: Floats, at: int) -> Floats:
    return np.asarray((readings[at, 0] * _log_uniform(rng, 4, 100)).round())


def _skewed(rng: Generator, readings: Floats, at: int) -> Floats:
    return np.asarray(np.exp(readings[at, 0] * rng.uniform(0.2, 1.2)).round(2))


def _mostly_zero(rng: Generator, readings: Floats, at: int) -> Floats:
    excess = (readings[at, 0] - rng.uniform(-0.5, 1.3)).clip(0)
    return np.asarray((excess * rng.lognormal(0, rng.uniform(0, 0.7), len(excess))).round(2))


def _graded(rng: Generator, readings: Floats, at: int) -> Floats:
    steps = rng.integers(2, 10)
    return np.asarray(((readings[at, 0] + rng.uniform(0, 2)) * steps / 3.5).round().clip(0, steps))


def _flag(rng: Generator, readings: Floats, at: int) -> Floats:
    return np.asarray(readings[at, 0] > rng.normal(0, 0.6), float)


def _category(rng: Generator, readings: Floats, at: int) -> Floats:
    leanings = np.vstack([readings[at], -readings[at]])[: rng.integers(3, 7)]
    return as_levels((leanings + rng.normal(0, 0.7, (len(leanings), 1))).argmax(axis=0))


def _pick(rng: Generator, weights: dict[T, int]) -> T:
    chances = np.array(list(weights.values()))
    return list(weights)[rng.choice(len(weights), p=chances / chances.sum())]


def _log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))
