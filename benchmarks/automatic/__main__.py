"""Fit Automatic's ranker and judge, and estimate how they do on tables that they have not seen.

python -m benchmarks.automatic FOLDER... [--rounds N] [--cache FOLDER] [--write]

Each FOLDER holds CSV files, gzipped or not, with the columns x1, x2... and one or more columns of
labels whose names start with "reference", where 0 is noise.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from autok_gui.selection.network import WEIGHTS_FOLDER
from benchmarks.automatic.cases import CROWDS, GENERATED, SPECIMENS, sources
from benchmarks.automatic.lessons import Lesson, lesson_from
from benchmarks.automatic.training import save
from benchmarks.automatic.weights import fit_judge, fit_ranker, winner, with_bar
from benchmarks.common import print_table

FOLDS = 5
DEALS = 3  # of the families into folds; one deal alone moves a figure by 0.02
FALSE_ALARMS = 0.03  # the share of single populations that may pass for groups


@dataclass(frozen=True)
class Trial:
    """One table, put to networks that saw nothing of its family."""

    lesson: Lesson
    winner: int
    support: float

    def outcome(self, bar: float) -> tuple[float, float]:
        """The ARI, and the chance of a right k. Under the bar, k-means gives the answer."""
        lesson = self.lesson
        shown = self.winner if self.support > bar else lesson.kmeans_answer
        return float(lesson.ari[shown]), float(lesson.right_k[shown])


def leave_families_out(lessons: Sequence[Lesson], seed: int) -> list[Trial]:
    families = sorted({each.source.family for each in lessons})
    np.random.default_rng(seed).shuffle(families)
    trials = []
    for fold in range(FOLDS):
        left_out = set(families[fold::FOLDS])
        taught = [each for each in lessons if each.source.family not in left_out]
        ranker = fit_ranker(taught)
        judge = fit_judge(taught, ranker)
        for each in lessons:
            if each.source.family in left_out:
                best = winner(each, ranker)
                trials.append(Trial(each, best, float(judge.scores(each.signals)[best])))
    return trials


def report(trials: Sequence[Trial], bar: float) -> None:
    rows = defaultdict(list)
    for trial in trials:
        lesson, source = trial.lesson, trial.lesson.source
        if source.kind != CROWDS:
            is_cut = not source.whole and source.kind not in (GENERATED, SPECIMENS)
            name = source.kind + ", cut" * is_cut
            alone = lesson.ari[lesson.kmeans_answer]
            rows[name].append((*trial.outcome(bar), trial.support <= bar, alone, lesson.ari.max()))
    print_table(
        ["Sets", "Tables", "Mean ARI", "Right k", "No groups", "K-means' ARI", "Best in the pool"],
        (
            [name, len(found) // DEALS, *(f"{mean:.3f}" for mean in np.mean(found, axis=0))]
            for name, found in sorted(rows.items())
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=14)
    parser.add_argument("--cache", type=Path, help="keeps the signals; empty it when they change")
    parser.add_argument("--write", action="store_true", help="replace the weights in resources/")
    given = parser.parse_args()
    if given.cache:
        given.cache.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        measured = (lesson_from(each, given.cache) for each in sources(given.folders, given.rounds))
        lessons = [each for each in measured if each]
        trials = [each for seed in range(DEALS) for each in leave_families_out(lessons, seed)]
        by_chance = [each.support for each in trials if each.lesson.source.kind == CROWDS]
        bar = float(np.quantile(by_chance, 1 - FALSE_ALARMS))
        report(trials, bar)
        if given.write:
            ranker = fit_ranker(lessons)
            save(ranker, WEIGHTS_FOLDER / "ranker.json")
            save(with_bar(fit_judge(lessons, ranker), bar), WEIGHTS_FOLDER / "judge.json")


if __name__ == "__main__":
    main()
