"""All that the sample says about one partition, from its labels alone."""

from dataclasses import dataclass, replace

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.latent_class.fit import discrete_dimensions
from autok_gui.methods.partition import squared_distances
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.selection.evidence.columns import ColumnFit, fit_columns
from autok_gui.selection.evidence.connectivity import border_connectivity, nearest_neighbours
from autok_gui.selection.evidence.gaussians import GaussianFits, fit_gaussians
from autok_gui.selection.evidence.graph import graph_signals, intrinsic_dimension, neighbour_signals
from autok_gui.selection.evidence.moments import Moments, measure_moments
from autok_gui.selection.evidence.signals import FEW_ROWS, SURE
from autok_gui.selection.evidence.sketch import Sketch, sketch_of
from autok_gui.selection.evidence.valleys import Valleys, find_valleys

SILHOUETTE_ROWS = 600


@dataclass(frozen=True, eq=False)
class Validity:
    labels: Ints
    k: int
    valleys: Valleys
    fits: dict[str, float]  # log-likelihoods, which mean something only beside others
    signals: dict[str, float]


def measure_validity(sample: FitSample, labels: Ints, k: int) -> Validity:
    """`labels` use every value from 0 to k − 1, and k is at least 2."""
    found = validity_without_graph(sample, labels, k)
    on_graph = {name: float(each) for name, each in graph_signals(sample, labels, k).items()}
    return replace(found, signals=found.signals | on_graph)


def validity_without_graph(sample: FitSample, labels: Ints, k: int) -> Validity:
    sketch = sample.shared(sketch_of)
    groups = measure_moments(sketch, labels, k)
    valleys, gaussians = find_valleys(sketch, groups), fit_gaussians(sketch, groups)
    connectivity = border_connectivity(sketch, groups, sample.shared(_sketch_links))
    whole, width = sample.shared(_one_gaussian), sketch.points.shape[1]
    columns = fit_columns(sample, labels, k)
    shares, certainty = groups.counts / len(labels), np.log1p(valleys.certainty)
    signals = {
        "groups": np.log(k),
        "halves": k == 2,
        "evenness": -shares @ np.log(shares) / np.log(k),
        "smallest_share": np.log(shares.min() * k),
        "largest_share": shares.max(),
        "few_rows": np.sqrt(np.log(FEW_ROWS / groups.counts.clip(max=FEW_ROWS)).sum()),
        "least_valley": certainty.min(),
        "mean_valley": certainty.mean(),
        "best_valley": certainty.max(),
        "sure_valleys": np.log1p((1 + np.tanh(valleys.certainty - SURE)).sum() / 2),
        "least_depth": valleys.depth.min(),
        "mean_depth": valleys.depth.mean(),
        "mean_connectivity": np.sqrt(connectivity.mean()),
        "worst_connectivity": np.sqrt(connectivity.max()),
        "uncertainty": np.sqrt(gaussians.uncertainty),
        "round_gain": np.arcsinh((gaussians.round_fit - whole.round_fit) / width * 4),
        "shared_gain": np.arcsinh((gaussians.shared_fit - whole.shared_fit) * 4),
        "own_gain": np.arcsinh((gaussians.own_fit - whole.own_fit) * 4),
        "class_gain": np.arcsinh((columns.class_fit - sample.shared(_one_class).class_fit) * 8),
        "class_uncertainty": np.sqrt(max(columns.class_uncertainty, 0)),
        "best_discrete_column": columns.best_discrete**2,
        "mean_explained": columns.mean_explained,
        "columns_explained": np.log1p(columns.columns_explained),
        **_separation(sketch, groups),
        **_silhouettes(sample, groups),
        **neighbour_signals(sample, labels, k),
    }
    fits = {
        "round_fit": gaussians.round_fit,
        "shared_fit": gaussians.shared_fit,
        "own_fit": gaussians.own_fit,
        "class_fit": columns.class_fit,
    }
    return Validity(labels, k, valleys, fits, {n: float(v) for n, v in signals.items()})


def table_signals(sample: FitSample) -> dict[str, float]:
    """What kind of table it is, which decides how much each other signal means."""
    variances, dataset = sample.points.var(axis=0), sample.dataset
    values = dataset.value_counts
    return {
        "rows": np.log(len(sample)),
        "dimensions": np.log(len(variances)),
        "effective_dimensions": np.log(variances.sum() ** 2 / (variances @ variances + 1e-12) + 1),
        "intrinsic_dimension": np.log(sample.shared(intrinsic_dimension)),
        "rounding": np.sqrt(min(1, ((sample.unrounded - sample.points) ** 2).mean())),
        "discrete": float(discrete_dimensions(dataset).mean()),
        "two_valued": float((values == 2).mean()),
    }


def _separation(sketch: Sketch, groups: Moments) -> dict[str, float]:
    k, width = groups.means.shape
    pooled = np.einsum("k,kij->ij", groups.shares, groups.covariances)
    left = np.trace(pooled) / sketch.points.var(axis=0).sum()
    ridge = (0.01 + width / len(groups.labels)) * np.trace(pooled) / width + 1e-9
    centres = groups.means @ np.linalg.cholesky(np.linalg.inv(pooled + ridge * np.eye(width)))
    nearest = np.sqrt((squared_distances(centres, centres) + np.diag([np.inf] * k)).min(axis=1))
    return {
        "variance_left": np.log(left + 1e-3),
        "least_mahalanobis": np.log1p(nearest.min()),
        "mean_mahalanobis": np.log1p(nearest).mean(),
    }


def _silhouettes(sample: FitSample, groups: Moments) -> dict[str, float]:
    """Rousseeuw's (1987), among the sketch's first rows."""
    distances = sample.shared(_first_distances)
    labels, rows = groups.labels[: len(distances)], np.arange(len(distances))
    members = labels[:, None] == np.arange(len(groups.means))
    others = members.sum(axis=0) - members
    means = np.where(others > 0, distances @ members.astype(np.float32) / others.clip(1), 1e6)
    own, means[rows, labels] = means[rows, labels], 1e6
    rival = means.min(axis=1)
    scores = np.where(own < 1e6, (rival - own) / (np.maximum(rival, own) + 1e-12), 0)
    return {"silhouette": scores.mean(), "negative_silhouettes": np.sqrt((scores < 0).mean())}


def _first_distances(sample: FitSample) -> Floats:
    points = sample.shared(sketch_of).points[:SILHOUETTE_ROWS]
    return np.sqrt(squared_distances(points, points)).astype(np.float32)


def _sketch_links(sample: FitSample) -> Ints:
    return nearest_neighbours(sample.shared(sketch_of), most_groups=1)


def _one_gaussian(sample: FitSample) -> GaussianFits:
    sketch = sample.shared(sketch_of)
    return fit_gaussians(sketch, measure_moments(sketch, np.zeros(len(sample), int), 1))


def _one_class(sample: FitSample) -> ColumnFit:
    return fit_columns(sample, np.zeros(len(sample), int), 1)
