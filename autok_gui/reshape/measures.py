"""Which measures a roll-up builds, and what each is called."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from autok_gui.notices import Message, UserError, message
from autok_gui.reshape.glance import Glance
from autok_gui.reshape.lines import line_roles
from autok_gui.reshape.namesakes import told_apart_by
from autok_gui.reshape.nouns import names_buyer
from autok_gui.reshape.options import Measure, Summary, UnitOptions
from autok_gui.reshape.plan import LineRoles, RollUp
from autok_gui.reshape.readings import are_readings
from autok_gui.reshape.vocabulary import ATTENDANCE, CLOCK, STATUS, is_named
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table
from autok_gui.tables.unique_names import free_name

_MOST_SHARES = 30  # the commonest categories; more would drown the other measures


def plan_roll_up(glance: Glance, per: str, asked: UnitOptions) -> RollUp:
    table, roles = glance.table, line_roles(glance, per, asked)
    if roles.date and not asked.date and is_one_occasion(glance, per, roles.date):
        roles = replace(
            roles, date=None, date_format="", order=None, of_whole_order=False, date_parts=()
        )  # each unit is one order
    others = told_apart_by(glance, per)
    carried = constant_columns(glance, per, (*roles.columns, *others))
    extras = [each for measure in asked.extras for each in _expanded(table, measure, roles)]
    taken = {column.name for column in table.columns}
    measures = {}
    for measure in dict.fromkeys([*_defaults(glance, per, roles), *extras]):
        # In English whatever the language, since projects and commands know a column by its name.
        title = wording(measure, roles, lambda name: name)
        name = free_name(title.template.format_map(title.values), taken)
        taken.add(name)
        measures[name] = measure
    typical = Measure(Summary.TYPICAL)  # it only restates the total and the orders
    describing = tuple(n for n, each in measures.items() if each == typical and each not in extras)
    return RollUp(per, roles, measures, carried, others, describing)


def constant_columns(glance: Glance, per: str, used: tuple[str, ...]) -> tuple[str, ...]:
    names = (c.name for c in glance.columns if c.missing < glance.table.row_count)
    return tuple(n for n in names if n != per and n not in used and glance.determines(per, n))


def is_one_occasion(glance: Glance, per: str, date: str) -> bool:
    """Strict, since in a shop where most customers came only once, a few still came again."""
    return glance.agreement(per, date) > 0.99 and not names_buyer(per)


def _defaults(glance: Glance, per: str, roles: LineRoles) -> list[Measure]:
    if roles.amount:
        counts = [Summary.ORDERS] if roles.date or roles.order else [Summary.LINES]
        recency = [Summary.RECENCY] if roles.date else []
        return list(map(Measure, [*recency, *counts, Summary.TOTAL, Summary.TYPICAL]))
    means = [
        Measure(Summary.MEAN, column.name)
        for column in glance.measurements
        if column.name != per and not is_named(column.name, CLOCK)
    ]
    visits = list(map(Measure, [*([Summary.RECENCY] if roles.date else []), Summary.LINES]))
    if means:
        # How long members stay says less than how often they come.
        only = [each.column for each in means]
        is_visit = len(means) == 1 and names_buyer(per) and not are_readings(glance, per, only)
        return [*visits, *means] if is_visit and counts_differ(glance, per) else means
    marks = varying_categories(glance, per)
    if marks and not counts_differ(glance, per):
        mark = max(marks, key=lambda name: is_named(name, f"{STATUS}|{ATTENDANCE}"))
        return list(_expanded(glance.table, Measure(Summary.SHARE, mark), roles))
    return visits


def varying_categories(glance: Glance, per: str) -> list[str]:
    return [c.name for c in glance.of_kind(Kind.CATEGORY) if not glance.determines(per, c.name)]


def counts_differ(glance: Glance, per: str) -> bool:
    """In a register everyone has a line each day, so the number of lines says nothing."""
    counts = np.bincount(glance.codes(per) + 1)[1:]
    return bool(counts.var() > counts.mean())  # more than drawing a sample would make them


def further_measures(glance: Glance, step: RollUp) -> list[Measure]:
    """What else could be built: first of the lines themselves, then of each column."""
    names = [c.name for c in glance.columns if c.name not in (step.per, *step.carried)]
    of_columns = [summary for summary in Summary if summary.needs_column]
    possible = [Measure(summary) for summary in (Summary.TENURE, Summary.LINES)]
    possible += [Measure(summary, name) for summary in of_columns for name in names]
    built = step.measures.values()
    return [m for m in possible if m not in built and _can_build(glance.table, m, step.roles)]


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
