"""A blood pressure is two measurements in one cell."""

from dataclasses import replace

import polars as pl

from autok_gui.notices import message
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.table import Table, read_only


def with_lower_pressures(table: Table) -> Table:
    """A column of 120/80 counts as 120, and a new one at the end holds the 80."""
    for upper in table.columns:
        name = f"{upper.name} (diastolic)"
        if Notation.PRESSURE not in upper.notations or name in table.cells.columns:
            continue
        written = table.cells[upper.name].str.extract(r"[0-9] ?/ ?([0-9]{2,3})\b")
        cells = written.cast(pl.Int64).alias(name)
        values = read_only(cells.cast(pl.Float64))
        lower = replace(
            upper,
            name=name,
            wording=message("lower_pressure", "{column} (diastolic)", column=upper.title),
            short_name="",
            notations=(),
            missing_codes=(),
            missing=cells.null_count(),
            mean=float(values[values > 0].mean()),
        )
        table = replace(
            table,
            cells=table.cells.hstack([cells]),
            columns=(*table.columns, lower),
            parsed=table.parsed | {name: values},
        )
    return table
