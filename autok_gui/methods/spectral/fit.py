"""Groups from the graph's first k eigenvectors, with one decomposition for every k."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.partition import label_type, squared_lengths
from autok_gui.methods.sampled.models import NearestSampled, SweepModel
from autok_gui.methods.sampled.neighbours import usual_count
from autok_gui.methods.sampled.sample import FitSample
from autok_gui.methods.sampled.stretch import stretched
from autok_gui.methods.spectral.graph import USUAL_VECTORS, find_spectrum

MOST_STEPS = 15  # the start is close already


def neighbour_count(sample: FitSample, asked: int | None) -> int:
    return min(asked or usual_count(len(sample)), len(sample) - 1)


def fit_spectral(
    sample: FitSample, ks: Sequence[int], neighbours: int | None
) -> dict[int, SweepModel]:
    sample, wanted = sample.shared(stretched), max(USUAL_VECTORS, *ks)
    spectrum = sample.shared(find_spectrum, neighbour_count(sample, neighbours), wanted)
    models: dict[int, SweepModel] = {}
    for k in ks:
        sample.progress.check()
        labels = _discretise(spectrum.vectors[:, :k]).astype(label_type(k))
        models[k] = NearestSampled(sample.origin, sample.axes, sample.unrounded, labels)
    return models


def _discretise(vectors: Floats) -> Ints:
    """K-means on the rows' directions, from the pivots of Damle, Minden and Ying (2019)."""
    directions = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-300)
    k, centres = vectors.shape[1], []
    # Pivoted QR: each next centre is the row that the earlier ones explain least.
    unexplained, basis = np.ones(len(directions)), np.zeros((k, k))
    for axis in basis:
        centres.append(directions[unexplained.argmax()])
        rest = centres[-1] - basis.T @ (basis @ centres[-1])
        axis[:] = rest / (np.linalg.norm(rest) + 1e-300)
        unexplained -= (directions @ axis) ** 2
    means, labels = np.array(centres), np.full(len(directions), -1)
    for _ in range(MOST_STEPS):
        moved = (squared_lengths(means) - 2 * directions @ means.T).argmin(axis=1)
        members = (moved == np.arange(k)[:, None]).astype(float)
        if (moved == labels).all():
            break
        labels, means = moved, members @ directions / members.sum(axis=1, keepdims=True).clip(1)
    return labels
