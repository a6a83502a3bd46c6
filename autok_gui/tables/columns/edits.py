"""Changes to how columns are read. Each gives a new table with the same cells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.notices import UserError, message
from autok_gui.tables.columns.amounts import codes_notices
from autok_gui.tables.columns.notation import Notation, converts
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table


def with_missing_codes(table: Table, codes: Mapping[str, Sequence[float]]) -> Table:
    """In each of these columns, exactly these numbers count as missing."""
    changed = [
        replace(table.column(n), missing_codes=tuple(sorted({*c}))) for n, c in codes.items()
    ]
    table = _recounted(table, changed)
    others = (notice for notice in table.notices if notice.code != "missing_codes")
    return replace(table, notices=(*codes_notices(table.columns), *others))


def typed_codes(text: str) -> tuple[float, ...]:
    """The numbers in “-99, 999”."""
    parts = re.findall(r"[^\s,;]+", text.replace("−", "-"))
    if odd := [part for part in parts if not re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]+)?", part)]:
        raise UserError(
            message(
                "bad_code",
                "“{text}” is not a number. List the codes like this: -99, 999",
                text=odd[0],
            )
        )
    return tuple(map(float, parts))


def without_missing_codes(table: Table) -> Table:
    """Every number is what it says, unless the file itself declares it missing."""
    return with_missing_codes(table, {c.name: () for c in table.columns if c.missing_codes})


def read_like(table: Table, name: str, original: Table, original_name: str) -> Table:
    """A few rows say less about their column than the original did, so that has the last word."""
    old, new = original.column(original_name), table.column(name)
    # A code that the original never held cannot have been one of its real values.
    fresh = [code for code in new.missing_codes if code not in original.numbers(original_name)]
    like = replace(
        _in_notation_of(old, new),
        date_format=new.date_format or old.date_format,
        value_labels=new.value_labels or old.value_labels,
        declared_missing=new.declared_missing or old.declared_missing,
        missing_codes=tuple(sorted({*old.missing_codes, *fresh})),
    )
    if like != new:
        table = _with_columns(table, [like])
    if new.kind != old.kind:
        table = table.with_kind(name, old.kind)
    if old.kind == Kind.NUMBER and like != new:
        table = with_missing_codes(table, {name: like.missing_codes})
    return table


def _in_notation_of(old: Column, new: Column) -> Column:
    notations, unit = {*old.notations, *new.notations}, new.unit or old.unit
    if Notation.DURATION in old.notations:
        notations = (notations - {Notation.HOURS, Notation.MINUTES}) | {*old.notations}
    if Notation.ARROW in notations and Notation.TRIANGLE in notations:
        notations -= {Notation.ARROW, Notation.TRIANGLE} - {*old.notations}
    if Notation.SCALE in old.notations and converts(unit, "원"):  # all in 만원, by chance
        unit = old.unit
    if not new.percent and old.percent:  # whether 30 means 30% is for the user to say
        notations -= {Notation.BARE_PERCENT}
    return replace(new, notations=tuple(n for n in Notation if n in notations), unit=unit)


def _with_columns(table: Table, changed: Iterable[Column]) -> Table:
    by_name = {column.name: column for column in changed}
    columns = tuple(by_name.get(column.name, column) for column in table.columns)
    parsed = {name: values for name, values in table.parsed.items() if name not in by_name}
    return replace(table, columns=columns, parsed=parsed)


def _recounted(table: Table, changed: Sequence[Column]) -> Table:
    """With the mean and the missing cells that `changed` now have."""
    table = _with_columns(table, changed)
    counted = {column.name: _counted(table, column) for column in changed}
    return replace(table, columns=tuple(counted.get(c.name, c) for c in table.columns))


def _counted(table: Table, column: Column) -> Column:
    values = table.numbers(column.name)
    missing = int(np.isnan(values).sum())
    mean = float(np.nanmean(values)) if missing < len(values) else None
    return replace(column, missing=missing, mean=mean if column.kind == Kind.NUMBER else None)
