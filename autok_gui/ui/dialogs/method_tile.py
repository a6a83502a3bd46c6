"""One method's result in the comparison: a small map, its counts and its scores."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QStackedWidget

from autok_gui.analysis.comparison import Compared, Outcome
from autok_gui.analysis.describing.quality import score_text
from autok_gui.analysis.result import Analysis
from autok_gui.charts.colouring import UNGROUPED_LOOKS
from autok_gui.charts.description import Look
from autok_gui.charts.map_layout import MapLayout
from autok_gui.i18n import number, tr
from autok_gui.methods.base import Method
from autok_gui.methods.registry import METHODS
from autok_gui.methods.results import Verdict
from autok_gui.selection.comparison import Pairs
from autok_gui.ui.layouts import column
from autok_gui.ui.plots.small_map import SmallMap
from autok_gui.ui.text import ElidedLabel, button, label, rich

_NO_VALUE = "–"


class MethodTile(QFrame):
    def __init__(self, method: Method, adopt: Callable[[], None]) -> None:
        super().__init__()
        self._method, name = method, tr(method.title)
        self._in_use = self._ready = False
        self.setProperty("role", "card")
        self.setToolTip(rich(tr(method.use)))
        self.found = ElidedLabel()
        self.map = SmallMap(name, marker_size=6)
        self.map.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.excuse = label(role="muted", wrap=True)
        self.excuse.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._picture = QStackedWidget()
        self._picture.addWidget(self.excuse)
        self._picture.addWidget(self.map)
        self.use = button("", adopt)
        self.use.setAccessibleDescription(name)
        self.outliers, self.silhouette, self.known = label(), label(), label()
        self.agreement = label()
        self._known_name = ElidedLabel(tr("Known groups"), "muted")

        figures = QGridLayout()
        figures.setVerticalSpacing(1)
        figures.setColumnStretch(0, 1)
        lines = [
            (ElidedLabel(tr("Outliers"), "muted"), self.outliers),
            (ElidedLabel(tr("Silhouette"), "muted"), self.silhouette),
            (ElidedLabel(tr("Agreement with the one in use"), "muted"), self.agreement),
            (self._known_name, self.known),
        ]
        for row, (title, value) in enumerate(lines):
            figures.addWidget(title, row, 0)
            figures.addWidget(value, row, 1, Qt.AlignmentFlag.AlignRight)
        parts = ElidedLabel(name, "heading"), self.found, (self._picture, 1), figures, self.use
        column(*parts, on=self, margins=(8, 5, 8, 6), gap=2)

    def show_waiting(self) -> None:
        self._show_excuse("…")

    def show_in_use(self, in_use: bool) -> None:
        self._in_use = in_use
        self.use.setText("✓ " + tr("In use") if in_use else tr("Use this result"))
        self.use.setEnabled(self._ready)
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._ready else shapes.ArrowCursor)

    def show_outcome(self, outcome: Outcome, layout: MapLayout) -> None:
        if not isinstance(outcome, Compared):
            self._show_excuse(str(outcome))
            return
        analysis, self._ready = outcome.analysis, True
        looks = [Look(group.colour) for group in analysis.groups]
        looks += UNGROUPED_LOOKS
        self.map.show_cloud(layout.cloud, layout.home)
        self.map.dots.colour(analysis.clustering.labels, looks)
        self._picture.setCurrentWidget(self.map)
        self.found.setText(_found(analysis))
        self.outliers.setText(number(analysis.clustering.outliers))
        self.silhouette.setText(_written(outcome.silhouette))
        self.known.setText(_written(outcome.known_ari))
        for part in (self._known_name, self.known):
            part.setVisible(outcome.known_ari is not None)
        self.show_in_use(self._in_use)

    def show_agreement(self, pairs: Pairs, in_use: str) -> None:
        scores = {key: pairs.get(frozenset((self._method.key, key))) for key in METHODS}
        self.agreement.setText(_written(scores.get(in_use)))
        lines = [
            f"{tr(METHODS[key].title)}: {_written(score)}"
            for key, score in scores.items()
            if score is not None
        ]
        about = [tr(self._method.use), *([tr("Agreement with"), *lines] if lines else [])]
        self.setToolTip(rich("\n".join(about)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.use.click()

    def _show_excuse(self, text: str) -> None:
        self._ready = False
        self.excuse.setText(text)
        self._picture.setCurrentWidget(self.excuse)
        for value in (self.found, self.outliers, self.silhouette, self.agreement):
            value.setText("")
        for part in (self._known_name, self.known):
            part.hide()
        self.show_in_use(self._in_use)


def _found(analysis: Analysis) -> str:
    if analysis.k < 2:
        return tr("No separate groups")
    if analysis.verdict is Verdict.CLEAR:
        return tr("{k} clear groups", k=analysis.k)
    if analysis.verdict is Verdict.WEAK:
        return tr("{k} touching groups", k=analysis.k)
    return tr("{k} parts, not natural groups", k=analysis.k)


def _written(score: float | None) -> str:
    return _NO_VALUE if score is None else score_text(score)
