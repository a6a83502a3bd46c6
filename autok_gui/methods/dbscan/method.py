"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996), as a method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from autok_gui.i18n import mark, number, tr
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.options import FitOptions
from autok_gui.methods.parameters import Parameter, Real, Whole
from autok_gui.notices import message

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted


FEWEST_MIN_POINTS = 3  # scaled down below this, the setting no longer means the same
_NEARLY_ALL = 0.8  # on this share of the rows or more, it still does

EPS: Parameter[float | None] = Parameter(
    "eps",
    mark("Reach (eps)"),
    mark("Rows this close are neighbours, after scaling."),
    Real(message("above_zero", "a number above 0"), lambda eps: eps > 0),
    None,
    is_distance=True,
)
MIN_POINTS: Parameter[int | None] = Parameter(
    "min_points",
    mark("Minimum points"),
    mark("How many rows must be within reach to start a group."),
    Whole(1, 10_000_000),
    None,
)


class Dbscan(Method):
    key, title = "dbscan", mark("DBSCAN")
    use = mark("Rings, crescents and other shapes, and the outliers around them.")
    parameters = (EPS, MIN_POINTS)
    sweeps, follows_shapes = False, True
    libraries = (("scikit-learn", "sklearn"),)

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.dbscan.fit import fit_dbscan

        return fit_dbscan(dataset.points, options, context.progress)

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "Clusters were found by DBSCAN (Euclidean distance, eps = {eps}, minimum points = "
            "{min_points}).",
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
