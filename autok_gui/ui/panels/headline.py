"""The answer in one line, how far to trust it, and the next best answer."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.summary import headline, verdict_in_words
from autok_gui.i18n import tr
from autok_gui.methods.results import Verdict
from autok_gui.ui import theme
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label


class Headline(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._light = label("●")
        self.title = ElidedLabel(role="headline")
        self.detail = ElidedLabel(role="muted")
        self.alternative = button("", self._take_alternative, "link")
        top, bottom = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self._light)
        top.addWidget(self.title, 1)
        bottom.addWidget(self.detail, 1)
        bottom.addWidget(self.alternative)
        policy = self.alternative.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.alternative.setSizePolicy(policy)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addLayout(bottom)
        top.setSpacing(6)
        store.changed.connect(self._refresh)
        store.requested.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        store, analysis = self._store, self._store.analysis
        current = None if store.outdated else analysis
        if current:
            title, detail = headline(current), verdict_in_words(current)
        elif store.awaits_columns:
            title = tr("Tick the columns to find groups in")
            detail = tr("The earlier result stays on screen meanwhile.") if analysis else ""
        elif store.busy:
            title = tr("Looking for groups…")
            detail = tr("The earlier result stays on screen meanwhile.") if analysis else ""
        elif analysis:
            title = headline(analysis)
            detail = tr("This is the earlier result, for “{name}”.", name=analysis.table.name)
        else:
            title, detail = tr("No result yet"), ""
        self.title.setText(title)
        self.detail.setText(detail)
        self._show_light(current.verdict if current else None)
        self._offer_alternative(current)

    def _show_light(self, verdict: Verdict | None) -> None:
        colours = theme.current()
        sign, colour = {
            Verdict.CLEAR: ("●", colours.good),
            Verdict.WEAK: ("◐", colours.caution),
        }.get(verdict or Verdict.NONE, ("○", colours.muted))
        if sign != self._light.text() or not self._light.styleSheet():
            self._light.setText(sign)
            self._light.setStyleSheet(f"color: {colour}; font-size: 14pt")

    def _offer_alternative(self, analysis: Analysis | None) -> None:
        text = ""
        if analysis and analysis.curve and not analysis.provisional:
            found = analysis.recommendation
            if analysis.k != found.k:
                text = tr("Back to the recommended {k}", k=found.k)
            elif found.runner_up:
                text = tr("Runner-up: {k} groups", k=found.runner_up)
        self.alternative.setText(text)
        self.alternative.setVisible(bool(text))

    def _take_alternative(self) -> None:
        analysis = self._store.analysis
        if (
            analysis
            and analysis.k == analysis.recommendation.k
            and analysis.recommendation.runner_up
        ):
            self._store.choose_k(analysis.recommendation.runner_up)
        else:
            self._store.choose_alpha(None)
