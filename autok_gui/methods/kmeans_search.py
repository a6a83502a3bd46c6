"""Find good centres for every k together: each fit is a start for its neighbours."""

from collections.abc import Callable

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans_sample import Fit, Sample
from autok_gui.methods.partition import squared_distances
from autok_gui.progress import Progress
import os
E_=lambda n,v:type(v)(os.environ.get(n,v))

BEYOND_TOP = 2
NEW_CENTRE_TRIALS = E_("TR",12)
FRESH_STARTS = E_("FR",24)


class Search:
    """Keeps the best fit so far for each k from 1 to a little beyond `top`."""

    def __init__(self, sample: Sample, top: int, seed: int, progress: Progress, rivals: int, tolerance: float) -> None:
        self.sample, self.progress = sample, progress
        self.top = top + BEYOND_TOP
        self.rivals, self.tolerance = rivals, tolerance
        self.rng = np.random.default_rng(seed)
        self.fits: dict[int, Fit] = {}
        self.offer(sample.points[None, :1])

    def offer(self, starts: Floats) -> None:
        fit = self.sample.race(starts, self.tolerance, self.progress, E_("HEAT",2))
        k = len(fit.centres)
        if k not in self.fits or fit.cost < self.fits[k].cost:
            self.fits[k] = fit

    def grow(self, k: int) -> None:
        """Try the fit for k - 1 with one more centre, where that would help most."""
        sample, centres = self.sample, self.fits[k - 1].centres
        least = sample.distances(centres).min(axis=0)
        trials = sample.points[sample.draw(least, NEW_CENTRE_TRIALS, self.rng)]
        for _ in range(2):
            trials, _ = sample.means((sample.distances(trials) < least).astype(sample.kind), trials)
        costs = np.minimum(sample.distances(trials), least) @ sample.weights
        best = trials[costs.argsort(kind="stable")[: self.rivals]]
        self.offer(np.stack([np.vstack([centres, trial]) for trial in best]))

    def shrink(self, k: int) -> None:
        """Try the fit for k + 1 without a centre that is little missed."""
        centres = self.fits[k + 1].centres
        distances = self.sample.distances(centres)
        least = distances.min(axis=0)
        members = distances == least
        distances[members] = np.inf
        losses = (np.minimum(distances.min(axis=0), 1e6) - least) * self.sample.weights
        spare = (members @ losses).argsort(kind="stable")[: self.rivals]
        self.offer(np.stack([np.delete(centres, one, axis=0) for one in spare]))

    def regroup(self, ks: range) -> None:
        """Try many fresh starts, cheaply: on the centres of the finest fit instead of on points."""
        finest = self.fits[self.top].centres
        sizes = np.bincount(self.sample.distances(finest).argmin(axis=0), self.sample.weights, self.top)
        outline = Sample(finest, sizes, np.float64)
        starts = outline.spread_starts(FRESH_STARTS, self.top, self.rng)
        for k in ks:
            centres = starts[:, :k]
            for _ in range(3):
                centres, costs = outline.step(centres)
            _, different = np.unique(costs.astype(np.float32), return_index=True)
            self.offer(centres[different[: self.rivals]])
