"""DBSCAN, hierarchical clustering and affinity propagation, through the real window."""

import csv
import multiprocessing

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from sklearn.datasets import make_blobs

from autok_gui.methods.extras import CoreRows, Tree
from autok_gui.methods.hierarchical.parameters import Linkage

LEFT = Qt.MouseButton.LeftButton


def drag_line(user, plot, *heights):
    def pixel(height):
        view = plot.getViewBox()
        return view.mapViewToScene(QPointF(view.viewRect().center().x(), height)).toPoint()

    user.qtbot.mousePress(plot.viewport(), LEFT, pos=pixel(plot.level.value()))
    for height in heights:
        user.settle()
        user.qtbot.mouseMove(plot.viewport(), pixel(height))
    user.qtbot.mouseRelease(plot.viewport(), LEFT, pos=pixel(heights[-1]))
    user.settle()


def press(user, plot, key, times=1):
    for _ in range(times):
        user.qtbot.keyClick(plot, key)
    user.settle()


@pytest.fixture
def long_run(user, tmp_path):
    """Hierarchical clustering under way in its child process, with k-means still on screen."""
    points, _ = make_blobs(20_000, n_features=5, random_state=0)
    np.savetxt(tmp_path / "big.csv", points, "%.4f", ",", header="a,b,c,d,e", comments="")
    user.open(tmp_path / "big.csv")
    user.pick("method", "hierarchical", wait=False)
    user.qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=60_000)
    return multiprocessing.active_children()[0]


@pytest.mark.parametrize("sample", ["moons", "circles"])
def test_dbscan_finds_both_shapes_with_nothing_typed(user, sample):
    user.open_sample(sample)
    assert user.analysis.k == 2
    assert min(user.analysis.clustering.sizes) > 480
    assert user.workspace.neighbours.isVisible() and not user.workspace.choice.isVisible()
    assert (
        user.workspace.neighbours.plot.level.value() == user.analysis.fitted.options.values["eps"]
    )


def test_dragging_eps_regroups_and_is_undone_in_one_step(user):
    user.open_sample("moons")
    before, view = user.analysis, user.workspace.neighbours
    drag_line(user, view.plot, 0.13, 0.1, 0.09)
    assert user.analysis.fitted.options.values["eps"] == pytest.approx(0.09, abs=0.01)
    assert user.analysis.clustering.outliers > before.clustering.outliers + 50
    assert not view.auto.isChecked()
    user.do(user.commands.undo)
    assert user.analysis is before and view.auto.isChecked()
    assert view.plot.level.value() == before.fitted.options.values["eps"]


def test_the_arrow_keys_change_eps_and_auto_takes_it_back(user):
    user.open_sample("moons")
    suggested, view = user.analysis.fitted.options.values["eps"], user.workspace.neighbours
    press(user, view.plot, Qt.Key.Key_Up, 2)
    assert user.analysis.fitted.options.values["eps"] == pytest.approx(1.1 * suggested, rel=0.02)
    user.click(view.auto)
    assert user.analysis.fitted.options.values["eps"] == suggested


def test_the_export_tells_core_border_and_outlier_rows_apart(user, tmp_path):
    user.open_sample("moons")
    user.type(user.workspace.sidebar.settings.fields["eps"], "0.1")
    user.do(user.commands.export, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as exported:
        cells = [set(row) for row in csv.reader(exported)]
    core, outliers = (
        user.analysis.fitted.extra(CoreRows).core.sum(),
        user.analysis.clustering.outliers,
    )
    counts = [sum(role in row for row in cells) for role in ("Core", "Border", "Outlier")]
    assert counts == [core, 1000 - core - outliers, outliers] and all(counts)


def test_dragging_the_cut_changes_the_groups_without_a_refit(user):
    user.open_sample("four_blobs")
    user.pick("method", "hierarchical")
    before, plot = user.analysis, user.workspace.tree.plot
    assert plot.isVisible() and before.k == 4
    heights = before.fitted.extra(Tree).merges[:, 2]
    drag_line(user, plot, heights[-3], heights[-2:].mean())
    assert user.analysis.k == 2 and user.analysis.fitted is before.fitted
    assert {group.colour for group in user.analysis.groups} < set(plot.branches.strokes)
    user.do(user.commands.undo)
    assert user.analysis.k == 4
    assert heights[-4] < plot.level.value() < heights[-3]


def test_the_cut_stops_at_the_ends_of_the_range(user):
    user.open_sample("twenty_digits")
    plot = user.workspace.tree.plot
    press(user, plot, Qt.Key.Key_PageUp, 3)
    assert user.analysis.k == 2
    drag_line(user, plot, 0)
    assert user.analysis.k == user.analysis.settings.fit.k_max


def test_the_arrow_keys_reach_every_cut_of_every_linkage(user):
    user.open_sample("twenty_points")
    user.pick("method", "hierarchical")
    for linkage in Linkage:
        user.pick("linkage", linkage)
        press(user, user.workspace.tree.plot, Qt.Key.Key_PageUp)
        for k in range(3, 7):
            press(user, user.workspace.tree.plot, Qt.Key.Key_Down)
            assert (
                len(set(user.analysis.clustering.labels))
                == len(user.workspace.tree.plot.tree.runs)
                == k
            )


def test_twenty_digits_are_shown_at_their_leaves(user):
    user.open_sample("twenty_digits")
    leaves = user.workspace.tree.plot.leaves
    assert [(each.width(), each.height()) for each in leaves.thumbnails] == [(8, 8)] * 20


def test_row_names_appear_once_they_fit(user):
    user.open_sample("customers")
    user.pick("method", "hierarchical")
    view = user.workspace.tree
    assert not view.plot.leaves.names
    press(user, view.plot, Qt.Key.Key_Plus, 6)
    assert 30 <= len(view.plot.leaves.names) <= 34
    user.click(view.whole)
    assert not view.plot.leaves.names


def test_affinity_propagation_joins_rows_to_three_exemplars(user):
    user.open_sample("three_blobs")
    assert (user.analysis.k, user.analysis.fitted.options.values["preference"]) == (3, -50)
    assert len(user.workspace.map.spokes.getData()[0]) == 2 * 300
    user.type(user.workspace.sidebar.settings.fields["preference"], "-5")
    assert user.analysis.k > 3
    user.type(user.workspace.sidebar.settings.fields["preference"], "")
    assert user.analysis.k == 3


def test_cancelling_ends_the_child_and_keeps_the_last_result(user, long_run):
    before = user.analysis
    user.do(user.commands.cancel)
    assert not multiprocessing.active_children()
    assert user.analysis is before and user.store.settings.fit.method == "auto"
    assert user.store.problem is None


def test_a_killed_child_gives_a_message(user, long_run):
    long_run.kill()
    user.settle()
    assert user.store.problem.message.code == "calculation_stopped"
    assert user.analysis.settings.fit.method == "auto"
