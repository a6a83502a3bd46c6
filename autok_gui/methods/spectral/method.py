"""Spectral clustering (Ng, Jordan and Weiss, 2002), as a method."""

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

NEIGHBOURS: Parameter[int | None] = Parameter(
    "neighbours",
    mark("Neighbours"),
    mark("How many of its nearest rows each row is linked to."),
    Whole(2, 50),
    None,
    advanced=True,
)


class Spectral(SampledMethod):
    key, title = "spectral", mark("Spectral clustering")
    use = mark("Groups of any shape, in which each row is like its neighbours.")
    parameters = (NEIGHBOURS,)
    follows_shapes = True

    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        from autok_gui.methods.spectral.fit import fit_spectral

        return fit_spectral(sample, ks, options[NEIGHBOURS])

    def chosen_values(self, sample: FitSample, options: FitOptions) -> FitOptions:
        from autok_gui.methods.spectral.fit import neighbour_count

        return options.changed(neighbours=neighbour_count(sample, options[NEIGHBOURS]))

    def stored_types(self) -> tuple[type[Storable], ...]:
        from autok_gui.methods.sampled.models import NearestSampled

        return (NearestSampled,)

    def advantage(self, options: FitOptions) -> Message:
        return message(
            "spectral_links",
            "These groups are not round, so linking each row to its neighbours follows them "
            "better.",
        )

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "Spectral clustering was fitted for k = {low} to {high} on a graph of {neighbours} "
            "shared nearest neighbours, on at most 20 principal components and, in a long table, "
            "a sample of the rows. Beyond three components, the axes were first rescaled to even "
            "out the differences between neighbours.",
            neighbours=fitted.options[NEIGHBOURS],
            low=fitted.partitions[0].k,
            high=fitted.partitions[-1].k,
        )
