"""One score: its value now, and the number of groups that it prefers, which a click goes to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from autok_gui.analysis.describing.quality import score_text
from autok_gui.i18n import mark, number, tr, trn
from autok_gui.insight.scores import Score, ScoreTable
from autok_gui.ui import theme
from autok_gui.ui.layouts import column, row
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, label, rich

SCORES = {
    Score.SILHOUETTE: (
        mark("Silhouette"),
        mark("How much nearer rows are to their own group than to the next. Higher is better."),
    ),
    Score.CALINSKI_HARABASZ: (
        mark("Calinski-Harabasz"),
        mark("The spread between the groups against the spread within them. Higher is better."),
    ),
    Score.DAVIES_BOULDIN: (
        mark("Davies-Bouldin"),
        mark("How much each group overlaps its closest neighbour. Lower is better."),
    ),
    Score.BIC: (
        mark("BIC"),
        mark("How well bell-shaped groups fit, with a cost for each group. Lower is better."),
    ),
}


class ScoreTile(QPushButton):
    def __init__(self, score: Score, store: Store) -> None:
        super().__init__()
        self._score, self._store = score, store
        self._target: int | None = None
        self.setProperty("role", "tile")
        self.clicked.connect(self._go)
        self.title = ElidedLabel(tr(SCORES[score][0]), "muted")
        self.value, self.finding = label(role="muted"), ElidedLabel(role="heading")
        column(row((self.title, 1), self.value), self.finding, on=self, margins=(8, 4, 6, 4), gap=0)
        for line in (self.title, self.value, self.finding):
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setMinimumHeight(2 * self.fontMetrics().height() + 12)

    def show_score(self, scores: ScoreTable | None, k: int) -> None:
        """Without `scores`, they are still being worked out."""
        name, meaning = map(tr, SCORES[self._score])
        value, finding, tip = "", "…", [meaning]
        self._target = None
        if scores:
            star = "*" if scores.sampled[self._score] else ""
            written = (self._written(each) + star for each in scores.values[self._score])
            values = dict(zip(scores.ks, written, strict=True))
            finding = values[k]
            if len(values) > 1 and (best := scores.preferred[self._score]):
                value, self._target = values[k], None if best == k else best
                prefers = trn("Prefers {n} group", "Prefers {n} groups", best)
                finding = prefers if self._target else tr("Agrees with {k}", k=k)
                tip += [
                    trn("{n} group: {value}", "{n} groups: {value}", each, value=values[each])
                    for each in sorted({k, best})
                ]
        self.value.setText(value)
        self.finding.setText(finding)
        self.finding.setStyleSheet(f"color: {theme.current().accent}" if self._target else "")
        self.setAccessibleName(f"{name} {value}: {finding}")
        self.setToolTip(rich("\n".join(tip)))
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._target else shapes.ArrowCursor)

    def _written(self, value: float) -> str:
        small = self._score in (Score.SILHOUETTE, Score.DAVIES_BOULDIN)
        return score_text(value) if small else number(value)

    def _go(self) -> None:
        if self._target:
            self._store.choose_k(self._target)
