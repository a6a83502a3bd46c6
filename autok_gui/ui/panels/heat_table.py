"""The heat map as a table: a row for each of the user's columns, and a column for each group."""

from collections.abc import Mapping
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

from autok_gui.analysis.describing.cards import Card
from autok_gui.charts.profiles import everyone, marked_text
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import number, tr
from autok_gui.insight import heat
from autok_gui.insight.differences import Difference
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.wording import amount
from autok_gui.ui import theme
from autok_gui.ui.models import Index, has_section
from autok_gui.ui.panels.badge import paint_badge
from autok_gui.ui.plots.writing import CENTRE, write
from autok_gui.ui.text import rich

SEPARATION, EVERYONE, FIRST_GROUP = 0, 1, 2
Role = Qt.ItemDataRole
_BADGE, _NAME_LINES = 18, 3
_PADDING = 4
_NARROW_CELL, _ROOMY_CELL, _WIDEST_CELL = 8, 11, 24  # digits
_NAMES_SHARE = (0.3, 0.48)  # of the width: what long names get, with many groups and with few


class HeatModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: tuple[Numbers | Categories, ...] = ()
        self.cards: list[Card] = []
        self.everyone = ""
        self.differences: Mapping[str, Difference] = {}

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
            return (
                marked_text(column, card.label, self.differences)
                if card
                else heat.cell_text(column, None)
            )
        lines = [card.name if card else self.everyone, *_cell_tip(column, card)]
        if card and column.name in self.differences:
            lines += _test_tip(self.differences[column.name], card.label)
        return rich("\n".join(lines))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        wanted = role in (Role.DisplayRole, Role.ToolTipRole, Role.AccessibleTextRole)
        if not (wanted and has_section(self, section, orientation)):
            return None
        if orientation == Qt.Orientation.Vertical:
            column = self.columns[section]
            text = heat.heading(column)
            if role != Role.DisplayRole and isinstance(column, Categories) and column.question:
                text = f"{column.question}\n{text}"
            if role != Role.DisplayRole and not column.used:
                text = tr("{column}\nIt was not used to find the groups.", column=text)
        elif card := self.card_at(section):
            text = f"{card.badge}. {card.name}"
        elif section == SEPARATION and role == Role.ToolTipRole:
            return _separation_tip()
        else:
            text = tr("Separation") if section == SEPARATION else self.everyone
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

    def show_profile(self, profile: Profile, cards: list[Card], chosen: str | None) -> None:
        model, columns = self.heat_model, profile.columns
        model.beginResetModel()
        model.columns, model.cards, model.differences = columns, cards, {}
        model.everyone = everyone(profile)
        model.endResetModel()
        self._share_width()
        row = next((i for i, column in enumerate(columns) if column.name == chosen), 0)
        self.choose_row(row)

    def show_differences(self, differences: Mapping[str, Difference]) -> None:
        self.heat_model.differences = differences
        self.viewport().update()

    @property
    def full_height(self) -> int:
        return self.horizontalHeader().sizeHint().height() + self.verticalHeader().length()

    def choose_row(self, row: int) -> None:
        self.setCurrentIndex(self.heat_model.index(row, SEPARATION))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """The figures take what they need, and the names may have the rest."""
        model, header = self.heat_model, self.horizontalHeader()
        measure = self.fontMetrics().horizontalAdvance
        digit, cells = measure("0"), len(model.cards) + 1
        first = measure(tr("Separation")) + 2 * _PADDING
        room = self.width() - self.verticalScrollBar().sizeHint().width() - first
        widths = [measure(heat.heading(c)) + 2 * _PADDING for c in model.columns]
        least, most = (share * room for share in _NAMES_SHARE)
        spare = min(max(room - cells * _ROOMY_CELL * digit, least), most)
        names = round(min(max(widths, default=0) + 1, spare))
        each = max(_NARROW_CELL * digit, min((room - names) // cells, _WIDEST_CELL * digit))
        if any(not isinstance(column, Categories) and column.date for column in model.columns):
            each = max(each, measure("2000-00-00 ▲") + 2 * _PADDING)
        self.verticalHeader().setFixedWidth(names)
        header.setDefaultSectionSize(each)
        header.resizeSection(SEPARATION, first)
        labels = [None, *(card.label for card in model.cards)]
        for row, (column, width) in enumerate(zip(model.columns, widths, strict=True)):
            wraps = width > names
            if isinstance(column, Categories) and not column.is_option and column.middle is None:
                texts = (heat.cell_text(column, label) for label in labels)
                wraps = wraps or any(measure(f"{text} ▲") > each - _PADDING for text in texts)
            self.setRowHeight(row, self.fontMetrics().height() * (1 + wraps) + 3)


class _GroupHeader(QHeaderView):
    def __init__(self, table: HeatTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._model = table.heat_model

    def sizeHint(self) -> QSize:
        return QSize(0, _BADGE + _NAME_LINES * self.fontMetrics().height() + 3)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        card, colours = self._model.card_at(section), theme.current()
        below = rect.adjusted(2, _BADGE + 1, -2, 0)
        if card is None:
            heading = self._model.headerData(section, self.orientation())
            write(painter, below, heading, colours.muted, CENTRE)
            return
        left = rect.center().x() - _BADGE // 2
        if self._names_fit(below.width()):
            paint_badge(painter, QRect(left, rect.top() + 1, _BADGE, _BADGE), card)
            write(painter, below, card.name, colours.text, CENTRE)
        else:  # the cards beside the table have them whole
            paint_badge(
                painter, QRect(left, below.center().y() - _BADGE // 2, _BADGE, _BADGE), card
            )

    def _names_fit(self, width: int) -> bool:
        measure = self.fontMetrics().horizontalAdvance
        return all(
            " ".join(wrapped(card.name, width, measure, _NAME_LINES)) == card.name
            for card in self._model.cards
        )


class _NameHeader(QHeaderView):
    def __init__(self, table: HeatTable) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._table = table
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(0)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        column, colours = self._table.heat_model.columns[section], theme.current()
        chosen, font = section == self._table.currentIndex().row(), self.font()
        font.setItalic(not column.used)
        painter.setFont(font)
        painter.fillRect(rect.adjusted(0, 1, 0, -1), colours.tint if chosen else colours.surface)
        ink = colours.text if column.used else colours.muted
        write(painter, rect.adjusted(_PADDING, 0, 0, 0), heat.heading(column), ink)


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
        write(painter, option.rect.adjusted(2, 0, -2, 0), index.data(), colours.text, CENTRE)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(colours.accent))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
        painter.restore()


def _separation_tip() -> str:
    return rich(
        tr(
            "How much of the column's variation lies between the groups, not within them\n"
            "(η² of the ranks; Goodman and Kruskal's τ for categories)."
        )
    )


def _test_tip(difference: Difference, label: int) -> list[str]:
    effect = number(round(float(difference.effects[label]), 2))
    lines = [tr("Effect size against the other rows: {effect} (1 is no overlap)", effect=effect)]
    if difference.p_values is None:
        return [*lines, tr("It made the groups, so it is not tested.")]
    p_value = float(difference.p_values[label])
    written = "< 0.001" if p_value < 0.001 else f"= {p_value:.3f}"
    return [*lines, tr("p {value}, corrected for the many comparisons", value=written)]


def _cell_tip(column: Numbers | Categories, card: Card | None) -> list[str]:
    label = card.label if card else None
    lines = [f"{heat.heading(column)}: {heat.cell_text(column, label)}"]
    if isinstance(column, Numbers):
        quantiles = column.overall_quantiles if label is None else column.quantiles[label]
        low, median, high = (amount(column, value) for value in quantiles[1:4])
        text = tr("Median {median}; middle half {low} to {high}", median=median, low=low, high=high)
        lines.append(text)
    return lines
