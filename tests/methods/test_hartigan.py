from itertools import product

import numpy as np
import pytest

from autok_gui.methods.kmeans.hartigan import hartigan_from_many_starts


def cost_of(points, weights, labels):
    groups = [labels == label for label in set(labels)]
    means = [np.average(points[group], axis=0, weights=weights[group]) for group in groups]
    return sum(
        weights[g] @ ((points[g] - m) ** 2).sum(1) for g, m in zip(groups, means, strict=True)
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_grouping_is_the_best_of_all_possible_ones(seed):
    rng = np.random.default_rng(seed)
    points, weights = rng.normal(size=(6, 10)), rng.uniform(1, 3, 6)
    best = min(cost_of(points, weights, np.array(each)) for each in product(range(3), repeat=6))
    _, (centres, cost), _ = hartigan_from_many_starts(points, weights, range(2, 5), rng)
    assert cost == pytest.approx(best)
    assert weights @ ((points[:, None] - centres) ** 2).sum(2).min(1) == pytest.approx(best)
