"""Choosing the number of groups: the L_total curve over the α slider."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu

from autok_gui.analysis.describing.summary import alpha_digits
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import tr
from autok_gui.methods.criterion import CurvePoint, bands, lowest_k
from autok_gui.methods.options import GROUP_COUNTS
from autok_gui.ui.fields import MenuLink, NumberField, SwitchField, WholeField
from autok_gui.ui.layouts import column, row
from autok_gui.ui.panels.alpha import AlphaSlider
from autok_gui.ui.plots.curve import CurvePlot
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label, rich


class ChoicePanel(QFrame):
    fold_asked = Signal(object)  # True to fold, False to unfold

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.setProperty("role", "card")
        self.caption = ElidedLabel(role="muted")
        self.parts = QAction(tr("Its parts (L1, L2)"), self, checkable=True)
        self.parts.setToolTip(
            rich(
                tr(
                    "L_total = α·L1 + (1 − α)·L2. L1 is how far rows lie from their group’s "
                    "centre. L2 is how far the centres lie from each other."
                )
            )
        )
        self.curve = CurvePlot(store.jobs, self._choose_k)
        self.slider = AlphaSlider(store)
        self.alpha = NumberField(
            lambda x: 0 <= x <= 1, tr("Type a number from 0 to 1."), store.choose_alpha
        )
        self.alpha.setAccessibleName(tr("α, from 0 to 1"))
        self.alpha.setToolTip(rich(tr("A higher α gives more groups.")))
        self.alpha.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00000") + 14)
        self.auto = SwitchField(tr("Auto"), self._switch_auto)
        self.auto.setToolTip(rich(tr("AutoK recommends a number of groups, and sets α to match.")))

        self.fewest = WholeField(GROUP_COUNTS.least, GROUP_COUNTS.most, self._set_fewest)
        self.most = WholeField(GROUP_COUNTS.least, GROUP_COUNTS.most, self._set_most)
        self.fewest.setAccessibleName(tr("Fewest groups to try"))
        self.most.setAccessibleName(tr("Most groups to try"))
        self.folded = False
        self.options = MenuLink(tr("Options"), QMenu(self))
        self.options.entries.setToolTipsVisible(True)
        self.options.entries.addAction(self.parts)
        self.curve.picture.add_to(self.options.entries)
        self.fold = button("", lambda: self.fold_asked.emit(not self.folded), "link")

        heading, tried = (
            label(tr("How many groups?"), "heading"),
            label(tr("Groups to try"), "muted"),
        )
        span = tried, self.fewest, label("–"), self.most
        top = row(heading, (self.caption, 1), *span, self.options)
        slider = label(tr("Fewer groups"), "muted"), (self.slider, 1), label(tr("More"), "muted")
        bottom = row(*slider, label("  α"), self.alpha, self.auto, self.fold)
        column(top, (self.curve, 1), bottom, on=self, margins=(10, 4, 6, 2), gap=0)

        # Each frame holds up the sweep, whose points can arrive far faster than they can be drawn.
        self._next_frame = QTimer(self, singleShot=True, interval=120)
        self._next_frame.timeout.connect(self._refresh)
        store.curve_grew.connect(self._draw_soon)
        for signal in (store.changed, store.requested, self.parts.toggled):
            signal.connect(self._refresh)
        self.set_folded(False)

    def set_folded(self, folded: bool) -> None:
        """Folded, it keeps the range and the slider."""
        self.folded = folded

        self.curve.setVisible(not folded)
        self.fold.setText(tr("Show curve") if folded else tr("Hide curve"))
        self._refresh()

    def _draw_soon(self) -> None:
        if not self._next_frame.isActive():
            self._next_frame.start()

    def _refresh(self) -> None:
        store, analysis = self._store, self._store.analysis
        self.fewest.show_value(store.settings.fit.k_min)
        self.most.show_value(store.settings.fit.k_max)
        self.auto.show_value(store.settings.choice.automatic)
        for part in (self.slider, self.alpha, self.auto):
            part.setEnabled(not store.outdated)
        if store.busy and store.outdated:
            self._show_growing()
        elif analysis and analysis.alpha is not None:
            self._draw_curve(analysis.curve, analysis.alpha, analysis.k)
            self.slider.show_bands(analysis.bands, analysis.alpha, analysis.recommendation.k)
            self.alpha.show_value(analysis.alpha, alpha_digits(analysis.alpha))
            self.caption.setText(_caption(analysis))

    def _show_growing(self) -> None:
        settings = self._store.settings
        points = sorted(self._store.live_curve.values(), key=lambda point: point.k)
        if not points:
            return
        so_far = bands(points)
        alpha = settings.choice.alpha
        if alpha is None:
            # Until Auto has a recommendation, the widest band so far stands in for it.
            alpha = max(so_far[1:-1] or so_far, key=lambda band: band.high - band.low).alpha
        span = settings.fit.k_min, settings.fit.k_max
        self._draw_curve(points, alpha, lowest_k(points, alpha), span)
        self.slider.show_bands(so_far, alpha, None)
        self.caption.setText(tr("Trying each number of groups…"))

    def _draw_curve(
        self, curve: Sequence[CurvePoint], alpha: float, k: int, span: tuple[int, int] | None = None
    ) -> None:
        if not self.folded:
            self.curve.show_curve(curve, alpha, k, parts=self.parts.isChecked(), span=span)

    def _set_fewest(self, k: int) -> None:
        """One end of the range pushes the other along."""
        self._store.change(self._store.settings.with_fit(k_min=k, k_max=max(k, self.most.value())))

    def _set_most(self, k: int) -> None:
        self._store.change(
            self._store.settings.with_fit(k_min=min(k, self.fewest.value()), k_max=k)
        )

    def _choose_k(self, k: int) -> None:
        if not self._store.outdated:
            self._store.choose_k(k)

    def _switch_auto(self, on: bool) -> None:
        analysis = self._store.analysis
        self._store.choose_alpha(None if on or analysis is None else analysis.alpha)


def _caption(analysis: Analysis) -> str:
    if not analysis.pinned:
        return tr("The lowest point wins.")
    if analysis.k == analysis.recommendation.k:
        return tr("Recommended, but not the lowest.")
    return tr("Not the lowest: pinned by hand.")
