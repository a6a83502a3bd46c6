"""Rows and columns of widgets, written as what they hold."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from autok_gui.ui.text import label

# A pair gives the share of the spare room that its part takes. None is empty room that stretches.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Margins = tuple[int, int, int, int]
FLUSH = (0, 0, 0, 0)
Button = QDialogButtonBox.StandardButton


def row(
    *parts: Part, on: QWidget | None = None, margins: Margins | None = None, gap: int = 6
) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, on, margins, gap)


def column(
    *parts: Part, on: QWidget | None = None, margins: Margins | None = None, gap: int = 6
) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, on, margins, gap)


def holding(layout: QLayout, role: str = "", margins: Margins = FLUSH) -> QFrame:
    """A layout as one widget. Roles: card, notice, problem, drop."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    layout.setContentsMargins(*margins)
    return frame


def form(*fields: QWidget, on: QWidget | None = None) -> QFormLayout:
    """Each field beside its accessible name."""
    made = QFormLayout(on, verticalSpacing=4)
    made.setContentsMargins(*FLUSH)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        made.addRow(label(field.accessibleName()), field)
    return made


def named(field: QWidget) -> QBoxLayout:
    return row(label(field.accessibleName(), "muted"), (field, 1))


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    area.viewport().setAutoFillBackground(False)
    content.setAutoFillBackground(False)
    return area


def dialog_buttons(
    dialog: QDialog, *actions: QPushButton, ok: str = "", way_out: Button = Button.Cancel
) -> QDialogButtonBox:
    """With `ok`, a button of that name accepts the dialog."""
    box = QDialogButtonBox(way_out)
    if ok:
        box.addButton(Button.Ok).setText(ok)
    for action in actions:
        box.addButton(action, QDialogButtonBox.ButtonRole.ActionRole)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def _filled(
    layout: QBoxLayout,
    parts: tuple[Part, ...],
    on: QWidget | None,
    margins: Margins | None,
    gap: int,
) -> QBoxLayout:
    if on:
        on.setLayout(layout)
    layout.setSpacing(gap)
    if margins:
        layout.setContentsMargins(*margins)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
