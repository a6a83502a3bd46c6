"""The Profiles tab: the heat map, and the chosen column's distribution by group."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QVBoxLayout

from autok_gui.analysis.cards import group_cards
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.report.figures import MOST_HEAT_ROWS, heat_map, heat_note
from autok_gui.ui.panels.heat_table import HeatTable
from autok_gui.ui.plots.distribution import DistributionPlot
from autok_gui.ui.plots.drawing import Drawing
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, label
from autok_gui.ui.view import AnalysisView


class ProfilesView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._drawn: object = None
        self._chosen: str | None = None  # by the user; otherwise the top column is shown
        self._filling = False

        self.note = ElidedLabel(role="muted")
        self.table = HeatTable()
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.addAction(tr("Copy picture")).triggered.connect(self._copy_picture)
        self.table.addAction(tr("Save picture…")).triggered.connect(self._save_picture)
        self.plot = DistributionPlot()
        self.empty = label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)

        self.parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.parts.addWidget(self.table)
        self.parts.addWidget(self.plot)
        self.parts.setSizes([5500, 4500])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 2)
        layout.setSpacing(2)
        layout.addWidget(self.note)
        layout.addWidget(self.parts, 1)
        layout.addWidget(self.empty, 1)
        self.empty.hide()

    def refresh(self, analysis: Analysis) -> None:
        clustering = analysis.clustering
        drawn = (clustering, analysis.groups, clustering.described)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        profile = clustering.profile(Progress()) if clustering.described else None
        columns = profile.columns if profile else ()
        self.parts.setVisible(bool(columns))
        self.empty.setVisible(not columns)
        self.empty.setText(
            tr("There are no groups to compare.") if profile else tr("Describing the groups…")
        )
        note = heat_note(analysis) if columns else ""
        if profile and columns and profile.sampled:
            note += " " + tr("Boxes use a sample of {rows} rows.", rows=profile.sampled)
        self.note.setText(note)
        self._filling = True
        groups = group_cards(analysis)
        self.table.show_profile(columns, groups, self._chosen)
        self._filling = False
        self._show_column()

    def heat_picture(self) -> Drawing:
        """The heat map drawn whole, as in the report, ready to be saved or copied."""
        model = self.table.heat_model
        figure = heat_map(model.columns[:MOST_HEAT_ROWS], model.cards)
        return Drawing(tr("Heat map"), figure, self)

    def _copy_picture(self) -> None:
        plot = self.heat_picture()
        plot.copy_picture()
        plot.deleteLater()

    def _save_picture(self) -> None:
        plot = self.heat_picture()
        plot.ask_to_save_picture()
        plot.deleteLater()

    def _choose(self) -> None:
        if not self._filling and self.table.current:
            self._chosen = self.table.current.name
            self.table.verticalHeader().viewport().update()
            self._show_column()

    def _show_column(self) -> None:
        self.plot.show_column(self.table.current, self.table.heat_model.cards)
