"""Flat views of many dimensions: principal components, linear discriminants and t-SNE."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods.child import supervised
from autok_gui.methods.partition import blocks
from autok_gui.notices import message
from autok_gui.progress import Progress

_MOST_ROWS = 50_000
_MOST_CELLS = 4_000_000
_MOST_EXACT, _SPARE_AXES, _ITERATIONS = 500, 20, 7
_MOST_COMPONENTS = 50  # kept before a finer view, as van der Maaten and Hinton (2008) advise
# With as many dimensions as rows, any grouping at all can be made to look perfect.
_ROWS_FOR_A_COMPONENT = 5
# Of the mean variance. A category that is constant inside each group has no spread to divide by.
_RIDGE = 0.05
_MOST_EMBEDDED = 2500  # t-SNE then takes about as long as people will wait
_PERPLEXITY = 30
_SECONDS_A_ROW = 0.005


@dataclass(frozen=True, eq=False)
class Projection:
    centre: Floats
    axes: Floats  # dimensions × axes; all zero for an axis that the points have no room for
    explained: Floats  # each axis's share of the variance that the view looks for

    def apply(self, points: Floats) -> Floats:
        places = np.empty((len(points), self.axes.shape[1]))
        for rows in blocks(*points.shape):
            # Not a matrix product, whose threads would take every core from the window.
            places[rows] = np.einsum("ij,kj->ik", points[rows] - self.centre, self.axes.T.copy())
        return places


def principal_components(points: Floats, count: int = 2) -> Projection:
    """Many columns are first narrowed by subspace iteration (Halko, Martinsson and Tropp 2011)."""
    sample = points[_sampled(points)]
    centre, width = sample.mean(axis=0), sample.shape[1]
    axes, explained = np.zeros((width, count)), np.zeros(count)
    if np.ptp(sample, axis=0).any():
        centred = sample - centre
        basis = np.eye(min(width, _MOST_EXACT))
        if width > _MOST_EXACT:
            basis = np.random.default_rng(0).normal(size=(width, count + _SPARE_AXES))
            for _ in range(_ITERATIONS):
                basis = np.linalg.qr(centred.T @ (centred @ basis[:, : len(sample)])).Q
        narrowed = centred @ basis if width > _MOST_EXACT else centred
        variances, turns = (part[..., ::-1] for part in np.linalg.eigh(narrowed.T @ narrowed))
        found = min(count, *sample.shape)
        axes[:, :found] = _unmirrored(basis @ turns[:, :found])
        explained[:found] = variances[:found].clip(0) / np.square(centred).sum()
    return Projection(centre, axes, explained)


def discriminants(points: Floats, labels: Ints) -> Projection:
    """The plane in which the groups lie furthest apart for their spread (Fisher 1936; Rao 1948).

    Two groups have only one such axis, so the other is the first principal component of the rest.
    """
    from scipy.linalg import eigh

    rows = _sampled(points)
    rows = rows[labels[rows] >= 0] if (labels[rows] >= 0).any() else rows
    count = np.clip(len(rows) // _ROWS_FOR_A_COMPONENT, 3, _MOST_COMPONENTS)
    reduced = principal_components(points, min(int(count), points.shape[1]))
    sample = reduced.apply(points[rows])
    sample -= sample.mean(axis=0)
    found, groups = np.unique(labels[rows], return_inverse=True)
    means = np.array([sample[groups == group].mean(axis=0) for group in range(len(found))])
    between, inside = means[groups], sample - means[groups]
    ridge = _RIDGE * (sample.var(axis=0).sum() * len(sample) / sample.shape[1] or 1.0)
    within = inside.T @ inside + ridge * np.eye(sample.shape[1])
    ratios, directions = (part[..., ::-1] for part in eigh(between.T @ between, within))
    axes = directions[:, :2].copy()
    if len(found) < 3:
        first = sample @ axes[:, 0]
        slopes = first @ sample / (first @ first or 1.0)
        second = principal_components(sample - np.outer(first, slopes)).axes[:, 0]
        axes[:, 1] = second - axes[:, 0] * (slopes @ second)
    explained = ratios[:2].clip(0) / (ratios.sum() or 1.0)
    axes = reduced.axes @ axes
    return Projection(reduced.centre, _unmirrored(axes / (np.abs(axes).max(0) + 1e-300)), explained)


def neighbour_embedding(points: Floats, progress: Progress) -> tuple[Ints, Floats]:
    """A sample of the points, and their places by t-SNE (van der Maaten and Hinton 2008)."""
    rows = sample_rows(len(points), _MOST_EMBEDDED)
    sample = points[rows]
    if sample.shape[1] > _MOST_COMPONENTS:
        sample = principal_components(sample, _MOST_COMPONENTS).apply(sample)
    activity = message("embedding", "Laying out neighbours (t-SNE)")
    return rows, supervised(partial(_embed, sample), _SECONDS_A_ROW * len(rows), activity, progress)


def _embed(points: Floats) -> Floats:
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    model = TSNE(perplexity=min(_PERPLEXITY, (len(points) - 1) / 3), random_state=0)
    with threadpool_limits(1):  # the order of its sums, and so the picture, depends on the threads
        return np.asarray(model.fit_transform(points), float)


def _sampled(points: Floats) -> Ints:
    return sample_rows(len(points), min(_MOST_ROWS, _MOST_CELLS // points.shape[1]))


def _unmirrored(axes: Floats) -> Floats:
    """An axis's sign is arbitrary, and would otherwise mirror the map from machine to machine."""
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]
    signed: Floats = axes * np.sign(largest)
    return signed
