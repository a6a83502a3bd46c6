"""What was done to the data and what to look out for, each with the action that deals with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from autok_gui.analysis.describing.remedies import REMEDIES, Remedy
from autok_gui.analysis.describing.summary import all_notices, hidden_name_notice
from autok_gui.i18n import tr
from autok_gui.notices import Message
from autok_gui.ui.opening import Opener
from autok_gui.ui.store import Store
from autok_gui.ui.text import ElidedLabel, button, label

Link = tuple[str, Callable[[], None]]
_MOST_HEIGHT = 150
_ABOUT_ROWS = ("rows_left_out", "extremes_set_aside")


class NoticeList(QFrame):
    """Folded to its first line, so that the plots keep their room."""

    def __init__(self, store: Store, opener: Opener, list_rows: Callable[[], None]) -> None:
        super().__init__()
        self._store, self._opener, self._list_rows = store, opener, list_rows
        self._notices: tuple[Message, ...] = ()
        self._unfolded = False
        self.setProperty("role", "notice")
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.viewport().setAutoFillBackground(False)
        self.toggle = button("", self._fold, "link")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 3, 6, 3)
        row.addWidget(self._area, 1)
        row.addWidget(self.toggle, alignment=Qt.AlignmentFlag.AlignTop)
        for signal in (store.changed, store.described):
            signal.connect(self._refresh)
        self.hide()
        self._refresh()

    def _refresh(self) -> None:
        analysis = self._store.analysis
        found = (hidden_name_notice(analysis), *all_notices(analysis)) if analysis else ()
        notices = tuple(filter(None, found))
        if notices != self._notices:
            self._notices = notices
            self.setVisible(bool(notices))
            self._fill()

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self._fill()

    def _fill(self) -> None:
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for notice in self._notices if self._unfolded else self._notices[:1]:
            row = QHBoxLayout()
            text = str(notice)
            row.addWidget(label(text, wrap=True) if self._unfolded else ElidedLabel(text), 1)
            for name, act in self._links(notice):
                row.addWidget(button(name, act, "link"), alignment=Qt.AlignmentFlag.AlignTop)
            column.addLayout(row)
        # Deleted later, because one of its buttons may be what led here.
        if earlier := self._area.takeWidget():
            earlier.setParent(self)
            earlier.deleteLater()
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        if self._unfolded:
            self.toggle.setText(tr("Show less"))
            height = min(content.heightForWidth(self._area.width() - 20), _MOST_HEIGHT)
        else:
            others = len(self._notices) - 1
            self.toggle.setText(tr("{n} more", n=others) if others else tr("Show all"))
            height = 0
        self._area.setFixedHeight(max(height, self.toggle.sizeHint().height()))
        self.setTabOrder(self._area, self.toggle)

    def _links(self, notice: Message) -> list[Link]:
        links: list[Link] = []
        if notice.code in _ABOUT_ROWS:
            links.append((tr("Show the rows"), self._list_rows))
        analysis = self._store.analysis
        if remedy := REMEDIES.get(notice.code):
            links.append((tr(remedy.label), partial(self._apply, remedy, notice)))
        elif analysis and notice in analysis.source.notices and self._opener.can_change_reading:
            if notice.code == "hidden_rows":
                links.append((tr("Leave those rows out"), self._opener.skip_hidden_rows))
            links.append((tr("Change…"), self._opener.change_reading))
        return links

    def _apply(self, remedy: Remedy, notice: Message) -> None:
        if request := self._store.request:
            source = remedy.source(request.source, notice)
            self._store.load(source, remedy.settings(request.settings, notice), undoable=True)
