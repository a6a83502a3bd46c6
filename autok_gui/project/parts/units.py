"""The source table, and how its rows became the things that are grouped."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.analysis.settings import Settings
from autok_gui.arrays import Ints
from autok_gui.project.parts.convert import require
from autok_gui.project.parts.messages import StoredMessage, load_messages, store_messages
from autok_gui.project.parts.reshaping import (
    StoredPlan,
    load_plan,
    store_plan,
)
from autok_gui.project.parts.table import StoredTable, load_table, store_table
from autok_gui.reshape.options import EACH_ROW, ReshapeOptions, RowsAs, UnitOptions
from autok_gui.reshape.plan import Plan
from autok_gui.reshape.units import Units
from autok_gui.tables.table import Table


@dataclass(frozen=True, eq=False)
class StoredUnits:
    """A table that is None is the one before it. The defaults group the rows as they are."""

    source: StoredTable
    records: StoredTable | None = None
    listed: StoredTable | None = None
    table: StoredTable | None = None
    plan: StoredPlan | None = None
    unit_of_row: Ints | None = None
    nameless: Ints | None = None
    unit_statements: tuple[StoredMessage, ...] = ()
    comparison_statements: tuple[StoredMessage, ...] = ()
    # As it was asked.
    rows_as: Literal["auto", "values", "shares", "shape", "log-counts", "ratio", "together"] = (
        "values"
    )
    divisor: str | None = None


def store_units(analysis: Analysis) -> StoredUnits:
    units, asked = analysis.units, analysis.settings.reshape

    def unless_same(table: Table, earlier: Table) -> StoredTable | None:
        return None if table is earlier else store_table(table)

    return StoredUnits(
        source=store_table(units.source),
        records=unless_same(units.records, units.source),
        listed=unless_same(units.listed, units.records),
        table=unless_same(units.table, units.listed),
        plan=store_plan(units.plan),
        unit_of_row=units.unit_of_row,
        nameless=units.nameless,
        unit_statements=store_messages(units.unit_statements),
        comparison_statements=store_messages(units.comparison_statements),
        rows_as=asked.rows_as.value,
        divisor=asked.divisor,
    )


def load_units(stored: StoredUnits, settings: Settings) -> tuple[Units, Settings]:
    source = load_table(stored.source)
    records = _made_from(source, stored.records, "stored records")
    listed = _made_from(records, stored.listed, "stored units")
    plan = load_plan(stored.plan) if stored.plan else Plan(UnitOptions(per=EACH_ROW, all_rows=True))
    units = Units(
        source=source,
        records=records,
        listed=listed,
        table=_made_from(listed, stored.table, listed.identity.reshaping),
        plan=plan,
        unit_of_row=stored.unit_of_row,
        nameless=stored.nameless,
        unit_statements=load_messages(stored.unit_statements),
        comparison_statements=load_messages(stored.comparison_statements),
    )
    _check(units)
    asked = ReshapeOptions(plan.asked, RowsAs(stored.rows_as), stored.divisor)
    columns = settings.chosen_columns(listed)
    units = replace(units, compared_for=(columns, asked.rows_as, asked.divisor))
    return units, replace(settings, reshape=asked)


def _made_from(earlier: Table, stored: StoredTable | None, reshaping: object) -> Table:
    if stored is None:
        return earlier
    return replace(load_table(stored), identity=replace(earlier.identity, reshaping=reshaping))


def _check(units: Units) -> None:
    count, step = units.listed.row_count, units.plan.step
    positions = (
        np.arange(units.records.row_count) if units.unit_of_row is None else units.unit_of_row
    )
    require(units.table.row_count == count and positions.shape == (units.records.row_count,))
    require(((positions >= -1) & (positions < count)).all())
    require(units.nameless is None or (positions[units.nameless] < 0).all())
    require({*(step.inputs if step else ())} <= {*units.records.cells.columns})
    require({*units.plan.comparison.inputs} <= {*units.listed.cells.columns})
