"""The four methods side by side. A click on one adopts it."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from autok_gui.analysis.comparison import Entrant, Outcome, Pairs, agreements, enter, finding
from autok_gui.analysis.map_axes import default_sources
from autok_gui.analysis.result import Analysis
from autok_gui.analysis.terms import METHOD_NAMES
from autok_gui.i18n import tr
from autok_gui.methods.options import Method
from autok_gui.notices import Message, UserError
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.dialogs.method_tile import MethodTile
from autok_gui.ui.jobs import Ticket
from autok_gui.ui.plots.map_layout import MapLayout, lay_out
from autok_gui.ui.store import Store
from autok_gui.ui.text import label
from autok_gui.ui.view import AnalysisView


class CompareDialog(SideDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.view = CompareView(store)
        super().__init__(tr("Compare methods"), self.view, QSize(1120, 620), parent)


class CompareView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.outcomes: dict[Method, Outcome] = {}
        self._basis: object = None
        self._followed: object = None
        self._map: MapLayout | None = None
        self.finding = label(role="headline", wrap=True)
        self.tiles = {each: MethodTile(each, partial(self._adopt, each)) for each in Method}
        self._bar = QProgressBar(maximum=100, textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedSize(160, 8)
        self.lane.progressed.connect(self._show_progress)
        note = tr(
            "Click a result to use it. Agreement is the adjusted Rand index: 1 for the same "
            "groups, 0 for chance. The silhouette favours round groups, so it cannot say which "
            "method is right: look at the pictures."
        )
        top, row = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.finding, 1)
        top.addWidget(self._bar, 0, Qt.AlignmentFlag.AlignVCenter)
        for tile in self.tiles.values():
            row.addWidget(tile, 1)
        column = QVBoxLayout(self)
        column.addLayout(top)
        column.addLayout(row, 1)
        column.addWidget(label(note, "muted", wrap=True))

    def refresh(self, analysis: Analysis) -> None:
        followed = analysis.clustering, analysis.groups, analysis.settings.compare_with
        if analysis.provisional or followed == self._followed:
            return
        self._followed = followed
        if self._basis != (basis := (analysis.features, analysis.settings.compare_with)):
            self._basis, self._map = basis, None
            self.outcomes.clear()
            for tile in self.tiles.values():
                tile.show_waiting()
        in_use = analysis.settings.fit.method
        self.outcomes.pop(in_use, None)
        for method, tile in self.tiles.items():
            tile.show_in_use(method is in_use)
        self._bar.show()
        work = partial(self._compare, analysis, self._map, dict(self.outcomes))
        self.lane.run(work, self._finish, self._fail)

    def _compare(
        self, shown: Analysis, layout: MapLayout | None, done: dict[Method, Outcome], ticket: Ticket
    ) -> Pairs:
        layout = layout or lay_out(shown.table, shown.features, default_sources(shown.features))
        for method in dict.fromkeys([shown.settings.fit.method, *Method]):
            if method not in done:
                ticket.post(self._begin, method)
                done[method] = enter(method, shown, ticket)
                ticket.post(self._arrive, method, done[method], layout)
        return agreements(done)

    def _begin(self, method: Method) -> None:
        self.finding.setText(tr("Running {method}…", method=tr(METHOD_NAMES[method])))

    def _show_progress(self, fraction: float, activity: Message) -> None:
        self._bar.setValue(round(100 * (len(self.outcomes) + fraction) / len(Method)))

    def _arrive(self, method: Method, outcome: Outcome, layout: MapLayout) -> None:
        self.outcomes[method], self._map = outcome, layout
        self.tiles[method].show_outcome(outcome, layout)

    def _finish(self, pairs: Pairs) -> None:
        self._bar.hide()
        for tile in self.tiles.values():
            tile.show_agreement(pairs)
        self.finding.setText(finding(self.outcomes, pairs))

    def _fail(self, error: UserError) -> None:
        self._bar.hide()
        self.finding.setText(str(error))

    def _adopt(self, method: Method) -> None:
        if isinstance(entrant := self.outcomes.get(method), Entrant):
            self.store.adopt(entrant.analysis)
