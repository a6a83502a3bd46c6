"""Export a table with its results. The source's cells go out as they came in."""

import codecs
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

import numpy as np
import polars as pl

from autok_gui.atomic import replacing
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.columns.numbers import means_missing
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import RESULT_COLUMNS, SEPARATORS
from autok_gui.tables.read.layout.header import free_name
from autok_gui.tables.table import Table, as_text
from autok_gui.tables.write.typed import typed_values
from autok_gui.tables.write.watched import WRITING, WatchedFile
from autok_gui.tables.write.xlsx import write_xlsx

__all__ = ["RESULT_COLUMNS", "tab_separated", "write_table"]
_BATCH_CELLS = 1_000_000
_FORMULA_START = r"^[\t\r]*[=+\-@]"


def write_table(
    table: Table,
    added: pl.DataFrame,
    target: Path,
    progress: Progress,
    sheets: Mapping[str, Sequence[Sequence[object]]] = MappingProxyType({}),
) -> None:
    """Write whole or not at all, in the format of the suffix. Only XLSX has further `sheets`."""
    added = added.rename(_free_names(table.cells.columns, added.columns))
    suffix = target.suffix.lower()
    if suffix == ".xlsx":
        write_xlsx(table, added, target, progress, sheets)
    elif suffix == ".parquet":
        _write_parquet(table, added, target, progress)
    elif suffix in (".csv", ".tsv", ".txt"):
        _write_csv(table, added, target, progress)
    else:
        raise UserError(
            message(
                "unknown_export",
                "AutoK cannot save a table as “{name}”. End the name with .csv, .xlsx or .parquet.",
                name=target.name,
            )
        )


def tab_separated(table: Table, added: pl.DataFrame, progress: Progress) -> str:
    """The text that a spreadsheet pastes as cells."""
    added = added.rename(_free_names(table.cells.columns, added.columns))
    return b"".join(
        _csv_blocks(table, added, "\t", table.options.decimal or ".", progress)
    ).decode()


def _free_names(source: list[str], added: list[str]) -> dict[str, str]:
    """Names that differ only in case would confuse, but `Cluster` is promised if it is free."""
    taken = {*source, *(name.capitalize() for name in source)}
    return {
        name: name if name == RESULT_COLUMNS[0] and name not in source else free_name(name, taken)
        for name in added
    }


def _write_csv(table: Table, added: pl.DataFrame, target: Path, progress: Progress) -> None:
    with replacing(target) as draft, draft.open("wb") as file:
        file.write(codecs.BOM_UTF8)
        file.writelines(_csv_blocks(table, added, *_csv_style(table, target), progress))


def _csv_blocks(
    table: Table, added: pl.DataFrame, separator: str, decimal: str, progress: Progress
) -> Iterator[memoryview]:
    names = _guarded(pl.Series([*table.cells.columns, *added.columns]))
    yield _csv_bytes([pl.Series([name]) for name in names], separator)
    step = max(_BATCH_CELLS // len(names), 1)
    for start in range(0, table.row_count, step):
        columns = []
        for column in table.columns:
            progress.report(start / table.row_count, WRITING)
            columns.append(_source_text(table, column.name, start, step))
        columns += [_added_text(cells, decimal) for cells in added.slice(start, step)]
        yield _csv_bytes(columns, separator)


def _csv_style(table: Table, target: Path) -> tuple[str, str]:
    options = table.options
    if options.separator is None:
        return "\t" if target.suffix.lower() == ".tsv" else ",", "."
    decimal = options.decimal or ("," if options.separator == ";" else ".")
    if target.suffix.lower() == ".tsv":
        return "\t", decimal
    pasted = options.encoding is None
    if options.separator in SEPARATORS and not pasted:
        return options.separator, decimal
    return ";" if decimal == "," else ",", decimal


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
    if not column.missing:
        return cells
    rows = np.flatnonzero(np.isnan(table.numbers(name)[start : start + count]))
    unread = cells.gather(rows)
    guarded = _guarded(unread).zip_with(unread != "-", unread)
    return cells if guarded.equals(unread) else cells.clone().scatter(rows, guarded)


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


def _guarded(cells: pl.Series) -> pl.Series:
    """An apostrophe before text that a spreadsheet would run as a formula."""
    risky = cells.str.contains(_FORMULA_START)
    if not risky.any():
        return cells
    risky &= ~cells.str.contains(r"^-[0-9]+(?:[.,][0-9]+)*$")
    return ("'" + cells).zip_with(risky, cells)


def _write_parquet(table: Table, added: pl.DataFrame, target: Path, progress: Progress) -> None:
    columns = []
    for done, column in enumerate(table.columns):
        progress.report(done / len(table.columns), WRITING)
        cells, values = table.cells[column.name], typed_values(table, column)
        # A column has one type, so a single word such as “<5” keeps all of it as text.
        if values is not None and means_missing(cells.filter(values.is_null())).all():
            cells = values.alias(column.name)
        columns.append(cells)
    with replacing(target) as draft, WatchedFile(draft, progress) as file:
        pl.DataFrame([*columns, *added]).write_parquet(file)
