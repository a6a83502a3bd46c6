"""Even groups, as a power diagram whose weights solve the dual of a transport problem."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.base import FitContext
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.partition import blocks, partition_from, squared_distances
from autok_gui.methods.results import Fitted, Model, Partition
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress

_ROWS_FOR_CENTRES, _ROWS_FOR_SIZES = 2_000, 50_000
_ROUNDS, _STEPS, _SETTLED = 30, 60, 1e-3
# Rows are shared out softly, and then ever more sharply. In mean squared distances from a centre:
_SOFT, _SHARPER = 0.1, (3e-2, 1e-2, 1e-3, 1e-4, 1e-5)
_ROUGHLY, _NEAR_ENOUGH = 0.02, 0.002  # of a group's quota


@dataclass(frozen=True, eq=False)
class Handicaps(Model):
    """A row joins the centre for which its squared distance plus the handicap is least."""

    stored_as, stored_fields = "handicaps", ("centres", "handicaps", "free_l1", "free_sizes")

    centres: Floats
    handicaps: Floats
    free_l1: float  # of plain k-means, to say what evenness cost
    free_sizes: Floats

    def predict(self, dataset: Dataset, progress: Progress) -> Ints:
        labels = np.empty(len(dataset), np.intp)
        for rows in blocks(len(dataset), max(self.centres.shape)):
            progress.check()
            costs = squared_distances(dataset.points[rows], self.centres) + self.handicaps
            labels[rows] = costs.argmin(axis=1)
        return labels


def fit_even(dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
    if dataset.loads is not None and not dataset.loads.any():  # as a sample's may be
        dataset = replace(dataset, loads=None)
    progress, partitions = context.progress, []
    free = fit_kmeans(dataset.points, options, progress)
    for done, start in enumerate(free.partitions):
        activity = message("trying_k", "Trying {k} groups", k=start.k)
        progress.report(done / len(free.partitions), activity)
        with threadpool_limits(1, "blas"):
            model = _evened(dataset, start, options.seed, progress)
        labels = model.predict(dataset, progress)
        if np.bincount(labels, minlength=start.k).all():
            partitions.append(partition_from(dataset.points, labels, model))
            context.on_point(partitions[-1])
    if not partitions:
        raise UserError(
            message(
                "cannot_even",
                "These rows cannot be shared out evenly, since most are alike or one holds most of "
                "the total. Choose more columns, or another total.",
            )
        )
    return Fitted(options, tuple(partitions), free.notices)


def _evened(dataset: Dataset, start: Partition, seed: int, progress: Progress) -> Handicaps:
    loads = np.ones(len(dataset)) if dataset.loads is None else dataset.loads
    k, centres = start.k, start.centres
    handicaps: Floats = np.zeros(k)
    quotas = np.full(k, 1 / k)
    if dataset.loads is None:  # whole rows, so that none is left torn between two groups
        quotas = (len(dataset) + np.arange(k)) // k / len(dataset)
    unit = start.l1 / len(dataset) or 1.0

    points, weights = _drawn(dataset.points, loads, _ROWS_FOR_CENTRES, seed)
    for _ in range(_ROUNDS):
        progress.check()
        costs = squared_distances(centres, points) / unit
        # Across a wide gap, only a softer sharing out shows which way to go.
        for softness in _SOFT * 10.0 ** np.arange(int(np.log10(1 + costs.mean())))[::-1]:
            handicaps = _balanced(costs, weights, quotas, handicaps, 10 * softness, _ROUGHLY)
        handicaps = _balanced(costs, weights, quotas, handicaps, _SOFT, _ROUGHLY)
        shares = _shared_out(costs, handicaps, _SOFT)[0] + 1e-12
        before, centres = centres, shares @ points / shares.sum(axis=1, keepdims=True)
        if np.square(centres - before).sum() < _SETTLED * k * unit:
            break

    points, weights = _drawn(dataset.points, loads, _ROWS_FOR_SIZES, seed)
    costs, tried = squared_distances(centres, points) / unit, []
    for softness in _SHARPER:
        progress.check()
        handicaps = _balanced(costs, weights, quotas, handicaps, softness, _NEAR_ENOUGH / 4)
        held = np.bincount((costs + handicaps[:, None]).argmin(axis=0), weights, k)
        tried.append((float(np.abs(held - quotas).max()) * k, handicaps))
        if tried[-1][0] < _NEAR_ENOUGH:
            break
    handicaps = min(tried, key=lambda each: each[0])[1]
    return Handicaps(centres, handicaps * unit, start.l1, np.bincount(start.labels, loads) * 1.0)


def _drawn(points: Floats, loads: Floats, most: int, seed: int) -> tuple[Floats, Floats]:
    """At most so many points, with weights that add up to 1. Heavy rows are never missed."""
    if len(points) <= most:
        return points, loads / loads.sum()
    order = np.random.default_rng(seed).permutation(len(points))
    marks = (np.arange(most) + 0.5) / most * loads.sum()
    rows, times = np.unique(np.searchsorted(loads[order].cumsum(), marks), return_counts=True)
    return points[order[rows]], times / most


def _shared_out(costs: Floats, handicaps: Floats, softness: float) -> tuple[Floats, Floats]:
    """Centres × points: the share of each point that each centre gets; and each point's cost."""
    shares = (costs + handicaps[:, None]) / -softness
    best = shares.max(axis=0)
    shares = np.exp(np.maximum(shares - best, -50))
    sums = shares.sum(axis=0)
    return shares / sums, -softness * (best + np.log(sums))


def _balanced(
    costs: Floats, weights: Floats, quotas: Floats, start: Floats, softness: float, slack: float
) -> Floats:
    def negative_dual(handicaps: Floats) -> tuple[float, Floats]:
        shares, least = _shared_out(costs, handicaps, softness)
        return float(quotas @ handicaps - weights @ least), quotas - shares @ weights

    limits = {"maxiter": _STEPS, "maxls": _STEPS, "ftol": 0, "gtol": slack / len(quotas)}
    found: Floats = minimize(negative_dual, start, jac=True, method="L-BFGS-B", options=limits).x
    return found
