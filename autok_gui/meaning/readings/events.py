"""Payslips, check-ins, visits or a register: dated lines of people, with nothing sold."""

from collections.abc import Iterator
from functools import partial

from autok_gui.meaning.readings.evidence.amounts import amount_columns, are_readings
from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.evidence.lines import is_panel, line_roles
from autok_gui.meaning.readings.evidence.owners import Owner, likely_owners, roll_up
from autok_gui.meaning.readings.proposal import Unit, weigh
from autok_gui.reshape.options import Measure, Summary, UnitOptions
from autok_gui.reshape.plan import RollUp
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import PEOPLE, Role

_RECURRING = 2.5  # lines for each
_BARE = 3  # columns; a line with no more says little by itself
_MOST_BESIDE_COUNTS = 2  # measurements
_DESCRIBING = (Kind.CATEGORY, Kind.ORDERED, Kind.CHOICES, Kind.OPTION)


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    for owner in () if asked.amount else likely_owners(glance, asked.per):
        name, measured = owner.name, glance.varying(owner.name)
        is_person = owner.is_buyer or glance.meaning(name).of in PEOPLE
        if not (owner.is_buyer or (is_person and owner.is_dated)) or are_readings(glance, name):
            continue
        # Hours beside a ticket's number are the ticket's.
        is_timed = not any(each.meaning.of == "order" for each in glance.labels)
        is_payroll = any(
            c.meaning.role is Role.PAY or (is_timed and c.meaning.names("hours_worked"))
            for c in measured
        )
        if (owner.is_buyer or not is_payroll) and amount_columns(glance, name)[0]:
            continue
        said = [
            each for each in glance.of_kind(*_DESCRIBING) if not glance.determines(name, each.name)
        ]
        # Those who handle tickets or calls have many a day, and the lines are not about them.
        is_subject = owner.is_buyer or glance.identify_rows(name, owner.date or name)
        is_bare = is_subject and len(measured) + len(said) <= _BARE
        is_sure = (is_payroll or is_bare) and glance.repeats(name, _RECURRING)
        score = owner.scored(weigh(0.48, (0.1, owner.is_dated), (0.25, is_sure)))
        yield Unit(score, name, partial(_plan, glance, owner, asked))


def _plan(glance: Glance, owner: Owner, asked: UnitOptions) -> RollUp:
    per, roles = owner.name, line_roles(glance, owner.name, asked, is_sale=False)
    means = [Measure(Summary.MEAN, each.name) for each in glance.measurements if each.name != per]
    counts = [*[Summary.RECENCY] * bool(roles.date), Summary.LINES]
    if roles.date and any(each.meaning.of == "product" for each in glance.columns):
        counts.insert(1, Summary.ORDERS)
    marks = [
        each for each in glance.of_kind(Kind.CATEGORY) if not glance.determines(per, each.name)
    ]
    # In a register everyone has a line each day, so the number of lines says nothing.
    is_register = is_panel(glance, per, roles.date)
    if is_register and marks and not means:
        mark = max(marks, key=lambda each: each.meaning.names("status", "attendance"))
        return roll_up(glance, per, roles, asked, [Measure(Summary.SHARE, mark.name)])
    if means and (is_register or len(means) > _MOST_BESIDE_COUNTS):
        return roll_up(glance, per, roles, asked, means)
    return roll_up(glance, per, roles, asked, [*map(Measure, counts), *means])
