"""Finding a row, the heat map, and the room that the curve gives up."""

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication


@pytest.fixture
def towns(user, tmp_path):
    values = np.random.default_rng(0).normal(size=(24, 52)) + np.repeat([0, 5], 26)
    names = [f"{side} {chr(65 + at)}ton" for side in ("North", "South") for at in range(26)]
    columns = {f"{chr(97 + at)}_rate": column for at, column in enumerate(values)}
    table = pl.DataFrame({"town": names, "coast": ["east"] * 26 + ["west"] * 26, **columns})
    table.write_csv(tmp_path / "towns.csv")
    user.open(tmp_path / "towns.csv")
    return user.workspace


def test_a_row_is_found_from_any_tab_and_its_likes_are_named_in_the_picture(user, towns, tmp_path):
    towns.tabs.setCurrentWidget(towns.profiles)
    user.do(user.commands.find_row)
    user.qtbot.keyClicks(towns.finder, "south k")
    user.qtbot.keyClick(towns.finder, Qt.Key.Key_Return)
    user.settle()
    assert user.store.selection.tolist() == [36] and towns.row.title.text().startswith("South Kton")
    alike = [towns.row.alike.item(at).text() for at in range(10)]
    assert all(name.startswith("South") for name in alike)
    towns.row.copy()
    towns.tabs.setCurrentWidget(towns.map)
    user.settle()
    assert len(QApplication.clipboard().text().splitlines()) == 12
    user.do(user.commands.save_picture, tmp_path / "map.svg")
    picture = (tmp_path / "map.svg").read_text("utf-8")
    assert all(name in picture for name in ("South Kton", *alike))


def test_the_heat_map_waits_for_its_tab_and_shows_the_known_label(user, towns):
    assert towns.heat_map.plot.chart is None
    towns.tabs.setCurrentWidget(towns.heat_map)
    user.settle()
    chart = towns.heat_map.plot.chart
    assert chart.values.shape == (52, 24) and chart.strips[1].legend.title == "coast"
    user.store.select(np.array([3]))
    assert [chart.y.ticks[line][1] for line in towns.heat_map.plot.marked] == ["North Dton"]


def test_the_curve_folds_to_give_profiles_room(user, towns):
    assert towns.choice.curve.isVisible()
    before = towns.tabs.height()
    towns.tabs.setCurrentWidget(towns.profiles)
    user.settle()
    assert towns.choice.slider.isVisible() and not towns.choice.curve.isVisible()
    assert towns.tabs.height() > before + 80
    user.click(towns.choice.fold)
    user.qtbot.waitUntil(lambda: towns.tabs.height() == before)
    assert towns.choice.curve.isVisible()


def test_a_selection_on_the_map_can_be_grouped_alone_and_undone(user, towns):
    assert not towns.map.keep.isVisible()
    user.store.select(np.arange(26))
    user.click(towns.map.keep)
    assert user.analysis.table.row_count == len(towns.map.layout_shown.cloud.order) == 26
    user.do(user.commands.undo)
    assert len(towns.map.layout_shown.cloud.order) == 52
