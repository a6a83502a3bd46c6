"""Affinity propagation (Frey and Dueck, 2007), as a method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from autok_gui.i18n import mark, number, tr
from autok_gui.methods.affinity.parameters import DAMPING, PREFERENCE
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.distances.parameters import DISTANCE, DISTANCES
from autok_gui.methods.options import FitOptions

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted


class AffinityPropagation(Method):
    key, title = "affinity", mark("Affinity propagation")
    use = mark("One real row to stand for each group. Best on small tables.")
    parameters = (DISTANCE, PREFERENCE, DAMPING)
    sweeps = False
    libraries = (("scikit-learn", "sklearn"),)
    stability_rows = 250

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.affinity.fit import fit_affinity

        return fit_affinity(dataset.points, options, context)

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "Clusters were found by affinity propagation (distance: {distance}; similarity: its "
            "negative square; preference = {preference}, damping = {damping}).",
            distance=DISTANCES.title(fitted.options[DISTANCE]),
            preference=number(fitted.options[PREFERENCE] or 0, 4),
            damping=fitted.options[DAMPING],
        )

    def explain_count(self) -> str:
        return tr(
            "Affinity propagation is not told how many groups to find. The number follows from "
            "the preference: a higher one gives more groups."
        )

    def for_a_share(self, fitted: Fitted, asked: FitOptions, share: float) -> FitOptions:
        return asked.changed(preference=(fitted.options[PREFERENCE] or 0) * share)
