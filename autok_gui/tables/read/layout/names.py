"""Column names from one or several header rows."""

import re

from autok_gui.tables.read.grid import CellGrid, row_text

_RULE = re.compile(r"^[-=_:+ ]+$")


def header_names(grid: CellGrid, header: range) -> list[str]:
    """The name of each grid column, "" where it has none."""
    cells = grid.cells
    rows = {row: row_text(cells, row) for row in header}
    wide = [m for m in grid.appearance.merges if m.rows.start in header and len(m.columns) > 1]
    for merge in wide:
        row = rows[merge.rows.start]
        for at in merge.columns[1:]:
            if at < cells.width and cells.to_series(at).slice(header.stop).count():
                row[at] = row[merge.columns.start]
    filled = [row for row in rows.values() if any(row)]
    return joined_names(filled, spread=not wide) or [""] * cells.width


def joined_names(rows: list[list[str]], spread: bool = True) -> list[str]:
    """With `spread`, a name in an upper row also covers the blanks to its right."""
    rows = [[_RULE.sub("", cell) if level else cell for cell in r] for level, r in enumerate(rows)]
    for level, row in enumerate(rows[:-1] if spread else []):
        for at in range(1, len(row)):
            same_parent = all(upper[at] == upper[at - 1] for upper in rows[:level])
            if not row[at] and same_parent and rows[level + 1][at] and rows[level + 1][at - 1]:
                row[at] = row[at - 1]
    parts = (dict.fromkeys(filter(None, column)) for column in zip(*rows, strict=True))
    return [" ".join(" ".join(names).split()) for names in parts]
