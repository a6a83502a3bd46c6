from PySide6.QtWidgets import QDialog

from autok_gui.ui.dialogs.add_file import AddFileDialog
from autok_gui.ui.dialogs.assign import AssignDialog
from tests.reshape.test_combining import CUSTOMERS, MONTHS


def test_stack_join_undo_save_and_assign(user, tmp_path, monkeypatch):
    paths = [tmp_path / f"{name}.csv" for name in ("jan", "feb", "mar", "customers")]
    for frame, path in zip((*MONTHS, CUSTOMERS), paths, strict=True):
        frame.write_csv(path)
    user.open(paths[:2])
    rows = len(MONTHS[0]) + len(MONTHS[1])
    assert (user.analysis.source.name, user.analysis.source.row_count) == ("jan – feb.csv", rows)

    def add(dialog):
        dialog.show()
        user.settle()
        assert (dialog.key.value, dialog.own_key.value) == ("customer_id", "id")
        dialog.own_key.setCurrentIndex(dialog.own_key.values.index("Town"))
        user.settle()
        dialog.accept()
        assert dialog.isVisible() and "No value" in dialog.problem.text()
        dialog.own_key.setCurrentIndex(dialog.own_key.values.index("id"))
        user.settle()
        dialog.accept()
        return QDialog.result(dialog)

    monkeypatch.setattr(AddFileDialog, "exec", add)
    user.do(user.commands.add_file, paths[3])
    assert "Town" in user.analysis.table.cells.columns
    user.do(user.commands.undo)
    assert "Town" not in user.analysis.table.cells.columns
    user.do(user.commands.redo)

    user.do(user.commands.save, tmp_path / "shop.autok")
    user.open(tmp_path / "shop.autok")
    user.do(user.commands.assign, paths[1:3])
    placed = user.window.findChild(AssignDialog).assignment.units
    assert placed.source.row_count == len(MONTHS[1]) + len(MONTHS[2])
    assert placed.table.cells["Town"].null_count() == 0
