import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from autok_gui.analysis.settings import Choice, Settings
from autok_gui.ui.panels import table_listing
from autok_gui.ui.panels.table import TableView

Role, Key, Held = Qt.ItemDataRole, Qt.Key, Qt.KeyboardModifier
GROUP, NAME, SPEND, VISITS = range(4)
TYPO, EMPTY = 7, 9


@pytest.fixture(scope="module")
def shops(analysed, tmp_path_factory):
    """Even rows spend about 900, and odd rows about 1,500."""
    rng = np.random.default_rng(0)
    rows = [
        [f"Shop {at}", f'"${rng.normal(900 + at % 2 * 600, 30):,.2f}"', f"{at % 2 * 9 + noise:.2f}"]
        for at, noise in enumerate(rng.normal(5, 1, 120))
    ]
    rows[0][0], rows[1][0], rows[TYPO][2], rows[EMPTY][1:] = "=a<b", "École", "99999", ["", ""]
    path = tmp_path_factory.mktemp("table") / "shops.csv"
    path.write_text("\n".join(["name,spend,visits", *map(",".join, rows)]), "utf-8")
    return analysed(path, Settings().with_fit(k_max=4)).choosing(Choice(k=2))


@pytest.fixture
def view(store, shops, qtbot, settle):
    store.show(shops)
    made = TableView(store)
    qtbot.addWidget(made)
    made.resize(760, 400)
    with qtbot.waitActive(made):
        made.show()
    made.grid.setFocus()
    settle(store)
    return made


@pytest.fixture
def listed(view, store, settle):
    def rows():
        settle(store)
        return view.grid.row_model.rows.tolist()

    return rows


def cell(view, position, column, role=Role.DisplayRole):
    return view.grid.row_model.index(position, column).data(role)


def click(qtbot, view, position, held=Held.NoModifier):
    area = view.grid.visualRect(view.grid.row_model.index(position, NAME))
    qtbot.mouseClick(view.grid.viewport(), Qt.MouseButton.LeftButton, held, area.center())


def test_every_row_is_listed_as_written_with_its_group(view, listed, shops, store):
    assert listed() == list(range(120))
    label = int(shops.clustering.labels[0])
    store.rename(label, "Small")
    assert cell(view, 0, GROUP, Role.AccessibleTextRole) == f"{shops.groups[label].number}. Small"
    assert cell(view, 1, SPEND).startswith("$1,")
    assert cell(view, 0, NAME) == "=a<b"
    assert "a&lt;b" in cell(view, 0, NAME, Role.ToolTipRole)
    assert cell(view, EMPTY, GROUP) == "Left out because of blanks"


def test_numbers_sort_by_value_with_blanks_last_either_way(view, listed, shops, qtbot):
    spend = shops.table.numbers("spend")
    view.grid.go_to(0, SPEND)
    qtbot.keyClick(view.grid, Key.Key_Up, Held.AltModifier)
    assert listed() == np.argsort(spend, kind="stable").tolist()
    qtbot.keyClick(view.grid, Key.Key_Down, Held.AltModifier)
    assert listed() == np.argsort(-spend, kind="stable").tolist()
    qtbot.keyClick(view.grid, Key.Key_Home, Held.AltModifier)
    assert listed() == list(range(120))


def test_an_order_by_group_follows_a_change_of_k(view, listed, store):
    view.grid.horizontalHeader().setSortIndicator(GROUP, Qt.SortOrder.AscendingOrder)
    store.choose_k(4)
    *placed, last = listed()
    analysis = store.analysis
    numbers = [analysis.groups[label].number for label in analysis.clustering.labels[placed]]
    assert (numbers, len(set(numbers)), last) == (sorted(numbers), 4, EMPTY)


@pytest.mark.parametrize(("text", "rows"), [("éCOLE", [1]), ("a<b", [0]), (".*", []), ("(", [])])
def test_a_search_is_literal_and_ignores_case(view, listed, text, rows):
    view.search.setText(text)
    assert listed() == rows
    assert view.count.text() == f"{len(rows)} of 120 shops"


def test_a_group_filter_lets_go_when_its_group_is_gone(view, listed, store):
    store.choose_k(4)
    view.only.setCurrentIndex(view.only.count() - 1)
    label = store.analysis.groups_in_order[-1].label
    assert listed() == store.analysis.clustering.rows_of(label).tolist()
    store.choose_k(2)
    assert (len(listed()), view.only.currentText()) == (120, "All")


def test_flagged_rows_are_listed_with_the_cell_to_blame(view, listed):
    view.search.setText("nothing")
    view.show_flagged()
    assert listed() == [TYPO]
    assert "Extreme value in visits" in cell(view, 0, VISITS, Role.ToolTipRole)


def test_clicks_and_keys_select_the_tables_rows_whatever_the_order(view, listed, store, qtbot):
    view.grid.horizontalHeader().setSortIndicator(SPEND, Qt.SortOrder.DescendingOrder)
    rows = listed()
    click(qtbot, view, 1)
    click(qtbot, view, 3, Held.ShiftModifier)
    click(qtbot, view, 2, Held.ControlModifier)
    assert store.selection.tolist() == sorted([rows[1], rows[3]])
    qtbot.keyClick(view.grid, Key.Key_Down)
    qtbot.keyClick(view.grid, Key.Key_Down, Held.ShiftModifier)
    assert store.selection.tolist() == sorted(rows[3:5])
    qtbot.keyClick(view.grid, Key.Key_A, Held.ControlModifier)
    assert len(store.selection) == 120
    qtbot.keyClick(view.grid, Key.Key_Escape)
    assert store.selection is None


def test_a_selection_from_elsewhere_is_revealed_and_can_be_listed(view, listed, store, qtbot):
    store.select(np.array([100, 110]))
    assert view.grid.rowAt(0) > 80
    assert cell(view, 100, NAME, Role.BackgroundRole) != cell(view, 99, NAME, Role.BackgroundRole)
    view.only.setCurrentText("Selected")
    assert listed() == [100, 110]
    click(qtbot, view, 1)
    assert (listed(), store.selection.tolist()) == ([100, 110], [110])
    store.select(np.array([5]))
    assert listed() == [5]


def test_copied_rows_paste_as_cells_and_never_as_formulas(view, shops, store, qtbot, settle):
    store.select(np.array([0, 1]))
    qtbot.keyClick(view.grid, Key.Key_C, Held.ControlModifier)
    settle(store)
    header, first, second = (r.split("\t") for r in QApplication.clipboard().text().splitlines())
    assert header == ["name", "spend", "visits", "Cluster", "Group name"]
    assert (first[0], second[1]) == ("'=a<b", shops.table.text(1, "spend"))
    assert first[3] == str(shops.groups[shops.clustering.labels[0]].number)


def test_too_much_to_copy_points_to_export(view, store, qtbot, monkeypatch):
    monkeypatch.setattr(table_listing, "MOST_CELLS_COPIED", 30)
    with qtbot.waitSignal(store.jobs.refused) as refusal:
        view.copy()
    assert "Export" in str(refusal.args[0].message)


def test_another_table_starts_afresh_even_while_hidden(view, listed, store, analysed):
    view.search.setText("Shop 1")
    view.grid.horizontalHeader().setSortIndicator(VISITS, Qt.SortOrder.DescendingOrder)
    view.hide()
    store.show(analysed("iris", Settings().with_fit(k_max=3)))
    view.show()
    assert (listed(), view.search.text()) == (list(range(150)), "")
