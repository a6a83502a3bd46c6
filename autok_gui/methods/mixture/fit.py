"""Gaussian mixtures by EM, with covariances shrunk as in Fraley and Raftery (2007).

Without that prior and a floor for rounding, EM fits spikes to small groups and to repeated values.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.mixture.parameters import Covariance
from autok_gui.methods.partition import squared_lengths
from autok_gui.methods.sampled.em import Estimate, climb
from autok_gui.methods.sampled.models import PosteriorModel, SweepModel, project
from autok_gui.methods.sampled.sample import FitSample, quick_kmeans

FLOOR = 1e-4  # of each axis's variance, or a group that is flat would fit infinitely well
RIDGE_ROWS = 0.1  # for each dimension: steadies a shared covariance when the rows are few


@dataclass(frozen=True, eq=False)
class GaussianComponents(PosteriorModel):
    stored_as, stored_fields = "gaussian_components", ("origin", "axes", "coefficients")

    origin: Floats
    axes: Floats
    coefficients: Floats
    converged: bool = True

    def encode(self, block: Dataset) -> Floats:
        return _quadratic_terms(project(block, self.origin, self.axes)).T

    def parameter_count(self, dataset: Dataset) -> int:
        width, k = self.axes.shape[1], self.coefficients.shape[1]
        covariances = k if self.coefficients[width + 1 :].any() else 1
        return int(k - 1 + k * width + covariances * width * (width + 1) // 2)

    def log_constant(self, dataset: Dataset) -> float:
        """With the Jacobian of the projection, so that the density is in the points' units."""
        stretches = np.linalg.norm(self.axes, axis=0)
        return len(dataset) * float(np.log(stretches / np.sqrt(2 * np.pi)).sum())


def fit_mixtures(
    sample: FitSample, ks: Sequence[int], covariance: Covariance
) -> dict[int, SweepModel]:
    tried = [covariance] if covariance is not Covariance.BEST else list(Covariance)[1:]
    models: dict[int, SweepModel] = {}
    for k in ks:
        scored = [
            (_bic(sample, estimate, each), estimate)
            for each in tried
            for start in _starts(sample, k, each)
            if (estimate := _estimate(sample, start == np.arange(k)[:, None], each))
        ]
        if scored:
            best = max(scored, key=lambda pair: pair[0])[1]
            models[k] = GaussianComponents(
                sample.origin, sample.axes, best.coefficients, best.converged
            )
    return models


def _estimate(sample: FitSample, members: Bools, covariance: Covariance) -> Estimate | None:
    start = members.astype(float)
    terms, noise = sample.shared(_sample_terms), sample.shared(_rounding_noise)
    if covariance is Covariance.OWN:
        return climb(terms, start, lambda sums: _own(sums, noise), sample.progress)
    # A shared covariance adds the same squares to every group, so they are left out of each step.
    count, width = sample.points.shape
    scatter = sample.points.T @ sample.points

    def maximise(sums: Floats) -> Floats:
        sizes, means = _sizes_and_means(sums, width)
        pooled = (scatter - (means.T * sizes) @ means) / count + noise
        pooled += RIDGE_ROWS * width / count * np.diag(np.diag(pooled))
        precision = np.linalg.inv(pooled)
        coefficients = _linear_part(sizes, means, precision[None])
        coefficients[0] -= (precision * scatter).sum() / count / 2  # the squares' mean part
        return coefficients

    found = climb(terms[: width + 1], start, maximise, sample.progress)
    if found is None:
        return None
    no_squares = np.zeros((len(terms) - width - 1, len(start)))
    return replace(found, coefficients=np.vstack([found.coefficients, no_squares]))


def _starts(sample: FitSample, k: int, covariance: Covariance) -> list[Ints]:
    if covariance is not Covariance.WHITENED or k == 1:
        return [sample.kmeans_labels(k), *sample.other_starts.get(k, ())]
    # Long groups side by side differ along one line only, and k-means would cut across them.
    whitened = sample.shared(invariant_coordinates)
    return [
        quick_kmeans(each, k, sample.seed, sample.progress) for each in (whitened, whitened[:, :1])
    ]


def invariant_coordinates(sample: FitSample) -> Floats:
    """Whitened, with the flattest direction first (Peña, Prieto and Viladomat, 2010)."""
    noise = np.diag(sample.shared(_rounding_noise))
    spreads = np.sqrt(sample.points.var(axis=0) + noise)
    unrounded = sample.unrounded / spreads
    kurtosis = (unrounded.T * squared_lengths(unrounded)) @ unrounded
    coordinates: Floats = sample.points / spreads @ np.linalg.eigh(kurtosis).eigenvectors
    return coordinates


def _own(sums: Floats, noise: Floats) -> Floats:
    """As if each group had a few more rows with the pooled covariance."""
    width = len(noise)
    sizes, means = _sizes_and_means(sums, width)
    first, second = _upper_triangle(width)
    scatters = np.empty((len(sums), width, width))
    scatters[:, first, second] = scatters[:, second, first] = sums[:, width + 1 :]
    scatters -= sizes[:, None, None] * means[:, :, None] * means[:, None]
    pooled, prior_rows = scatters.sum(axis=0) / sizes.sum(), width + 2
    covariances = (scatters + prior_rows * pooled) / (sizes + prior_rows)[:, None, None] + noise
    precisions = np.linalg.inv(covariances)
    squares = precisions[:, first, second] * np.where(first == second, -0.5, -1)
    return np.vstack([_linear_part(sizes, means, precisions), squares.T])


@cache
def _upper_triangle(width: int) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(width)
    return first, second


def _linear_part(sizes: Floats, means: Floats, precisions: Floats) -> Floats:
    slopes = (precisions @ means[..., None])[..., 0]
    constants = np.linalg.slogdet(precisions).logabsdet - (slopes * means).sum(axis=1)
    return np.vstack([np.log(sizes / sizes.sum()) + constants / 2, slopes.T])


def _sizes_and_means(sums: Floats, width: int) -> tuple[Floats, Floats]:
    sizes = sums[:, 0] + 1e-9
    return sizes, sums[:, 1 : width + 1] / sizes[:, None]


def _bic(sample: FitSample, estimate: Estimate, covariance: Covariance) -> float:
    """Schwarz's (1978), higher for the better, less what all the fits at one k have alike."""
    count, width = sample.points.shape
    covariances = estimate.coefficients.shape[1] if covariance is Covariance.OWN else 1
    parameters = covariances * width * (width + 1) / 2
    return float(2 * count * estimate.log_likelihood - parameters * np.log(count))


def _rounding_noise(sample: FitSample) -> Floats:
    """No group can be narrower than the rounding of its values."""
    errors = sample.unrounded - sample.points
    noise: Floats = errors.T @ errors / len(sample) + FLOOR * np.diag(sample.points.var(axis=0))
    return noise


def _sample_terms(sample: FitSample) -> Floats:
    return _quadratic_terms(sample.points)


def _quadratic_terms(points: Floats) -> Floats:
    """1, each coordinate and each product of two, as terms × rows."""
    columns = np.ascontiguousarray(points.T)
    products = (column * columns[first:] for first, column in enumerate(columns))
    return np.vstack([np.ones(len(points)), columns, *products])
