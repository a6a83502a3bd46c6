"""Changes to how a column is read. Each gives a new table with the same cells."""

from dataclasses import replace

import numpy as np

from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


def read_like(table: Table, name: str, original: Table, original_name: str) -> Table:
    """A few rows say less about their column than the original did, so that has the last word."""
    old, new = original.column(original_name), table.column(name)
    new = replace(
        new,
        date_format=new.date_format or old.date_format,
        value_labels=new.value_labels or old.value_labels,
        declared_missing=new.declared_missing or old.declared_missing,
        missing_codes=old.missing_codes,
        levels=old.levels,
        separator=new.separator or old.separator,
    )
    table = _with_column(table, new)
    if new.kind != old.kind:
        return table.with_kind(name, old.kind)
    if old.kind == Kind.NUMBER:
        return _with_column(table, replace(new, missing=int(np.isnan(table.numbers(name)).sum())))
    return table


def _with_column(table: Table, changed: Column) -> Table:
    columns = tuple(changed if each.name == changed.name else each for each in table.columns)
    parsed = {name: values for name, values in table.parsed.items() if name != changed.name}
    return replace(table, columns=columns, parsed=parsed)
