"""Fit the weights of the signals that choose k, on generated tables only.

python -m benchmarks.choosing_k_weights [--tables N]

A softmax over each table's scores is made to favour a right k, and to avoid a k with a poor ARI.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from autok_gui.arrays import Bools, Floats
from autok_gui.methods.criterion import bands
from autok_gui.progress import Progress
from autok_gui.selection.evidence.signals import Evidence, gather, signals
from autok_gui.selection.recommend import WEIGHTS
from benchmarks.choosing_k import Swept, sweep
from benchmarks.common import print_table
from benchmarks.generator import generate

COST_OF_ARI = 10
RIDGE = 2
HOPELESS = 0.003  # a table whose right k is less likely than this stops pulling on the weights


@dataclass(frozen=True)
class Lesson:
    """One table, with a row for each k that has a band."""

    signals: Floats
    right: Bools
    ari: Floats


def lesson(swept: Swept, evidence: Sequence[Evidence]) -> Lesson:
    ks, most = np.array([each.k for each in evidence]), max(swept.ks)
    if most == 1:
        right = ks <= 6
    elif swept.within_reach:
        right = np.isin(ks, list(swept.ks))
    else:
        right = (0.6 * most <= ks) & (ks <= 1.3 * most + 1)
    found, banded = signals(evidence), np.isin(ks, [band.k for band in bands(swept.partitions)])
    values = np.column_stack([found[name] for name in WEIGHTS])
    return Lesson(values[banded], right[banded], np.array([swept.ari[k] for k in ks[banded]]))


def fit_weights(lessons: Sequence[Lesson]) -> Floats:
    lessons = [each for each in lessons if each.right.any()]
    values = np.vstack([each.signals - each.signals.mean(axis=0) for each in lessons])
    units = values.std(axis=0)
    values /= units
    right = np.concatenate([each.right for each in lessons])
    lost = np.concatenate([np.maximum(e.ari[e.right].max() - e.ari, 0) for e in lessons])
    table = np.repeat(np.arange(len(lessons)), [len(each.right) for each in lessons])

    def loss(weights: Floats) -> float:
        odds = np.exp(values @ weights)
        chances = odds / np.bincount(table, odds)[table]
        surprise = -np.log(np.bincount(table, chances * right) + HOPELESS).sum()
        return surprise + COST_OF_ARI * chances @ lost + RIDGE * weights @ weights

    return minimize(loss, np.zeros(len(units)), method="L-BFGS-B").x / units


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1600)
    lessons = []
    for seed in range(parser.parse_args().tables):
        swept = sweep(generate(seed))
        lessons.append(lesson(swept, gather(swept.points, swept.partitions, 0, Progress())))
    fitted = zip(WEIGHTS.items(), fit_weights(lessons), strict=True)
    print_table(["Signal", "In use", "Fitted"], ([*used, f"{new:.1f}"] for used, new in fitted))


if __name__ == "__main__":
    main()
