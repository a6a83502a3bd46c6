"""What is in view at 1366 × 768 without a click, and what another file leaves behind."""

import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QToolButton

from autok_gui.tables.kind import ColumnRole
from autok_gui.ui import theme
from autok_gui.ui.panels import headline
from tests.journeys.clipping import clipped


def is_whole(widget):
    window = widget.window()
    area = widget.rect().translated(widget.mapTo(window, QPoint()))
    return widget.isVisible() and window.rect().contains(area)


def texts(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def test_eight_groups_fit_beside_the_map_the_curve_and_its_controls(user):
    user.open_sample("survey")
    user.store.choose_k(8)
    user.settle()
    workspace, listed = user.workspace, user.workspace.cards.list
    assert user.window.size().toTuple() == (1366, 740)
    assert listed.viewport().rect().contains(listed.visualItemRect(listed.item(7)))
    choice = workspace.choice
    parts = listed, workspace.map.plot, choice.curve, choice.slider, choice.fewest, choice.most
    assert all(map(is_whole, parts))
    assert workspace.cards.bars.visibleRegion().boundingRect().height() > 100


@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_text_is_clipped_however_long_the_verdict(user, monkeypatch, language):
    monkeypatch.setattr(headline, "verdict_in_words", lambda _: "A verdict in many words. " * 14)
    user.window.set_preference("language", language)
    user.open_sample("order_lines")
    user.click(user.workspace.sidebar.more)
    user.store.choose_k(7)
    user.settle()
    assert user.workspace.headline.back.isVisible() and not clipped(user.window)


def test_the_rows_without_a_group_are_counted_in_view(user, tmp_path):
    values = np.random.default_rng(0).normal(size=(100, 3))
    values[:3, :2] = np.nan
    pl.DataFrame(values, ["a", "b", "c"]).fill_nan(None).write_csv(tmp_path / "gaps.csv")
    user.open(tmp_path / "gaps.csv")
    assert "97 rows" in user.workspace.headline.title.text()
    assert "3 rows have no group, because" in texts(user.workspace.notices)


def test_what_changes_the_answer_is_in_view_and_the_routine_waits_in_a_tab(user):
    user.open_sample("customers")
    picked = user.analysis.units.picking(np.arange(300))
    user.store.change(user.store.settings.with_fit(k_max=3).with_units(picked=picked))
    user.settle()
    assert "picked by hand" in texts(user.workspace.notices)
    assert "common scale" not in texts(user.window)
    user.workspace.tabs.setCurrentIndex(user.workspace.tabs.count() - 1)
    assert "common scale" in texts(user.workspace.notes)


def test_nothing_typed_or_switched_in_a_view_outlasts_its_file(user, tmp_path):
    values = np.random.default_rng(0).normal(size=(60, 12))
    for name in "ab":
        pl.DataFrame(values, [name + c for c in "mnopqrstuvwx"]).write_csv(tmp_path / f"{name}.csv")
    user.open(tmp_path / "a.csv")
    workspace, columns = user.workspace, user.workspace.sidebar.columns
    columns.model.folded.add(ColumnRole.USED)
    workspace.map.controls.selecting.setChecked(True)
    workspace.tabs.setCurrentWidget(workspace.table)
    fields = columns.filter, workspace.table.search, workspace.finder
    for field in fields:
        field.setText("am")
    user.settle()
    user.open(tmp_path / "b.csv")
    assert workspace.map.isVisible() and not workspace.map.plot.view.drag_selects
    workspace.tabs.setCurrentWidget(workspace.table)
    assert [field.text() for field in fields] == ["", "", ""]
    assert sum(len(line.columns) for line in columns.model.lines) == 12


def test_the_toolbars_icons_take_the_colour_of_each_theme(user):
    for name in ("dark", "light"):
        user.window.set_preference("theme", name)
        buttons = [b for b in user.window.toolbar.findChildren(QToolButton) if b.defaultAction()]
        assert len(buttons) > 7
        for each in buttons:
            picture = each.icon().pixmap(80).toImage()
            inks = (picture.pixelColor(x, y) for x in range(80) for y in range(80))
            assert {ink.name() for ink in inks if ink.alpha() == 255} == {theme.current().text}
