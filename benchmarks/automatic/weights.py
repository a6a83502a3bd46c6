"""What the ranker and the judge each learn, and from which lessons."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.selection.network import Network
from autok_gui.selection.posterior import RIGHT_K, Posterior
from benchmarks.automatic.cases import CROWDS, GENERATED
from benchmarks.automatic.lessons import Lesson
from benchmarks.automatic.training import Plan, train

# The plans and the constants below were chosen by leaving whole families out.
RANKER_PLAN = Plan(members=16, units=24, steps=2000, decay=0.003, noise=0.25)
JUDGE_PLAN = Plan(members=4, units=24, steps=800, decay=0.003, noise=0.2)
NEARLY_BEST = 0.05  # a candidate this far behind in ARI counts as 1/e of a right answer
COST_OF_ARI = 5
CALIBRATION = 0.5  # of a cross-entropy that keeps some belief in every good answer
HOPELESS = 0.003  # a table whose right answers are less likely than this stops pulling
WITHIN_REACH = 0.7  # a table whose best candidate has a lower ARI counts for less
FOUND = 0.35  # with a lower ARI, an answer says nothing about whether groups can be told
CROWD_WEIGHT = 3  # there are fewer crowds than tables with groups


def fit_ranker(lessons: Sequence[Lesson]) -> Network:
    """A softmax over each pool is made to favour the best answers, and to avoid poor ones."""
    lessons = [each for each in lessons if each.source.kind != CROWDS]
    merits = [each.ari + RIGHT_K * each.right_k for each in lessons]
    regrets = [each.max() - each for each in merits]
    weights = np.array([_importance(each) for each in lessons])
    weights /= weights.mean()

    def gradient(tables: Ints, scores: Floats) -> Floats:
        counts = np.array([len(regrets[each]) for each in tables])
        firsts, regret = np.cumsum(counts) - counts, np.concatenate([regrets[t] for t in tables])

        def total(values: Floats) -> Floats:
            return np.add.reduceat(values, firsts).repeat(counts)

        beliefs = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(counts))
        beliefs /= total(beliefs)
        good = np.exp(-regret / NEARLY_BEST)
        right = beliefs * good
        surprise = (beliefs * total(right) - right) / (total(right) + HOPELESS)
        loss = beliefs * (regret - total(beliefs * regret))
        slopes: Floats = (
            surprise + COST_OF_ARI * loss + CALIBRATION * (beliefs - good / total(good))
        )
        return slopes * weights[tables].repeat(counts)

    return train([each.ranker_signals for each in lessons], gradient, RANKER_PLAN)


def _importance(lesson: Lesson) -> float:
    """A set as it stands counts double, and so do real measurements, which users bring."""
    source = lesson.source
    measured = source.kind != GENERATED and lesson.signals["dimensions"][0] > np.log(3.5)
    return min(1, lesson.ari.max() / WITHIN_REACH) ** 2 * (1 + source.whole) * (1 + measured)


def posterior(lesson: Lesson, ranker: Network) -> Posterior:
    return Posterior.of(lesson.ks, lesson.agreement, lesson.signals, ranker)


def winner(lesson: Lesson, ranker: Network) -> int:
    return posterior(lesson, ranker).best(lesson.ks > 0, lesson.by_kmeans)


def fit_judge(lessons: Sequence[Lesson], ranker: Network) -> Network:
    """Log-odds of groups, for the answers that are really put to it: the pool's and k-means'."""
    tables, targets, weights = [], [], []
    for each in lessons:
        crowd = each.source.kind == CROWDS
        answers = np.array([winner(each, ranker), each.kmeans_answer])
        if len(answers := answers[crowd | (each.ari[answers] >= FOUND)]):
            tables.append(each.judge_signals(answers))
            targets.append(np.full(len(answers), not crowd))
            weights.append(np.full(len(answers), (CROWD_WEIGHT if crowd else 1) / len(answers)))

    def gradient(chosen: Ints, scores: Floats) -> Floats:
        errors = 1 / (1 + np.exp(-scores)) - np.concatenate([targets[each] for each in chosen])
        slopes: Floats = errors * np.concatenate([weights[each] for each in chosen])
        return slopes

    return train(tables, gradient, JUDGE_PLAN)


def with_bar(judge: Network, bar: float) -> Network:
    return replace(judge, offset=judge.offset - bar)
