"""Latent class analysis (Lazarsfeld and Henry, 1968; Goodman, 1974), as a method."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.options import FitOptions
from autok_gui.methods.sampled.base import SampledMethod
from autok_gui.notices import Message, message

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted, Storable
    from autok_gui.methods.sampled.models import SweepModel
    from autok_gui.methods.sampled.sample import FitSample

SAMPLE_ROWS = 6000  # 300 for each of 20 classes gives an answer's share to within 3 points


class LatentClass(SampledMethod):
    key, title = "latent-class", mark("Latent classes")
    use = mark("Categories, ticks and ratings, alone or beside numbers, even with blanks.")
    starts_from_kmeans = True

    def models(
        self, sample: FitSample, ks: Sequence[int], options: FitOptions
    ) -> dict[int, SweepModel]:
        from autok_gui.methods.latent_class.fit import fit_classes

        return fit_classes(sample, ks)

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
        return tr(
            "Latent class models (multinomial for categories and ratings, normal for other "
            "numbers, blanks left out) were fitted by EM for k = {low} to {high}, in a long table "
            "on a sample of the rows.",
            low=fitted.partitions[0].k,
            high=fitted.partitions[-1].k,
        )
