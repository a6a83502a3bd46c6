"""Where the map puts rows and centres, for one pair of axes."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints
from autok_gui.charts.cloud import Bounds, Cloud, make_cloud
from autok_gui.charts.map_axes import Coordinate, Plane, coordinates
from autok_gui.charts.map_geography import true_aspect
from autok_gui.methods.extras import Exemplars
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

_MOST_SEARCHED = 20_000
# The mean of this many of a group's rows is within a pixel or two of the mean of all.
_ENOUGH = 500
_MOST_AVERAGED = 100_000


@dataclass(frozen=True, eq=False)
class MapLayout:
    plane: Plane
    across: Coordinate
    up: Coordinate
    cloud: Cloud
    home: Bounds  # holds the fitted rows; extreme ones would squash them into a corner
    unfitted: Ints  # the cloud's points that are extreme or unplaced rows
    beyond: int  # how many rows lie outside `home`

    @property
    def aspect(self) -> float | None:
        """On a geographic map, how much longer a degree is drawn up than across."""
        return true_aspect(self.home) if self.plane.view is MapView.PLACES else None

    @property
    def method(self) -> str:
        return "\n".join(filter(None, (self.across.method, self.up.method)))

    def places(self, rows: Ints) -> Floats:
        return np.column_stack([self.across.values[rows], self.up.values[rows]])

    def centres(self, analysis: Analysis) -> Floats:
        """By label: the place of the group's exemplar, or else its mean place."""
        means = self._means(analysis.clustering.labels, analysis.k)
        if exemplars := analysis.fitted.extra(Exemplars):
            places = self.places(analysis.features.rows[exemplars.points])
            return np.where(np.isfinite(places), places, means)
        return means

    def badge_places(self, analysis: Analysis, centres: Floats) -> Floats:
        if analysis.partition.model.by_centres and self.plane.view is not MapView.NEIGHBOURS:
            return centres
        return self._nearest_members(analysis.clustering.labels, centres)

    def _means(self, labels: Ints, k: int) -> Floats:
        """The mean place of each group's fitted rows; NaN if none of them has a place."""
        for count in (_MOST_AVERAGED, len(self.cloud.order)):
            groups = labels.take(self.cloud.order[:count]).astype(np.intp)
            groups[groups < 0] = groups[self.unfitted[self.unfitted < count]] = k
            sizes = np.bincount(groups, minlength=k + 1)[:k, None]
            if sizes.min(initial=_ENOUGH) >= _ENOUGH:
                break
        sums = [np.bincount(groups, v[:count], k + 1)[:k] for v in (self.cloud.x, self.cloud.y)]
        means: Floats = np.column_stack(sums) / np.where(sizes, sizes, np.nan)
        return np.add(means, self.cloud.origin, out=means)

    def _nearest_members(self, labels: Ints, centres: Floats) -> Floats:
        """The member nearest each centre, since the middle of a ring is not in the ring."""
        groups = labels.take(self.cloud.order[:_MOST_SEARCHED])
        places, home = self.cloud.places(slice(_MOST_SEARCHED)), self.home
        spans = np.array([home.right - home.left, home.top - home.bottom])
        nearest = centres.copy()
        for label, centre in enumerate(centres):
            if len(members := places[groups == label]):
                nearest[label] = members[np.hypot(*((members - centre) / spans).T).argmin()]
        return nearest


def lay_out(
    analysis: Analysis, plane: Plane, progress: Progress, table: Table | None = None
) -> MapLayout:
    """`table` stands in for the analysis's own, whose rare values may be private."""
    table, features = table or analysis.table, analysis.features
    across, up = coordinates(analysis, table, plane, progress)
    progress.check()
    cloud = make_cloud(across.values, up.values)
    is_fitted = np.zeros(table.row_count, bool)
    is_fitted[features.rows] = True
    fitted = is_fitted[cloud.order]
    (left, right), (bottom, top) = (_span(a.values[cloud.order[fitted]]) for a in (across, up))
    unfitted = np.flatnonzero(~fitted)
    x, y = (axis.values[cloud.order[unfitted]] for axis in (across, up))
    beyond = np.count_nonzero((x < left) | (x > right) | (y < bottom) | (y > top))
    return MapLayout(
        plane, across, up, cloud, Bounds(left, right, bottom, top), unfitted, int(beyond)
    )


def _span(values: Floats) -> tuple[float, float]:
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    margin = 0.0 if high > low else max(1.0, abs(low) / 10)
    return low - margin, high + margin
