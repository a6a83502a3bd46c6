"""Agglomerative clustering with SciPy's seven linkages (Müllner, 2011), as a method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.distances.parameters import DISTANCE, DISTANCES
from autok_gui.methods.hierarchical.parameters import LINKAGE, LINKAGES
from autok_gui.methods.options import FitOptions

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted


class Hierarchical(Method):
    key, title = "hierarchical", mark("Hierarchical")
    use = mark("Groups within groups, drawn as a family tree.")
    parameters = (DISTANCE, LINKAGE)

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.hierarchical.fit import fit_hierarchical

        return fit_hierarchical(dataset.points, options, context.progress)

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "Agglomerative hierarchical clustering (distance: {distance}; linkage: {linkage}) was "
            "cut at k = {low} to {high}.",
            distance=DISTANCES.title(fitted.options[DISTANCE]),
            linkage=LINKAGES.title(fitted.options[LINKAGE]),
            low=fitted.partitions[0].k,
            high=fitted.partitions[-1].k,
        )
