"""Fit one method, lending it what it needs from this layer."""

from collections.abc import Callable, Sequence

from threadpoolctl import threadpool_limits

from autok_gui.arrays import Floats
from autok_gui.methods.base import FitContext
from autok_gui.methods.criterion import CurvePoint
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Fitted, Partition
from autok_gui.progress import Progress
from autok_gui.selection.evidence.signals import count_dips, count_gaps
from autok_gui.selection.recommend import rank_ks


def fit(
    dataset: Dataset,
    options: FitOptions,
    progress: Progress,
    on_point: Callable[[CurvePoint], None] = lambda _: None,
) -> Fitted:
    def count_groups(points: Floats, partitions: Sequence[Partition]) -> tuple[int, bool]:
        with threadpool_limits(1, "blas"):
            ranking = rank_ks(points, partitions, options.seed, progress)
        k = ranking.in_order(grouped=count_dips(ranking.evidence[ranking.best]) > 0)[0]
        return k, count_gaps(ranking.evidence[k]) == k - 1

    method = METHODS[options.method]
    context = FitContext(progress, on_point, count_groups)
    return method.fit(dataset, method.own_options(options), context)
