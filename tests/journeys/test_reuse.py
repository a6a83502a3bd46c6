from pathlib import Path

import numpy as np
import polars as pl
from PySide6.QtCore import QTimer

from autok_gui.analysis import pipeline
from autok_gui.assets import RESOURCES
from autok_gui.tables.kind import Kind
from autok_gui.ui.dialogs.assign import AssignDialog

INPUTS = Path(__file__).parent / "inputs"
CUSTOMERS = RESOURCES / "samples" / "customers.csv"
NAME = "=Best <buyers> & 단골"


def test_the_whole_job_on_customers(user, tmp_path, monkeypatch):
    source = tmp_path / "customers.csv"
    source.write_bytes(CUSTOMERS.read_bytes())
    user.open(source)
    assert user.workspace.headline.title.text() == "5 clear groups of 2,000 customers"
    planted = np.loadtxt(INPUTS / "customers_groups.txt")
    label = np.bincount(user.analysis.clustering.labels[planted == planted[0]]).argmax()
    user.store.rename(label, NAME)
    groups = user.analysis.groups

    user.do(user.commands.report, tmp_path / "report.html")
    assert "=Best &lt;buyers&gt; &amp; 단골" in (tmp_path / "report.html").read_text("utf-8")
    user.do(user.commands.report, tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    user.do(user.commands.save, tmp_path / "work.autok")
    assert user.window.close() and not user.questions

    source.unlink()
    monkeypatch.delattr(pipeline, "fit")
    user.start()
    user.open(tmp_path / "work.autok")
    assert user.analysis.groups == groups

    user.do(user.commands.assign, INPUTS / "next_month.csv")
    dialog = user.window.findChild(AssignDialog)
    assert dialog.shares.rowCount() == 5
    user.files.append(tmp_path / "next.csv")
    user.click(dialog.export)
    exported = pl.read_csv(tmp_path / "next.csv", infer_schema=False)
    members = exported.filter(np.loadtxt(INPUTS / "next_month_groups.txt") == planted[0])
    assert (members["Cluster"] == str(groups[label].number)).mean() > 0.95
    assert members["Group name"].mode()[0] == "'" + NAME


def test_a_missing_column_is_mapped_by_the_user(user, tmp_path):
    user.open_sample("customers")
    renamed = (INPUTS / "next_month.csv").read_text().replace("spend", "sales", 1)
    (tmp_path / "next.csv").write_text(renamed)
    user.do(user.commands.assign, tmp_path / "next.csv")
    dialog = user.window.findChild(AssignDialog)
    assert "spend" in dialog.status.text() and not dialog.export.isEnabled()
    dialog.choosers["spend"].setCurrentText("sales")
    user.settle()
    assert dialog.export.isEnabled() and dialog.assignment.unlike.mean() < 0.05


def test_closing_with_unsaved_names_asks_first(user, tmp_path):
    user.open_sample("iris")
    user.store.rename(0, "Mine")
    user.answers += ["Cancel", "Save"]
    assert not user.window.close()
    user.files.append(tmp_path / "kept.autok")
    user.window.close()
    user.qtbot.waitUntil(user.window.isHidden, timeout=60_000)
    user.start()
    user.open(tmp_path / "kept.autok")
    assert user.analysis.groups[0].own_name == "Mine"


def test_undo_and_redo_cover_every_kind_of_choice(user):
    user.open_sample("penguins")
    steps = [user.analysis]
    for choose in (
        lambda: user.store.rename(0, "Mine"),
        lambda: user.store.recolour(1, "#102030"),
        lambda: user.store.choose_k(5),
        lambda: user.pick("scale", "range"),
        lambda: user.workspace.sidebar.columns.set_kind(["year"], Kind.NUMBER),
    ):
        choose()
        user.settle()
        steps.append(user.analysis)
    for expected in reversed(steps[:-1]):
        user.do(user.commands.undo)
        assert user.analysis is expected and user.store.settings == expected.settings
    for expected in steps[1:]:
        user.do(user.commands.redo)
        assert user.analysis is expected


def test_work_is_recovered_after_a_crash(user, home):
    user.open_sample("iris")
    user.store.rename(0, "Mine")
    user.window.recovery.findChild(QTimer).start(0)
    user.qtbot.waitUntil(lambda: any((home / "recovery").glob("[!.]*.autok")), timeout=60_000)
    user.start()
    assert not user.window.banner.isVisible(), "the first window is still running"

    user.windows[0].recovery._lock.unlock()  # all that a dead process leaves is its copy
    user.start()
    user.click(user.window.banner.recover)
    assert user.analysis.groups[0].own_name == "Mine"
    assert user.window.isWindowModified() and not user.window.banner.isVisible()


def test_a_damaged_project_leaves_the_result(user, tmp_path):
    user.open_sample("iris")
    before = user.analysis
    (tmp_path / "bad.autok").write_text("not a zip")
    user.open(tmp_path / "bad.autok")
    assert user.analysis is before and "damaged" in user.window.banner.text.text()


def test_a_name_given_while_another_file_opens_is_asked_about(user):
    user.open_sample("penguins")
    user.open(CUSTOMERS, wait=False)
    user.answers.append("Cancel")
    user.store.rename(0, "Mine")
    user.settle()
    assert user.questions and user.analysis.groups[0].own_name == "Mine"


def test_closing_the_assign_window_mid_export_asks_first(user, tmp_path):
    user.open_sample("customers")
    user.do(user.commands.assign, INPUTS / "next_month.csv")
    dialog = user.window.findChild(AssignDialog)
    user.files.append(tmp_path / "next.xlsx")
    user.answers.append("Cancel")
    dialog.export.click()
    assert not dialog.close()
    user.settle()
    assert (tmp_path / "next.xlsx").exists()


def test_any_change_to_a_saved_project_is_asked_about(user, tmp_path):
    user.open_sample("iris")
    user.do(user.commands.save, tmp_path / "kept.autok")
    assert not user.window.isWindowModified()
    user.do(user.commands.more)
    user.answers.append("Cancel")
    assert user.window.isWindowModified() and not user.window.close()
    assert "kept.autok" in user.questions[0]
