"""How the groups that were found compare with a column that names known ones."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, QSize
from PySide6.QtWidgets import QGridLayout, QWidget

from autok_gui.analysis.result import Analysis
from autok_gui.i18n import percent, tr, trn
from autok_gui.insight.agreement import Agreement, columns_of_groups
from autok_gui.notices import UserError
from autok_gui.progress import Progress
from autok_gui.ui import layouts
from autok_gui.ui.dialogs.beside import SideDialog
from autok_gui.ui.dialogs.cross_table import CrossTable
from autok_gui.ui.pickers import Picker
from autok_gui.ui.store import Store
from autok_gui.ui.text import label
from autok_gui.ui.view import AnalysisView

Measured = tuple[Agreement, float | None]  # with the silhouette


class KnownGroupsDialog(SideDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.view = KnownGroupsView(store)
        super().__init__(tr("Compare with known groups"), self.view, QSize(820, 600), parent)


class KnownGroupsView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._listed: object = None
        self._titles: dict[str | None, str] = {}
        self._followed: object = None
        self.column = Picker(tr("Column that names the known groups"), self._choose)
        self.finding = label(role="headline", wrap=True)
        self.detail = label(wrap=True)
        self.ari, self.ami, self.silhouette = (label(role="heading") for _ in range(3))
        self.table = CrossTable()
        self.table.clicked.connect(self._select)
        self.table.activated.connect(self._select)
        self._results = QWidget()
        self._arrange()
        store.requested.connect(self._show_problem)

    def _arrange(self) -> None:

        lines = (
            (
                self.ari,
                tr("Adjusted Rand index"),
                tr("Whether pairs of rows are kept together alike. 1 is perfect, 0 is chance."),
            ),
            (
                self.ami,
                tr("Adjusted mutual information"),
                tr("How much one grouping tells of the other. 1 is perfect, 0 is chance."),
            ),
            (
                self.silhouette,
                tr("Silhouette"),
                tr("How far apart the groups stand, whatever the known ones are. 1 is best."),
            ),
        )
        grid = QGridLayout(self._results)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        for row, (value, name, meaning) in enumerate(lines):
            for place, part in enumerate((label(name), value, label(meaning, "muted", wrap=True))):
                grid.addWidget(part, row, place)
        grid.addWidget(self.table, len(lines), 0, 1, 3)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(len(lines), 1)
        top = layouts.named(self.column)
        layouts.column(top, self.finding, self.detail, (self._results, 1000), None, on=self)

    def refresh(self, analysis: Analysis) -> None:
        name = analysis.settings.compare_with
        self._list_columns(analysis)
        followed = analysis.clustering, analysis.groups, analysis.clustering.described, name
        if followed == self._followed:
            return
        self._followed = followed
        self.lane.cancel()
        if self.column.count() == 1:
            self._say(
                tr(
                    "No column of this table has values that repeat enough to name groups. Add "
                    "one, such as a species or a customer type, and open the file again."
                )
            )
        elif name is None:
            self._say(
                tr(
                    "Choose a column that says which group each row is known to be in, such as a "
                    "species or a customer type. That column is never used to find the groups."
                )
            )
        else:
            self.table.setEnabled(False)
            work = partial(_measure, analysis, name)
            self.lane.run(work, partial(self._show, analysis), self._complain)

    def _list_columns(self, analysis: Analysis) -> None:
        name = self.store.settings.compare_with
        if analysis.table is not self._listed or name not in self._titles:
            self._listed, used = analysis.table, set(analysis.features.recipe.columns)
            names = [*columns_of_groups(analysis.table), *filter(None, [name])]
            self._titles = {None: tr("No column")}
            self._titles |= {each: each for each in sorted(names, key=used.__contains__)}
        self.column.offer(self._titles, name)

    def _choose(self, name: str | None) -> None:
        request = self.store.request
        assert request
        settings = replace(request.settings, compare_with=name)
        if settings.columns(request.table) != request.settings.columns(request.table):
            settings = settings.with_prepare()
            self._say(tr("Finding the groups again…"))
            self._followed = None
        self.store.change(settings)

    def _show(self, analysis: Analysis, measured: Measured) -> None:
        agreement, silhouette = measured
        self.finding.setText(str(agreement.words))
        self.detail.setText(_detail(agreement))
        for part, score in zip(
            (self.ari, self.ami, self.silhouette),
            (agreement.ari, agreement.ami, silhouette),
            strict=True,
        ):
            part.setText("–" if score is None else f"{round(score, 3) + 0:.3f}")
        self.table.show_counts(analysis, agreement)
        self.table.setEnabled(True)
        for widget in (self.finding, self._results):
            widget.show()

    def _show_problem(self) -> None:
        if self.store.problem and self.store.outdated:
            self._followed = None
            self._complain(self.store.problem)

    def _complain(self, error: UserError) -> None:
        self._say(str(error))

    def _say(self, text: str) -> None:
        self.detail.setText(text)
        for widget in (self.finding, self._results):
            widget.hide()

    def _select(self, cell: QModelIndex) -> None:
        analysis = self.store.analysis
        if analysis and (name := analysis.settings.compare_with):
            group, known = self.table.meaning(cell)
            codes, names = analysis.table.categories(name)
            inside = (analysis.clustering.labels == group) & (codes == names.index(known))
            self.store.select(np.flatnonzero(inside))


def _measure(analysis: Analysis, name: str, progress: Progress) -> Measured:
    agreement = analysis.clustering.agreement(name)
    silhouette = analysis.clustering.silhouette(progress)
    return agreement, silhouette.mean if silhouette else None


def _detail(agreement: Agreement) -> str:
    sentences = [
        tr(
            "{matched} of {rows} rows ({share}) have the known value that is commonest in their "
            "group. Click a count to select its rows.",
            matched=agreement.matched,
            rows=agreement.rows,
            share=percent(agreement.matched / agreement.rows),
        )
    ]
    if agreement.left_out:
        sentences.append(
            trn(
                "{n} row has no known value or could not be placed, and is left out.",
                "{n} rows have no known value or could not be placed, and are left out.",
                agreement.left_out,
            )
        )
    return " ".join(sentences)
