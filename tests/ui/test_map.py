import threading

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QToolTip

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.settings import Choice, Settings
from autok_gui.charts import map_axes
from autok_gui.charts.map import map_chart
from autok_gui.methods.extras import CoreRows
from autok_gui.progress import Progress
from autok_gui.ui.plots.map import MapTab

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def shown(store, qtbot, settle):
    def show(analysis):
        store.show(analysis)
        view = MapTab(store)
        qtbot.addWidget(view)
        view.resize(800, 500)
        view.show()
        settle(store)
        qtbot.wait(50)  # for the plot's own layout
        return view

    return show


@pytest.fixture
def table_of(analysed, tmp_path):
    def make(k, **columns):
        pl.DataFrame(columns).write_csv(tmp_path / "table.csv")
        settings = Settings(choice=Choice(k=k)).with_fit(k_max=4)
        return analysed(tmp_path / "table.csv", settings)

    return make


def titles(view):
    return view.layout_shown.across.axis.title, view.layout_shown.up.axis.title


def pick(box, text):
    assert box.findText(text) >= 0
    box.setCurrentIndex(box.findText(text))


def choose_axes(view, *names):
    controls = view.controls
    pick(controls.view, "Two columns")
    for box, name in zip((controls.across, controls.up), names, strict=True):
        pick(box, name)


def pixel_of(view, x, y):
    return view.plot.mapFromScene(view.plot.view.mapViewToScene(QPointF(x, y)))


def colours_near(view, x, y, reach):
    picture, middle = view.plot.grab().toImage(), pixel_of(view, x, y)
    steps = range(-reach, reach + 1)
    return {picture.pixelColor(middle.x() + i, middle.y() + j).name() for i in steps for j in steps}


def test_many_columns_give_an_overview_and_any_two_can_be_chosen(shown, analysed):
    analysis = analysed("penguins", Settings().with_fit(method="kmeans"))
    view = shown(analysis)
    assert titles(view)[0].startswith("Higher flipper") and "%" not in titles(view)[0]
    assert "Principal component 1: 69%" in view.controls.view.toolTip()
    named = tuple(map(analysis.table.title, ("body_mass_g", "island")))
    choose_axes(view, *named)
    assert titles(view) == named
    mass = analysis.table.numbers("body_mass_g")
    means = [np.nanmean(mass[analysis.clustering.rows_of(label)]) for label in range(analysis.k)]
    np.testing.assert_allclose(view.centres.places[:, 0], means, rtol=1e-6)
    assert view.status.text() == "Not drawn, for blanks: 2 penguins."


def test_one_column_is_spread_out(shown, table_of):
    view = shown(
        table_of(2, **{"a<b": np.r_[np.linspace(0, 1, 30), np.linspace(9, 10, 30)] ** 1.1})
    )
    assert titles(view) == ("a<b", "")
    assert view.plot.getAxis("bottom").label.toPlainText().strip() == "a<b"
    assert len(view.dots.markers.data) == 60


def test_a_click_selects_a_row_and_pointing_names_it(shown, analysed, store, qtbot):
    view = shown(analysed("four_blobs"))
    row = int(view.layout_shown.across.values.argmax())
    place = pixel_of(view, *view.layout_shown.places([row])[0])
    qtbot.mouseMove(view.plot.viewport(), place)
    qtbot.waitUntil(lambda: f"Row {row + 1}<" in QToolTip.text())
    qtbot.mouseClick(view.plot.viewport(), LEFT, pos=place)
    assert store.selection.tolist() == [row]


def test_dragging_a_box_selects_the_rows_in_it(shown, analysed, store, qtbot):
    view = shown(analysed("four_blobs"))
    view.controls.selecting.setChecked(True)
    viewport, start, end = view.plot.viewport(), (4.4, 1.2), (6.9, 4.4)
    qtbot.mousePress(viewport, LEFT, pos=pixel_of(view, *start))
    for place in ((5, 3), end):
        qtbot.wait(20)
        qtbot.mouseMove(viewport, pixel_of(view, *place))
    qtbot.mouseRelease(viewport, LEFT, pos=pixel_of(view, *end))
    places = view.layout_shown.places(store.selection)
    assert 90 <= len(places) <= 100
    assert (places > np.subtract(start, 0.05)).all() and (places < np.add(end, 0.05)).all()


def test_keys_zoom_and_reset(shown, analysed, qtbot):
    view = shown(analysed("four_blobs"))
    whole = view.plot.viewRect()
    qtbot.keyClick(view.plot, Qt.Key.Key_Plus)
    assert view.plot.viewRect().width() == pytest.approx(0.8 * whole.width())
    qtbot.keyClick(view.plot, Qt.Key.Key_Home)
    assert view.plot.viewRect() == whole


def test_a_crowd_shows_both_overlapping_groups_and_a_lone_row(shown, table_of, settle):
    rng = np.random.default_rng(0)
    x, y = rng.normal(1e9, 1, (2, 40_000))
    x[0] = y[0] = 1e9 + 4.5
    analysis = table_of(2, x=x, y=y, z=np.repeat([0, 50], 20_000) + rng.normal(size=40_000))
    view = shown(analysis)
    choose_axes(view, "x", "y")
    settle(view.store)
    hues = {QColor(name).hue() // 10 for name in colours_near(view, 1e9 + 1, 1e9, 5)}
    assert {QColor(group.colour).hue() // 10 for group in analysis.groups} <= hues
    assert view.dots.image.isVisible()
    assert colours_near(view, x[0], y[0], 2) != {"#ffffff"}
    assert colours_near(view, x[0] - 0.3, y[0], 2) == {"#ffffff"}


def test_dbscan_marks_core_border_and_outlier_rows(shown, analysed):
    analysis = analysed("iris", Settings().with_fit(method="dbscan", eps=0.6, min_points=6))
    spots = shown(analysis).dots.markers.points()
    hollow = [spot for spot in spots if spot.brush().style() == Qt.BrushStyle.NoBrush]
    outliers = analysis.clustering.outliers
    assert sum(spot.symbol() == "x" for spot in spots) == outliers > 0
    assert len(hollow) == 150 - outliers - analysis.fitted.extra(CoreRows).core.sum() > 0


def test_the_overlay_joins_rows_to_centres_and_centres_to_each_other(shown, analysed):
    view = shown(analysed("four_blobs").choosing(Choice(k=4)))
    assert not len(view.spokes.xData)
    view.controls.overlay.setChecked(True)
    assert (len(view.spokes.xData), len(view.links.xData)) == (2 * 400, 2 * 6)


def test_pictures_are_large_and_carry_the_names(shown, analysed, tmp_path, settle):
    view = shown(analysed("four_blobs").renamed(0, "<b>R&D"))
    for name in ("map.png", "map.svg"):
        view.picture.save(tmp_path / name)
    settle(view.store)
    assert QImage(str(tmp_path / "map.png")).width() >= 1900
    assert "&lt;b&gt;R&amp;D" in (tmp_path / "map.svg").read_text("utf-8")


@pytest.fixture
def towns(table_of):
    rng = np.random.default_rng(0)
    a, b, c = rng.normal(size=(3, 240)) + np.repeat([0, 6], 120)
    names = [f"Town{chr(65 + at % 26)}{chr(97 + at // 26)}" for at in range(240)]
    return table_of(2, town=names, a=a, b=b, c=c, coast=rng.choice(["east", "west"], 240))


def written(view):
    view.plot.grab()
    layer = view.name_layer
    return [layer.names.tags[name.index].text for name in layer.placed]


def test_names_are_written_where_they_fit_and_always_for_the_selection(shown, towns, store):
    view = shown(towns)
    before = written(view)
    assert 10 < len(before) < 240
    crowded = next(row for row in range(240) if towns.table.row_name(row) not in before)
    store.select(np.array([crowded]))
    assert towns.table.row_name(crowded) in written(view)
    view.controls.names.trigger()
    assert written(view) == [towns.table.row_name(crowded)]


def test_a_colouring_keeps_the_groups_in_sight_and_can_be_undone(shown, towns, store):
    view = shown(towns)
    pick(view.controls.colour, "coast")
    assert [key.text for key in view.legend.legends[0].keys] == ["east", "west"]
    assert {line.colour for line in view.outlines.lines} == {g.colour for g in towns.groups}
    assert store.analysis.fitted is towns.fitted
    store.undo()
    assert view.controls.colour.currentText() == "By group" and not view.outlines.lines


def test_t_sne_can_be_cancelled_and_says_that_it_flatters(shown, towns, store, settle):
    view = shown(towns)
    assert not view.caveat.isVisible()
    pick(view.controls.view, "Neighbours (t-SNE)")
    view.stop.click()
    settle(store)
    assert view.layout_shown.plane.view is MapView.OVERVIEW and view.plot.isEnabled()
    for name in ("Neighbours (t-SNE)", "Groups furthest apart"):
        pick(view.controls.view, name)
        settle(store)
        assert "flatters the gaps" in view.caveat.text() and view.caveat.isVisible()
        assert len(view.dots.markers.data) == 240


@pytest.mark.parametrize("west", [-10, 170], ids=["Europe", "across the date line"])
def test_latitude_and_longitude_make_a_map_north_up_and_in_proportion(shown, table_of, west):
    east, north, size = np.random.default_rng(0).random((3, 80))
    east, north = (west + 20 * east + 180) % 360 - 180, np.r_[50, 70, 50 + 20 * north[2:]]
    east[2] = north[2] = 0  # an address that was not found
    analysis = table_of(2, latitude=north, longitude=east, a=size, b=size**2, c=size**3)
    view = shown(analysis)
    assert view.layout_shown.plane.view is MapView.PLACES
    corner, further = pixel_of(view, west, 55), pixel_of(view, west + 20, 65)
    assert further.x() - corner.x() == pytest.approx(corner.y() - further.y(), rel=0.03)  # cos 60°
    assert view.layout_shown.home.right - view.layout_shown.home.left < 20
    assert view.borders.path().elementCount() > 100
    chart = map_chart(analysis, Progress(), names=True)
    assert chart.aspect == pytest.approx(2, rel=0.01) and len(chart.borders[0]) > 100
    for_others = map_chart(analysis, Progress())
    assert for_others.aspect and not np.isin(for_others.places[:, 1], north).any()


def test_the_first_overview_is_worked_out_off_the_gui_thread(shown, analysed, monkeypatch):
    threads, real = [], map_axes.principal_components
    monkeypatch.setattr(
        map_axes,
        "principal_components",
        lambda points: threads.append(threading.current_thread()) or real(points),
    )
    shown(analysed("iris", Settings().with_fit(method="kmeans", k_max=3)))
    assert threads and threading.main_thread() not in threads
