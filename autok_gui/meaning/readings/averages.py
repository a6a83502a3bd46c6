"""Whatever repeats can be a dot, with the mean of each measurement: countries, patients, brands."""

from collections.abc import Iterator
from functools import partial

from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.evidence.lines import line_roles
from autok_gui.meaning.readings.evidence.owners import owners, roll_up
from autok_gui.meaning.readings.proposal import Unit, weigh
from autok_gui.notices import message
from autok_gui.reshape.options import Measure, Summary, UnitOptions
from autok_gui.reshape.plan import RollUp
from autok_gui.tables.meaning import Role

_TITLE = message("by_averages", "Compare the average of each measurement")


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    title = _TITLE if len(glance.measurements) > 1 else None
    for owner in owners(glance, asked.per):
        name = owner.name
        # A bare code may stand for a category, or start again in each state or class.
        is_thing = owner.is_coded and glance.meaning(name).role is not Role.CODE
        is_thing |= glance.meaning(name).of not in ("", "person")
        is_thing &= glance.repeats(name, 2)  # or else it is nearly the rows
        is_first = not owner.rank and glance.repeats(name, 2)
        is_followed = is_first and any(glance.identify_rows(name, *each) for each in glance.times)
        is_named = is_thing or (is_first and owner.is_identifier)
        score = weigh(
            0.1,
            (0.15, is_thing),
            (0.11, is_named),
            (0.2, is_followed and is_named),
            (0.11, is_followed and not is_thing),
        )
        yield Unit(
            owner.scored(score), name, partial(_plan, glance, name, asked), "averages", title
        )


def _plan(glance: Glance, per: str, asked: UnitOptions) -> RollUp:
    roles = line_roles(glance, per, asked, is_sale=False)
    means = [Measure(Summary.MEAN, each.name) for each in glance.measurements if each.name != per]
    counts = [*[Summary.RECENCY] * bool(roles.date), Summary.LINES]
    return roll_up(glance, per, roles, asked, means or list(map(Measure, counts)))
