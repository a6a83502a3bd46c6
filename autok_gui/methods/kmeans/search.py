"""Find good centres for every k together: each fit is a start for its neighbours."""

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans.hartigan import hartigan_from_many_starts
from autok_gui.methods.kmeans.sample import Fit, Stop, WeightedSample
from autok_gui.progress import Progress

# Shrinking into the top of the range repairs what growing got wrong there.
BEYOND_TOP = 2
NEW_CENTRE_TRIALS = 12
FRESH_STARTS = 24
# Beyond this k, fresh starts almost never beat a neighbour's fit.
MOST_RESTARTED = 20
OUTLINE_CELLS = 200
MOST_REGROUPED = 12


class Search:
    """Keeps the best fit so far for each k, from 1 to a little beyond `k_max`."""

    def __init__(
        self,
        sample: WeightedSample,
        k_max: int,
        stop: Stop,
        rivals: int,
        seed: int,
        progress: Progress,
    ) -> None:
        self._sample, self._stop, self._progress = sample, stop, progress
        self._rivals = rivals
        self._rng = np.random.default_rng(seed)
        self.top = k_max + BEYOND_TOP
        self.fits: dict[int, Fit] = {}
        self._offer(sample.points[None, :1])

    def grow(self, k: int) -> None:
        """Try the fit for k - 1 with one more centre, where that would help most."""
        sample, centres = self._sample, self.fits[k - 1].centres
        least = sample.distances(centres).min(axis=0)
        trials = sample.draw(least, NEW_CENTRE_TRIALS, self._rng)
        for _ in range(2):
            trials, _ = sample.means(sample.distances(trials) < least, trials)
        costs = np.minimum(sample.distances(trials), least) @ sample.weights
        best = trials[costs.argsort(kind="stable")[: self._rivals]]
        self._offer(np.stack([np.vstack([centres, trial]) for trial in best]))

    def shrink(self, k: int) -> None:
        """Try the fit for k + 1 without a centre that is little missed."""
        centres = self.fits[k + 1].centres
        distances = self._sample.distances(centres)
        least = distances.min(axis=0)
        members = distances == least
        ties = members.sum(axis=0) > 1
        distances[members] = np.inf
        detours = np.where(ties, 0, distances.min(axis=0) - least)
        losses = members @ (detours * self._sample.weights)
        spare = losses.argsort(kind="stable")[: self._rivals]
        self._offer(np.stack([np.delete(centres, one, axis=0) for one in spare]))

    def restart(self) -> None:
        """Race fresh starts for the lower k, where the best fit may be unlike its neighbours."""
        outline = self._outline()
        most = min(self.top - BEYOND_TOP, MOST_RESTARTED)
        starts = outline.spread_starts(FRESH_STARTS, most, self._rng)
        for k in range(2, most + 1):
            self._offer(outline.race(starts[:, :k], self._stop, self._progress).centres[None])

    def regroup(self) -> None:
        """For the lower k, move the groups of finer fits whole, as Lloyd's steps never can."""
        for finer in range(3, min(self.top, MOST_REGROUPED) + 1):
            means, sizes = self._cells_around(self.fits[finer].centres)
            within = self.fits[finer].cost
            for start, between in hartigan_from_many_starts(
                means, sizes, range(2, finer), self._rng
            ):
                if within + between < self.fits[len(start)].cost * (1 - self._stop.tolerance):
                    self._offer(start[None])
            self._progress.check()

    def _outline(self) -> WeightedSample:
        """The means of small cells, on which many starts cost as little as one on the sample."""
        sample, finest = self._sample, self.fits[self.top].centres
        if len(sample) <= OUTLINE_CELLS:
            return sample
        reach = np.sqrt(np.abs(sample.distances(finest).min(axis=0)))
        seeds = np.vstack([finest, sample.draw(reach, OUTLINE_CELLS, self._rng)])
        return WeightedSample(*self._cells_around(seeds), sample.precision)

    def _cells_around(self, seeds: Floats) -> tuple[Floats, Floats]:
        """The mean and weight of the points nearest to each seed."""
        cells = self._sample.distances(seeds).argmin(axis=0)
        means, sizes = self._sample.means(cells == np.arange(len(seeds))[:, None], seeds)
        return means, sizes.astype(float)

    def _offer(self, starts: Floats) -> None:
        fit = self._sample.race(starts, self._stop, self._progress)
        k = len(fit.centres)
        if k not in self.fits or fit.cost < self.fits[k].cost:
            self.fits[k] = fit
