"""Carry out a plan: keep rows, roll up or spread, keep units, then compare by shares or shape."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Bools
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.reshape import periods, statements
from autok_gui.reshape.comparing import compared
from autok_gui.reshape.days import not_dates
from autok_gui.reshape.derived import taken
from autok_gui.reshape.keeping import kept
from autok_gui.reshape.keys import NO_UNIT, unit_keys
from autok_gui.reshape.ledger import Ledger
from autok_gui.reshape.line_statements import about_roll_up
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import Plan, RollUp, RowComparison, Step
from autok_gui.reshape.rollup import roll_up
from autok_gui.reshape.spreading import spread_out
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Table

FEWEST_UNITS = 4


def make_units(
    source: Table, records: Table, plan: Plan, reasons: Mapping[Keep, Message], progress: Progress
) -> Units:
    """One row for each unit, still compared by its values. `reasons` explain the plan's rules."""
    said = tuple(statements.about_swap(source, records)) if plan.asked.swap else ()
    units = Units(source, records, records, records, replace(plan, step=None), unit_statements=said)
    for rule in plan.found:
        units = keep_units(units, [rule], reasons[rule])
    on_records, on_units = split_rules(records, plan.asked.keep)
    units = keep_units(units, on_records)
    if (day := plan.asked.split_at) is not None:
        earlier = periods.earlier_period(periods.days_of(units.listed, plan.step), day)
        units = narrowed(units, earlier.lines, ("until", day), earlier.statement)
    if plan.step:
        units = take_step(units, plan.step, progress)
        _require_enough_units(units, plan.step.per)
    require_columns(units.listed, (rule.column for rule in on_units))
    units = keep_units(units, on_units)
    return units if plan.asked.picked is None else _picked(units, plan.asked.picked)


def with_comparison(units: Units, how: RowComparison, automatic: bool = False) -> Units:
    table, undivided = compared(units.listed, how)
    said = tuple(statements.about_comparison(units.listed, how, units.noun, undivided, automatic))
    if how == units.plan.comparison and said == units.comparison_statements:
        return units
    plan = replace(units.plan, comparison=how)
    return replace(units, table=table, plan=plan, comparison_statements=said)


def split_rules(records: Table, rules: Iterable[Keep]) -> tuple[list[Keep], list[Keep]]:
    """Those on the records' own columns, and those on columns that reshaping builds."""
    names = {column.name for column in records.columns}
    return [r for r in rules if r.column in names], [r for r in rules if r.column not in names]


def keep_units(units: Units, rules: Sequence[Keep], reason: Message | None = None) -> Units:
    if not rules:
        return units
    keep = _kept(units.listed, rules)
    said = reason or statements.about_keeping(units.listed, rules, units.noun, int(keep.sum()))
    return narrowed(units, keep, tuple(rules), said)


def kept_records(records: Table, rules: Sequence[Keep]) -> Table:
    return taken(records, np.flatnonzero(_kept(records, rules)), tuple(rules))


def _kept(table: Table, rules: Sequence[Keep]) -> Bools:
    keep = kept(table, rules)
    if not keep.any():
        raise UserError(
            message(
                "nothing_kept",
                "No row is left where {rules}. Choose other rows to keep.",
                rules=tuple(statements.rule_in_words(table, rule) for rule in rules),
            )
        )
    return keep


def take_step(units: Units, step: Step, progress: Progress) -> Units:
    lines = units.listed
    keys = unit_keys(lines, step.naming)
    if not keys.count:
        raise UserError(
            message("no_units", "“{column}” names no one in any row.", column=lines.title(step.per))
        )
    if isinstance(step, RollUp):
        ledger = Ledger(lines, step.roles, keys)
        _require_dates(ledger)
        listed = roll_up(ledger, step, progress)
        said = [*about_roll_up(ledger, step, listed)]
    else:
        listed, overruled = spread_out(lines, step, keys)
        said = [*statements.about_spread(lines, step, listed, overruled)]
    nameless = np.flatnonzero(units.spread_labels(keys.codes, 0) == NO_UNIT)
    if len(nameless):
        said.insert(1, statements.about_nameless(lines, step.per, len(nameless)))
    return replace(
        units,
        listed=listed,
        table=listed,
        plan=replace(units.plan, step=step),
        unit_of_row=units.spread_labels(keys.codes.astype(np.int32), NO_UNIT),
        nameless=nameless,
        unit_statements=(*units.unit_statements, *said),
    )


def narrowed(units: Units, keep: Bools, how: object, said: Message) -> Units:
    listed = taken(units.listed, np.flatnonzero(keep), how)
    positions = np.where(keep, np.cumsum(keep, dtype=np.int32) - 1, NO_UNIT)
    return replace(
        units,
        listed=listed,
        table=listed,
        unit_of_row=units.spread_labels(positions, NO_UNIT),
        unit_statements=(*units.unit_statements, said),
    )


def require_columns(table: Table, names: Iterable[str | None]) -> None:
    known = {column.name for column in table.columns}
    if missing := [name for name in names if name and name not in known]:
        raise UserError(
            message(
                "reshape_column_missing",
                "“{table}” has no column “{name}”.",
                table=table.name,
                name=missing[0],
            )
        )


def _picked(units: Units, picked: bytes) -> Units:
    """A unit stays if any of its records was picked, so that a pick outlasts a change of unit."""
    rows = np.unpackbits(np.frombuffer(picked, np.uint8), count=units.records.row_count)
    chosen = units.spread_labels(np.arange(units.listed.row_count), NO_UNIT)[rows > 0]
    keep = np.zeros(units.listed.row_count, bool)
    keep[chosen[chosen != NO_UNIT]] = True
    if not keep.any():
        raise UserError(message("nothing_picked", "None of the rows that were picked is left."))
    said = statements.about_picking(units.noun, int(keep.sum()), len(keep))
    return narrowed(units, keep, picked, said)


def _require_enough_units(units: Units, per: str) -> None:
    count, column = units.listed.row_count, units.records.title(per)
    if count < FEWEST_UNITS:
        raise UserError(
            message(
                "too_few_units",
                "“{column}” has only {n} different values, which is too few to find groups among. "
                "Choose a column with more, or group the rows themselves.",
                column=column,
                n=count,
            )
        )
    if count == units.records.row_count:
        raise UserError(
            message(
                "never_repeats",
                "No value of “{column}” occurs twice, so there is nothing to add up. Group the "
                "rows themselves.",
                column=column,
            )
        )


def _require_dates(ledger: Ledger) -> None:
    if ledger.roles.date and ledger.days is not None and np.isnan(ledger.days).all():
        names = (ledger.roles.date, *ledger.roles.date_parts)
        raise UserError(not_dates("/".join(map(ledger.records.title, names))))
