"""The EM algorithm (Dempster, Laird and Rubin, 1977), for any mixture with linear log-densities."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.sampled.models import posteriors
from autok_gui.progress import Progress

# Past these, only components that share one real group still drift.
MOST_STEPS = 30
TOLERANCE = 3e-4  # in log-likelihood for each row


@dataclass(frozen=True, eq=False)
class Estimate:
    coefficients: Floats  # terms × groups
    log_likelihood: float  # for each row
    converged: bool = False


def climb(
    terms: Floats, start: Floats, maximise: Callable[[Floats], Floats], progress: Progress
) -> Estimate | None:
    """The last estimate in which every group is the likeliest for some row, if there is one.

    `terms` is terms × rows, and `start` holds probabilities, groups × rows. `maximise` turns each
    group's weighted sums of the terms into coefficients.
    """
    belonging, kept, before = start, None, -np.inf
    for _ in range(MOST_STEPS):
        progress.check()
        coefficients = maximise(belonging @ terms.T)
        densities = coefficients.T @ terms
        belonging, fit = posteriors(densities)
        if (densities == densities.max(axis=0)).any(axis=1).all():
            kept = Estimate(coefficients, fit, abs(fit - before) < TOLERANCE)
        if abs(fit - before) < TOLERANCE:
            break
        before = fit
    return kept
