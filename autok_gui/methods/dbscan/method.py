"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996), as a method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from autok_gui.i18n import mark, number, tr
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.dbscan.parameters import EPS, FEWEST_MIN_POINTS, MIN_POINTS
from autok_gui.methods.distances.parameters import DISTANCE, DISTANCES
from autok_gui.methods.options import FitOptions

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted


_NEARLY_ALL = 0.8  # on this share of the rows or more, a small minimum means the same


class Dbscan(Method):
    key, title = "dbscan", mark("DBSCAN")
    use = mark("Rings, crescents and other shapes, and the outliers around them.")
    parameters = (DISTANCE, EPS, MIN_POINTS)
    sweeps, follows_shapes = False, True
    libraries = (("scikit-learn", "sklearn"),)

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.dbscan.fit import fit_dbscan

        return fit_dbscan(dataset.points, options, context.progress)

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "Clusters were found by DBSCAN (distance: {distance}; eps = {eps}, minimum points = "
            "{min_points}).",
            distance=DISTANCES.title(fitted.options[DISTANCE]),
            eps=number(fitted.options[EPS] or 0, 4),
            min_points=fitted.options[MIN_POINTS],
        )

    def explain_count(self) -> str:
        return tr(
            "DBSCAN is not told how many groups to find. Each dense crowd of rows is one, so the "
            "number follows from eps and the minimum points."
        )

    def for_a_share(self, fitted: Fitted, asked: FitOptions, share: float) -> FitOptions:
        min_points = round((fitted.options[MIN_POINTS] or 0) * share)
        if min_points < FEWEST_MIN_POINTS and share < _NEARLY_ALL:
            return asked.changed(eps=None, min_points=None)
        return fitted.options.changed(min_points=min_points)
