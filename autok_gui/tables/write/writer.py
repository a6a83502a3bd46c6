"""Export a table with its results. The source's cells go out as they came in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import polars as pl

from autok_gui.atomic import replacing
from autok_gui.i18n import tr
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.progress import Progress
from autok_gui.tables.formats import WRITABLE, WRITE_SUFFIXES
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import free_name
from autok_gui.tables.write.delimited import text_blocks
from autok_gui.tables.write.sheet import Sheet, TableSheet
from autok_gui.tables.write.source_cells import as_in_the_file, with_labels


def write_table(
    table: Table,
    added: pl.DataFrame,
    target: Path,
    progress: Progress,
    sheets: Sequence[Sheet | TableSheet] = (),
) -> tuple[Message, ...]:
    """Write whole or not at all, in the format of the suffix. Only XLSX has further `sheets`.

    Returns what the user should know about the file.
    """
    kind = next((each for each in WRITABLE if target.suffix.lower() in each.suffixes), None)
    if kind is None:
        raise UserError(
            message(
                "unknown_export_format",
                "AutoK cannot save a table as “{name}”. It can write {suffixes}.",
                name=target.name,
                suffixes=WRITE_SUFFIXES,
            )
        )

    @cache
    def shown(table: Table) -> Table:
        table = as_in_the_file(table)
        return table if kind.can_label else with_labels(table)

    main = TableSheet(table.options.sheet or tr("Rows"), shown(table), _renamed(added, table))
    further = [
        replace(sheet, table=shown(sheet.table), added=_renamed(sheet.added, sheet.table))
        if isinstance(sheet, TableSheet)
        else sheet
        for sheet in sheets
    ]
    with replacing(target) as draft:
        notices: tuple[Message, ...] = kind.load()(main, further, draft, progress)
    return notices if kind.can_hide else (*_no_longer_hidden(table, target), *notices)


def tab_separated(table: Table, added: pl.DataFrame, progress: Progress) -> str:
    """The text that a spreadsheet pastes as cells."""
    decimal = table.options.decimal or "."
    blocks = text_blocks(with_labels(table), _renamed(added, table), "\t", decimal, progress)
    return b"".join(blocks).decode()


def _no_longer_hidden(table: Table, target: Path) -> Iterator[Message]:
    if names := tuple(f"“{column.name}”" for column in table.columns if column.hidden):
        yield counted(
            "hidden_columns_shown",
            "“{name}” shows a column that is hidden in the workbook: {columns}. "
            "Only an Excel workbook keeps it hidden.",
            "“{name}” shows {n} columns that are hidden in the workbook, such as {columns}. "
            "Only an Excel workbook keeps them hidden.",
            len(names),
            name=target.name,
            columns=names[:3],
        )
    if table.hidden_rows:
        yield counted(
            "hidden_rows_shown",
            "“{name}” shows a row that is hidden in the workbook. "
            "Only an Excel workbook keeps it hidden.",
            "“{name}” shows {n} rows that are hidden in the workbook. "
            "Only an Excel workbook keeps them hidden.",
            len(table.hidden_rows),
            name=target.name,
        )


def _renamed(added: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Names that differ only in case would confuse, but `Cluster` is promised if it is free."""
    source = table.cells.columns
    taken = {*source, *(name.capitalize() for name in source)}
    return added.rename(
        lambda name: (
            name if name == RESULT_COLUMNS[0] and name not in source else free_name(name, taken)
        )
    )
