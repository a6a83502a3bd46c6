"""K-means with groups of equal size or equal total (Aurenhammer, Hoffmann and Aronov, 1998)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from autok_gui.i18n import mark, tr
from autok_gui.methods.base import FitContext, Method
from autok_gui.methods.options import FitOptions

if TYPE_CHECKING:
    from autok_gui.methods.dataset import Dataset
    from autok_gui.methods.results import Fitted, Storable


class EvenSizes(Method):
    key, title = "even", mark("Even sizes")
    use = mark("Territories, classes or teams of equal size, or of equal total.")
    is_constrained = True
    stability_rows = 1000

    def fit(self, dataset: Dataset, options: FitOptions, context: FitContext) -> Fitted:
        from autok_gui.methods.even.fit import fit_even

        return fit_even(dataset, options, context)

    def stored_types(self) -> tuple[type[Storable], ...]:
        from autok_gui.methods.even.fit import Handicaps

        return (Handicaps,)

    def describe(self, fitted: Fitted) -> str:
        return tr(
            "K-means was fitted for k = {low} to {high}, and each centre was given a handicap that "
            "makes the groups even.",
            low=fitted.partitions[0].k,
            high=fitted.partitions[-1].k,
        )
