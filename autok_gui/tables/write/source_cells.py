"""The cells that an export holds, where those differ from what the analysis reads."""

from dataclasses import replace

import polars as pl

from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table, as_text


def as_in_the_file(table: Table) -> Table:
    """Without the names that AutoK carried down, and the columns that it worked out."""
    if table.identity.reshaping is not None:
        return table
    restored = (
        table.cells[name].set(pl.Series(carried), None)
        for name, carried in table.carried_down.items()
    )
    cells = table.cells.with_columns(restored)
    own = tuple(column for column in table.columns if column.wording is None)
    return replace(table, cells=pl.DataFrame([cells[c.name] for c in own]), columns=own)


def with_labels(table: Table) -> Table:
    """For formats that have no labels: a column of codes becomes the words that they stand for."""
    worded = {}
    for column in table.columns:
        if labels := dict(column.value_labels):
            codes = as_text(table.cells[column.name])
            if codes.is_in(list(labels)).all():  # a scale with only its ends labelled stays numbers
                worded[column.name] = codes.replace(labels)
    if not worded:
        return table
    columns = tuple(
        Column(column.name, Kind.TEXT, hidden=column.hidden) if column.name in worded else column
        for column in table.columns
    )
    return replace(table, cells=table.cells.with_columns(worded.values()), columns=columns)
