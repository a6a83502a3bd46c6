"""The heat map as a table: a row for each of the user's columns, and a column for each group."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from autok_gui.analysis.cards import Card
from autok_gui.i18n import tr
from autok_gui.insight import heat
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.wording import amount
from autok_gui.plain_text import one_line
from autok_gui.ui import theme
from autok_gui.ui.models import Index, has_section
from autok_gui.ui.panels.badge import paint_badge
from autok_gui.ui.text import rich

SEPARATION, EVERYONE, FIRST_GROUP = 0, 1, 2
Role = Qt.ItemDataRole
_BADGE = 18
_WIDEST_NAME = 210


class HeatModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: tuple[Numbers | Categories, ...] = ()
        self.cards: list[Card] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.columns)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return FIRST_GROUP + len(self.cards)

    def card_at(self, section: int) -> Card | None:
        return self.cards[section - FIRST_GROUP] if section >= FIRST_GROUP else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        column, card = self.columns[index.row()], self.card_at(index.column())
        if index.column() == SEPARATION:
            return heat.separation_text(column) if role == Role.DisplayRole else _separation_tip()
        if role == Role.DisplayRole:
            return heat.cell_text(column, card.label if card else None)
        return rich(_cell_tip(column, card))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        wanted = role in (Role.DisplayRole, Role.ToolTipRole, Role.AccessibleTextRole)
        if not (wanted and has_section(self, section, orientation)):
            return None
        if orientation == Qt.Orientation.Vertical:
            column = self.columns[section]
            text = heat.heading(column)
            if role != Role.DisplayRole and not column.used:
                text = tr("{column}\nIt was not used to find the groups.", column=text)
        elif card := self.card_at(section):
            text = f"{card.badge}. {card.name}"
        elif section == SEPARATION and role == Role.ToolTipRole:
            return _separation_tip()
        else:
            text = tr("Separation") if section == SEPARATION else tr("All rows")
        return rich(text) if role == Role.ToolTipRole else text


class HeatTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.heat_model = HeatModel(self)
        self.setModel(self.heat_model)
        self.setHorizontalHeader(_GroupHeader(self))
        self.setVerticalHeader(_NameHeader(self))
        self.setItemDelegate(_CellDelegate(self))
        self.setAccessibleName(tr("Each group's average in each column"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().sectionPressed.connect(self.choose_row)
        surface = theme.current().surface
        self.setStyleSheet(
            f"QHeaderView, QTableCornerButton::section {{ background: {surface}; border: none; }}"
        )

    @property
    def current(self) -> Numbers | Categories | None:
        index = self.currentIndex()
        return self.heat_model.columns[index.row()] if index.isValid() else None

    def show_profile(
        self, columns: tuple[Numbers | Categories, ...], cards: list[Card], chosen: str | None
    ) -> None:
        model = self.heat_model
        model.beginResetModel()
        model.columns, model.cards = columns, cards
        model.endResetModel()
        metrics = self.fontMetrics()
        widest = max((metrics.horizontalAdvance(heat.heading(c)) for c in columns), default=0)
        self.verticalHeader().setFixedWidth(min(_WIDEST_NAME, round(1.1 * widest) + 20))
        self._share_width()
        row = next((i for i, column in enumerate(columns) if column.name == chosen), 0)
        self.choose_row(row)

    def choose_row(self, row: int) -> None:
        self.setCurrentIndex(self.heat_model.index(row, SEPARATION))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        digit, header = self.fontMetrics().horizontalAdvance("0"), self.horizontalHeader()
        first = self.fontMetrics().horizontalAdvance(tr("Separation")) + 14
        each = (self.viewport().width() - first) // (len(self.heat_model.cards) + 1)
        header.setDefaultSectionSize(max(9 * digit, min(each, 24 * digit)))
        header.resizeSection(SEPARATION, first)


class _GroupHeader(QHeaderView):
    def __init__(self, table: HeatTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._model = table.heat_model

    def sizeHint(self) -> QSize:
        return QSize(0, _BADGE + self.fontMetrics().height() + 7)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        card, colours = self._model.card_at(section), theme.current()
        if card:
            left = rect.center().x() - _BADGE // 2
            paint_badge(painter, QRect(left, rect.top() + 2, _BADGE, _BADGE), card)
        text = card.name if card else self._model.headerData(section, self.orientation())
        below = rect.adjusted(0, _BADGE + 2, 0, 0)
        _write(painter, below, text, colours.text if card else colours.muted)


class _NameHeader(QHeaderView):
    def __init__(self, table: HeatTable) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._table = table
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(0)
        self.setDefaultSectionSize(self.fontMetrics().height() + 6)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        column, colours = self._table.heat_model.columns[section], theme.current()
        chosen, font = section == self._table.currentIndex().row(), self.font()
        font.setBold(chosen)
        font.setItalic(not column.used)
        painter.setFont(font)
        painter.fillRect(rect.adjusted(0, 1, 0, -1), colours.tint if chosen else colours.surface)
        ink = colours.text if column.used else colours.muted
        _write(painter, rect, heat.heading(column), ink, Qt.AlignmentFlag.AlignLeft)


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, table: HeatTable) -> None:
        super().__init__(table)
        self._model = table.heat_model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, card = self._model.columns[index.row()], self._model.card_at(index.column())
        colours, area = theme.current(), option.rect.adjusted(1, 1, -1, -1)
        painter.save()
        if card:
            painter.fillRect(area, heat.cell_colour(column, card.label, colours.surface))
        elif index.column() == SEPARATION:
            painter.fillRect(area, colours.window)
            bar = QRect(
                area.topLeft(), QSize(round(area.width() * column.separation), area.height())
            )
            painter.fillRect(bar, colours.line)
        _write(painter, area, index.data(), colours.text)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
        painter.restore()


def _write(
    painter: QPainter,
    area: QRect,
    text: str,
    colour: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    area = area.adjusted(3, 0, -3, 0)
    text = one_line(text)
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
    painter.setPen(QColor(colour))
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)


def _separation_tip() -> str:
    return rich(
        tr(
            "How much of the column's variation lies between the groups, not within them\n"
            "(η² of the ranks; Goodman and Kruskal's τ for categories)."
        )
    )


def _cell_tip(column: Numbers | Categories, card: Card | None) -> str:
    label = card.label if card else None
    lines = [card.name if card else tr("All rows")]
    lines.append(f"{heat.heading(column)}: {heat.cell_text(column, label)}")
    if isinstance(column, Numbers):
        quantiles = column.overall_quantiles if label is None else column.quantiles[label]
        low, median, high = (amount(column, value) for value in quantiles[1:4])
        text = tr("Median {median}; middle half {low} to {high}", median=median, low=low, high=high)
        lines.append(text)
    return "\n".join(lines)
