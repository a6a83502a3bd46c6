"""The rows of a file that its preview shows."""

import polars as pl

from autok_gui.tables.options import Outline, ReadOptions, Role, SourceRow
from autok_gui.tables.read.layout.roles import RowRoles
from autok_gui.tables.table import as_text

_FIRST_ROWS, _LAST_ROWS, _LEFT_OUT_ROWS = 60, 10, 200
_COLUMNS = 30
_CELL_CHARACTERS = 200


def outline_of_grid(roles: RowRoles) -> Outline:
    grid = roles.grid
    count, start = grid.cells.height, grid.options.first_row or 0
    shown = {*range(_FIRST_ROWS), *range(start, start + _FIRST_ROWS), *grid.options.put_back}
    if grid.complete:
        shown |= {*range(count - _LAST_ROWS, count)}
    for role in set(Role) - {Role.DATA, Role.BLANK}:
        shown |= {*roles.rows(role)[:_LEFT_OUT_ROWS].tolist()}
    shown |= {*roles.doubtful()[:_LEFT_OUT_ROWS].tolist()}
    numbers = sorted(number for number in shown if 0 <= number < count)
    cells = _texts(grid.cells[:, :_COLUMNS][numbers]) if numbers else []
    rows = (SourceRow(n, roles.role_of(n), row) for n, row in zip(numbers, cells, strict=True))
    hidden = bool(grid.appearance.hidden_rows)
    return Outline(grid.options, grid.sheets, tuple(rows), grid.complete, hidden)


def outline_of_columns(cells: pl.DataFrame, options: ReadOptions, complete: bool) -> Outline:
    part = cells[:_FIRST_ROWS, :_COLUMNS]
    rows = (SourceRow(number, Role.DATA, row) for number, row in enumerate(_texts(part), 1))
    return Outline(options, (), (SourceRow(0, Role.HEADER, tuple(part.columns)), *rows), complete)


def _texts(cells: pl.DataFrame) -> list[tuple[str, ...]]:
    rows = pl.DataFrame(map(as_text, cells)).rows()
    return [tuple((cell or "")[:_CELL_CHARACTERS] for cell in row) for row in rows]
