"""How well one Gaussian component for each group describes the rows (Fraley and Raftery, 2002)."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.selection.evidence.moments import Moments
from autok_gui.selection.evidence.sketch import Sketch

FLOOR = (
    1e-3  # of variance: without it, a group that is flat in one column would fit infinitely well
)
MIXTURE_ROWS = 1500
# Giving each row to one group counts against groups that overlap, so a part of that is forgiven.
LABEL_COST = 0.85


@dataclass(frozen=True)
class GaussianFits:
    """Fits are log-likelihoods for each row, up to a constant, less a charge for each parameter."""

    round_fit: float  # spherical components of any width
    shared_fit: float  # components with one shared covariance
    own_fit: float  # a mixture with a covariance for each
    uncertainty: float  # the mean posterior uncertainty under that mixture


def fit_gaussians(sample: Sketch, groups: Moments) -> GaussianFits:
    (count, width), k = sample.points.shape, len(groups.means)
    shares = np.maximum(groups.shares, 1e-12)
    entropy = -shares @ np.log(shares)
    pooled = np.einsum("k,kij->ij", shares, groups.covariances) + FLOOR * np.eye(width)
    variance = np.trace(pooled) / width
    charge = k * np.log(count) / count / 2  # BIC's

    variances = _steadied(groups, np.einsum("kii->k", groups.covariances) / width, variance, 3)
    round_fit = -width / 2 * shares @ np.log(variances) - entropy - charge * (width + 2)
    shared_fit = -np.linalg.slogdet(pooled).logabsdet / 2 - LABEL_COST * entropy
    usual = 0.9 * pooled + 0.1 * variance * np.eye(width)
    shapes = _steadied(groups, groups.covariances + FLOOR * np.eye(width), usual, width + 2)
    own_fit, uncertainty = _mixture(sample, shares, groups.means, shapes)
    return GaussianFits(
        float(round_fit),
        float(shared_fit - charge * (width + 1) / 2),
        own_fit - k * (width + 1) * (width + 2) / 2 / count,
        uncertainty,
    )


def _steadied(groups: Moments, own: Floats, usual: Floats, rows: int) -> Floats:
    """As if each group had a few more rows with the usual spread."""
    counts = np.maximum(groups.counts, 1).reshape(-1, *[1] * (own.ndim - 1))
    steadied: Floats = (counts * own + rows * usual) / (counts + rows)
    return steadied


def _mixture(sample: Sketch, shares: Floats, means: Floats, shapes: Floats) -> tuple[float, float]:
    points, weights = sample.points[:MIXTURE_ROWS], sample.weights[:MIXTURE_ROWS]
    whiteners = np.linalg.cholesky(np.linalg.inv(shapes))
    # Rows run along the last axis, where numpy is quick.
    turns, (k, width) = whiteners.swapaxes(1, 2), means.shape
    padded = np.concatenate([turns, -turns @ means[..., None]], axis=2).reshape(k * width, -1)
    offsets = (padded @ np.vstack([points.T, np.ones(len(points))])).reshape(k, width, -1)
    densities = np.einsum("kdn,kdn->kn", offsets, offsets) / -2
    densities += (np.log(shares) + np.log(np.einsum("kii->ki", whiteners)).sum(axis=1))[:, None]
    best = densities.max(axis=0)
    total = np.exp(np.maximum(densities - best, -50)).sum(axis=0)
    fit = np.average(best + np.log(total), weights=weights)
    return float(fit), float(np.average(1 - 1 / total, weights=weights))
