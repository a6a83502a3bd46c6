"""Labels and buttons in which users' text stays text. Qt would read `a<b` as HTML and eat `&`."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton, QWidget

from autok_gui.charts.wrapping import wrapped
from autok_gui.plain_text import one_line


def rich(text: str) -> str:
    """For tooltips and pyqtgraph's labels, which always parse HTML."""
    return "<span>" + html.escape(text).replace("\n", "<br>") + "</span>"


def menu_text(text: str) -> str:
    """For menus, tabs, buttons and check boxes."""
    return one_line(text).replace("&", "&&")


def in_lines(text: str, on: QWidget, width: int) -> str:
    """For buttons and check boxes, which cannot wrap."""
    return "\n".join(map(menu_text, wrapped(text, width, on.fontMetrics().horizontalAdvance, 3)))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles are in resources/window.qss: title, headline, heading, muted, problem."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def button(text: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    """Roles: primary, link, tile."""
    made = QPushButton(menu_text(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    if role:
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: clicked())
    return made


class ElidedLabel(QLabel):
    """One line that gives way when space is short, with the whole text as its tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(one_line(text))
        self.setToolTip(rich(text) if text else "")

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def ask(parent: QWidget, question: str, *answers: str) -> int | None:
    """The position of the answer chosen, or None for Cancel. The first is the default."""
    box = QMessageBox(QMessageBox.Icon.Question, "AutoK", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(menu_text(a), QMessageBox.ButtonRole.AcceptRole) for a in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    chosen = next((i for i, each in enumerate(buttons) if each is box.clickedButton()), None)
    box.deleteLater()
    return chosen
