"""What the self-test does in the window."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QDialog

from autok_gui.analysis.chart_options import ChartOptions, MapView
from autok_gui.analysis.exporting.export import export
from autok_gui.analysis.samples import SAMPLES
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.project.archive import save_project
from autok_gui.selection.offer import on_offer
from autok_gui.ui.handing_over import write_report
from autok_gui.ui.waiting import settle
from autok_gui.ui.window import MainWindow


def _visit_tabs(window: MainWindow) -> None:
    settle(window)
    tabs = window.build_workspace().tabs
    for position in filter(tabs.isTabVisible, reversed(range(tabs.count()))):
        tabs.setCurrentIndex(position)
        settle(window)


def exercise(window: MainWindow, folder: Path) -> None:
    store = window.store
    window.set_preference("language", "ko")
    if tr("Cancel") == "Cancel":
        raise AssertionError("the Korean catalogue is missing")
    for key in ("order_lines", "monthly_sales", "survey", "penguins"):
        window.opener.open_sample(next(sample for sample in SAMPLES if sample.key == key))
        _visit_tabs(window)
    for method in reversed(on_offer()):
        store.change(store.settings.with_fit(method=method))
        _visit_tabs(window)
    for view in MapView:
        store.change(replace(store.settings, charts=ChartOptions(view)))
        settle(window)
    commands = window.commands
    for command in (
        commands.split,
        commands.compare,
        commands.known,
        commands.watch,
        commands.help,
    ):
        command.trigger()
        settle(window)
        for dialog in window.findChildren(QDialog):
            dialog.close()
    if store.analysis is None:
        raise AssertionError("the sample gave no result")
    for write, name in (
        (export, "export.xlsx"),
        (write_report, "report.pdf"),
        (write_report, "report.pptx"),
        (save_project, "project.autok"),
    ):
        write(store.analysis, folder / name, Progress())
    window.build_workspace().current_picture().save(folder / "map.svg")
    settle(window)
    if not window.grab().save(str(folder / "window.png")):
        raise AssertionError("the window could not be saved as a picture")
