"""A mixture model's fit at each k and its answer probabilities, as tables that can be copied."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from autok_gui.analysis.model_fit import ModelTable, model_tables
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.layouts import column, row
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label
from autok_gui.ui.view import AnalysisView


class ModelFitDialog(SideDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.view = ModelFitView(store)
        super().__init__(tr("Model fit"), self.view, QSize(720, 560), parent)


class ModelFitView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._tables: list[ModelTable] = []
        self.tabs, self.caption = QTabWidget(), label(role="muted", wrap=True)
        self.copy = button(tr("Copy"), self._copy)
        self.tabs.currentChanged.connect(self._show_caption)
        column((self.tabs, 1), row((self.caption, 1), self.copy), on=self)

    def refresh(self, analysis: Analysis) -> None:
        tables, shown = model_tables(analysis), self.tabs.currentIndex()
        if tables != self._tables:
            self._tables = tables
            for grid in self.tabs.findChildren(QTableWidget):
                grid.deleteLater()
            self.tabs.clear()
            for table in tables:
                self.tabs.addTab(_grid(table), table.title)
            self.tabs.setCurrentIndex(shown)
        self._show_caption()

    def _show_caption(self) -> None:
        self.copy.setEnabled(bool(self._tables))
        if self._tables:
            self.caption.setText(
                self._tables[min(self.tabs.currentIndex(), len(self._tables) - 1)].caption
            )
        else:
            self.caption.setText(tr("Choose latent classes or a Gaussian mixture as the method."))

    def _copy(self) -> None:
        table = self._tables[self.tabs.currentIndex()]
        QApplication.clipboard().setText("\n".join(map("\t".join, [table.head, *table.rows])))


def _grid(table: ModelTable) -> QTableWidget:
    grid = QTableWidget(len(table.rows), len(table.head))
    grid.setAccessibleName(table.title)
    grid.setHorizontalHeaderLabels(table.head)
    grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    grid.setTabKeyNavigation(False)
    grid.verticalHeader().hide()
    for at, line in enumerate(table.rows):
        for place, text in enumerate(line):
            item = QTableWidgetItem(text)
            if place:
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            grid.setItem(at, place, item)
    grid.resizeColumnsToContents()
    grid.setColumnWidth(0, min(grid.columnWidth(0), 400))
    return grid
