"""Finds the texts on screen that do not fit the room that they were given."""

from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QRadioButton, QWidget

from autok_gui.ui.text import ElidedLabel


def clipped(window):
    texts = (
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, QLabel | QPushButton | QCheckBox | QRadioButton)
        if each.isVisible() and each.text() and not isinstance(each, ElidedLabel)
    )
    return [each.text() for each in texts if not _fits(each)]


def _fits(widget):
    is_wrapped = isinstance(widget, QLabel) and widget.wordWrap()
    wanted = widget.minimumSizeHint()
    height = widget.heightForWidth(widget.width()) if is_wrapped else wanted.height()
    # What is wider than a list that scrolls only up and down is cut off at its edge.
    seen = widget.visibleRegion().boundingRect().width() or widget.width()
    return height <= widget.height() + 2 and wanted.width() <= seen + 2
