"""K-means (Lloyd, 1982), as a method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.kmeans.parameters import MAX_ITERATIONS, RESTARTS, START, Start
from autok_gui.methods.options import FitOptions

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted


class KMeans(Method):
    key, title = "kmeans", mark("K-means")
    use = mark("Compact groups in tables of any size.")
    parameters = (START, RESTARTS, MAX_ITERATIONS)
    stability_rows = 5000

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.kmeans.sweep import fit_kmeans

        return fit_kmeans(dataset.points, options, context.progress, context.on_point)

    def describe(self, fitted: Fitted) -> str:
        options = fitted.options
        span = {"low": fitted.partitions[0].k, "high": fitted.partitions[-1].k}
        if options[START] is Start.GROW and fitted.partitions[0].centres.shape[1] == 1:
            return tr(
                "K-means was fitted for k = {low} to {high}, by dynamic programming along the "
                "sorted values.",
                **span,
            )
        if options[START] is Start.GROW:
            return tr(
                "K-means was fitted for k = {low} to {high}, starting each k from its neighbours "
                "by splitting and removing clusters.",
                **span,
            )
        return tr(
            "K-means was fitted for k = {low} to {high}, keeping the best of {restarts} starts "
            "({start}) of at most {iterations} iterations.",
            restarts=options[RESTARTS],
            start="k-means++" if options[START] is Start.PLUS_PLUS else tr("random"),
            iterations=options[MAX_ITERATIONS],
            **span,
        )
