"""How well each method does with nothing typed, beside scikit-learn's own defaults.

python -m benchmarks.method_defaults [TABLES_OF_EACH_KIND]
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.cluster import DBSCAN, HDBSCAN, AffinityPropagation
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.methods import child
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.options import AUTOMATIC, FitOptions
from autok_gui.methods.results import Verdict
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.selection.automatic import decide
from autok_gui.selection.fitting import fit
from autok_gui.selection.offer import first_fit
from benchmarks.common import print_table
from benchmarks.shapes import NOISE, SHAPES

FIRST_SEED = 1000  # lower seeds were used to set the constants
MOST_ROWS = 1200  # what scikit-learn's affinity propagation can do in a few seconds


def ours(method: str, points: Floats) -> Ints:
    """The recommended groups, or one group where the verdict is that there are none."""
    dataset, asked = Dataset.of(points), FitOptions(method)
    try:
        first = fit(dataset, first_fit(asked), Progress())
    except UserError:  # HDBSCAN found nothing to split
        return np.zeros(len(points), int)
    decision, fits = decide(dataset, first, asked, None, Progress())
    shown = next(each for each in fits if each.fitted.options.method == decision.method)
    k = shown.recommendation.k
    if shown.recommendation.verdicts[k] is Verdict.NONE:
        return np.zeros(len(points), int)
    return next(each.labels for each in shown.fitted.partitions if each.k == k)


ENTRANTS: dict[str, Callable[[Floats], Ints]] = {
    "Automatic": partial(ours, AUTOMATIC),
    "K-means": partial(ours, "kmeans"),
    "HDBSCAN": partial(ours, "hdbscan"),
    "DBSCAN": partial(ours, "dbscan"),
    "sklearn DBSCAN": DBSCAN().fit_predict,
    "sklearn HDBSCAN": HDBSCAN(copy=True).fit_predict,
    "Hierarchical": partial(ours, "hierarchical"),
    "Affinity": partial(ours, "affinity"),
    "sklearn affinity": AffinityPropagation(random_state=0).fit_predict,
}


def agreement(truth: Ints, labels: Ints) -> float:
    """The adjusted Rand index. For one crowd: 1 if it was not split, and otherwise 0."""
    if truth.max() == 0:
        return float(labels.max() <= 0)
    return float(adjusted_rand_score(truth, np.maximum(labels, NOISE)))


def lines(tables: int) -> Iterator[list[str]]:
    for position, (kind, draw) in enumerate(SHAPES.items()):
        scores = []
        for seed in range(FIRST_SEED, FIRST_SEED + tables):
            values, truth = draw(np.random.default_rng([seed, position]))
            rows = sample_rows(len(values), MOST_ROWS)
            points = scale(values[rows])
            scores.append([agreement(truth[rows], run(points)) for run in ENTRANTS.values()])
        yield [kind, *(f"{mean:.2f}" for mean in np.mean(scores, axis=0))]


def main() -> None:
    child.INSTANT_SECONDS = np.inf  # nothing here is cancelled, so a process would only cost time
    warnings.simplefilter("ignore")
    print_table(["Tables", *ENTRANTS], lines(int(sys.argv[1]) if len(sys.argv) > 1 else 10))


if __name__ == "__main__":
    main()
