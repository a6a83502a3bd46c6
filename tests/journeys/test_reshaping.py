import re
from dataclasses import replace

import numpy as np
import polars as pl
from PySide6.QtCore import Qt

from autok_gui.analysis.samples import SAMPLES
from autok_gui.analysis.settings import Settings
from autok_gui.methods.options import FitOptions
from autok_gui.reshape.options import RowsAs
from autok_gui.tables.columns.edits import with_title
from autok_gui.ui.dialogs.assign import AssignDialog
from autok_gui.ui.dialogs.keep_rows import KeepRowsDialog
from autok_gui.ui.dialogs.measures import MeasuresDialog
from tests.reshape.made_up import places_by_sex


def start(user, key):
    sample = next(each for each in SAMPLES if each.key == key)
    quick = Settings(fit=FitOptions("kmeans", k_max=4))
    user.window.opener.open_sample(replace(sample, settings=quick))
    user.settle()
    user.click(user.workspace.sidebar.more)
    return user.workspace.sidebar.reshaping, sample.path


def pick(user, picker, value):
    picker.setCurrentIndex(picker.values.index(value))
    user.settle()


def press_space_on(user, checklist, text):
    checklist.search.setText(text)
    checklist.list.setCurrentRow(0)
    user.qtbot.keyClick(checklist.list, Qt.Key.Key_Space)


def test_orders_become_customers_whose_names_outlast_a_filter(user, tmp_path):
    panel, _ = start(user, "order_lines")
    assert panel.per.currentText() == "customers" and user.analysis.k == 3
    user.store.rename(0, "Ours")
    first = user.analysis

    user.click(panel.keep)
    dialog = user.window.findChild(KeepRowsDialog)
    pick(user, dialog.column, "Region")
    press_space_on(user, dialog.values, "West")
    user.click(dialog.ok)
    assert "West" not in user.analysis.table.cells["Region"]
    assert "Ours" in [group.own_name for group in user.analysis.groups]

    user.click(panel.measures)
    dialog = user.window.findChild(MeasuresDialog)
    press_space_on(user, dialog.extras, "share of each cat")
    dialog.accept()
    user.settle()
    assert "Share of Tea" in user.store.settings.columns(user.analysis.table)

    pick(
        user,
        panel.per,
        next(at for at in panel.per.values if re.search("rows|lines", panel.per.itemText(at))),
    )
    assert user.analysis.units.per is None and "Quantity" in user.analysis.table.cells
    for _ in range(3):
        user.do(user.commands.undo)
    assert user.analysis is first and user.workspace.sidebar.aim.units[0].isChecked()


def test_a_renamed_measure_keeps_the_fit_and_outlasts_a_selection(user):
    start(user, "order_lines")
    fitted = user.analysis.fitted
    user.store.edit_columns(with_title(user.store.request.table, "Total amount", "Worth"))
    user.settle()
    assert user.analysis.fitted is fitted and user.analysis.table.title("Total amount") == "Worth"
    chosen = user.analysis.table.cells["Customer"][100:200]
    user.store.select(np.arange(100, 200))
    user.click(user.workspace.map.keep)
    assert user.analysis.table.cells["Customer"].equals(chosen)
    assert user.analysis.table.title("Total amount") == "Worth"


def test_months_are_compared_in_each_way_and_swapped(user):
    panel, _ = start(user, "monthly_sales")
    assert panel.rows_as.value is RowsAs.SHAPE and user.analysis.k == 3
    pick(user, panel.rows_as, RowsAs.RATIO)
    pick(user, panel.divisor, "2024-01")
    assert user.analysis.units.rows_as is RowsAs.RATIO
    assert "2024-01" not in user.analysis.features.recipe.columns
    user.click(panel.swap)
    assert user.analysis.table.row_count == 24 and not panel.divisor.isVisible()


def test_new_rows_in_other_units_wait_for_a_yes_and_a_click_lists_who_moved(user, tmp_path):
    _, path = start(user, "order_lines")
    pl.read_csv(path).with_columns(pl.col("Unit price") * 1_000).write_csv(tmp_path / "new.csv")
    user.do(user.commands.assign, tmp_path / "new.csv")
    dialog = user.window.findChild(AssignDialog)
    assert "“Unit price”" in dialog.status.text() and not dialog.export.isEnabled()
    user.click(dialog.confirm)
    grid, moves = dialog.moves.grid, dialog.assignment.moves
    assert moves.changed and len(dialog.moves.listed.rows) == int(grid.currentItem().text())
    assert user.store.assignment.moves is moves
    pick(user, dialog.key, "Email")
    assert (
        dialog.assignment.moves.key == "Email" and dialog.assignment.moves.changed == moves.changed
    )


def test_sums_are_not_grouped_beside_their_parts_unless_the_user_says(user, tmp_path):
    places_by_sex().write_csv(tmp_path / "places.csv")
    user.open(tmp_path / "places.csv")
    assert user.analysis.table.row_count == 40

    user.follow("Keep all")
    assert user.analysis.table.row_count == 120
    user.do(user.commands.undo)
    assert user.analysis.table.row_count == 40
