from functools import partial
from pathlib import Path

import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QLabel, QWidget

from autok_gui.progress import Progress
from autok_gui.tables.options import AmbiguousFile, ReadOptions
from autok_gui.tables.read.reader import read_table
from autok_gui.tables.read.text import delimited
from autok_gui.ui.dialogs.ambiguity import AmbiguityDialog
from autok_gui.ui.dialogs.read_options import ReadOptionsDialog

INPUTS = Path(__file__).parents[1] / "tables" / "inputs"


@pytest.fixture
def parent(qtbot):
    made = QWidget()
    qtbot.addWidget(made)
    return made


@pytest.fixture
def opened(store, parent, settle):
    """opened(path) gives the dialog, and a function that reads the file as the dialog says."""

    def open_dialog(path):
        dialog = ReadOptionsDialog(parent, store.jobs, partial(read_table, path), ReadOptions())
        dialog.show()
        settle(store)

        def result():
            settle(store)
            return read_table(path, dialog.options, Progress())

        return dialog, result

    return open_dialog


def can_accept(dialog):
    return dialog.buttons.button(QDialogButtonBox.StandardButton.Ok).isEnabled()


def roles(dialog):
    items = dialog.preview.items
    return [items.item(row).text() for row in range(items.rowCount())]


def test_the_fields_show_what_was_found_and_only_those_that_apply(opened):
    dialog, _ = opened(INPUTS / "cp1252_semicolon.csv")
    found = dialog.encoding.currentText(), dialog.separator.currentText()
    assert found == ("Western European (Windows)", "Semicolon")
    assert not dialog.sheet.isVisible()
    assert "60 rows" in dialog.summary.text()
    assert dialog.options == ReadOptions()


def test_hidden_rows_can_be_left_out(opened):
    dialog, result = opened(INPUTS / "hidden_and_merged.xlsx")
    assert dialog.skip_hidden.isVisible()
    dialog.skip_hidden.click()
    assert result().row_count == 9
    assert roles(dialog).count("Hidden") == 3


def test_another_encoding_mends_the_letters(opened):
    dialog, result = opened(INPUTS / "cp1250_semicolon.csv")
    dialog.encoding.setCurrentText("Central European")
    assert result().columns[0].name == dialog.preview.items.item(0, 1).text() == "Pobočka"


def test_a_choice_that_fails_is_explained_and_cannot_be_accepted(opened, store, settle):
    dialog, result = opened(INPUTS / "cp949_korean.csv")
    dialog.encoding.setCurrentText("Unicode (UTF-8)")
    settle(store)
    assert "cannot be read as utf-8" in dialog.problem.text()
    assert dialog.encoding.isVisible()
    assert not can_accept(dialog)
    dialog.reset.click()
    assert result().row_count == 60
    assert can_accept(dialog)


def test_another_sheet_forgets_the_rows_chosen_on_the_first(opened, qtbot, store, settle):
    dialog, _ = opened(INPUTS / "second_sheet.xlsx")
    assert (dialog.sheet.currentIndex(), dialog.encoding.isVisible()) == (2, False)
    qtbot.keyClicks(dialog.left_out, "5")
    dialog.sheet.setCurrentIndex(1)
    settle(store)
    assert dialog.options == ReadOptions(sheet="About")
    assert dialog.sheet.isVisible()


def test_rows_are_left_out_and_put_back_from_the_keyboard(opened, qtbot):
    dialog, result = opened(INPUTS / "total_row_korean.csv")

    def toggle(role):
        place = roles(dialog).index(role)
        dialog.preview.setCurrentIndex(dialog.preview.items.index(place, 2))
        qtbot.keyClick(dialog.preview, Qt.Key.Key_Space)
        return result().row_count

    assert [toggle("Total"), toggle("Data"), toggle("Left out by you")] == [61, 60, 61]
    qtbot.keyClicks(dialog.left_out, "10, 20-22")
    assert result().row_count == 57


def test_the_header_can_be_moved_or_taken_as_data(opened, tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1.5,7\n2.5,9\n3.5,4\n4.5,1\n")
    dialog, result = opened(tmp_path / "t.csv")
    dialog.first_row.setValue(2)
    assert result().cells.columns == ["1.5", "7"]
    dialog.header_rows.setValue(0)
    assert result().row_count == 4
    assert roles(dialog)[:2] == ["Above the table", "Data"]


def test_the_end_of_a_long_file_follows_its_first_rows(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK", 10_000)
    rows = "".join(f"S{n},{n % 7}.5\n" for n in range(4000))
    (tmp_path / "t.csv").write_text(f"shop,sales\n{rows}Total,13994\n")
    dialog, _ = opened(tmp_path / "t.csv")
    assert roles(dialog)[-1] == "Total"
    assert "4,000 rows" in dialog.summary.text()


def test_a_parquet_file_has_a_preview_and_no_layout_to_choose(opened):
    dialog, _ = opened(INPUTS / "typed.parquet")
    first = pl.read_parquet(INPUTS / "typed.parquet").columns[0]
    assert dialog.preview.items.item(0, 1).text() == first
    assert not (dialog.encoding.isVisible() or dialog.first_row.isVisible())


def test_the_preview_settles_an_ambiguous_file(opened):
    dialog, result = opened(INPUTS / "ambiguous_comma.txt")
    assert not can_accept(dialog)
    dialog.decimal.setCurrentText("Comma: 1.234,5")
    assert result().numbers("visits")[0] == 2.145
    assert "2,145 is read as 2.145" in dialog.summary.text()


@pytest.mark.parametrize(("place", "value"), [(0, 2145), (1, 2.145)])
def test_the_question_shows_both_readings_and_guesses_neither(parent, place, value):
    path = INPUTS / "ambiguous_comma.txt"
    with pytest.raises(AmbiguousFile) as raised:
        read_table(path, ReadOptions(), Progress())
    dialog = AmbiguityDialog(parent, raised.value)
    assert any(f"2,145 means {value}" in each.text() for each in dialog.findChildren(QLabel))
    assert not can_accept(dialog)
    dialog.choices.button(place).click()
    assert can_accept(dialog)
    assert read_table(path, dialog.options, Progress()).numbers("visits")[0] == value
