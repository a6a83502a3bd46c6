"""A method that fits a model for each k on a sample. Light to import."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.options import FitOptions
from autok_gui.notices import Message

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted
    from autok_gui.methods.sampled.models import SweepModel
    from autok_gui.methods.sampled.sample import FitSample


class SampledMethod(Method):
    """Automatic can try these cheaply, since several share one `FitSample`."""

    stability_rows = 1000
    starts_from_kmeans: ClassVar[bool] = False

    @abstractmethod
    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        """By k, leaving out any k at which the method has no fit."""

    @abstractmethod
    def advantage(self, options: FitOptions) -> Message:
        """Why it beat k-means, where it did."""

    def chosen_values(self, sample: FitSample, options: FitOptions) -> FitOptions:
        """With the values filled in that were left to the method."""
        return options

    def sample_size(self, dataset: Dataset) -> int:
        from autok_gui.methods.sampled.sample import graph_rows

        return graph_rows(dataset)

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.sampled.sweep import fit_on_a_sample

        return fit_on_a_sample(self, dataset, options, context)
