from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autok_gui.methods.criterion import bands, centre_spread, l_total, lowest_k, to_log_odds


class Point(NamedTuple):
    k: int
    l1: float
    l2: float


L1 = [1956.368, 1043.259, 172.659, 153.690, 136.018, 124.730, 113.914, 106.782, 90.793]
L2 = [36.452, 128.488, 288.506, 438.613, 667.327, 892.322, 1155.310, 1411.766, 1853.738]
L_TOTAL = [996.410, 585.873, 230.582, 296.152, 401.672, 508.526, 634.612, 759.274, 972.265]
PUBLISHED = [Point(*values) for values in zip(range(2, 11), L1, L2, strict=True)]


def test_published_row_and_k():
    assert [l_total(point, 0.5) for point in PUBLISHED] == pytest.approx(L_TOTAL, abs=1e-3)
    assert lowest_k(PUBLISHED, 0.5) == 4


def test_l2_counts_each_pair_twice():
    centres = np.array([[0.0, 0], [3, 0], [0, 4]]) + 1e9
    assert centre_spread(centres) == pytest.approx(2 * (9 + 16 + 25))


def test_a_k_above_the_hull_has_no_band():
    assert [band.k for band in bands(PUBLISHED)] == [2, 3, 4, 5, 6, 7, 8, 10]


sums = st.integers(0, 10_000).map(float)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(sums, sums), min_size=1, max_size=12), st.floats(0.001, 0.999))
def test_bands_say_which_k_is_lowest(pairs, alpha):
    curve = [Point(k, *pair) for k, pair in enumerate(pairs, 2)]
    found = bands(curve)
    band = next(band for band in found if band.low <= to_log_odds(alpha) <= band.high)
    lowest = min(l_total(point, alpha) for point in curve)
    assert l_total(curve[band.k - 2], alpha) == pytest.approx(lowest)
    assert all(lowest_k(curve, band.alpha) == band.k for band in found)
