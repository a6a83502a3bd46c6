"""What the map and the heat map say about the row under the pointer."""

from collections.abc import Iterable

from autok_gui.analysis.describing.cards import row_title
from autok_gui.analysis.describing.one_row import group_title
from autok_gui.analysis.result import Analysis
from autok_gui.ui.text import shortened


def row_tip(analysis: Analysis, row: int, columns: Iterable[str]) -> str:
    table = analysis.table
    cells = (
        f"{shortened(table.title(name), 36)}: {table.shown_text(row, name)}" for name in columns
    )
    lines = [row_title(analysis, row), group_title(analysis, row), *cells]
    return "\n".join(shortened(line, 60) for line in lines)
