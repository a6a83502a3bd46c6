"""The strip above everything that says what went wrong, with the ways out."""

from pathlib import Path

from PySide6.QtCore import QFileInfo, Qt
from PySide6.QtWidgets import QFrame, QWidget

from autok_gui.i18n import tr
from autok_gui.project.fingerprint import table_name
from autok_gui.ui.layouts import FLUSH, column, holding, row
from autok_gui.ui.opening import Opener
from autok_gui.ui.recovery import Recovery
from autok_gui.ui.store import Store
from autok_gui.ui.text import button, label


class Banner(QWidget):
    def __init__(self, store: Store, opener: Opener, recovery: Recovery) -> None:
        super().__init__()
        self._store, self._opener, self._recovery = store, opener, recovery
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.mend = button(tr("Change how it is read…"), opener.mend_reading)
        self.retry = button(tr("Try again"), store.retry)
        self.back = button(tr("Back to the earlier result"), store.go_back)
        self.dismiss = button(tr("Dismiss"), lambda: store.complain(None))
        self._problem = _strip("problem", self.text, self.mend, self.retry, self.back, self.dismiss)
        self.recover = button(tr("Recover it"), self._recover)
        self.discard = button(tr("Discard it"), recovery.discard_orphan)
        self._found = label(wrap=True)
        self._offer = _strip("notice", self._found, self.recover, self.discard)

        column(self._problem, self._offer, on=self, margins=FLUSH)
        store.requested.connect(self._refresh)
        recovery.changed.connect(self._name_orphan)
        self._name_orphan()

    def _name_orphan(self) -> None:
        if self._recovery.orphan:
            self._found.setText(_about(self._recovery.orphan))
        self._refresh()

    def _refresh(self) -> None:
        store = self._store
        problem = None if store.awaits_columns else store.problem
        stuck = (
            store.request is not None and not store.busy and (store.outdated or not store.settled)
        )
        self.text.setText(str(problem or ""))
        self.mend.setVisible(self._opener.can_mend_reading)
        self.retry.setVisible(stuck)
        self.back.setVisible(stuck and store.history.current is not None)
        self.dismiss.setVisible(not stuck)
        self._problem.setVisible(problem is not None)
        self._offer.setVisible(self._recovery.orphan is not None)
        self.setHidden(problem is None and self._recovery.orphan is None)

    def _recover(self) -> None:
        if self._recovery.orphan:
            self._opener.recover(self._recovery.orphan, self._recovery.adopt_orphan)


def _about(copy: Path) -> str:
    written = QFileInfo(copy).lastModified().toString("yyyy-MM-dd HH:mm")
    if name := table_name(copy):
        return tr("AutoK kept your unsaved work on “{name}” from {time}.", name=name, time=written)
    return tr("AutoK kept your unsaved work from {time}.", time=written)


def _strip(role: str, text: QWidget, *buttons: QWidget) -> QFrame:
    return holding(row((text, 1), *buttons), role, (12, 6, 8, 6))
