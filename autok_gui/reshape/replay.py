"""Reshape new rows exactly as the original's were."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from autok_gui.progress import Progress
from autok_gui.reshape.build import keep_units, split_rules, take_step
from autok_gui.reshape.days import day_format
from autok_gui.reshape.lab_checks import with_new_checks
from autok_gui.reshape.line_marks import marks_in
from autok_gui.reshape.options import Keep
from autok_gui.reshape.plan import LineMarks, LineRoles, Plan, RollUp, RowComparison, Step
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
    rules, _ = split_rules(original.records, original.plan.asked.keep if filtered else ())
    if step:
        names = (*step.inputs, *(name for name in names if name in step.carried))
    return tuple(dict.fromkeys([*names, *(rule.column for rule in rules)]))


def replayed(
    original: Units, new: Units, names: Names, filtered: bool, progress: Progress
) -> Units:
    """`new`, which so far has only its records, with one row for each unit."""
    asked = original.plan.asked
    on_records, on_units = split_rules(original.records, asked.keep if filtered else ())
    units = keep_units(replace(new, plan=Plan(asked)), _rules(on_records, names, new.records))
    if step := original.plan.step:
        units = take_step(units, _step(step, names, new.records), progress)
    built = {column.name for column in units.listed.columns}
    return keep_units(units, [rule for rule in on_units if rule.column in built])


def renamed_comparison(how: RowComparison, names: Names) -> RowComparison:
    series = how.series
    if series:
        series = replace(series, columns=tuple(names.get(c, c) for c in series.columns))
    columns = tuple(names[name] for name in how.columns)
    others = tuple(names[name] for name in how.not_parts if name in names)
    return RowComparison(how.rows_as, columns, how.divisor and names[how.divisor], series, others)


def _rules(rules: list[Keep], names: Names, records: Table) -> list[Keep]:
    return [with_new_checks(replace(rule, column=names[rule.column]), records) for rule in rules]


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
