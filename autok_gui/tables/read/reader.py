"""Open a table. The file's content decides its format, whatever its name says."""

import io
from dataclasses import replace
from pathlib import Path

import polars as pl

from autok_gui.i18n import tr
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.options import SUFFIXES, Outline, ReadOptions, Role, SourceRow
from autok_gui.tables.read import limits
from autok_gui.tables.read.build import table_from_frame, table_from_grid
from autok_gui.tables.read.layout.roles import PREVIEW_COLUMNS, PREVIEW_ROWS
from autok_gui.tables.read.text.delimited import READING, read_text, read_text_file
from autok_gui.tables.read.workbook.sheets import SIGNATURES, read_workbook
from autok_gui.tables.table import Table, as_text

__all__ = ["SUFFIXES", "read_pasted", "read_table"]
_PARQUET_SAMPLE_ROWS = 1_000
_PARQUET_BATCH_CELLS = 5_000_000


def read_table(path: Path, options: ReadOptions, progress: Progress) -> Table:
    """Raises UserError; its subclass AmbiguousFile carries readings for the user to choose from."""
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as source:
            signature = source.read(4)
        if signature == b"PAR1":
            return _read_parquet(path, options, progress)
        reader = read_workbook if signature in SIGNATURES else read_text_file
        return table_from_grid(path.name, reader(path, options, progress), progress)
    except OSError as error:
        raise UserError(_cannot_read(path, error)) from error


def read_pasted(text: str, options: ReadOptions, progress: Progress) -> Table:
    """Cells copied from a spreadsheet, or lines of CSV."""
    source = io.StringIO(text, newline="")
    grid = read_text(source, len(text), replace(options, encoding=None), progress)
    return table_from_grid(tr("Pasted cells"), grid, progress)


def _read_parquet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    try:
        source = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        rows, width = source.select(pl.len()).collect().item(), len(source.collect_schema())
        limits.check_shape(rows, width)
        limits.check_memory(rows * width * limits.BYTES_A_CELL)
        # Long text packs small, so the whole is judged by its first rows.
        first = source.head(_PARQUET_SAMPLE_ROWS).collect()
        limits.check_memory(first.estimated_size() * rows / max(first.height, 1))
        wanted = min(rows, options.most_rows or rows)
        step = min(_PARQUET_BATCH_CELLS // max(width, 1), wanted) or 1
        parts = []
        for start in range(0, max(wanted, 1), step):
            progress.report(start / max(wanted, 1), READING)
            parts.append(source.slice(start, step).collect())
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise UserError(
            message(
                "damaged_parquet",
                "This Parquet file is damaged or incomplete. Copy or export it again.",
            )
        ) from error
    options = ReadOptions(decimal=options.decimal)
    table = table_from_frame(path.name, pl.concat(parts), options, progress)
    return replace(table, outline=Outline(options, (), _first_rows(table), wanted == rows))


def _first_rows(table: Table) -> tuple[SourceRow, ...]:
    part = table.cells[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    rows = pl.DataFrame(map(as_text, part)).fill_null("").rows()
    return (
        SourceRow(0, Role.HEADER, tuple(part.columns)),
        *(SourceRow(number, Role.DATA, row) for number, row in enumerate(rows, 1)),
    )


def _cannot_read(path: Path, error: OSError) -> Message:
    if isinstance(error, FileNotFoundError):
        return message(
            "no_file", "“{name}” was not found. It may have been moved or renamed.", name=str(path)
        )
    if path.is_dir():
        return message("is_folder", "“{name}” is a folder. Choose a file in it.", name=str(path))
    return message(
        "read_failed",
        "“{name}” could not be opened: {cause}. If another program is using it, close it there.",
        name=path.name,
        cause=error.strerror or str(error),
    )
