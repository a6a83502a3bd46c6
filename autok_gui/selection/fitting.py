"""Fit one method, and judge what it found."""

from collections.abc import Callable, Sequence

from autok_gui.arrays import Floats
from autok_gui.methods.base import FitContext
from autok_gui.methods.criterion import CurvePoint
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Fitted, Partition, Verdict
from autok_gui.progress import Progress
from autok_gui.selection.chance import discount_chance
from autok_gui.selection.recommend import recommend
from autok_gui.selection.results import Judged, Recommendation


def fit(
    dataset: Dataset,
    options: FitOptions,
    progress: Progress,
    on_point: Callable[[CurvePoint], None] = lambda _: None,
) -> Fitted:
    def count_groups(points: Floats, partitions: Sequence[Partition]) -> tuple[int, bool]:
        found = recommend(points, partitions, options.seed, progress)
        return found.k, found.verdicts[found.k] is Verdict.CLEAR

    method = METHODS[options.method]
    context = FitContext(progress, on_point, count_groups)
    return method.fit(dataset, method.own_options(options), context)


def judge(dataset: Dataset, fitted: Fitted, progress: Progress) -> Judged:
    seed = fitted.options.seed
    if fitted.own_verdict:
        k = fitted.partitions[0].k
        found = Recommendation(k, None, {k: fitted.own_verdict}, ())
    else:
        found = recommend(dataset.points, fitted.partitions, seed, progress)
    return Judged(fitted, discount_chance(dataset, found, seed, progress))
