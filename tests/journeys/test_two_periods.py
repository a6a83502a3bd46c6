from dataclasses import replace

import polars as pl
from PySide6.QtCore import Qt

from autok_gui.analysis.samples import SAMPLES
from autok_gui.analysis.settings import Settings
from autok_gui.methods.options import FitOptions
from autok_gui.ui.dialogs.periods import PeriodsDialog


def test_a_day_is_picked_from_the_keyboard_and_undone(user, tmp_path):
    sample = next(each for each in SAMPLES if each.key == "order_lines")
    user.window.opener.open_sample(
        replace(sample, settings=Settings(fit=FitOptions("kmeans", k_max=3)))
    )
    user.settle()
    whole = user.analysis
    user.do(user.commands.periods)
    view = user.window.findChild(PeriodsDialog).view
    user.qtbot.keyClick(view.day, Qt.Key.Key_Return)
    user.settle()
    assert view.moves.isVisible() and "changed group" in view.moves.summary.text()

    user.before_saving = lambda dialog: dialog.units_only.setChecked(True)
    user.files.append(tmp_path / "moved.csv")
    user.click(view.export)
    listed = pl.read_csv(tmp_path / "moved.csv")
    assert listed["Previous cluster"].count() == user.analysis.table.row_count

    user.do(user.commands.undo)
    assert user.analysis is whole and not view.moves.isVisible()
