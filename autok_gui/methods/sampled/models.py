"""Models that place rows in two steps, of which the costly first is shared by a whole sweep."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.methods.options import MOST_GROUPS
from autok_gui.methods.partition import blocks, label_type, squared_lengths
from autok_gui.methods.results import Model
from autok_gui.notices import message
from autok_gui.progress import Progress

BLOCK_ROWS = 4096  # placing these takes well under the 0.2 s allowed for cancelling
BLOCK_CELLS = 1 << 21
FARTHEST = 1e6  # in standard deviations; squares of more could overflow
TREE_DIMENSIONS = 5  # with more, a k-d tree is slower than trying every sampled row


class SweepModel(Model):
    @abstractmethod
    def encode(self, block: Dataset) -> Floats | Ints:
        """The same for all the models of one sweep."""

    @abstractmethod
    def decode(self, encoded: Floats | Ints) -> Ints:
        """A label for each row."""

    def predict(self, dataset: Dataset, progress: Progress) -> Ints:
        labels = np.empty(len(dataset), label_type(MOST_GROUPS))
        for rows in placing_blocks(dataset, progress):
            labels[rows] = self.decode(self.encode(dataset.take(rows)))
        return labels


class PosteriorModel(SweepModel):
    """A mixture whose log-densities are linear in the terms that `encode` gives."""

    coefficients: Floats  # terms × groups
    converged: bool  # not kept in projects

    @abstractmethod
    def parameter_count(self, dataset: Dataset) -> int:
        """How many were free in the fit."""

    @abstractmethod
    def log_constant(self, dataset: Dataset) -> float:
        """What `coefficients` leave out of the log-likelihood of the rows that were fitted."""

    def decode(self, encoded: Floats | Ints) -> Ints:
        labels: Ints = (encoded @ self.coefficients).argmax(axis=1)
        return labels

    def membership(self, dataset: Dataset, progress: Progress) -> Floats:
        sureness = np.empty(len(dataset))
        for rows in placing_blocks(dataset, progress):
            densities = self.encode(dataset.take(rows)) @ self.coefficients
            sureness[rows] = posteriors(densities.T)[0].max(axis=0)
        return sureness

    @property
    def by_density(self) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class NearestSampled(SweepModel):
    """A row takes the label of the nearest sampled row, on the sample's principal axes."""

    stored_as, stored_fields = "nearest_sampled", ("origin", "axes", "points", "labels")

    origin: Floats
    axes: Floats
    points: Floats
    labels: Ints

    def encode(self, block: Dataset) -> Ints:
        projected = project(block, self.origin, self.axes)
        # For less than a whole block, importing the tree would cost more than it saves.
        if projected.shape[1] <= TREE_DIMENSIONS and len(projected) >= BLOCK_ROWS:
            from scipy.spatial import KDTree

            return np.asarray(KDTree(self.points).query(projected)[1])
        terms = np.vstack([-2 * self.points.T, squared_lengths(self.points)])
        padded = np.column_stack([projected, np.ones(len(projected))])
        return np.concatenate(
            [(padded[rows] @ terms).argmin(axis=1) for rows in blocks(len(padded), terms.shape[1])]
        )

    def decode(self, encoded: Floats | Ints) -> Ints:
        return self.labels[np.asarray(encoded, np.intp)]


def likelihoods(sweep: Mapping[int, SweepModel], fitted: Dataset) -> tuple[Likelihoods, ...]:
    """As a fit's extras. `fitted` holds the very rows that the models were fitted on."""
    models = {k: each for k, each in sweep.items() if isinstance(each, PosteriorModel)}
    if not models:
        return ()
    ks, count = sorted(models), len(fitted)
    encoded, totals, entropies = models[ks[0]].encode(fitted), [], []
    for k in ks:
        belonging, mean = posteriors((encoded @ models[k].coefficients).T)
        totals.append(count * mean + models[k].log_constant(fitted))
        doubt = -(belonging * np.log(belonging)).sum() / count
        entropies.append(1 - doubt / np.log(k) if k > 1 else 1.0)
    table = Likelihoods(
        count,
        np.array(ks),
        np.array(totals),
        np.array([models[k].parameter_count(fitted) for k in ks]),
        np.array(entropies),
        np.array([models[k].converged for k in ks]),
    )
    return (table,)


def project(block: Dataset, origin: Floats, axes: Floats) -> Floats:
    projected = (block.points - origin) @ axes
    # Far rows are drawn in along their own direction, which decides their group.
    reach = np.abs(projected).max(axis=1, keepdims=True)
    drawn_in: Floats = projected / np.maximum(reach / FARTHEST, 1)
    return drawn_in


def posteriors(densities: Floats) -> tuple[Floats, float]:
    """From log-densities of shape groups × rows: the probabilities, and the mean log-likelihood."""
    probabilities, log_likelihoods = row_posteriors(densities)
    return probabilities, float(log_likelihoods.mean())


def row_posteriors(densities: Floats) -> tuple[Floats, Floats]:
    """As `posteriors`, but with each row's log-likelihood, and for any leading axes."""
    best = densities.max(axis=-2, keepdims=True)
    odds = np.exp(np.maximum(densities - best, -40))  # less would be slow, and as good as 0
    total = odds.sum(axis=-2, keepdims=True)
    return odds / total, (best + np.log(total))[..., 0, :]


def placing_blocks(dataset: Dataset, progress: Progress) -> Iterator[slice]:
    activity = message("placing_rows", "Placing rows in their groups")
    width = max(dataset.points.shape[1], BLOCK_CELLS // BLOCK_ROWS)
    for rows in blocks(len(dataset), width, BLOCK_CELLS):
        progress.report(rows.start / len(dataset), activity)
        yield rows
