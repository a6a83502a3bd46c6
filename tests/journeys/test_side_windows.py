"""Comparing methods, checking known groups, watching k-means and the picture gallery."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from autok_gui.assets import RESOURCES
from autok_gui.features.options import Scale
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS


def opened(user, command):
    user.do(command)
    (dialog,) = (each for each in user.window.findChildren(QDialog) if each.isVisible())
    assert not dialog.isModal()
    assert dialog.width() <= 1366 and dialog.height() <= 700
    return dialog.view


def choose(user, box, text):
    assert box.findText(text) >= 0
    box.setCurrentText(text)
    user.settle()


def test_comparing_methods_and_adopting_one(user):
    user.open_sample("circles")
    user.pick("method", "kmeans")
    view = opened(user, user.commands.compare)
    tile = view.tiles["dbscan"]
    assert (
        view.finding.text() == "Spectral clustering, HDBSCAN, and DBSCAN find much the same groups"
    )
    assert tile.found.text() == "2 clear groups"
    assert float(tile.agreement.text()) < 0.5
    offered, others = view.outcomes["dbscan"].analysis, view.outcomes["affinity"]
    user.click(tile)
    assert user.analysis.settings.fit.method == "dbscan"
    assert (user.analysis.clustering.labels == offered.clustering.labels).all()
    assert "In use" in tile.use.text() and view.outcomes["affinity"] is others
    user.do(user.commands.undo)
    assert "In use" in view.tiles["kmeans"].use.text()


def test_the_comparison_follows_the_range_and_adopting_keeps_the_settings(user):
    user.open_sample("iris")
    user.pick("method", "kmeans")
    view = opened(user, user.commands.compare)
    user.store.change(user.store.settings.with_fit(k_max=7, seed=3))
    user.settle()
    options = view.outcomes["hierarchical"].analysis.fitted.options
    assert (options.k_max, options.seed) == (7, 3)
    user.click(view.tiles["hierarchical"])
    assert user.store.settings.fit == FitOptions("hierarchical", seed=3, k_max=7)
    assert user.analysis.curve[-1].k == 7


def test_a_method_that_refuses_does_not_stop_the_comparison(user):
    user.open_sample("four_blobs")
    user.store.change(user.store.settings.with_fit(min_points=9999))
    user.settle()
    view = opened(user, user.commands.compare)
    assert "Minimum points must be" in view.tiles["dbscan"].excuse.text()
    assert not view.tiles["dbscan"].use.isEnabled()
    assert view.finding.text() == "All but DBSCAN find much the same groups"


def test_closing_the_comparison_stops_it(user):
    user.open_sample("customers")
    user.do(user.commands.compare, wait=False)
    dialog = user.window.findChild(QDialog)
    outcomes = dialog.view.outcomes
    user.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    user.settle()
    assert len(outcomes) < len(METHODS) and not user.window.findChild(QDialog)


def test_the_iris_scores_of_the_worked_example(user):
    user.open_sample("iris")
    user.pick("method", "kmeans")
    user.pick("scale", Scale.NONE)
    view = opened(user, user.commands.known)
    choose(user, view.column, "species")
    user.store.choose_k(3)
    user.settle()
    assert [s.text() for s in (view.ari, view.ami, view.silhouette)] == ["0.730", "0.755", "0.553"]
    assert "134 of 150 rows" in view.detail.text()
    model = view.table.model()
    assert sorted(model.index(i, i).data() for i in range(3)) == ["36", "48", "50"]
    user.click(view.table.viewport(), view.table.visualRect(model.index(0, 0)).center())
    assert len(user.store.selection) == int(model.index(0, 0).data())


def test_the_known_column_is_taken_out_of_the_clustering(user):
    user.open_sample("iris")
    measures = user.analysis.features.recipe.columns
    user.store.change(user.store.settings.with_prepare(columns=(*measures, "species")))
    user.settle()
    assert "species" in user.analysis.features.recipe.columns
    view = opened(user, user.commands.known)
    choose(user, view.column, "species")
    assert user.analysis.features.recipe.columns == measures
    assert view.table.isVisible() and float(view.ari.text()) < 1


def test_stepping_through_k_means_on_twenty_points(user):
    user.open_sample("twenty_points")
    view = opened(user, user.commands.watch)
    assert view.story.text().startswith("Start") and len(view.map.centres.places) == 2
    while view.slider.value() < view.slider.maximum():
        user.click(view.next)
    assert "has finished" in view.story.text()
    inertia = view.inertia.chart.lines[0].y.tolist()
    assert inertia == sorted(inertia, reverse=True)
    assert inertia[-1] == pytest.approx(user.analysis.partition.l1)
    assert len(view.map.paths.getData()[0]) and not len(view.map.spokes.getData()[0])
    view.overlay.click()
    assert [len(lines.getData()[0]) for lines in (view.map.spokes, view.map.links)] == [40, 2]


def test_playing_k_means_to_the_end_and_from_another_start(user):
    user.open_sample("twenty_points")
    view = opened(user, user.commands.watch)
    first = view.map.centres.places
    user.click(view.play)
    assert view.play.text() == "Pause"
    user.qtbot.waitUntil(lambda: view.play.text() == "Play", timeout=60_000)
    assert "has finished" in view.story.text()
    user.click(view.again)
    assert view.slider.value() == 0 and (view.map.centres.places != first).any()
    view.k.setValue(21)
    user.settle()
    assert "21" in view.story.text() and not view.play.isEnabled()


def test_the_gallery_has_a_line_of_members_for_each_group(user):
    user.open_sample("digits")
    view = opened(user, user.commands.gallery)
    assert view.grid.rowCount() == 10
    user.click(view.grid.viewport(), view.grid.visualItemRect(view.grid.item(2, 1)).center())
    (row,) = user.store.selection
    assert user.analysis.groups[user.analysis.clustering.labels[row]].number == 3
    user.open_sample("iris")
    assert view.grid.rowCount() == 0 and not user.commands.gallery.isEnabled()


def test_a_question_about_one_table_closes_when_another_arrives(user):
    user.open_sample("iris")
    user.open(RESOURCES / "samples" / "four_blobs.csv", wait=False)
    view = user.workspace.sidebar.columns.view
    view.setCurrentIndex(view.model().index(1))
    view.rename_asked.emit()
    assert user.window.findChild(QDialog).isVisible()
    user.settle()
    assert not any(each.isVisible() for each in user.window.findChildren(QDialog))
