"""Which measures a roll-up can build, and what each is called."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from autok_gui.notices import Message, UserError, message
from autok_gui.reshape.options import Measure, Summary
from autok_gui.reshape.plan import LineRoles, RollUp
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import free_name

_MOST_SHARES = 30  # the commonest categories; more would drown the other measures


def named_measures(table: Table, wanted: Iterable[Measure], roles: LineRoles) -> dict[str, Measure]:
    """In English whatever the language, since projects and commands know a column by its name."""
    measures: dict[str, Measure] = {}
    for measure in dict.fromkeys(e for each in wanted for e in _expanded(table, each, roles)):
        title = wording(measure, roles, lambda name: name)
        name = title.template.format_map(title.values)
        measures[free_name(name, {*table.cells.columns, *measures})] = measure
    return measures


def further_measures(records: Table, step: RollUp) -> list[Measure]:
    """What else could be built: first of the lines themselves, then of each column."""
    names = [
        c.name for c in records.columns if not c.hidden and c.name not in (step.per, *step.carried)
    ]
    of_columns = [summary for summary in Summary if summary.needs_column]
    possible = [Measure(summary) for summary in (Summary.TENURE, Summary.LINES)]
    possible += [Measure(summary, name) for summary in of_columns for name in names]
    built = step.measures.values()
    return [m for m in possible if m not in built and _can_build(records, m, step.roles)]


def _can_build(table: Table, measure: Measure, roles: LineRoles) -> bool:
    kind = table.column(measure.column).kind if measure.column else None
    match measure.summary:
        case Summary.RECENCY | Summary.TENURE:
            return roles.date is not None
        case Summary.TOTAL | Summary.TYPICAL:
            return roles.amount is not None
        case Summary.SUM | Summary.MEAN:
            return kind in (Kind.NUMBER, Kind.ORDERED, Kind.OPTION)
        case Summary.SHARE:
            return kind in (Kind.CATEGORY, Kind.ORDERED)
        case Summary.TOGETHER:
            return bool(measure.level)
        case _:
            return True


def _expanded(table: Table, measure: Measure, roles: LineRoles) -> Iterator[Measure]:
    if not _can_build(table, measure, roles):
        raise UserError(
            message(
                "cannot_build",
                "This table cannot give “{measure}”. A sum or a mean needs numbers, a share needs "
                "categories, and days need a date on each line.",
                measure=wording(measure, roles, table.title),
            )
        )
    if measure.summary is not Summary.SHARE or measure.level:
        yield measure
        return
    codes, labels = table.categories(measure.column)
    commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:_MOST_SHARES]
    yield from (replace(measure, level=labels[code]) for code in sorted(commonest))


def wording(measure: Measure, roles: LineRoles, title: Callable[[str], str]) -> Message:
    column = title(measure.column) if measure.column else ""
    match measure.summary:
        case Summary.RECENCY if roles.amount:
            return message("measure.recency", "Days since last purchase")
        case Summary.RECENCY:
            return message("measure.last_seen", "Days since last seen")
        case Summary.ORDERS:
            return message("measure.orders", "Number of orders")
        case Summary.TOTAL:
            return message("measure.total", "Total amount")
        case Summary.TYPICAL:
            return message("measure.typical", "Typical amount")
        case Summary.TENURE:
            return message("measure.tenure", "Days since first purchase")
        case Summary.LINES:
            return message("measure.lines", "Number of lines")
        case Summary.SHARE if measure.level:
            return message("measure.share", "Share of {level}", level=measure.level)
        case Summary.SHARE:
            return message("measure.shares", "Share of each {column}", column=column)
        case Summary.SUM:
            return message("measure.sum", "Sum of {column}", column=column)
        case Summary.MEAN:
            return message("measure.mean", "Mean {column}", column=column)
        case Summary.COUNT:
            return message("measure.count", "Count of {column}", column=column)
        case Summary.DISTINCT:
            return message("measure.distinct", "Different values of {column}", column=column)
        case Summary.LATEST:
            return message("measure.latest", "Latest {column}", column=column)
        case Summary.TOGETHER:
            return message(
                "measure.together", "Affinity with {level}", level=measure.level or column
            )
