"""Suggests DBSCAN's settings, by the dips in density between the groups that they give."""

import math
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.dbscan.density import DensityTree, density_tree
from autok_gui.progress import Progress

SURVEYED_ROWS = 2_500
EPS_CANDIDATES = 60
# Set on data with known groups: chance passes this only now and then.
REAL_STRENGTH = 2.3
LEAST_GROUPED = 0.5  # of the rows, in real groups
# Doubling eps must improve the score by this share, or it only swallows outliers.
DOUBLING_COST = 0.015
ONE_GROUP_SHARE = 0.98
NEARLY_AS_GOOD = 0.85
FEWEST_ROWS_TO_JUDGE = 20


@dataclass(frozen=True, eq=False)
class JudgedRows:
    """The rows of a sample that gaps are judged on, cleared of gaps that mean nothing."""

    rows: Ints
    points: Floats


@dataclass(frozen=True)
class Reach:
    """More rows bridge a gap sooner than the sample's did, so a lower eps may be needed."""

    choices: tuple[float, ...]  # for eps: the best for the sample, then lower ones
    groups: int = 0  # how many each of them gave on the sample


@dataclass(frozen=True)
class Advice:
    score: float
    reach: Reach
    min_points: int  # for the sample
    judging_points: int  # the same, for its judged rows


def rows_to_judge(sample: Floats, seed: int) -> JudgedRows:
    """Count copied rows once, and spread rounded values over their step."""
    rows = np.sort(np.unique(sample, axis=0, return_index=True)[1])
    most_values = max(len(np.unique(column)) for column in sample.T)
    # Whole numbers repeat by chance. Rows that one column alone tells apart were copied.
    if sample.shape[1] == 1 or most_values < max(FEWEST_ROWS_TO_JUDGE, 0.9 * len(rows)):
        rows = np.arange(len(sample))
    points = sample[rows]
    rng = np.random.default_rng(seed)
    for column in points.T:
        values = np.unique(column)
        if 1 < len(values) <= len(column) / 2:
            column += np.median(np.diff(values)) * rng.uniform(-0.5, 0.5, len(column))
    return JudgedRows(rows, points)


def advise(sample: Floats, judged: JudgedRows, progress: Progress) -> Advice:
    """Few minimum points follow thin shapes; more can part groups that touch. Try both."""
    rows = len(judged.rows)
    few = min(rows, max(4 if rows < 50 else 5, round(rows**0.5 / 3.2)))
    many = min(round(2.3 * few), rows // 12)
    copies = len(sample) / rows
    advices = [
        advise_eps(sample, judged, round(judging * copies), judging, progress)
        for judging in ((few, many) if many > few else (few,))
    ]
    return max(advices, key=lambda advice: advice.score)


def advise_eps(
    sample: Floats, judged: JudgedRows, min_points: int, judging_points: int, progress: Progress
) -> Advice:
    """The eps that puts the most rows in the most real groups; failing that, in one group."""
    actual = density_tree(sample, min_points, progress)
    same = min_points == judging_points and np.array_equal(sample, judged.points)
    judging = actual if same else density_tree(judged.points, judging_points, progress)
    candidates = _candidates(actual)
    scores, groups = np.zeros(len(candidates)), np.zeros(len(candidates), int)
    for index, eps in enumerate(candidates):
        progress.check()
        labels = actual.labels_at(eps)
        scores[index] = _score(*judging.weigh(labels[judged.rows]))
        groups[index] = labels.max() + 1
    scores *= (1 - DOUBLING_COST) ** np.log2(candidates / candidates[-1])
    best = int(scores.argmax())
    if scores[best]:
        alike = (groups == groups[best]) & (scores >= NEARLY_AS_GOOD * scores[best])
        lower = candidates[: best + 1][alike[: best + 1]]
        choices = dict.fromkeys(lower[[-1, len(lower) // 2, 0]].tolist())
        reach = Reach(tuple(choices), int(groups[best]))
    else:
        reach = Reach((_one_group_eps(actual, candidates),))
    return Advice(float(scores[best]), reach, min_points, judging_points)


def rounded_up(eps: float) -> float:
    """To three figures, so that typing the eps on screen gives the same groups."""
    unit = 10.0 ** (math.floor(math.log10(eps)) - 2)
    return float(f"{(math.floor(eps / unit + 0.01) + 1) * unit:.3g}")


def _candidates(tree: DensityTree) -> Floats:
    high = float(tree.joins.max()) or 1.0  # if all rows are the same, any eps will do
    low = max(float(np.quantile(tree.reach, 0.2)), high * 1e-4)
    return np.unique([rounded_up(eps) for eps in np.geomspace(low, high, EPS_CANDIDATES)])


def _score(shares: Floats, strengths: Floats) -> float:
    real = strengths >= REAL_STRENGTH
    if real.sum() < 2 or shares[real].sum() < LEAST_GROUPED:
        return 0.0
    parts = shares[real] / shares[real].sum()
    variety = np.exp(-parts @ np.log(parts))  # this many equal groups would say as much
    # The weakest gap counts against them all, so that it does not pay to chip a sure group.
    sureness = 1 - 0.5 * REAL_STRENGTH / strengths[real].min()
    return float(variety**0.7 * shares[real].sum() * sureness * real.mean() ** 0.5)


def _one_group_eps(tree: DensityTree, candidates: Floats) -> float:
    wide = candidates[candidates >= np.quantile(tree.joins, ONE_GROUP_SHARE)]
    return float(next((eps for eps in wide if tree.labels_at(eps).max() == 0), wide[-1]))
