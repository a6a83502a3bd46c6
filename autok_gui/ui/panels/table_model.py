"""The cells of the Table tab, fetched only as they are painted."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QWidget

from autok_gui.analysis.describing.cards import Card, cards
from autok_gui.analysis.describing.verdict import why_left_out
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Ints
from autok_gui.i18n import tr
from autok_gui.plain_text import one_line
from autok_gui.tables.kind import Kind
from autok_gui.ui import theme
from autok_gui.ui.models import Index, has_section
from autok_gui.ui.panels.badge import badge_icon
from autok_gui.ui.panels.table_listing import GROUP_COLUMN
from autok_gui.ui.text import rich, shortened

Role = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LONGEST_SHOWN, _LONGEST_TIP = 200, 1000


class RowModel(QAbstractTableModel):
    """A position is a place in the list; `rows[position]` is a row of the table."""

    analysis: Analysis

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: Ints = np.arange(0)
        self.selected = np.zeros(0, bool)  # by row of the table
        self.cards: dict[int, Card] = {}  # by label
        self._icons: dict[int, QIcon] = {}
        self._width = 0
        colours = theme.current()
        self._selected_colours = QColor(colours.accent), QColor(colours.on_accent)
        self._flagged_colours = QColor(colours.bad_tint), QColor(colours.bad)
        self._answers = {
            Role.DisplayRole: self._shown,
            Role.AccessibleTextRole: self._spoken,
            Role.AccessibleDescriptionRole: self._state,
            Role.ToolTipRole: self._tip,
            Role.DecorationRole: self._icon,
            Role.TextAlignmentRole: lambda _, column: self._alignment(column),
            Role.BackgroundRole: lambda row, column: self._colours(row, column)[0],
            Role.ForegroundRole: lambda row, column: self._colours(row, column)[1],
        }

    def show_rows(self, analysis: Analysis, rows: Ints) -> None:
        self.beginResetModel()
        self.rows, self._width = rows, 1 + len(analysis.table.columns)
        if len(self.selected) != analysis.table.row_count:
            self.selected = np.zeros(analysis.table.row_count, bool)
        self.show_groups(analysis)
        self.endResetModel()

    def show_groups(self, analysis: Analysis) -> None:
        """For another analysis of the same cells. The view must be repainted."""
        self.analysis = analysis
        self.cards, self._icons = {card.label: card for card in cards(analysis)}, {}

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return self._width

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        answer = self._answers.get(role)  # type: ignore[call-overload]
        return answer(int(self.rows[index.row()]), index.column()) if answer else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if not has_section(self, section, orientation):
            return None
        if orientation == Qt.Orientation.Vertical:
            if role == Role.TextAlignmentRole:
                return _RIGHT
            return str(self.rows[section] + 1) if role == Role.DisplayRole else None
        if role == Role.TextAlignmentRole:
            return self._alignment(section)
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if section == GROUP_COLUMN:
            return tr("Group")
        column = self.analysis.table.columns[section - 1]
        if role == Role.DisplayRole:
            return one_line(shortened(column.title, _LONGEST_SHOWN))
        return rich(column.full_title)

    def flagged_column(self, row: int) -> int | None:
        """The column that holds the row's extreme value, if it has one."""
        features = self.analysis.features
        at = int(features.aside_rows.searchsorted(row))
        if at == len(features.aside_rows) or features.aside_rows[at] != row:
            return None
        name = features.recipe.columns[features.aside_columns[at]]
        return 1 + self.analysis.table.cells.get_column_index(name)

    def _name(self, column: int) -> str:
        return self.analysis.table.columns[column - 1].name

    def _card(self, row: int) -> Card | None:
        return self.cards.get(int(self.analysis.clustering.labels[row]))

    def _text(self, row: int, column: int) -> str:
        if column != GROUP_COLUMN:
            return self.analysis.table.shown_text(row, self._name(column))
        card = self._card(row)
        return card.name if card else why_left_out(self.analysis)

    def _shown(self, row: int, column: int) -> str:
        return one_line(shortened(self._text(row, column), _LONGEST_SHOWN))

    def _spoken(self, row: int, column: int) -> str:
        card = self._card(row) if column == GROUP_COLUMN else None
        return f"{card.badge}. {card.name}" if card else self._text(row, column)

    def _state(self, row: int, column: int) -> str | None:
        return tr("Selected") if self.selected[row] else None

    def _tip(self, row: int, column: int) -> str | None:
        if column == self.flagged_column(row):
            return rich(
                tr(
                    "Extreme value in {column}",
                    column=self.analysis.table.title(self._name(column)),
                )
            )
        text = self._spoken(row, column)
        return rich(shortened(text, _LONGEST_TIP)) if text else None

    def _icon(self, row: int, column: int) -> QIcon | None:
        card = self._card(row) if column == GROUP_COLUMN else None
        if card and card.label not in self._icons:
            self._icons[card.label] = badge_icon(card)
        return self._icons[card.label] if card else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        columns = self.analysis.table.columns
        return _RIGHT if column and columns[column - 1].kind == Kind.NUMBER else _LEFT

    def _colours(self, row: int, column: int) -> tuple[QColor | None, QColor | None]:
        """Behind the text, and of it."""
        if self.selected[row]:
            return self._selected_colours
        return self._flagged_colours if column == self.flagged_column(row) else (None, None)
