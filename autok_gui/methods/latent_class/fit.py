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
from autok_gui.methods.sampled.em import Estimate, climb
from autok_gui.methods.sampled.models import FARTHEST, PosteriorModel, SweepModel
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.progress import Progress
from autok_gui.threads import THREADED_CELLS, in_threads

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
    converged: bool = True

    def encode(self, block: Dataset) -> Floats:
        """1 and the levels; then, for the numbers, being known, the value and its square."""
        values = block.points[:, self.levels]
        at_level = (values > self.spans[0]) & (values <= self.spans[1]) & _known(block, self.levels)
        known = _known(block, self.numbers)
        scores = (block.points[:, self.numbers] - self.centres) / self.spreads
        scores = scores.clip(-FARTHEST, FARTHEST) * known
        return np.column_stack([np.ones(len(block)), at_level, known, scores, scores**2])

    @property
    def class_shares(self) -> Floats:
        shares: Floats = np.exp(self.coefficients[0])
        return shares

    @property
    def answer_probabilities(self) -> Floats:
        """Levels × classes."""
        return np.exp(self.coefficients[1 : 1 + len(self.levels)])

    def parameter_count(self, dataset: Dataset) -> int:
        return int(self.coefficients.shape[1] * self.class_parameters(dataset) - 1)

    def class_parameters(self, dataset: Dataset) -> int:
        """Its share, all but one of each column's answers, and each number's mean and variance."""
        discrete = np.unique(_columns(dataset)[self.levels])
        return 1 + len(self.levels) - len(discrete) + 2 * len(self.numbers)

    def log_constant(self, dataset: Dataset) -> float:
        known = _known(dataset, self.numbers).sum(axis=0)
        return -float(known @ np.log(self.spreads * np.sqrt(2 * np.pi)))


class ClassTerms:
    """The terms of some rows, and the M step that turns each class's sums of them into a model."""

    def __init__(self, dataset: Dataset, progress: Progress) -> None:
        self.layout = _layout(dataset, progress)
        self.terms = np.ascontiguousarray(self.layout.encode(dataset).T)
        self._usual = self.terms.mean(axis=1)
        self._columns = np.unique(_columns(dataset)[self.layout.levels], return_inverse=True)[1]
        self._firsts = np.flatnonzero(np.diff(self._columns, prepend=-1))
        lengths = [0, 1, len(self._columns), *[len(self.layout.numbers)] * 3]
        self._parts = [slice(*ends) for ends in pairwise(np.cumsum(lengths).tolist())]
        self.parameters = self.layout.class_parameters(dataset)

    def maximise(self, sums: Floats) -> Floats:
        """With a prior. From classes × terms to terms × classes."""
        return self._coefficients(sums + PRIOR_ROWS * self._usual + 1e-9, np.add).T

    def maximise_likelihood(self, sums: Floats) -> Floats:
        """With no prior, for several fits at once: fits × classes × terms, in and out."""
        return self._coefficients(sums + 1e-9 * (self._usual + 1e-9), np.maximum)

    def _coefficients(self, sums: Floats, with_floor: np.ufunc) -> Floats:
        sizes, counts, known, totals, squares = (sums[..., part] for part in self._parts)
        answers = np.add.reduceat(counts, self._firsts, axis=-1)[..., self._columns]
        means = totals / known
        variances = with_floor(np.maximum(squares / known - means**2, 0), VARIANCE_FLOOR)
        parts = [
            np.log(sizes / sizes.sum(axis=-2, keepdims=True)),
            np.log(counts / answers),
            -(np.log(variances) + means**2 / variances) / 2,
            means / variances,
            -0.5 / variances,
        ]
        return np.concatenate(parts, axis=-1)


def discrete_dimensions(dataset: Dataset) -> Bools:
    few_values = dataset.value_counts <= MOST_LEVELS
    discrete: Bools = np.repeat(dataset.categorical, dataset.widths) | few_values
    return discrete


def fit_classes(sample: FitSample, ks: Sequence[int]) -> dict[int, SweepModel]:
    """Quickly, from two starts and with a prior."""
    classes = ClassTerms(sample.dataset, sample.progress)

    def fit(k: int) -> Estimate | None:
        members = sample.kmeans_labels(k) == np.arange(k)[:, None]
        anyhow = np.random.default_rng([sample.seed, k]).dirichlet(np.full(k, 0.3), len(sample)).T
        starts = ((1 - blur) * members + blur * anyhow for blur in BLURS)
        estimates = [
            climb(classes.terms, start, classes.maximise, sample.progress) for start in starts
        ]
        return max(filter(None, estimates), key=lambda each: each.log_likelihood, default=None)

    fits = in_threads(fit, ks) if classes.terms.size > THREADED_CELLS else map(fit, ks)
    return {
        k: replace(classes.layout, coefficients=best.coefficients, converged=best.converged)
        for k, best in zip(ks, fits, strict=True)
        if best
    }


def _layout(dataset: Dataset, progress: Progress) -> ClassProfiles:
    """A model that lacks only its coefficients."""
    discrete, varied = discrete_dimensions(dataset), np.ptp(dataset.points, axis=0) > 0
    indicators = np.repeat(dataset.categorical, dataset.widths)
    levels, spans = [], []
    for dimension in np.flatnonzero(discrete & varied):
        progress.check()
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


def _columns(dataset: Dataset) -> Ints:
    return np.repeat(np.arange(len(dataset.widths)), dataset.widths)


def _known(block: Dataset, dimensions: Ints) -> Bools:
    if block.blanks is None:
        return np.ones((len(block), len(dimensions)), bool)
    return ~block.blanks[:, _columns(block)[dimensions]]
