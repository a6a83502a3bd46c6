"""Reshape new rows exactly as the original's were."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from autok_gui.progress import Progress
from autok_gui.reshape import periods
from autok_gui.reshape.build import keep_units, narrowed, split_rules, take_step
from autok_gui.reshape.days import day_format
from autok_gui.reshape.marks import lab_checks_among, marks_in
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import LineMarks, LineRoles, Plan, RollUp, RowComparison, Series, Step
from autok_gui.reshape.units import Units
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

Names = Mapping[str, str]  # the new table's column for each of the original's


def listed_inputs(original: Units, used: Collection[str]) -> tuple[str, ...]:
    """The columns of `original.listed` that the `used` ones are worked out from."""
    return tuple(dict.fromkeys([*used, *original.plan.comparison.inputs]))


def record_inputs(original: Units, used: Collection[str], filtered: bool) -> tuple[str, ...]:
    """The columns of `original.records` that new rows must have."""
    step, names = original.plan.step, listed_inputs(original, used)
    rules, _ = split_rules(original.records, original.plan.rules if filtered else ())
    if step:
        names = (*step.inputs, *(name for name in names if name in step.carried))
    return tuple(dict.fromkeys([*names, *(rule.column for rule in rules)]))


def replayed(
    original: Units, new: Units, names: Names, filtered: bool, progress: Progress
) -> Units:
    """`new`, which so far has only its records, with one row for each unit."""
    plan = Plan(original.plan.asked, found=original.plan.found)
    on_records, on_units = split_rules(original.records, plan.rules if filtered else ())
    units = keep_units(replace(new, plan=plan), [_rule(r, names, new.records) for r in on_records])
    if step := original.plan.step:
        step, day = _step(step, names, new.records), plan.asked.split_at
        if filtered and day is not None:
            units = _of_later_period(original, units, step, day, progress)
        else:
            units = take_step(units, step, progress)
    built = {column.name for column in units.listed.columns}
    return keep_units(units, [rule for rule in on_units if rule.column in built])


def renamed_comparison(how: RowComparison, names: Names) -> RowComparison:
    def renamed(series: Series) -> Series:
        return replace(series, columns=tuple(names.get(c, c) for c in series.columns))

    return replace(
        how,
        columns=tuple(names[name] for name in how.columns),
        divisor=how.divisor and names[how.divisor],
        series=how.series and renamed(how.series),
        not_parts=tuple(names[name] for name in how.not_parts if name in names),
        parallel=tuple(map(renamed, how.parallel)),
    )


def _of_later_period(
    original: Units, lines: Units, step: Step, day: int, progress: Progress
) -> Units:
    length = float(np.ptp(periods.used_days(original)))
    later = periods.later_period(periods.days_of(lines.listed, step), day, length)
    units = take_step(narrowed(lines, later.lines, ("after", day), later.statement), step, progress)
    silent = periods.fallen_silent(units, day)
    if not silent.any():
        return units
    return narrowed(units, ~silent, "silent", periods.about_silent(units.noun, silent.sum(), day))


def _rule(rule: Keep, names: Names, records: Table) -> Keep:
    """A laboratory's next run numbers its blanks afresh."""
    new = lab_checks_among(records.cells[names[rule.column]]) if rule.lab_checks else ()
    return replace(
        rule, column=names[rule.column], values=tuple(dict.fromkeys([*rule.values, *new]))
    )


def _step(step: Step, names: Names, records: Table) -> Step:
    per = names[step.per]
    carried = tuple(names[name] for name in step.carried if names.get(name, per) != per)
    if isinstance(step, RollUp):
        measures = {
            name: replace(each, column=each.column and names[each.column])
            for name, each in step.measures.items()
        }
        others = tuple(names[name] for name in step.told_apart_by)
        roles = _roles(step.roles, names, records)
        return RollUp(per, roles, measures, carried, others, step.describing)
    return replace(
        step,
        per=per,
        value=names[step.value],
        indicator=step.indicator and names[step.indicator],
        time=tuple(names[name] for name in step.time),
        carried=carried,
    )


def _roles(roles: LineRoles, names: Names, records: Table) -> LineRoles:
    date = roles.date and names[roles.date]
    payment = roles.payment and names.get(roles.payment, roles.payment)
    numbers = {column.name for column in records.columns if column.kind is Kind.NUMBER}
    return replace(
        roles,
        date=date,
        # A few new lines may leave day and month in doubt, which the original's did not.
        date_format=(date and day_format(records, date)) or roles.date_format,
        order=roles.order and names[roles.order],
        amount=roles.amount and names[roles.amount],
        quantity=roles.quantity and names[roles.quantity],
        payment=payment if payment in numbers else None,  # a month may have none
        marks=tuple(_marks(each, names[each.column], records) for each in roles.marks),
        deductions=tuple(replace(each, column=names[each.column]) for each in roles.deductions),
        date_parts=tuple(names[name] for name in roles.date_parts),
    )


def _marks(marks: LineMarks, name: str, records: Table) -> LineMarks:
    """New lines may fail in ways that none of the original's did."""
    new = marks_in(records, name, called=marks.column)
    return LineMarks(
        name, marks.reversals + new.reversals, marks.undone + new.undone, marks.unsold + new.unsold
    )
