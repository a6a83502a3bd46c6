"""Export as text, with every cell as it was written and none that would run as a formula."""

import codecs
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from autok_gui.notices import Message
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import SEPARATORS
from autok_gui.tables.table import Table, as_text
from autok_gui.tables.write.sheet import Sheet, TableSheet
from autok_gui.tables.write.watched import WRITING
from autok_gui.threads import one_ahead

_BATCH_CELLS = 1_000_000
_BATCH_ROWS = 20_000  # so that each batch reuses the memory of the last
_FORMULA_START = r"^[\t\r]*[=+\-@]"
_NEGATIVE = r"^-[0-9]+(?:[.,][0-9]+)*$"
# Among numbers: a dash, or a signed amount with its currency, unit or flag.
_SIGNED = r"^-$|^[-+][\p{Sc} ]*[0-9.,][0-9.,'’\s]*(?:[eE][-+]?[0-9]+)?[\p{L}\p{Sc}\s%°/*]*$"


def write_csv(
    main: TableSheet, _: Sequence[Sheet | TableSheet], path: Path, progress: Progress
) -> tuple[Message, ...]:
    """With the source's own separator, so that the spreadsheet that saved it opens it."""
    options = main.table.options
    separator = ";" if _decimal(main.table) == "," else ","
    pasted = options.encoding is None
    if options.separator in SEPARATORS and not pasted:
        separator = options.separator
    return _write(main, separator, path, progress)


def write_tsv(
    main: TableSheet, _: Sequence[Sheet | TableSheet], path: Path, progress: Progress
) -> tuple[Message, ...]:
    return _write(main, "\t", path, progress)


def _write(main: TableSheet, separator: str, path: Path, progress: Progress) -> tuple[Message, ...]:
    blocks = text_blocks(main.table, main.added, separator, _decimal(main.table), progress)
    with path.open("wb") as file:
        file.write(codecs.BOM_UTF8)
        file.writelines(one_ahead(blocks))
    return ()


def _decimal(table: Table) -> str:
    options = table.options
    if options.separator is None:  # the source held real numbers
        return "."
    return options.decimal or ("," if options.separator == ";" else ".")


def text_blocks(
    table: Table, added: pl.DataFrame, separator: str, decimal: str, progress: Progress
) -> Iterator[memoryview]:
    names = _guarded(pl.Series([*table.cells.columns, *added.columns]))
    yield _csv_bytes([pl.Series([name]) for name in names], separator)
    step = min(max(_BATCH_CELLS // len(names), 1), _BATCH_ROWS)
    for start in range(0, table.row_count, step):
        columns = []
        for column in table.columns:
            progress.report(start / table.row_count, WRITING)
            columns.append(_source_text(table, column.name, start, step))
        columns += [_added_text(cells, decimal) for cells in added.slice(start, step)]
        yield _csv_bytes(columns, separator)


def _csv_bytes(columns: list[pl.Series], separator: str) -> memoryview:
    # Through memory, because polars does not say which error a full disk gave.
    buffer = io.BytesIO()
    pl.DataFrame({str(at): column for at, column in enumerate(columns)}).write_csv(
        buffer, include_header=False, separator=separator, line_terminator="\r\n"
    )
    return buffer.getbuffer()


def _source_text(table: Table, name: str, start: int, count: int) -> pl.Series:
    column, cells = table.column(name), table.cells[name].slice(start, count)
    if cells.dtype.is_numeric() or cells.dtype.is_temporal():
        return as_text(cells)
    cells = as_text(cells)
    if column.kind != Kind.NUMBER:
        return _guarded(cells)
    return _guarded(cells, _SIGNED) if column.missing else cells


def _added_text(cells: pl.Series, decimal: str) -> pl.Series:
    if cells.dtype.is_float():
        cells = cells.fill_nan(None)
        return cells if decimal == "." else as_text(cells).str.replace(".", ",", literal=True)
    if (
        isinstance(cells.dtype, pl.Enum)
        and not cells.dtype.categories.str.contains(_FORMULA_START).any()
    ):
        return cells
    return _guarded(as_text(cells))


def _guarded(cells: pl.Series, harmless: str = _NEGATIVE) -> pl.Series:
    """An apostrophe before text that a spreadsheet would run as a formula."""
    risky = cells.str.contains(_FORMULA_START)
    if not risky.any():
        return cells
    risky &= ~cells.str.contains(harmless)
    return ("'" + cells).zip_with(risky, cells)
