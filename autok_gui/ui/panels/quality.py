"""The Quality tab: why this k, what the usual scores prefer, and how firm each group is."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from autok_gui.analysis.clustering import Clustering
from autok_gui.analysis.describing import quality
from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.model_fit import fit_facts
from autok_gui.analysis.result import Analysis
from autok_gui.charts.quality import silhouette_chart
from autok_gui.i18n import tr, trn
from autok_gui.insight.scores import Score, ScoreTable, Silhouette
from autok_gui.insight.stability import DISSOLVED, STABLE, Stability
from autok_gui.methods.results import Fitted
from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.ui import theme
from autok_gui.ui.dialogs.model_fit import ModelFitDialog
from autok_gui.ui.jobs import Ticket
from autok_gui.ui.layouts import column, row
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.panels.score_tile import SCORES, ScoreTile
from autok_gui.ui.plots.lines import LinePlot
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label, rich
from autok_gui.ui.view import AnalysisView

_STABILITY = 2  # its column in the list


class QualityView(AnalysisView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._fitted: Fitted | None = None
        self._clustering: Clustering | None = None
        self._drawn: object = None
        self._scores: ScoreTable | None = None
        self._silhouette: Silhouette | None = None
        self._stability: Stability | None = None
        # A lane of its own, since the scores hold for every k and α should not restart them.
        self._scoring = store.jobs.lane(self)
        self.lane.progressed.connect(self._show_progress)

        self.question = label(role="heading")
        self.why = label(wrap=True)
        self.why.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.tiles = {score: ScoreTile(score, store) for score in Score}
        self.model_fit = button(tr("Model fit…"), self._open_model_fit)
        self.scores_note = label(role="muted", wrap=True)
        self.silhouette_note = label(role="muted", wrap=True)
        self.stability_note = label(role="muted", wrap=True)
        self.plot = LinePlot(tr("Silhouette plot"), store.jobs)
        self.groups = _group_list()
        self.groups.itemClicked.connect(self._select)
        self.groups.itemActivated.connect(self._select)
        tiles = row(*((tile, 1) for tile in self.tiles.values()))
        left = column(self.silhouette_note, (self.plot, 1))
        right = column(self.stability_note, (self.groups, 1))
        lower = row((left, 1), (right, 1), gap=12)
        note = row((self.scores_note, 1), self.model_fit)
        column(self.question, self.why, note, tiles, (lower, 1), on=self)

    def refresh(self, analysis: Analysis) -> None:
        clustering = analysis.clustering
        self.question.setText(trn("Why {n} group?", "Why {n} groups?", analysis.k))
        self.why.setText(quality.why_this_k(analysis))
        self.model_fit.setVisible(bool(fit_facts(analysis)))
        if analysis.fitted is not self._fitted:
            self._fitted, self._scores = analysis.fitted, None
            self._scoring.run(partial(quality.scores, analysis), self._scores_found)
        if clustering is not self._clustering:
            self._clustering, self._silhouette, self._stability = clustering, None, None
            self.lane.cancel()
        if self._stability is None and analysis.k and not self.lane.busy:
            self.lane.run(partial(self._measure, analysis), self._stability_found)
        drawn = (clustering, analysis.groups, clustering.described)
        if drawn != self._drawn:
            self._drawn = drawn
            self._show_scores()
            self._show_groups()

    def _open_model_fit(self) -> None:
        dialog = self.findChild(ModelFitDialog) or ModelFitDialog(self.store, self)
        dialog.show()
        dialog.activateWindow()

    def _measure(self, analysis: Analysis, ticket: Ticket) -> Stability:
        ticket.post(self._silhouette_found, analysis.clustering.silhouette(ticket))
        return quality.group_stability(analysis, ticket)

    def _scores_found(self, scores: ScoreTable) -> None:
        self._scores = scores
        self._show_scores()

    def _silhouette_found(self, silhouette: Silhouette | None) -> None:
        self._silhouette = silhouette
        self._show_groups()

    def _stability_found(self, stability: Stability) -> None:
        self._stability = stability
        self._show_groups()

    def _current(self) -> Analysis | None:
        """None if the store has moved on while this tab was hidden."""
        analysis = self.store.analysis
        return analysis if analysis and analysis.clustering is self._clustering else None

    def _show_scores(self) -> None:
        if not (analysis := self._current()):
            self._drawn = None
            return
        for tile in self.tiles.values():
            tile.show_score(self._scores, analysis.k)
        if len(analysis.fitted.partitions) > 1:
            note = tr("What other scores prefer. Click one to see its groups.")
        elif analysis.method.follows_shapes:
            note = tr("These scores favour round groups, so rings and crescents score badly.")
        else:
            note = tr("Scores of this result. There is no other number of groups to compare.")
        if self._scores and (sampled := self._scores.sampled[Score.SILHOUETTE]):
            note += " " + tr("* From a sample of about {rows} rows.", rows=sampled)
        self.scores_note.setText(note)

    def _show_groups(self) -> None:
        if not (analysis := self._current()):
            return
        silhouette, stability = self._silhouette, self._stability
        groups = group_cards(analysis)
        self.plot.show_chart(silhouette_chart(analysis, Progress()) if silhouette else None)
        note = tr("A silhouette needs two groups or more.") if analysis.k < 2 else ""
        self.silhouette_note.setText(
            quality.silhouette_in_words(silhouette) if silhouette else note
        )
        self.stability_note.setText(quality.about_stability(stability) if stability else "")
        self.groups.clear()
        for card in groups:
            fit = quality.score_text(silhouette.group_means[card.label]) if silhouette else ""
            item = QTreeWidgetItem(self.groups, [card.name, fit, "…"])
            item.setIcon(0, badge_icon(card))
            item.setToolTip(0, rich(card.name))
            item.setData(0, Qt.ItemDataRole.UserRole, card.label)
            if stability:
                jaccard = float(stability.jaccard[card.label])
                item.setText(_STABILITY, quality.stability_in_words(stability, card.label))
                item.setForeground(_STABILITY, QColor(_colour_of(jaccard)))

    def _show_progress(self, fraction: float, activity: Message) -> None:
        self.stability_note.setText(tr("Testing stability… {done}%", done=round(100 * fraction)))

    def _select(self, item: QTreeWidgetItem) -> None:
        if self._clustering:
            self.store.select(self._clustering.rows_of(item.data(0, Qt.ItemDataRole.UserRole)))


def _group_list() -> QTreeWidget:
    groups = QTreeWidget()
    groups.setRootIsDecorated(False)
    groups.setAccessibleName(tr("Silhouette and stability of each group"))
    groups.setAllColumnsShowFocus(True)
    groups.setHeaderLabels([tr("Group"), tr("Silhouette"), tr("Stability")])
    groups.headerItem().setToolTip(1, rich(tr(SCORES[Score.SILHOUETTE][1])))
    groups.headerItem().setToolTip(_STABILITY, rich(tr(quality.STABILITY_MEANING)))
    header = groups.header()
    header.setStretchLastSection(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return groups


def _colour_of(jaccard: float) -> str:
    colours, shown = theme.current(), round(jaccard, 2)
    if math.isnan(jaccard):
        return colours.muted
    return (
        colours.good if shown >= STABLE else colours.caution if shown >= DISSOLVED else colours.bad
    )
