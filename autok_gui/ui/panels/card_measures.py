"""What the cards measure the groups by: the amount they are worth, and the survey weight."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout

from autok_gui.analysis.describing.findings import amount_column, worth
from autok_gui.analysis.result import Analysis
from autok_gui.features.survey_weight import may_be_weighted
from autok_gui.i18n import tr
from autok_gui.insight.worth import amount_columns
from autok_gui.plain_text import one_line
from autok_gui.tables.table import Table
from autok_gui.ui.store import Store
from autok_gui.ui.text import label, rich, shortened
from autok_gui.ui.view import AnalysisView

LONGEST_TITLE = 60


class _AmountPicker(QComboBox):
    """A number column, or "" for none."""

    def __init__(self, name: str, tip: str, chosen: Callable[[str], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(tip)
        self.setToolTip(rich(tip))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.currentIndexChanged.connect(lambda: chosen(self.currentData()))
        self._listed: Table | None = None

    def show_choice(self, table: Table, name: str | None) -> None:
        with QSignalBlocker(self):
            if table is not self._listed:
                self._listed = table
                self.clear()
                self.addItem(tr("No column"), "")
                for each in amount_columns(table):
                    self.addItem(shortened(one_line(table.title(each)), LONGEST_TITLE), each)
            self.setCurrentIndex(max(0, self.findData(name or "")))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 16)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a field must not change it


class CardMeasures(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.amount = _AmountPicker(
            tr("Share of"),
            tr("Each card gives its group's share of this amount, such as sales."),
            lambda name: store.change(replace(store.settings, amount=name)),
        )
        self.weight = _AmountPicker(
            tr("Survey weight"),
            tr("The column that says how many people each row stands for, in shares and profiles."),
            lambda name: store.change(store.settings.with_prepare(weight=name or None)),
        )
        self.problem = label(
            tr("Its total is not above 0, so it cannot be shared out."), "problem", wrap=True
        )
        self._form = layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(2)
        for picker in (self.amount, self.weight):
            layout.addRow(label(picker.accessibleName(), "muted"), picker)
        layout.addRow(self.problem)
        for row in range(layout.rowCount()):
            layout.setRowVisible(row, False)  # until there is a table to list

    def refresh(self, analysis: Analysis) -> None:
        table, amount = analysis.table, amount_column(analysis)
        weight = analysis.settings.prepare.weight
        self.amount.show_choice(analysis.units.listed, amount)
        survey = bool(weight or analysis.features.recipe.ratings) or may_be_weighted(table)
        self.weight.show_choice(table, weight)
        self._form.setRowVisible(self.amount, self.amount.count() > 1)
        self._form.setRowVisible(self.weight, survey and self.weight.count() > 1)
        self._form.setRowVisible(self.problem, amount is not None and worth(analysis) is None)
