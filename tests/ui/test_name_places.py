import numpy as np
import pytest

from autok_gui.charts.name_places import place_names


@pytest.mark.parametrize("seed", range(10))
def test_no_leader_crosses_a_name_in_a_crowd(seed):
    rng = np.random.default_rng(seed)
    anchors, dots = rng.normal((350, 150), (60, 25), (5, 2)), rng.normal((350, 150), 40, (3000, 2))
    sizes = np.tile((130.0, 13.0), (5, 1))
    placed = place_names(anchors, sizes, 5, area=(700, 300), dots=dots, badges=anchors)
    leaders = [np.linspace(name.anchor, name.leader, 200)[:-10] for name in placed if name.leader]
    assert len(placed) == 5 and leaders
    for name in placed:
        assert not (np.abs(np.vstack(leaders) - name.middle) < sizes[0] / 2 - 1).all(axis=1).any()
