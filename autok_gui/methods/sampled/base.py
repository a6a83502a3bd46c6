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
    has_likelihood: ClassVar[bool] = False  # a mixture model, fitted by EM from k-means

    @abstractmethod
    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        """By k, leaving out any k at which the method has no fit."""

    def thorough_models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        """For when the method is chosen by hand, and may take longer than Automatic allows."""
        return self.models(sample, ks, options)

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
        from autok_gui.methods.sampled.models import likelihoods
        from autok_gui.methods.sampled.sweep import draw_sample, kmeans_starts, partitions_of

        progress = context.progress
        # The matrices are small, and one thread gives the same sums on every machine.
        with threadpool_limits(1, "blas"):
            ks, shortened = possible_range(dataset.points, options.k_min, options.k_max, progress)
            sample, sampled = draw_sample(
                dataset, self.sample_size(dataset), options.seed, progress
            )
            if self.has_likelihood:
                sample.kmeans = kmeans_starts(sample, ks)
            progress.report(0, message("fitting_sample", "Looking for groups"))
            # One group is no answer, but is what the likelihood of two is held against.
            baseline = [1] if self.has_likelihood and ks.start == 2 < ks[-1] else []
            models = self.thorough_models(sample, [*baseline, *ks], options)
            partitions = partitions_of({k: models[k] for k in ks if k in models}, dataset, progress)
            extras = likelihoods(models, sample.dataset)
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
        return Fitted(
            self.chosen_values(sample, options), partitions, (*shortened, *sampled), extras
        )
