"""The Over time tab: each group's typical line, and the selected row's own."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from autok_gui.analysis.result import Analysis
from autok_gui.charts.colouring import group_keys
from autok_gui.charts.description import LineChart
from autok_gui.charts.shapes import shape_chart
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.ui.panels.row import single_row
from autok_gui.ui.plots.lines import LinePlot
from autok_gui.ui.plots.map_controls import ListField
from autok_gui.ui.plots.worked_out import WorkedOutView
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label


class ShapesView(WorkedOutView[LineChart | None]):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._number: int | None = None  # of the group shown alone, which outlives a change of k
        self.which = ListField(tr("Show"), self._choose)
        self.plot = LinePlot(tr("Over time"), store.jobs)
        self.picture = self.plot.picture
        self.caption = label(role="muted", wrap=True)

        top, bottom = QHBoxLayout(), QHBoxLayout()
        self.which.add_to(top)
        top.addStretch(1)
        bottom.addWidget(self.caption, 1)
        bottom.addWidget(button(tr("Save picture…"), self.picture.ask_to_save, "link"))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 5, 8, 3)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self.plot, 1)
        column.addLayout(bottom)

    def refresh(self, analysis: Analysis) -> None:
        pairs = zip(analysis.groups_in_order, group_keys(analysis), strict=True)
        names: dict[int | None, str] = {None: tr("All groups")}
        names |= {group.number: key.text for group, key in pairs}
        self.which.show_entries(names, self._number if self._number in names else None)
        super().refresh(analysis)

    def show_selection(self) -> None:
        self.refresh_now()

    def choices(self, analysis: Analysis) -> tuple[int | None, int | None]:
        """The label of the group to show alone, and the row to add."""
        label = next((g.label for g in analysis.groups if g.number == self._number), None)
        return label, single_row(self.store)

    def work(self, analysis: Analysis) -> Callable[[Progress], LineChart | None]:
        label, row = self.choices(analysis)
        return lambda progress: shape_chart(analysis, progress, label, row)

    def show_outcome(self, outcome: LineChart | None) -> None:
        self.plot.show_chart(outcome)
        self.caption.setText(outcome.caption if outcome else "")

    def _choose(self, number: int | None) -> None:
        self._number = number
        self.refresh_now()
