import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from autok_gui.insight import agreement
from autok_gui.insight.agreement import columns_of_groups, compare_with
from autok_gui.notices import UserError


def test_outliers_come_last_and_rows_without_both_values_are_left_out():
    labels, known = np.array([0, 0, 1, 1, 1, -1, -2, 0]), np.array([0, 0, 2, 2, 0, 2, 0, -1])
    found = compare_with(labels, known, ("a", "unused", "c"))
    assert (found.labels, found.known_names) == ((0, 1, -1), ("a", "c"))
    assert found.counts.tolist() == [[2, 0], [1, 2], [0, 1]]
    assert (found.left_out, found.matched) == (2, 4)
    assert found.ari == adjusted_rand_score(known[:6], labels[:6])


@pytest.mark.parametrize("groups", [3, 40])
def test_the_shortcut_for_many_rows_matches_scikit_learn(groups, monkeypatch):
    monkeypatch.setattr(agreement, "_MOST_EXACT_STEPS", 0)
    rng = np.random.default_rng(0)
    known = rng.integers(groups, size=20_000)
    labels = np.where(rng.random(20_000) < 0.4, known, rng.integers(groups, size=20_000))
    found = compare_with(labels, known, list(map(str, range(groups))))
    assert found.ami == pytest.approx(adjusted_mutual_info_score(known, labels), abs=5e-4)


@pytest.mark.parametrize(("known", "why"), [([0] * 4, "fewer than two"), (range(4), "too many")])
def test_a_column_that_names_no_groups_is_refused(known, why):
    with pytest.raises(UserError, match=why):
        compare_with(np.array([0, 0, 1, 1]), np.array(known), "abcd")


def test_identifiers_are_not_offered_as_known_groups(analysed):
    offered = columns_of_groups(analysed("customers").table)
    assert "region" in offered and "customer_id" not in offered
