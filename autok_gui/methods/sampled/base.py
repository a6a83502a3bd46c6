"""A method that fits a model for each k on a sample. Light to import."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.options import FitOptions
from autok_gui.notices import Message, UserError, message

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
        from threadpoolctl import threadpool_limits

        from autok_gui.methods.kmeans.sweep import possible_range
        from autok_gui.methods.results import Fitted
        from autok_gui.methods.sampled.sweep import draw_sample, kmeans_starts, partitions_of

        progress = context.progress
        # The matrices are small, and one thread gives the same sums on every machine.
        with threadpool_limits(1, "blas"):
            ks, shortened = possible_range(dataset.points, options.k_min, options.k_max, progress)
            sample, sampled = draw_sample(
                dataset, self.sample_size(dataset), options.seed, progress
            )
            if self.starts_from_kmeans:
                sample.kmeans = kmeans_starts(sample, ks)
            progress.report(0, message("fitting_sample", "Looking for groups"))
            partitions = partitions_of(self.models(sample, ks, options), dataset, progress)
        if not partitions:
            raise UserError(
                message(
                    "no_fit",
                    "This method cannot find {k} or more groups in these rows. Choose another "
                    "method, such as Automatic.",
                    k=ks.start,
                )
            )
        for each in partitions:
            context.on_point(each)
        return Fitted(self.chosen_values(sample, options), partitions, (*shortened, *sampled))
