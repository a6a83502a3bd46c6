"""Seeded scenes of rings, threads and patches in two or three columns, with narrow gaps."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from autok_gui.arrays import Floats
from benchmarks import shapes
from benchmarks.generator import NOISE
from benchmarks.generator_parts import Drawn, ball, between, box, normal

Figure = Callable[[Generator, int], Floats]


def scene(rng: Generator) -> Drawn:
    """Figures dropped one by one wherever they leave a gap, even inside a ring."""
    k = between(rng, 2, 12)
    rows = between(rng, max(200, 70 * k), 3500)
    kinds = [FIGURES[i] for i in rng.integers(len(FIGURES), size=rng.choice([1, 2, 6]))]
    sizes = np.sort(rng.lognormal(0, rng.uniform(0.1, 0.7), k))[::-1]
    shares = sizes ** rng.uniform(0, 2) * rng.lognormal(0, 0.3, k)
    gap, parts = rng.uniform(1.3, 4), list[Floats]()
    for size, share in zip(sizes, shares / shares.sum(), strict=True):
        figure = kinds[rng.integers(len(kinds))](rng, max(20, int(rows * share)))
        parts.append(_dropped(rng, size * figure @ _turn(rng), parts, gap))
    return _finished(rng, parts)


def cluttered(rng: Generator) -> Drawn:
    """Large, thick figures of one density, close together over plenty of noise."""
    sizes, parts = np.sort(rng.lognormal(0, 0.4, between(rng, 3, 9)))[::-1], list[Floats]()
    for size in sizes:
        rows = int(2300 * size**2 / (sizes @ sizes))
        figure = FIGURES[rng.integers(1, len(FIGURES))](rng, max(40, rows))
        figure = figure + ball(rng, len(figure), 2) * rng.uniform(0.03, 0.1)
        parts.append(_dropped(rng, size * figure @ _turn(rng), parts, rng.uniform(1.5, 3)))
    return _finished(rng, parts, noisy=0.85)


def touching(rng: Generator) -> Drawn:
    """Thick figures that all but meet, or that a thin trail of rows joins."""
    k, parts = between(rng, 2, 5), list[Floats]()
    rows, trails = between(rng, 90, 600), []
    for size in np.sort(rng.lognormal(0, 0.3, k))[::-1]:
        figure = (_patch, _patch, _arc, _bar)[rng.integers(4)](rng, int(rows * size))
        figure = size * (figure + ball(rng, len(figure), 2) * 0.06) @ _turn(rng)
        parts.append(_dropped(rng, figure, parts, rng.uniform(0.6, 1.6)))
        if len(parts) > 1 and rng.random() < 0.4:
            others = np.vstack(parts[:-1])
            distances, closest = KDTree(others).query(parts[-1])
            ends = parts[-1][distances.argmin()], others[closest[distances.argmin()]]
            trails.append(np.linspace(*ends, between(rng, 3, 8))[1:-1])
    values, labels = _finished(rng, parts, noisy=0.1)
    values = np.vstack([values, *trails])
    return values, np.append(labels, np.full(len(values) - len(labels), NOISE))


def lattice(rng: Generator) -> Drawn:
    """Groups at even steps, whose edges overlap or whose corners meet, at times of uneven size."""
    across, down = rng.integers(2, 5), rng.integers(1, 4)
    centres = np.indices((across, down), float).reshape(2, -1).T
    centres[:, 0] += centres[:, 1] % 2 * rng.choice([0, 0, 0.5])
    shares = np.ones(len(centres))
    if rng.random() < 0.5:
        shares[rng.integers(len(centres))] = rng.uniform(2, 10)
    sizes = (between(rng, 60 * len(centres), 2500) * shares / shares.sum()).astype(int) + 10
    form = (normal, normal, normal, ball, _diamond)[rng.integers(5)]
    spread = rng.uniform(0.11, 0.24) if form is normal else rng.uniform(0.19, 0.235)
    spreads = spread * rng.uniform(1 - rng.choice([0, 0, 0.7]), 1, len(centres))
    parts = [c + s * form(rng, n, 2) for c, s, n in zip(centres, spreads, sizes, strict=True)]
    return _finished(rng, parts, noisy=0.05)


def concentric(rng: Generator) -> Drawn:
    """Rings around one centre, often with a core, and at times with patches beside them."""
    k, width = between(rng, 2, 5), int(rng.choice([2, 2, 2, 3]))
    radii, rows = np.cumsum(rng.uniform(0.7, 1.5, k)), between(rng, 100, 600)
    thickness, growth = rng.uniform(0.005, 0.12), rng.uniform(0, 1)
    parts = []
    for radius in radii:
        count = int(rows * (radius / radii[0]) ** growth / k**0.3)
        around = rng.normal(size=(count, width))
        if width == 2:
            angles = 2 * np.pi * _along(rng, count)
            around = np.column_stack([np.cos(angles), np.sin(angles)])
        around /= np.linalg.norm(around, axis=1, keepdims=True)
        parts.append(around * rng.normal(radius, thickness, (count, 1)))
    if rng.random() < 0.5:
        parts[0] = _patch(rng, len(parts[0]), width) * radii[0] * rng.uniform(0.1, 0.6)
    for _ in range(rng.choice([0, 0, 1, 3]) * (width == 2)):
        parts.append(_dropped(rng, _patch(rng, rows // 2) * rng.uniform(0.1, 1), parts, 3))
    return _finished(rng, parts)


def stripes(rng: Generator) -> Drawn:
    """Long lines or waves side by side, which k-means cuts across."""
    k, rows = between(rng, 2, 6), between(rng, 60, 500)
    length, bend = rng.uniform(3, 12), rng.choice([0, 0, rng.uniform(0.3, 1.5)])
    thickness, parts = rng.uniform(0.01, 0.16), []
    for offset in np.cumsum(rng.uniform(0.9, 1.4, k)):
        count = int(rows * rng.uniform(0.6, 1.4))
        along = (_along(rng, count) - 0.5) * length * rng.uniform(0.7, 1)
        if rng.random() < 0.2:
            along = rng.normal(0, length / 4, count)
        across = offset + bend * np.sin(along * 5 / length) + rng.normal(0, thickness, count)
        parts.append(np.column_stack([along, across]))
    turn = _turn(rng) if rng.random() < 0.6 else np.eye(2)
    return _finished(rng, [part @ turn for part in parts])


def spirals(rng: Generator) -> Drawn:
    arms, rows, turns = between(rng, 2, 4), between(rng, 90, 700), rng.uniform(0.8, 2)
    noise, parts = rng.uniform(0, 0.06) / arms / turns, []
    radii = 0.15 + 0.85 * _along(rng, rows) ** rng.uniform(0.5, 1)
    for arm in range(arms):
        angles = 2 * np.pi * (turns * radii + arm / arms)
        values = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        parts.append(values + rng.normal(0, noise, values.shape))
    return _finished(rng, parts)


def classic(rng: Generator) -> Drawn:
    """Moons, circles and chain links, at times in a table with more columns."""
    values, labels = shapes.CURVED[rng.integers(len(shapes.CURVED))](rng)
    if rng.random() < 0.25:
        values = values @ rng.normal(size=(values.shape[1], between(rng, 3, 10)))
        values += rng.normal(0, 0.03, values.shape)
    return values, labels


def _along(rng: Generator, rows: int) -> Floats:
    """From 0 to 1. Drawn figures are often evenly spaced, and measured ones never."""
    return rng.random(rows) if rng.random() < 0.6 else np.arange(rows) / rows


def _patch(rng: Generator, rows: int, width: int = 2) -> Floats:
    form = (normal, ball, ball, box)[rng.integers(4)]
    values = form(rng, rows, width)
    if form is not normal and rng.random() < 0.3:  # evenly filled, as if drawn by hand
        values = form(rng, 4 * rows, width)
        while len(values) > rows:
            spacing = KDTree(values).query(values, 2)[0][:, 1] * rng.uniform(1, 1.3, len(values))
            values = values[spacing.argsort()[-max(rows, len(values) * 7 // 8) :]]
    return values * rng.lognormal(-0.7 - (form is normal) / 2, 0.25, width)


def _diamond(rng: Generator, rows: int, width: int) -> Floats:
    return box(rng, rows, width) @ np.array([[1, 1], [-1, 1]]) * 0.62


def _bar(rng: Generator, rows: int) -> Floats:
    return box(rng, rows, 2) * [1, rng.uniform(0.02, 0.25)]


def _arc(rng: Generator, rows: int, sweep: float | None = None) -> Floats:
    angles = _along(rng, rows) * (sweep or rng.uniform(2, 5))
    radii = 1.3 + rng.uniform(-1, 1, (rows, 1)) * rng.uniform(0.005, 0.25)
    return radii * np.column_stack([np.cos(angles), np.sin(angles)])


def _ring(rng: Generator, rows: int) -> Floats:
    return _arc(rng, rows, 2 * np.pi)


def _letter(rng: Generator, rows: int) -> Floats:
    """Strokes that branch off one another, like an L, a T or a Z."""
    strokes = [np.array([[-1.0, 0], [1, 0]])]
    for _ in range(between(rng, 1, 4)):
        start = np.array([[1, 0], [0.5, 0.5], [0, 1]])[rng.integers(3)] @ strokes[-1]
        strokes.append(np.array([start, start + _turn(rng)[0] * rng.uniform(1, 2)]))
    starts, ends = np.array(strokes)[rng.integers(len(strokes), size=rows)].transpose(1, 0, 2)
    values = starts + rng.random((rows, 1)) * (ends - starts)
    return values + ball(rng, rows, 2) * rng.uniform(0.02, 0.15)


FIGURES: tuple[Figure, ...] = (_patch, _patch, _bar, _arc, _ring, _letter)


def _turn(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _dropped(rng: Generator, figure: Floats, earlier: list[Floats], gap: float) -> Floats:
    """Moved out from a random spot until `gap` times the rows' spacing lies around it."""
    if not earlier:
        return figure
    others = np.vstack(earlier)
    tree = KDTree(others)
    spacing = max(np.median(KDTree(each).query(each, 5)[0][:, -1]) for each in (figure, others))
    figure = figure - figure.mean(axis=0) + rng.normal(others.mean(axis=0), others.std(axis=0) / 3)
    step = _turn(rng)[0] * max(spacing, 0.05)
    while tree.query(figure)[0].min() < gap * spacing:
        figure = figure + step
    return figure


def _finished(rng: Generator, parts: list[Floats], noisy: float = 0.25) -> Drawn:
    """Over scattered noise, with the chance `noisy`."""
    values = np.vstack(parts)
    labels = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    count = int(len(values) * rng.uniform(0.01, 0.12)) * (rng.random() < noisy)
    noise = rng.uniform(values.min(axis=0), values.max(axis=0), (count, values.shape[1]))
    return np.vstack([values, noise]), np.append(labels, np.full(count, NOISE))
