"""Categories always leave gaps between rows. They make groups only if they go together."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats, sample_rows
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.kmeans.sweep import fit_kmeans
from autok_gui.methods.options import FitOptions
from autok_gui.methods.results import Verdict
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.selection.results import Recommendation

_MOST_ROWS = 2000
_SHUFFLES = 5
# How much lower L1 must be than with every column shuffled, beyond the shuffles' own scatter.
_LEAST_GAIN = {Verdict.WEAK: 0.04, Verdict.CLEAR: 0.25}


def discount_chance(
    dataset: Dataset, found: Recommendation, seed: int, progress: Progress
) -> Recommendation:
    """Lowers the verdicts on a table of categories alone that shuffled columns would match."""
    if not all(dataset.categorical) or len(dataset.widths) < 2 or found.k < 2:
        return found
    gain = _gain_over_shuffles(dataset, found.k, seed, progress)
    if gain >= _LEAST_GAIN[Verdict.CLEAR]:
        return found
    if gain >= _LEAST_GAIN[Verdict.WEAK]:
        lowered = {k: Verdict.WEAK for k, each in found.verdicts.items() if each is Verdict.CLEAR}
        reason = message("categories_loose", "The categories go together, but only loosely.")
        return replace(found, verdicts=found.verdicts | lowered, reasons=(reason,))
    reason = message(
        "categories_unrelated",
        "The categories go together no more than chance would have it, so the parts are just "
        "combinations of their values.",
    )
    return replace(found, verdicts=dict.fromkeys(found.verdicts, Verdict.NONE), reasons=(reason,))


def _gain_over_shuffles(dataset: Dataset, k: int, seed: int, progress: Progress) -> float:
    """The best share of L1 saved, at k or fewer groups: with many, both fit every row."""
    rng = np.random.default_rng(seed)
    points = dataset.points[sample_rows(len(dataset.points), _MOST_ROWS, seed)]
    columns = np.split(points, np.cumsum(dataset.widths)[:-1], axis=1)

    def l1_of(rows: Floats) -> Floats:
        l1 = np.zeros(k - 1)  # stays 0 where there are no more different rows than groups
        with suppress(UserError):
            fits = fit_kmeans(rows, FitOptions(seed=seed, k_max=k), progress).partitions
            l1[: len(fits)] = [each.l1 for each in fits]
        return l1

    shuffled = np.array(
        [l1_of(np.hstack([rng.permutation(each) for each in columns])) for _ in range(_SHUFFLES)]
    )
    by_luck = shuffled.mean(axis=0) - 3 * shuffled.std(axis=0)
    scale = np.maximum(shuffled.mean(axis=0), shuffled[:, 0].mean() / 4 or 1)
    return float(((by_luck - l1_of(points)) / scale).max())
