import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from autok_gui.insight.gini import gini_split


@pytest.mark.parametrize("seed", range(5))
def test_the_split_is_scikit_learns_and_blanks_do_not_move_it(seed):
    rng = np.random.default_rng(seed)
    values, weights = np.sort(rng.integers(50, size=200)) * 1.0, rng.uniform(1, 3, 200)
    member = values + rng.normal(0, 8, 200) > 30
    tree = DecisionTreeClassifier(max_depth=1).fit(values[:, None], member, weights).tree_
    found = gini_split(np.append(values, np.nan), np.append(member, True), np.append(weights, 9))
    assert found.limit == tree.threshold[0]


def test_a_pure_or_constant_column_has_no_split():
    ones = np.ones(4)
    assert not gini_split(np.arange(4.0), ones > 0, ones).gain
    assert not gini_split(ones, np.arange(4) > 1, ones).gain
