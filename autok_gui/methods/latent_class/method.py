"""Latent class analysis (Lazarsfeld and Henry, 1968; Goodman, 1974), as a method."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.options import FitOptions
from autok_gui.methods.parameters import Parameter, Whole
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.notices import Message, message

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted, Storable
    from autok_gui.methods.sampled.models import SweepModel
    from autok_gui.methods.sampled.sample import FitSample

SAMPLE_ROWS = 20_000  # all of nearly any survey
REFIT_STARTS = 10

RANDOM_STARTS: Parameter[int | None] = Parameter(
    "random_starts",
    mark("Random starts"),
    mark("How many are tried for each k. 0 gives the quick, smoothed fit that Automatic uses."),
    Whole(0, 1000),
    None,
    advanced=True,
)


class LatentClass(SampledMethod):
    key, title = "latent-class", mark("Latent classes")
    use = mark("Categories, ticks and ratings, alone or beside numbers, even with blanks.")
    parameters = (RANDOM_STARTS,)
    has_likelihood = True

    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        from autok_gui.methods.latent_class.fit import fit_classes

        return fit_classes(sample, ks)

    def thorough_models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        from autok_gui.methods.latent_class.maximum_likelihood import fit_by_likelihood

        if options[RANDOM_STARTS] == 0:
            return self.models(sample, ks, options)
        return fit_by_likelihood(sample, ks, options[RANDOM_STARTS])

    def for_a_share(self, fitted: Fitted, asked: FitOptions, share: float) -> FitOptions:
        """A quick fit is tested with quick ones, and a thorough one with a few starts."""
        return asked.changed(random_starts=REFIT_STARTS if _is_thorough(fitted) else 0)

    def sample_size(self, dataset: Dataset) -> int:
        return SAMPLE_ROWS

    def stored_types(self) -> tuple[type[Storable], ...]:
        from autok_gui.methods.latent_class.fit import ClassProfiles

        return (ClassProfiles,)

    def advantage(self, options: FitOptions) -> Message:
        return message(
            "classes_of_answers",
            "These groups differ in which answers go together, so latent classes follow them "
            "better.",
        )

    def describe(self, fitted: Fitted) -> str:
        span = {"low": fitted.partitions[0].k, "high": fitted.partitions[-1].k}
        if _is_thorough(fitted):
            return tr(
                "Latent class models (multinomial for categories and ratings, normal for other "
                "numbers, blanks left out) were fitted by maximum likelihood for k = {low} to "
                "{high}, by EM from several starts and without survey weights.",
                **span,
            )
        return tr(
            "Latent class models (multinomial for categories and ratings, normal for other "
            "numbers, blanks left out) were fitted by EM for k = {low} to {high}, in a long table "
            "on a sample of the rows.",
            **span,
        )


def _is_thorough(fitted: Fitted) -> bool:
    from autok_gui.methods.likelihood import Likelihoods

    return fitted.extra(Likelihoods) is not None and fitted.options[RANDOM_STARTS] != 0
