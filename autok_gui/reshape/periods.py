"""Cut dated lines into two periods of the same length, so that their totals can be compared."""

from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.notices import Message, UserError, counted, message
from autok_gui.reshape.days import as_date, line_days
from autok_gui.reshape.keys import NO_UNIT
from autok_gui.reshape.nouns import Noun
from autok_gui.reshape.plan import RollUp, Step
from autok_gui.reshape.statements import verbatim
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Table

_ALIKE = 0.05  # of a period's length; months differ by as much
_CHANCE = 0.01  # that one who has not left stays away for so long


@dataclass(frozen=True, eq=False)
class Period:
    lines: Bools
    statement: Message


def can_split(step: Step | None) -> bool:
    return isinstance(step, RollUp) and step.roles.date is not None


def days_of(lines: Table, step: Step | None) -> Floats:
    if not (isinstance(step, RollUp) and can_split(step)):
        raise UserError(
            message(
                "no_periods",
                "Two periods can be compared only where several dated rows make one dot, as a "
                "customer’s orders do. Choose what to group, or keep one period.",
            )
        )
    return line_days(lines, step.roles)


def used_days(units: Units) -> Floats:
    """Of the dated lines that went into the units."""
    days = days_of(units.records, units.plan.step)
    return np.compress(np.isfinite(days) & (units.unit_of_row != NO_UNIT), days)


def earlier_period(days: Floats, split_at: int) -> Period:
    before = days <= split_at
    if not (before.any() and (days > split_at).any()):
        raise UserError(
            message(
                "split_outside",
                "There are no rows on one side of {day}. Choose a day from {first} and before "
                "{last}.",
                day=_day(split_at),
                **_ends(days),
            )
        )
    said = message(
        "earlier_period",
        "The groups were found in the rows dated {first} to {last}.",
        **_ends(days[before]),
    )
    return Period(before, said)


def later_period(days: Floats, split_at: int, length: float) -> Period:
    """It ends on the last day, and is `length` days longer than one, as the earlier period is."""
    after = days > split_at
    if not after.any():
        raise UserError(
            message("nothing_later", "No row is dated after {day}.", day=_day(split_at))
        )
    surplus = np.ptp(days[after]) - length
    lines = after if abs(surplus) <= _ALIKE * length else days >= days[after].max() - length
    ends = _ends(days[lines])
    if (lines & ~after).any():
        said = message(
            "later_period.overlaps",
            "The later period is the shorter one, so “now” reaches back into the earlier to be "
            "as long: {first} to {last}.",
            **ends,
        )
    elif (after & ~lines).any():
        said = message(
            "later_period.shortened",
            "The later period is the longer one, so “now” is only its end, as long as the "
            "earlier: {first} to {last}.",
            **ends,
        )
    else:
        said = message("later_period", "“Now” is the rows dated {first} to {last}.", **ends)
    return Period(lines, said)


def fallen_silent(units: Units, split_at: int) -> Bools:
    """Who came too regularly before the day for their absence since to be chance."""
    assert units.unit_of_row is not None
    days = days_of(units.records, units.plan.step)
    used = np.isfinite(days) & (units.unit_of_row != NO_UNIT)
    owners, days, count = (
        units.unit_of_row[used].astype(np.int64),
        days[used],
        units.listed.row_count,
    )
    first, length = days.min(), int(np.ptp(days)) + 1
    visits = np.unique(owners * length + (days - first).astype(np.int64)) // length
    returned = np.bincount(owners[days > split_at], minlength=count) > 0
    early = max(0, split_at + 1 - first) / length  # the chance of one visit's falling there
    silent: Bools = ~returned & (early ** np.bincount(visits, minlength=count) < _CHANCE)
    return silent


def about_silent(noun: Noun, count: int, split_at: int) -> Message:
    return counted(
        "later_period.silent",
        "{units} used to come often and has not since {day}, and so counts as having left.",
        "{units} used to come often and have not since {day}, and so count as having left.",
        count,
        units=noun.count(count),
        day=_day(split_at),
    )


def _ends(days: Floats) -> dict[str, Message]:
    known = days[np.isfinite(days)]
    return {"first": _day(known.min()), "last": _day(known.max())} if len(known) else {}


def _day(day: float) -> Message:
    return verbatim(as_date(day).isoformat())
