"""Which things are grouped, and how they are compared."""

from __future__ import annotations

import argparse
import re
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any, get_args

from autok_gui.analysis.settings import Settings
from autok_gui.cli.options.values import column_named, columns_named
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.reshape.options import (
    EACH_ROW,
    Discount,
    Keep,
    Measure,
    ReshapeOptions,
    RowsAs,
    Summary,
    UnitOptions,
)
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role

if TYPE_CHECKING:
    from autok_gui.reshape.units import Units
    from autok_gui.tables.table import Table


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reshaping")
    add = group.add_argument
    add("--per", default="auto", metavar="auto|row|COLUMN", help="what each dot is")
    add("--line-date", metavar="COLUMN", help="the date of an order line")
    add("--line-amount", metavar="COLUMN", help="the amount of an order line")
    add("--line-discount", choices=get_args(Discount), help="what a column of discounts holds")
    add("--reading", metavar="NAME", help="another way to build the units, such as averages")
    add(
        "--measure",
        type=_measure,
        action="append",
        default=[],
        metavar="NAME[:COLUMN]",
        help="also build tenure, lines, or a column's share, sum, mean, count, distinct or latest",
    )
    how = group.add_mutually_exclusive_group().add_argument
    choices = [each for each in RowsAs if each is not RowsAs.RATIO]
    how("--rows-as", type=RowsAs, choices=choices, default=RowsAs.AUTO, help="compare rows by")
    how("--divide-by", metavar="COLUMN", help="compare rows after dividing by this column")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    by_value: dict[str, Any] = {"nargs": "+", "metavar": ("COLUMN", "VALUE"), **repeated}
    add("--where", **by_value, help="keep the rows that hold one of these values")
    add("--where-not", **by_value, help="keep the rows that hold none of these values")
    add(
        "--between",
        nargs=3,
        **repeated,
        metavar=("COLUMN", "LOW", "HIGH"),
        help='keep the rows in this range of numbers or dates; "" leaves an end open',
    )
    add("--split-at", type=_day, metavar="DATE", help="group the rows up to it, and see who moved")
    add("--only-rows", metavar="1-50,72", help="keep these data rows, or the units they belong to")
    add("--all-rows", action="store_true", help="also keep the rows that AutoK would leave out")
    add("--swap", action="store_true", help="swap rows and columns first")


def apply(
    options: argparse.Namespace, source: Table, settings: Settings, progress: Progress
) -> tuple[Units, Settings]:
    """With the units, whose columns the other options name."""
    from autok_gui.analysis.pipeline import listed_units
    from autok_gui.analysis.records import records_for

    is_together = options.rows_as is RowsAs.TOGETHER
    reading = RowsAs.TOGETHER.value if is_together else options.reading
    per = EACH_ROW if options.per == "row" else options.per
    records = records_for(source, UnitOptions(options.swap, per=per, reading=reading), progress)

    def named(name: str | None) -> str | None:
        return None if name is None else column_named(records, name)

    asked = UnitOptions(
        swap=options.swap,
        keep=(
            *(_by_value(records, given, without=False) for given in options.where),
            *(_by_value(records, given, without=True) for given in options.where_not),
            *(_by_range(records, *given) for given in options.between),
        ),
        per=_per(options, records),
        date=named(options.line_date),
        amount=named(options.line_amount),
        extras=tuple(replace(m, column=named(m.column or None) or "") for m in options.measure),
        picked=options.only_rows and _picked(options.only_rows, records.row_count),
        reading=reading,
        discount=options.line_discount,
        all_rows=options.all_rows or options.per == "row",
        split_at=options.split_at,
    )
    units = listed_units(source, asked, progress)
    reshape = ReshapeOptions(asked, RowsAs.AUTO if is_together else options.rows_as)
    if options.divide_by is not None:
        reshape = ReshapeOptions(asked, RowsAs.RATIO, column_named(units.listed, options.divide_by))
    return units, replace(settings, reshape=reshape)


def arguments_for(asked: ReshapeOptions, records: Table) -> list[str]:
    """The inverse of `apply`."""
    import numpy as np

    from autok_gui.reshape.days import as_date
    from autok_gui.reshape.keeping import bound_in_digits

    units, listed = asked.units, []
    picked = np.flatnonzero(np.unpackbits(np.frombuffer(units.picked or b"", np.uint8))) + 1
    is_together = units.reading == RowsAs.TOGETHER
    rows_as = RowsAs.TOGETHER if is_together else asked.rows_as
    given = {
        "--per": "row" if units.per == EACH_ROW else units.per,
        "--reading": None if is_together else units.reading,
        "--line-date": units.date,
        "--line-amount": units.amount,
        "--line-discount": units.discount,
        "--rows-as": None if rows_as in (RowsAs.AUTO, RowsAs.RATIO) else rows_as.value,
        "--divide-by": asked.divisor,
        "--split-at": None if units.split_at is None else as_date(units.split_at).isoformat(),
        "--only-rows": ",".join(map(str, picked)),
    }
    listed += [part for flag, value in given.items() if value for part in (flag, value)]
    listed += ["--swap"] * units.swap + ["--all-rows"] * (units.all_rows and units.per != EACH_ROW)
    for each in units.extras:
        listed += ["--measure", ":".join(filter(None, (each.summary, each.column)))]
    for rule in units.keep:
        ends = (
            ""
            if e is None
            else bound_in_digits(records, rule.column, e)
            if rule.column in records.cells.columns
            else str(e)
            for e in (rule.low, rule.high)
        )
        flag = "--where-not" if rule.without else "--where" if rule.values else "--between"
        listed += [flag, rule.column, *(rule.values or ends)]
    return listed


def _per(options: argparse.Namespace, records: Table) -> str | None:
    if options.per == "row" or (options.per == "auto" and _names_measurements(options, records)):
        return EACH_ROW
    return None if options.per == "auto" else column_named(records, options.per)


def _names_measurements(options: argparse.Namespace, records: Table) -> bool:
    """Whether --columns asks for the rows' own measurements or comments."""
    try:
        names = columns_named(records, options.columns) or ()
    except UserError:
        return False
    columns = map(records.column, names)
    return any(each.kind is Kind.NUMBER or each.meaning.role is Role.COMMENT for each in columns)


def _day(text: str) -> int:
    from autok_gui.reshape.days import as_day

    try:
        return as_day(date.fromisoformat(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a date such as 2024-07-27") from None


def _measure(text: str) -> Measure:
    name, _, column = text.partition(":")
    if name not in list(Summary) or Summary(name).needs_column != bool(column):
        raise argparse.ArgumentTypeError(f"“{text}” is not a measure such as tenure or sum:Profit")
    return Measure(Summary(name), column)


def _by_value(records: Table, given: list[str], without: bool) -> Keep:
    from autok_gui.tables.columns.cells import folded

    name, *values = given
    if not values:
        raise UserError(
            message("no_values", "Give the values of “{column}” after its name.", column=name)
        )
    if name in records.cells.columns:
        labels = records.categories(name)[1]
        known = {"", *map(folded, labels)}
        if unknown := [value for value in values if folded(value) not in known]:
            raise UserError(
                message(
                    "unknown_value",
                    "No row has “{value}” in “{column}”. It holds values such as {values}.",
                    value=unknown[0],
                    column=name,
                    values=labels[:10],
                )
            )
    return Keep(name, tuple(values), without)


def _by_range(records: Table, name: str, low: str, high: str) -> Keep:
    from autok_gui.reshape.keeping import is_dated, range_rule

    return range_rule(name, low, high, name in records.cells.columns and is_dated(records, name))


def _picked(listed: str, count: int) -> bytes:
    import numpy as np

    rows = np.zeros(count, bool)
    for part in listed.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= count:
            raise UserError(
                message(
                    "bad_rows",
                    "“{text}” is not a row or a range of rows from 1 to {n}, such as 5 or 10-20.",
                    text=part,
                    n=count,
                )
            )
        rows[first - 1 : last] = True
    return np.packbits(rows).tobytes()
