"""Gaussian mixtures (Banfield and Raftery, 1993), as a method."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.mixture.parameters import COVARIANCE, Covariance
from autok_gui.methods.options import FitOptions
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.notices import Message, message

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted, Storable
    from autok_gui.methods.sampled.models import SweepModel
    from autok_gui.methods.sampled.sample import FitSample

SAMPLE_ROWS = 6000  # 300 for each of 20 groups, which is enough for a covariance


class Mixture(SampledMethod):
    key, title = "mixture", mark("Gaussian mixture")
    use = mark("Long, slanted or overlapping groups. Says how sure each row's group is.")
    parameters = (COVARIANCE,)
    has_likelihood = True

    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        from autok_gui.methods.mixture.fit import fit_mixtures

        return fit_mixtures(sample, ks, options[COVARIANCE])

    def sample_size(self, dataset: Dataset) -> int:
        return SAMPLE_ROWS

    def stored_types(self) -> tuple[type[Storable], ...]:
        from autok_gui.methods.mixture.fit import GaussianComponents

        return (GaussianComponents,)

    def advantage(self, options: FitOptions) -> Message:
        if options[COVARIANCE] is Covariance.OWN:
            return message(
                "mixture_own_shapes",
                "These groups differ in shape or spread, so a mixture follows them better.",
            )
        return message(
            "mixture_slanted",
            "These groups are long and slanted, so a mixture follows them better.",
        )

    def describe(self, fitted: Fitted) -> str:
        covariances = {
            Covariance.BEST: tr("shared or separate covariances, chosen by BIC"),
            Covariance.SHARED: tr("one shared covariance"),
            Covariance.WHITENED: tr("one shared covariance, started on whitened columns"),
            Covariance.OWN: tr("a covariance for each component"),
        }
        return tr(
            "Gaussian mixtures ({covariances}) were fitted by EM for k = {low} to {high}, on at "
            "most 20 principal components and, in a long table, a sample of the rows.",
            covariances=covariances[fitted.options[COVARIANCE]],
            low=fitted.partitions[0].k,
            high=fitted.partitions[-1].k,
        )
