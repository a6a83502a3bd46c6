"""The methods side by side. A click on one adopts it."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from autok_gui.analysis.comparison import Compared, Outcome, conclude, enter, still_valid, to_enter
from autok_gui.analysis.result import Analysis
from autok_gui.charts.map_axes import plain_plane
from autok_gui.charts.map_layout import MapLayout, lay_out
from autok_gui.i18n import tr
from autok_gui.methods.registry import METHODS, rivals
from autok_gui.notices import Message, UserError
from autok_gui.selection.comparison import Pairs
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.dialogs.method_tile import MethodTile
from autok_gui.ui.jobs import Ticket
from autok_gui.ui.layouts import column, row
from autok_gui.ui.store import Store
from autok_gui.ui.text import label
from autok_gui.ui.view import AnalysisView

_TILES_IN_A_LINE = 4


class CompareDialog(SideDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.view = CompareView(store)
        super().__init__(tr("Compare methods"), self.view, QSize(1120, 690), parent)


class CompareView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.outcomes: dict[str, Outcome] = {}
        self._mapped: object = None
        self._followed: object = None
        self._in_use = ""
        self._map: MapLayout | None = None
        self.finding = label(role="headline", wrap=True)
        self.tiles = {
            key: MethodTile(each, partial(self._adopt, key)) for key, each in rivals().items()
        }
        self._bar = QProgressBar(maximum=100, textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedSize(160, 8)
        self.lane.progressed.connect(self._show_progress)
        note = tr(
            "Click a result to use it. Agreement is the adjusted Rand index: 1 for the same "
            "groups, 0 for chance. The silhouette favours round groups, so it cannot say which "
            "method is right: look at the pictures."
        )
        grid = QGridLayout()
        for position, tile in enumerate(self.tiles.values()):
            line, place = divmod(position, _TILES_IN_A_LINE)
            grid.addWidget(tile, line, place)
            grid.setRowStretch(line, 1)
            grid.setColumnStretch(place, 1)
        top = row((self.finding, 1), self._bar)
        column(top, (grid, 1), label(note, "muted", wrap=True), on=self)

    def refresh(self, analysis: Analysis) -> None:
        followed = analysis.clustering, analysis.groups, analysis.settings
        if analysis.provisional or followed == self._followed:
            return
        self._followed = followed
        if self._mapped is not analysis.features:
            self._mapped, self._map = analysis.features, None
        self._in_use = analysis.method.key
        self.outcomes = still_valid(self.outcomes, analysis)
        for method, tile in self.tiles.items():
            tile.show_in_use(method == self._in_use)
            if method not in self.outcomes:
                tile.show_waiting()
        self._bar.show()
        work = partial(self._compare, analysis, self._map, dict(self.outcomes))
        self.lane.run(work, self._finish, self._fail)

    def _compare(
        self, shown: Analysis, layout: MapLayout | None, done: dict[str, Outcome], ticket: Ticket
    ) -> tuple[Pairs, str]:
        layout = layout or lay_out(shown, plain_plane(shown), ticket)
        for method in to_enter(done, shown):
            ticket.post(self._begin, method)
            done[method] = enter(method, shown, ticket)
            ticket.post(self._arrive, method, done[method], layout)
        return conclude(done)

    def _begin(self, method: str) -> None:
        self.finding.setText(tr("Running {method}…", method=tr(METHODS[method].title)))

    def _show_progress(self, fraction: float, activity: Message) -> None:
        self._bar.setValue(round(100 * (len(self.outcomes) + fraction) / len(self.tiles)))

    def _arrive(self, method: str, outcome: Outcome, layout: MapLayout) -> None:
        self.outcomes[method], self._map = outcome, layout
        self.tiles[method].show_outcome(outcome, layout)

    def _finish(self, conclusion: tuple[Pairs, str]) -> None:
        pairs, finding = conclusion
        self._bar.hide()
        for tile in self.tiles.values():
            tile.show_agreement(pairs, self._in_use)
        self.finding.setText(finding)

    def _fail(self, error: UserError) -> None:
        self._bar.hide()
        self.finding.setText(str(error))

    def _adopt(self, method: str) -> None:
        if isinstance(entrant := self.outcomes.get(method), Compared):
            self.store.adopt(entrant.analysis)
