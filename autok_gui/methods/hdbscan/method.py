"""HDBSCAN (Campello, Moulavi and Sander, 2013), as a method."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.options import FitOptions
from autok_gui.methods.parameters import Parameter, Whole
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.notices import Message, message

if TYPE_CHECKING:
    from autok_gui.methods.results import Fitted, Storable
    from autok_gui.methods.sampled.models import SweepModel
    from autok_gui.methods.sampled.sample import FitSample

DENSITY_NEIGHBOURS = Parameter(
    "density_neighbours",
    mark("Neighbours for density"),
    mark("How many nearest rows tell how crowded a place is. More smooth over stray rows."),
    Whole(1, 50),
    5,  # of 2, 5 and 12, the best on the shape sets
    advanced=True,
)


class Hdbscan(SampledMethod):
    key, title = "hdbscan", mark("HDBSCAN")
    use = mark("Rings, threads and other shapes, even if some are denser than others.")
    parameters = (DENSITY_NEIGHBOURS,)
    follows_shapes = True

    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        from autok_gui.methods.hdbscan.fit import fit_hdbscan

        return fit_hdbscan(sample, ks, options[DENSITY_NEIGHBOURS])

    def stored_types(self) -> tuple[type[Storable], ...]:
        from autok_gui.methods.sampled.models import NearestSampled

        return (NearestSampled,)

    def advantage(self, options: FitOptions) -> Message:
        return message(
            "hdbscan_gaps",
            "These groups have uneven shapes or sizes, so following the gaps between them works "
            "better.",
        )

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "The HDBSCAN hierarchy (density from {neighbours} neighbours) was cut at its "
            "strongest splits for k = {low} to {high}, on at most 20 principal components and, in "
            "a long table, a sample of the rows. Stray rows joined the nearest group.",
            neighbours=fitted.options[DENSITY_NEIGHBOURS],
            low=fitted.partitions[0].k,
            high=fitted.partitions[-1].k,
        )
