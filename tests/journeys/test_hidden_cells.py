from pathlib import Path

import openpyxl

DRESSED = Path(__file__).parents[1] / "tables" / "inputs" / "hidden_and_merged.xlsx"


def test_one_click_leaves_hidden_rows_out_and_undo_brings_them_back(user):
    user.open(DRESSED)
    user.follow("Leave those rows out")
    assert user.analysis.source.row_count == 9
    user.do(user.commands.undo)
    assert user.analysis.source.row_count == 12


def test_a_reopened_project_exports_them_hidden(user, tmp_path):
    user.open(DRESSED)
    user.do(user.commands.save, tmp_path / "plots.autok")
    user.start()
    user.open(tmp_path / "plots.autok")
    user.do(user.commands.export, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert sheet.column_dimensions["C"].hidden
    assert [row for row, each in sheet.row_dimensions.items() if each.hidden] == [3, 4, 10]
