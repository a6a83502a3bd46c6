import numpy as np
import openpyxl
import polars as pl
from PySide6.QtCore import Qt

from autok_gui.progress import Progress
from autok_gui.project.archive import open_project
from autok_gui.ui.dialogs.missing_answers import MissingAnswersDialog
from autok_gui.ui.panels.columns import ColumnList


def test_the_typing_tool_is_exported_from_the_file_menu(user, tmp_path):
    user.open_sample("penguins")
    user.do(user.commands.typing_tool, tmp_path / "tool")
    book = openpyxl.load_workbook(tmp_path / "tool.xlsx")
    assert book.sheetnames == ["Respondents", "How to use", "Points"]
    assert book["Respondents"]["B1"].value in user.analysis.features.recipe.columns


def test_an_order_is_turned_round_and_an_answer_made_missing_with_undo(user, tmp_path):
    rng = np.random.default_rng(0)
    scale = np.array(["Helemaal oneens", "Oneens", "Eens", "Helemaal eens"])
    codes = np.digitize(rng.normal(0.4, 1, (200, 1)) + rng.normal(0, 0.6, (200, 4)), [-1, 0, 1])
    frame = pl.DataFrame(scale[codes], ["V1", "V2", "V3", "V4"])
    frame = frame.with_columns(Winkel=rng.choice(["Markt", "Online", "Weet niet"], 200))
    frame.write_csv(tmp_path / "a.csv")
    user.open(tmp_path / "a.csv")
    user.follow("Turn it round")
    assert user.analysis.table.column("V3").levels == tuple(scale[::-1])

    user.window.findChild(ColumnList)._ask_missing_answers(["Winkel"])
    dialog = user.window.findChild(MissingAnswersDialog)
    dialog.answers.setCurrentItem(
        dialog.answers.findItems("Weet niet", Qt.MatchFlag.MatchExactly)[0]
    )
    user.qtbot.keyClick(dialog.answers, Qt.Key.Key_Space)
    dialog.accept()
    user.settle()
    user.do(user.commands.save, tmp_path / "a.autok")
    saved = open_project(tmp_path / "a.autok", Progress()).table
    assert saved.categories("Winkel")[1] == ("Markt", "Online")
    user.do(user.commands.undo)
    assert not user.analysis.table.column("Winkel").missing
    user.do(user.commands.undo)
    assert user.analysis.table.column("V3").levels == tuple(scale)
