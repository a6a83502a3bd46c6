"""K-means (Lloyd, 1982), as a method."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.options import FitOptions
from autok_gui.methods.parameters import OneOf, Parameter, Whole

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted


class Start(StrEnum):
    GROW = "grow"
    PLUS_PLUS = "k-means++"
    RANDOM = "random"


START_TITLES: dict[StrEnum, str] = {
    Start.GROW: mark("Grow and shrink"),
    Start.PLUS_PLUS: mark("k-means++"),
    Start.RANDOM: mark("Random"),
}
START = Parameter(
    "start",
    mark("Starts"),
    mark("Where k-means puts its first centres."),
    OneOf(START_TITLES),
    Start.GROW,
    advanced=True,
)
RESTARTS = Parameter(
    "restarts",
    mark("Restarts"),
    mark("How many starts are tried for each k. The best is kept."),
    Whole(1, 1000),
    10,
    advanced=True,
    needs=(START, (Start.RANDOM, Start.PLUS_PLUS)),
)
MAX_ITERATIONS = Parameter(
    "max_iterations",
    mark("Iteration cap"),
    mark("The most steps that one fit may take."),
    Whole(1, 10_000),
    300,
    advanced=True,
)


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
