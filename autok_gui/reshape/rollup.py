"""Roll order lines up into one row for each customer.

The default measures are those of RFM analysis: recency, frequency and monetary value.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.reshape.days import days
from autok_gui.reshape.derived import (
    DESCRIBES,
    Made,
    carried_columns,
    last_filled,
    last_rows,
    legible,
    numbers_column,
    recounted,
    table_of,
)
from autok_gui.reshape.keys import Keys
from autok_gui.reshape.measures import wording
from autok_gui.reshape.options import Measure, Summary
from autok_gui.reshape.plan import LineRoles, RollUp
from autok_gui.tables.columns.cells import folded
from autok_gui.tables.columns.edits import with_missing_codes
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_ROLLING_UP = message("rolling_up", "Adding up the lines")
_DIGITS = 12  # significant; beyond them a sum of prices holds only rounding error


class Ledger:
    """Order lines as numbers, and their sums for each unit."""

    def __init__(self, records: Table, roles: LineRoles, keys: Keys) -> None:
        self.records, self.roles, self.keys = _with_returns(records, roles), roles, keys

    @cached_property
    def days(self) -> Floats | None:
        roles = self.roles
        return days(self.records, roles.date, roles.date_format) if roles.date else None

    @cached_property
    def amounts(self) -> Floats | None:
        """Negative for a return, however the table marks it, and zero for a cancelled sale."""
        roles = self.roles
        if roles.amount is None:
            return None
        amounts = self.records.numbers(roles.amount)
        returned = amounts < 0
        if roles.quantity:
            quantities = self.records.numbers(roles.quantity)
            returned = returned | (quantities < 0)
            amounts = amounts * quantities if roles.priced else amounts
        if roles.returns:
            amounts = np.where(self.undone & ~returned, 0, amounts)
            returned = returned | self.holds(roles.returns.column, roles.returns.reversals)
        return np.where(returned, -np.abs(amounts), amounts) if returned.any() else amounts

    @cached_property
    def undone(self) -> Bools:
        marks = self.roles.returns
        return self.holds(marks.column, marks.undone) if marks else np.zeros(self._lines, bool)

    @cached_property
    def purchases(self) -> Ints:
        """The unit of each line that is a purchase; NO_UNIT for the others."""
        if self.amounts is None:
            return self.keys.codes
        return np.where((self.amounts < 0) | self.undone, -1, self.keys.codes)

    @cached_property
    def latest_rows(self) -> Ints:
        return last_rows(self.keys.codes, self.keys.count, self.days)

    @cached_property
    def orders(self) -> Floats:
        """Without order numbers, the lines of one moment are one order."""
        name = self.roles.order or self.roles.date
        if name is None:
            return self._sums(None, self.purchases)
        cells = self.records.cells[name]
        if self.roles.order and self.roles.date and cells.has_nulls():
            cells = cells.cast(pl.String).fill_null(
                self.records.cells[self.roles.date].cast(pl.String)
            )
        return self._distinct(cells, self.purchases)

    @cached_property
    def totals(self) -> Floats:
        assert self.amounts is not None
        return self._sums(self.amounts)

    def holds(self, name: str, values: tuple[str, ...]) -> Bools:
        codes, labels = self.records.categories(name)
        wanted = set(map(folded, values))
        return np.array([*(folded(label) in wanted for label in labels), False])[codes]

    def summary(self, measure: Measure) -> Floats:
        """By unit; NaN where there is nothing to work it out from."""
        name, codes = measure.column, self.keys.codes
        with np.errstate(divide="ignore", invalid="ignore"):
            match measure.summary:
                case Summary.RECENCY:
                    return self._last_day - self._purchase_day(np.fmax)
                case Summary.TENURE:
                    return self._last_day - self._purchase_day(np.fmin)
                case Summary.ORDERS:
                    return self.orders
                case Summary.TOTAL:
                    return self.totals
                case Summary.TYPICAL:
                    return self.totals / self.orders
                case Summary.LINES:
                    return self._sums(None)
                case Summary.SHARE:
                    weights = np.ones(self._lines) if self.amounts is None else self.amounts
                    inside = weights * self.holds(name, (measure.level,))
                    return self._sums(inside, self.purchases) / self._sums(weights, self.purchases)
                case Summary.SUM:
                    return self._sums(self.records.numbers(name))
                case Summary.MEAN:
                    values = self.records.numbers(name)
                    return self._sums(values) / self._sums(np.isfinite(values) * 1.0)
                case Summary.COUNT:
                    return self._sums((self.records.categories(name)[0] >= 0) * 1.0)
                case Summary.DISTINCT:
                    levels, _ = self.records.categories(name)
                    return self._distinct(pl.Series(levels), np.where(levels < 0, -1, codes))
                case Summary.LATEST:
                    cells = pl.Series(self.records.numbers(name), nan_to_null=True)
                    return last_filled(cells, self.keys, self.latest_rows).to_numpy()

    @property
    def _lines(self) -> int:
        return self.records.row_count

    @cached_property
    def _last_day(self) -> float:
        assert self.days is not None
        return float(np.fmax.reduce(self.days))

    def _purchase_day(self, pick: np.ufunc) -> Floats:
        assert self.days is not None
        picked = np.full(self.keys.count + 1, np.nan)  # the extra place takes the other lines
        pick.at(picked, self.purchases, self.days)
        return picked[:-1]

    def _sums(self, values: Floats | None, codes: Ints | None = None) -> Floats:
        """In row order, unlike a parallel sum, so that the number of cores changes no digit."""
        codes = self.keys.codes if codes is None else codes
        if values is not None and np.isnan(values).any():
            values = np.nan_to_num(values)
        return np.bincount(codes + 1, values, self.keys.count + 1)[1:].astype(float)

    def _distinct(self, cells: pl.Series, codes: Ints) -> Floats:
        # The unit and 40 bits of a hash share one integer, which sorts far faster than pairs do.
        hashes = cells.hash().to_numpy() >> np.uint64(24)
        pairs = np.sort((codes + 1).astype(np.uint64) << np.uint64(40) | hashes)
        firsts = pairs[np.append(True, pairs[1:] != pairs[:-1])]
        return self._sums(None, (firsts >> np.uint64(40)).astype(np.intp) - 1)


def _with_returns(records: Table, roles: LineRoles) -> Table:
    """In a survey −1 or −99 means “no answer”. Where others bought 1 or paid 99, it is a return."""
    for name in filter(None, (roles.amount, roles.quantity)):
        codes = records.column(name).missing_codes
        kept = [code for code in codes if code >= 0 or -code not in records.numbers(name)]
        if len(kept) < len(codes):
            records = with_missing_codes(records, {name: kept})
    return records


def roll_up(ledger: Ledger, step: RollUp, progress: Progress) -> Table:
    records = ledger.records
    made = carried_columns(records, step.per, step.carried, ledger.keys, ledger.latest_rows)
    built = []
    for done, (name, measure) in enumerate(step.measures.items()):
        progress.report(done / len(step.measures), _ROLLING_UP)
        built.append(_built(ledger, name, measure))
    naming = [each for each in made if each.column.name == step.per or each.column.names_rows]
    rest = [each for each in made if each not in naming]
    table = table_of(records, [*naming, *built, *rest], ("per", step.per))
    return recounted(table, [step.per, *step.carried])


def _built(ledger: Ledger, name: str, measure: Measure) -> Made:
    records = ledger.records
    title = wording(measure, ledger.roles, records.title)
    source = records.column(measure.column) if measure.column else None
    if source and measure.summary is Summary.LATEST and source.kind is not Kind.NUMBER:
        cells = last_filled(records.cells[source.name], ledger.keys, ledger.latest_rows)
        column = replace(source, name=name, wording=title, own_name="", short_name="")
        return Made(replace(column, set_aside=DESCRIBES, names_rows=False), cells.alias(name))
    is_average = measure.summary in (Summary.MEAN, Summary.LATEST)
    percent = measure.summary is Summary.SHARE or bool(source and source.percent and is_average)
    values = pl.Series(ledger.summary(measure)).round_sig_figs(_DIGITS).to_numpy()
    if measure.summary in (Summary.TYPICAL, Summary.MEAN, Summary.SHARE):
        values = legible(values)
    return numbers_column(name, values, wording=title, percent=percent)
