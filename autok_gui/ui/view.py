"""The base of every widget that shows the current analysis."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from autok_gui.analysis.result import Analysis
from autok_gui.ui.store import Store


class AnalysisView(QWidget):
    """Subclasses override `refresh`, which is called only while they can be seen.

    `refresh` runs on every step of the α slider, so it should return early when what it draws from
    (`analysis.features`, `.clustering`, `.groups`) is the same as last time. It runs again when the
    groups' suggested names are ready. Slow work goes to `self.lane.run(work, done)`; starting a job
    cancels the lane's previous one. `analysis.clustering.remember` caches a result.
    """

    def __init__(self, store: Store, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.store = store
        self.lane = store.jobs.lane(self)
        self._stale = True
        store.changed.connect(self._outdate)
        store.described.connect(self._outdate)
        store.selected.connect(self._selection_changed)
        store.opened.connect(self.forget)

    def refresh(self, analysis: Analysis) -> None:
        raise NotImplementedError

    def show_selection(self) -> None:
        """Called when `store.selection` changes, and when a hidden view has caught up."""

    def forget(self) -> None:
        """Drop whatever the user set in this view, which was meant for the earlier file."""

    def refresh_now(self) -> None:
        if self.store.analysis:
            self.refresh(self.store.analysis)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale and self.store.analysis:
            self._stale = False
            self.refresh(self.store.analysis)
            self.show_selection()

    def _outdate(self) -> None:
        self._stale = not self.isVisible()
        if self._stale:
            self.lane.cancel()
        else:
            self.refresh_now()

    def _selection_changed(self) -> None:
        if self.isVisible() and self.store.analysis:
            self.show_selection()
        else:
            self._stale = True
