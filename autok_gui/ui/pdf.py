"""The report as a PDF. No widget is involved, so this may run on a worker thread."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QByteArray, QMarginsF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtSvg import QSvgRenderer

from autok_gui import __version__
from autok_gui.charts.colours import MUTED
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.report.document import Report, printed
from autok_gui.report.drawing.output import PAGE_WIDTH, Drawing
from autok_gui.report.html import render

# In CSS pixels, of which an A4 page has 794 × 1123.
DOTS_AN_INCH = 96
MARGIN, PAGE_HEIGHT = 57, 1000
SHORT_TABLE = 15  # rows; up to here a table stays on one page


@dataclass(frozen=True)
class _Piece:
    """A paragraph, picture, short table or table row, which must not be cut."""

    top: float
    bottom: float
    heading: bool
    table_head: _Piece | None = None  # to repeat if this row starts a page


@dataclass(frozen=True)
class _Page:
    top: float
    table_head: _Piece | None = None

    @property
    def inset(self) -> float:
        return self.table_head.bottom - self.table_head.top if self.table_head else 0

    @property
    def limit(self) -> float:
        return self.top + PAGE_HEIGHT - self.inset


def as_pdf(report: Report, progress: Progress) -> bytes:
    figures: list[Drawing] = []

    def hold_place(figure: Drawing) -> str:
        figures.append(figure)
        return f'<img src="{len(figures) - 1}" width="{figure.width}" height="{figure.height}">'

    page = render(report, progress, hold_place, for_qt=True)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(DOTS_AN_INCH)
    writer.setTitle(printed(report.title))
    writer.setCreator(f"AutoK {__version__}")
    _print(_laid_out(page, len(figures), writer), figures, writer, progress)
    return bytes(buffer.data().data())


def _laid_out(page: str, figures: int, writer: QPdfWriter) -> QTextDocument:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setDefaultFont(_font())
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setIndentWidth(20)
    # Qt would turn the figures into pixels, so blanks hold their places and they are drawn later.
    blank = QImage(1, 1, QImage.Format.Format_RGB32)
    blank.fill(Qt.GlobalColor.white)
    for index in range(figures):
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(str(index)), blank)
    document.setHtml(page)
    document.setTextWidth(PAGE_WIDTH)
    return document


def _font() -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPixelSize(11)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _print(
    document: QTextDocument, figures: list[Drawing], writer: QPdfWriter, progress: Progress
) -> None:
    places, pages = list(_figure_places(document)), _pages(document)
    ends = [*(page.top for page in pages[1:]), document.size().height()]
    with QPainter(writer) as painter:
        painter.setFont(_font())
        for done, (page, end) in enumerate(zip(pages, ends, strict=True)):
            progress.report(done / len(pages), message("printing", "Laying out the pages"))
            if done:
                writer.newPage()
            parts = [(page.top, end, page.inset)]
            if head := page.table_head:
                parts.append((head.top, head.bottom, 0))
            for top, bottom, inset in parts:
                # Stopping just short keeps the next line from being there, unseen.
                area = QRectF(0, top, PAGE_WIDTH + 1, bottom - top - 0.5)
                painter.save()
                painter.translate(MARGIN, MARGIN + inset - top)
                document.drawContents(painter, area)
                for figure, place in zip(figures, places, strict=True):
                    if area.contains(place.center()):
                        QSvgRenderer(QByteArray(figure.svg.encode())).render(painter, place)
                painter.restore()
            painter.setPen(QColor(MUTED))
            footer = QRectF(MARGIN, MARGIN + PAGE_HEIGHT + 14, PAGE_WIDTH, 20)
            painter.drawText(footer, Qt.AlignmentFlag.AlignCenter, f"{done + 1} / {len(pages)}")


def _blocks(document: QTextDocument) -> Iterator[tuple[QTextBlock, QRectF]]:
    block = document.begin()
    while block.isValid():
        yield block, document.documentLayout().blockBoundingRect(block)
        block = block.next()


def _figure_places(document: QTextDocument) -> Iterator[QRectF]:
    for block, area in _blocks(document):
        for part in block.textFormats():
            if part.format.isImageFormat():
                image = part.format.toImageFormat()
                yield QRectF(area.left(), area.top(), image.width(), image.height())


def _pages(document: QTextDocument) -> list[_Page]:
    """Qt's own breaks cut cards and strand headings."""
    pages, pieces = [_Page(0)], _pieces(document)
    start = pages[0]  # of the run of pieces that must stay together
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if not (before and before.heading):
            start = _Page(piece.top, piece.table_head)
        if piece.bottom > pages[-1].limit and start.top > pages[-1].top:
            pages.append(start)
        while piece.bottom > pages[-1].limit:
            pages.append(_Page(pages[-1].limit))
    return pages


def _pieces(document: QTextDocument) -> list[_Piece]:
    pieces: dict[tuple[int, int], _Piece] = {}
    for block, area in _blocks(document):
        cursor = QTextCursor(block)
        if table := cursor.currentTable():
            cell, is_long = table.cellAt(cursor), table.rows() > SHORT_TABLE
            start, row = table.firstPosition(), cell.row() if is_long else 0
            padding = cell.format().toTableCellFormat().topPadding() + 1
            top, bottom = area.top() - padding, area.bottom() + padding
            if other := pieces.get((start, row)):
                top, bottom = min(top, other.top), max(bottom, other.bottom)
            has_head = is_long and table.format().headerRowCount() > 0
            head = pieces[start, 0] if has_head and row else None
            pieces[start, row] = _Piece(top, bottom, has_head and not row, head)
        elif block.text():
            pieces[block.position(), 0] = _Piece(area.top(), area.bottom(), _is_bold(block))
    return list(pieces.values())


def _is_bold(block: QTextBlock) -> bool:
    return any(part.format.fontWeight() > QFont.Weight.Normal for part in block.textFormats())
