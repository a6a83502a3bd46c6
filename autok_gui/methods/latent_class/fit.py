"""Latent classes by EM: within a class, the columns are independent.

Categories and numbers with few values are multinomial, and other numbers normal (Hunt and
Jorgensen, 1999). A blank adds nothing to a row's likelihood.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.rounding import count_values
from autok_gui.methods.sampled.em import climb
from autok_gui.methods.sampled.models import FARTHEST, PosteriorModel, SweepModel
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.notices import message

MOST_LEVELS = 7  # as on the longest common rating scale
PRIOR_ROWS = 2.0  # typical rows added to each class, so that no answer is impossible in it
# Of a column's variance. A class of equal values, such as zeros, must not outweigh all else.
VARIANCE_FLOOR = 0.02
# K-means often splits on one idle category. From a blurred start, EM can leave that split.
BLURS = (0.0, 0.9)


@dataclass(frozen=True, eq=False)
class ClassProfiles(PosteriorModel):
    """A row is at a level if its value in that level's dimension lies in the level's span."""

    stored_as = "class_profiles"
    stored_fields = ("levels", "spans", "numbers", "centres", "spreads", "coefficients")

    levels: Ints  # the dimension of each level
    spans: Floats  # 2 × levels: above the first, up to the second
    numbers: Ints  # the dimensions that are normal
    centres: Floats
    spreads: Floats
    coefficients: Floats

    def encode(self, block: Dataset) -> Floats:
        """1 and the levels; then, for the numbers, being known, the value and its square."""
        values = block.points[:, self.levels]
        at_level = (values > self.spans[0]) & (values <= self.spans[1]) & _known(block, self.levels)
        known = _known(block, self.numbers)
        scores = (block.points[:, self.numbers] - self.centres) / self.spreads
        scores = scores.clip(-FARTHEST, FARTHEST) * known
        return np.column_stack([np.ones(len(block)), at_level, known, scores, scores**2])


def discrete_dimensions(dataset: Dataset) -> Bools:
    few_values = count_values(dataset.points) <= MOST_LEVELS
    discrete: Bools = np.repeat(dataset.categorical, dataset.widths) | few_values
    return discrete


def fit_classes(sample: FitSample, ks: Sequence[int]) -> dict[int, SweepModel]:
    layout = _layout(sample)
    terms = np.ascontiguousarray(layout.encode(sample.dataset).T)
    columns = np.unique(_columns(sample.dataset)[layout.levels], return_inverse=True)[1]
    usual = terms.mean(axis=1)
    models: dict[int, SweepModel] = {}
    for done, k in enumerate(ks):
        sample.progress.report(done / len(ks), message("trying_k", "Trying {k} groups", k=k))
        members = sample.kmeans_labels(k) == np.arange(k)[:, None]
        anyhow = np.random.default_rng([sample.seed, k]).dirichlet(np.full(k, 0.3), len(sample)).T
        starts = ((1 - blur) * members + blur * anyhow for blur in BLURS)
        estimates = [
            climb(terms, start, lambda sums: _maximise(sums, usual, columns), sample.progress)
            for start in starts
        ]
        best = max(filter(None, estimates), key=lambda each: each.log_likelihood, default=None)
        if best:
            models[k] = replace(layout, coefficients=best.coefficients)
    return models


def _layout(sample: FitSample) -> ClassProfiles:
    """A model that lacks only its coefficients."""
    dataset = sample.dataset
    discrete, varied = discrete_dimensions(dataset), np.ptp(dataset.points, axis=0) > 0
    indicators = np.repeat(dataset.categorical, dataset.widths)
    levels, spans = [], []
    for dimension in np.flatnonzero(discrete & varied):
        sample.progress.check()
        values = np.unique(dataset.points[:, dimension])
        edges = [-np.inf, *(values[1:] + values[:-1]) / 2, np.inf]
        # The low value of an indicator is one of the category's other levels.
        for span in list(pairwise(edges))[int(indicators[dimension]) :]:
            levels.append(dimension)
            spans.append(span)
    numbers = np.flatnonzero(~discrete)
    measured = dataset.points[:, numbers]
    return ClassProfiles(
        np.array(levels, np.intp),
        np.reshape(spans, (-1, 2)).T,
        numbers,
        measured.mean(axis=0),
        measured.std(axis=0),
        np.empty((0, 0)),
    )


def _maximise(sums: Floats, usual: Floats, columns: Ints) -> Floats:
    """`usual` holds the terms' means over all rows, and `columns` the column of each level."""
    sums = sums + PRIOR_ROWS * usual + 1e-9
    sizes, counts, rest = np.split(sums, [1, 1 + len(columns)], axis=1)
    firsts = np.flatnonzero(np.diff(columns, prepend=-1))
    answers = np.add.reduceat(counts, firsts, axis=1)[:, columns]
    known, totals, squares = np.split(rest, 3, axis=1)
    means = totals / known
    variances = np.maximum(squares / known - means**2, 0) + VARIANCE_FLOOR
    return np.hstack(
        [
            np.log(sizes / sizes.sum()),
            np.log(counts / answers),
            -(np.log(variances) + means**2 / variances) / 2,
            means / variances,
            -0.5 / variances,
        ]
    ).T


def _columns(dataset: Dataset) -> Ints:
    return np.repeat(np.arange(len(dataset.widths)), dataset.widths)


def _known(block: Dataset, dimensions: Ints) -> Bools:
    if block.blanks is None:
        return np.ones((len(block), len(dimensions)), bool)
    return ~block.blanks[:, _columns(block)[dimensions]]
