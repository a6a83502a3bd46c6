"""Seeded tables with groups, of the kinds that offices and laboratories keep."""

import numpy as np
from numpy.random import Generator

from autok_gui.arrays import Floats, Ints
from benchmarks.generator_parts import (
    Drawn,
    ball,
    between,
    box,
    group_labels,
    heavy,
    normal,
    place_centres,
    place_groups,
)

# Values from here up stand for a category's levels, so that a table can stay one array.
FIRST_LEVEL = 1e15


def as_levels(codes: Ints | Floats) -> Floats:
    return FIRST_LEVEL + codes


def personas(rng: Generator) -> Drawn:
    """Five-point answers in blocks of related questions, beside idle facts about each person."""
    k, topics = between(rng, 2, 6), between(rng, 3, 7)
    labels = group_labels(rng, k, most=1500)
    leanings = _distinct(rng, [-1, -1, 0, 1, 1], k, topics)[labels]
    leanings = leanings + rng.normal(0, rng.uniform(0, 0.3), leanings.shape)
    leanings = leanings.repeat(between(rng, 2, 4), axis=1)
    answers = 3 + rng.uniform(0.9, 1.4) * leanings + rng.normal(0, 0.8, leanings.shape)
    return _with_idle(rng, _blanked(rng, answers.round().clip(1, 5))), labels


def ticks(rng: Generator) -> Drawn:
    k = between(rng, 2, 6)
    labels, width = group_labels(rng, k, most=1500), between(rng, 4 * k, 40)
    liked = np.arange(width) % k == np.arange(k)[:, None]
    if rng.random() < 0.5:
        liked = _distinct(rng, [0, 0, 1], k, width) > 0
    chances = np.where(liked, rng.uniform(0.7, 0.95), rng.uniform(0.03, 0.18))[labels]
    ticked = (rng.random(chances.shape) < chances) * 1.0
    return _with_idle(rng, as_levels(ticked) if rng.random() < 0.5 else ticked), labels


def classes(rng: Generator) -> Drawn:
    """Categories that go together, at times beside numbers that differ between the groups too."""
    k, width = between(rng, 2, 7), between(rng, 4, 25)
    labels, sharpness, columns = group_labels(rng, k, most=1500), rng.uniform(0.1, 0.5), []
    for _ in range(width):
        chances = rng.dirichlet(np.full(between(rng, 2, 6), sharpness), k)[labels]
        columns.append((chances.cumsum(axis=1) < rng.random((len(labels), 1))).sum(axis=1))
    centres = rng.normal(0, rng.uniform(0.5, 2), (k, rng.choice([0, 0, 1, 3, 6])))
    values = np.hstack([as_levels(np.array(columns).T), rng.normal(centres[labels])])
    return _with_idle(rng, _blanked(rng, values)), labels


def measures_and_categories(rng: Generator) -> Drawn:
    """The groups lie in the numbers, and the flags and categories beside them are idle."""
    k, width = between(rng, 2, 6), between(rng, 2, 8)
    labels = group_labels(rng, k, most=1500)
    values, _ = place_groups(rng, k, width, rng.uniform(2.5, 5), 0.2, 0.2, labels=labels)
    levels = rng.integers(2, 5, between(rng, 1, 3))
    idle = rng.integers(levels, size=(len(labels), len(levels)))
    return np.hstack([values, as_levels(idle) if rng.random() < 0.6 else idle]), labels


def customers(rng: Generator) -> Drawn:
    """Orders rolled up: how often, how lately and how much, with totals that follow from those."""
    k = between(rng, 2, 5)
    labels = group_labels(rng, k, most=1500)
    habits = _distinct(rng, [0, 1, 2], k, 3)[labels]
    orders = 1 + rng.poisson(np.array([3, 8, 24])[habits[:, 0]])
    price = np.array([9, 35, 160])[habits[:, 1]] * rng.lognormal(0, 0.4 / np.sqrt(orders))
    since = np.array([0, 0, 400])[habits[:, 2]] + (200 * rng.beta(1, orders)).round()
    items = rng.poisson(4 * orders) + orders
    first = since + (200 * rng.beta(orders, 2)).round()
    shares = np.array([rng.multinomial(2 * n, [1 / 3] * 3) / (2 * n) for n in orders])
    extras = np.column_stack([items, price, price * items / orders, first, items / orders, shares])
    habits[:, 2] //= 2
    truth = np.unique(habits, axis=0, return_inverse=True)[1]
    kept = extras[:, rng.random(extras.shape[1]) < 0.6]
    return np.column_stack([orders, since, price * items, kept]), truth


def months(rng: Generator) -> Drawn:
    """Shapes over time, with each row's size taken out or nearly so."""
    k, width = between(rng, 2, 6), between(rng, 8, 48)
    labels, time = group_labels(rng, k, most=600), np.linspace(0, 1, width)
    waves = np.cos(2 * np.pi * (rng.integers(1, 4, (k, 1)) * time + rng.random((k, 1))))
    curves = 1 + rng.uniform(0, 0.5, (k, 1)) * waves + rng.uniform(-1, 1, (k, 1)) * (time - 0.5)
    values = curves[labels] * rng.normal(1, rng.uniform(0.04, 0.2), (len(labels), width))
    sizes = rng.lognormal(0, rng.choice([0, 0, 0.2]), (len(labels), 1))
    return values / values.mean(axis=1, keepdims=True) * sizes, labels


def small_group(rng: Generator) -> Drawn:
    """A handful of rows that are alike and far from all others."""
    k, width = between(rng, 1, 5), between(rng, 2, 8)
    labels = rng.integers(k, size=between(rng, 150, 2000))
    labels.sort()
    values, _ = place_groups(rng, k, width, rng.uniform(2.5, 6), 0.2, 0.2, labels=labels)
    away = rng.normal(size=width)
    away *= rng.uniform(5.5, 9) / np.linalg.norm(away)
    few = rng.normal(0, rng.uniform(0.4, 1), (between(rng, 6, 25), width))
    few += values.mean(axis=0) + away * values.std(axis=0)
    return np.vstack([values, few]), np.append(labels, np.full(len(few), k))


def body_sizes(rng: Generator) -> Drawn:
    """Species that differ in proportions, while overall size varies far more within each."""
    k, width = between(rng, 2, 5), between(rng, 3, 12)
    labels = group_labels(rng, k, most=800)
    size = rng.normal(0, rng.uniform(2, 10), (len(labels), 1)) * rng.uniform(0.7, 1.3, width)
    values, _ = place_groups(rng, k, width, rng.uniform(1.8, 3), 0.2, 0.1, labels=labels)
    return values + size, labels


def head_counts(rng: Generator) -> Drawn:
    """Places counted by age band or party. Their mixes differ, and their sizes far more."""
    k, width = between(rng, 2, 5), between(rng, 4, 12)
    labels, noise = group_labels(rng, k, most=600), rng.uniform(0.03, 0.1)
    shifts = place_centres(rng, np.eye(width)[None].repeat(k, 0), rng.uniform(3, 6), 0.8)
    mixes = rng.dirichlet(np.full(width, 6)) * np.exp(noise * rng.normal(shifts[labels]))
    sizes = rng.lognormal(rng.uniform(8, 11), rng.uniform(0.6, 1.4), (len(labels), 1))
    return rng.poisson(sizes * mixes) * 1.0, labels


def patients(rng: Generator) -> Drawn:
    """The healthy are alike, and each illness trails away from them in a direction of its own."""
    k, width = between(rng, 2, 4), between(rng, 3, 30)
    labels = group_labels(rng, k, most=900)
    labels = np.argsort(np.argsort(-np.bincount(labels)))[labels]
    rows, ill = len(labels), labels[:, None] > 0
    symptoms = rng.normal(size=(k, width)) * (rng.random((k, width)) < 0.8) + rng.normal(size=width)
    symptoms *= rng.uniform(4, 9) / np.linalg.norm(symptoms, axis=1, keepdims=True)
    severity = ill * rng.lognormal(0, rng.uniform(0.15, 0.45), (rows, 1))
    causes = rng.normal(size=(rows, 2)) @ rng.normal(0, rng.uniform(0, 0.7), (2, width))
    noise = (rng.normal(size=(rows, width)) + causes) * (1 + rng.uniform(0, 1.2) * severity)
    values = severity * symptoms[labels] + noise
    if rng.random() < 0.3:  # graded from 1 to 10, with most of the healthy at 1
        return (values * np.sign(symptoms[1] + 1e-9)).round().clip(0, 9) + 1, labels
    return np.exp(values / values.std(axis=0) * rng.uniform(0.05, 0.6, width)), labels


def wide(rng: Generator) -> Drawn:
    """Few samples of many genes."""
    k, width = between(rng, 2, 8), between(rng, 50, 400)
    labels = np.repeat(np.arange(k), [between(rng, 6, 50) for _ in range(k)])
    active = rng.random((k, width)) < rng.uniform(0.1, 0.6, (k, 1))
    causes = rng.normal(size=(len(labels), 4)) @ rng.normal(0, rng.uniform(0, 0.4), (4, width))
    return rng.normal((active * rng.normal(0, 1.5, (k, width)))[labels] + causes), labels


def handwriting(rng: Generator) -> Drawn:
    """Many groups, each a curved sheet of its own in many columns, and some much alike."""
    k, width, causes = between(rng, 3, 12), between(rng, 10, 60), between(rng, 2, 5)
    labels = np.repeat(np.arange(k), between(rng, 25, 160))
    kin = rng.normal(size=(3, width))[rng.integers(3, size=k)] * rng.uniform(0, 1)
    centres = (kin + rng.normal(size=(k, width))) * rng.uniform(0.5, 1)
    styles = rng.normal(size=(len(labels), 1, causes))
    sheets = (styles @ rng.normal(size=(k, causes, width))[labels])[:, 0] / causes**0.5
    values = centres[labels] + np.sin(sheets * rng.uniform(0.5, 1.2))
    return np.tanh(values + rng.normal(0, rng.uniform(0.1, 0.5), values.shape)), labels


def few_columns(rng: Generator) -> Drawn:
    """Plain groups in one to three rounded columns: in a row, on a grid, or in a tiny table."""
    k, width = between(rng, 2, 6), between(rng, 1, 3)
    labels = np.sort(np.arange(between(rng, 4 * k + 2, 1000)) % k)
    centres = _distinct(rng, list(range(k if width == 1 else 3)), k, width) * rng.uniform(5, 14)
    values = rng.normal(centres[labels])
    values = values.round(rng.integers(3))
    idle = rng.normal(size=(len(labels), rng.choice([0, 0, 1])))
    return np.hstack([values, idle]), labels


def shoppers(rng: Generator) -> Drawn:
    """A dense middle with looser groups around it, of which some touch it and some stand apart."""
    arms, width = between(rng, 2, 6), int(rng.choice([2, 2, 2, 3]))
    rows, form = between(rng, 20, 90), (normal, box, ball)[rng.integers(3)]
    parts = [form(rng, int(rows * rng.uniform(1, 2.5)), width) * rng.uniform(0.6, 1)]
    for angle in 2 * np.pi * (np.arange(arms) + rng.uniform(-0.1, 0.1, arms)) / max(arms, 3):
        spread = rng.uniform(0.8, 1.5, width)
        reach = (0.8 + spread.mean()) * rng.uniform(1.7, 2.7) * max(1, arms / 4.5)
        centre = reach * np.array([np.cos(angle + 0.8), np.sin(angle + 0.8), 0])[:width]
        parts.append(centre + spread * form(rng, int(rows * rng.uniform(0.6, 1.2)), width))
    labels = np.repeat(np.arange(arms + 1), [len(part) for part in parts])
    return (50 + 7 * np.vstack(parts)).round(rng.choice([0, 2])), labels


def faint(rng: Generator) -> Drawn:
    """Two or three round groups that differ a little in each of many columns."""
    k, width = between(rng, 2, 3), between(rng, 2, 128)
    labels = np.repeat(np.arange(k), between(rng, 100, 700))
    centres = _distinct(rng, [-1, 1], k, width) * rng.uniform(2, 6) / width**0.5
    return centres[labels] + (normal, heavy, ball)[rng.integers(3)](rng, len(labels), width), labels


def kinds(rng: Generator) -> Drawn:
    """A few products, each with its own fixed figures on every row."""
    k, width = between(rng, 2, 8), between(rng, 3, 10)
    labels = group_labels(rng, k, most=400)
    return rng.normal(size=(k, width))[labels], labels


def _distinct(rng: Generator, choices: list[int], k: int, width: int) -> Ints:
    """k different rows of these values."""
    while len(np.unique(rows := rng.choice(choices, (k, width)), axis=0)) < k:
        pass
    return rows


def _blanked(rng: Generator, values: Floats) -> Floats:
    return np.where(rng.random(values.shape) < rng.choice([0, 0.03, 0.1]), np.nan, values)


def _with_idle(rng: Generator, values: Floats) -> Floats:
    rows = len(values)
    facts = [rng.integers(18, 75, rows), rng.integers(1, 6, rows), *rng.integers(2, size=(4, rows))]
    return np.column_stack([values, *facts[: rng.choice([0, 0, 2, 2, 6])]])
