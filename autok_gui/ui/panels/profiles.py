"""The Profiles tab: the groups by the columns, and a chart of the chosen column."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.describing.findings import differences
from autok_gui.analysis.result import Analysis
from autok_gui.charts.description import Chart
from autok_gui.charts.profiles import column_chart, profile_grids, profile_note
from autok_gui.i18n import tr
from autok_gui.insight.profiles import Profile
from autok_gui.progress import Progress
from autok_gui.ui.layouts import column, row, scrolled
from autok_gui.ui.panels.heat_table import HeatTable
from autok_gui.ui.plots.bars import BarPlot
from autok_gui.ui.plots.picture import ChartPicture, Describe, for_others, withheld
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, rich
from autok_gui.ui.view import AnalysisView

_CHART_SHARE = 0.5  # of the tab's height, at most
_PICTURE_ROWS = 60


class ProfilesView(AnalysisView):
    """Until the user asks for the chart, it is shown only if it costs the table no row."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._drawn: object = None
        self._profile: Profile | None = None
        self._chosen: str | None = None  # by the user; otherwise the top column is shown
        self._wants_chart: bool | None = None
        self._filling = False

        self.table = HeatTable()
        self.picture = ChartPicture(self, store.jobs, self._for_paper)
        self.setAccessibleName(tr("Profiles"))
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        for signal in (
            self.table.clicked,
            self.table.activated,
            self.table.verticalHeader().sectionClicked,
        ):
            signal.connect(self._open_chart)
        self.picture.offer_on(self.table)
        self.plot = BarPlot()
        self._column_picture = ChartPicture(self.plot, store.jobs, self._column_for_paper)
        self._column_picture.offer_on(self.plot)
        self._chart_area = scrolled(self.plot)
        self.note = label(role="muted", wrap=True)
        self.chart_switch = button("", self._switch_chart, "link")
        self.empty = label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)

        bottom = row((self.note, 1), self.chart_switch, self.picture.link())
        parts = (self.table, 1), (self.empty, 1), self._chart_area, bottom
        column(*parts, on=self, margins=(6, 3, 6, 2), gap=2)

    def forget(self) -> None:
        self._chosen = self._wants_chart = None

    def refresh(self, analysis: Analysis) -> None:
        clustering = analysis.clustering
        drawn = (clustering, analysis.groups, clustering.described, analysis.settings.outcome)
        if drawn != self._drawn:
            self._drawn = drawn
            self.lane.cancel()
            self._show_profile(analysis)
        if self._profile and not (self.table.heat_model.differences or self.lane.busy):
            self.lane.run(partial(differences, analysis), self.table.show_differences)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_chart()

    def _show_profile(self, analysis: Analysis) -> None:
        described = analysis.clustering.described
        profile = analysis.profile(Progress()) if described else None
        self._profile = profile = profile if profile and profile.columns else None
        self.empty.setText(
            tr("There are no groups to compare.") if described else tr("Describing the groups…")
        )
        self.empty.setVisible(profile is None)
        for part in (self.table, self.note, self.chart_switch):
            part.setVisible(profile is not None)
        if profile:
            note = tr("Orange is above average, and blue below.")
            if not all(each.used for each in profile.columns):
                note += " " + tr("▲▼● differ beyond chance.")
            self.note.setText(note)
            self.note.setToolTip(rich(profile_note(profile, profile.columns).replace(". ", ".\n")))
            self._filling = True
            self.table.show_profile(profile, group_cards(analysis), self._chosen)
            self._filling = False
        self._show_column()

    def _for_paper(self) -> Describe | None:
        return for_others(self.store, _grid) if self._profile else None

    def _column_for_paper(self) -> Describe | None:
        current = self.table.current
        return for_others(self.store, partial(_column, current.name)) if current else None

    def _choose(self) -> None:
        if not self._filling and self.table.current:
            self._chosen = self.table.current.name
            self.table.verticalHeader().viewport().update()
            self._show_column()

    def _open_chart(self) -> None:
        self._wants_chart = True
        self._fit_chart()
        self.table.scrollTo(self.table.currentIndex())

    def _switch_chart(self) -> None:
        self._wants_chart = self._chart_area.isHidden()
        self._fit_chart()

    def _show_column(self) -> None:
        if self._profile and (current := self.table.current):
            self.plot.show_chart(column_chart(self._profile, current, self.table.heat_model.cards))
        self._fit_chart()

    def _fit_chart(self) -> None:
        height = self.plot.heightForWidth(self.table.width())
        is_free = (
            self.table.full_height + height + self.chart_switch.sizeHint().height() + 10
            <= self.height()
        )
        shown = bool(self._profile) and (
            is_free if self._wants_chart is None else self._wants_chart
        )
        self._chart_area.setVisible(shown)
        self._chart_area.setFixedHeight(
            height if is_free else min(height, int(_CHART_SHARE * self.height()))
        )
        self.chart_switch.setText(tr("Hide chart") if shown else tr("Show chart"))
        if layout := self.layout():
            layout.activate()


def _grid(analysis: Analysis, names: bool, progress: Progress) -> Chart | None:
    without = withheld(analysis, names)
    return next(
        iter(profile_grids(analysis, progress, analysis.k, _PICTURE_ROWS, without=without)), None
    )


def _column(name: str, analysis: Analysis, names: bool, progress: Progress) -> Chart | None:
    profile = analysis.profile(progress)
    cards = [card for card in group_cards(analysis) if card.label not in withheld(analysis, names)]
    found = (each for each in profile.columns if each.name == name and cards)
    return next((column_chart(profile, each, cards) for each in found), None)
