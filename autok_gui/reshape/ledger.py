"""Order lines as numbers, and their sums for each unit."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.reshape.baskets import Baskets, basket_codes
from autok_gui.reshape.copied_lines import copied_lines
from autok_gui.reshape.days import line_days
from autok_gui.reshape.derived import last_filled, last_rows
from autok_gui.reshape.discounts import deducted
from autok_gui.reshape.keys import Keys, distinct_values
from autok_gui.reshape.options import Measure, Summary
from autok_gui.reshape.plan import Deduction, LineMarks, LineRoles
from autok_gui.reshape.refunds import repeating_lines
from autok_gui.tables.columns.cells import folded
from autok_gui.tables.columns.edits import with_missing_codes
from autok_gui.tables.columns.numbers import has_percent_sign
from autok_gui.tables.table import Table

_CENT = 0.005  # less is left only by rounding


class Ledger:
    def __init__(self, records: Table, roles: LineRoles, keys: Keys) -> None:
        self.records, self.roles, self.keys = _with_returns(records, roles), roles, keys
        self._baskets: dict[str, Baskets] = {}

    @cached_property
    def days(self) -> Floats | None:
        return line_days(self.records, self.roles) if self.roles.date else None

    @cached_property
    def copies(self) -> Bools:
        if self.roles.order and self.roles.amount:
            return copied_lines(self.records, self.roles.order)
        return np.zeros(self._lines, bool)

    @cached_property
    def codes(self) -> Ints:
        """The unit of each line that counts; NO_UNIT for the others."""
        ignored = self.copies | self.unsold | self.payments | self.incoming
        return np.where(ignored, -1, self.keys.codes) if ignored.any() else self.keys.codes

    @cached_property
    def amounts(self) -> Floats | None:
        """Negative for a return, however the table marks it, and zero for a cancelled sale."""
        if self.roles.amount is None:
            return None
        amounts = self._charged - self._refunds if self._refunds.any() else self._charged
        if self.roles.marks:
            amounts = np.where(self.unsold | self._cancelled, 0, amounts)
        return np.where(self.repeated_refunds, 0, amounts)

    @cached_property
    def repeated_refunds(self) -> Bools:
        """Lines that pay back what a mark or a refund on the sale's own line already takes off."""
        found, charged = np.zeros(self._lines, bool), self._charged
        paid_back = np.where(charged > 0, 0, self._refunds - charged) * ~self.unsold
        taken_off = np.where(self.undone, charged, self._refunds) * (charged > 0)
        if self.roles.refunds_once and (paid_back > 0).any() and (taken_off > 0).any():
            orders = self.records.cells[self.roles.order] if self.roles.order else None
            found[repeating_lines(self.codes, orders, taken_off, paid_back)] = True
        return found

    @cached_property
    def undone(self) -> Bools:
        return self._marked(lambda marks: marks.undone)

    @cached_property
    def unsold(self) -> Bools:
        return self._marked(lambda marks: marks.unsold)

    @cached_property
    def payments(self) -> Bools:
        if not (self.roles.payment and self.roles.amount):
            return np.zeros(self._lines, bool)
        sold = np.nan_to_num(self.records.numbers(self.roles.amount))
        settles: Bools = (sold == 0) & (self.records.numbers(self.roles.payment) > 0)
        return settles

    @cached_property
    def incoming(self) -> Bools:
        return ~self._negative & self.roles.outgoing

    @cached_property
    def purchases(self) -> Ints:
        """The unit of each line that is a purchase; NO_UNIT for the others."""
        if self.amounts is None:
            return self.codes
        is_refunded = (self._refunds > 0) & (self.amounts < _CENT)
        is_lost = (self.amounts < 0) | self.undone | self.repeated_refunds | is_refunded
        return np.where(is_lost, -1, self.codes)

    @cached_property
    def latest_rows(self) -> Ints:
        return last_rows(self.keys.codes, self.keys.count, self.days)

    @cached_property
    def orders(self) -> Floats:
        """Without order numbers, the lines of one moment are one order."""
        if not self.roles.order_columns:
            return self._sums(None, self.purchases)
        name, *parts = self.roles.order_columns
        cells = pl.Series(self.days) if parts else self.records.cells[name]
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

    def baskets(self, name: str) -> Baskets:
        if name not in self._baskets:
            codes = basket_codes(self.records.cells[name], self.days)
            self._baskets[name] = Baskets(codes, self.purchases, self.keys.count)
        return self._baskets[name]

    def summary(self, measure: Measure) -> Floats:
        """By unit; NaN where there is nothing to work it out from."""
        name, codes = measure.column, self.codes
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
                    return self._sums(self.standing(name))
                case Summary.MEAN:
                    values = self.standing(name)
                    return self._sums(values) / self._sums(np.isfinite(values) * 1.0)
                case Summary.COUNT:
                    return self._sums((self.records.categories(name)[0] >= 0) * 1.0)
                case Summary.DISTINCT:
                    levels, _ = self.records.categories(name)
                    return self._distinct(pl.Series(levels), np.where(levels < 0, -1, codes))
                case Summary.LATEST:
                    cells = pl.Series(self.records.numbers(name), nan_to_null=True)
                    return last_filled(cells, self.keys, self.latest_rows).to_numpy()
                case Summary.TOGETHER:
                    raise AssertionError("likenesses are worked out all at once")

    @property
    def _lines(self) -> int:
        return self.records.row_count

    @cached_property
    def _negative(self) -> Bools:
        negative = np.zeros(self._lines, bool)
        for name in filter(None, (self.roles.amount, self.roles.quantity)):
            negative |= self.records.numbers(name) < 0
        return negative

    @cached_property
    def _returned(self) -> Bools:
        reversed_ = self._marked(lambda marks: marks.reversals)
        return self._negative & (not self.roles.outgoing) | reversed_

    @cached_property
    def _cancelled(self) -> Bools:
        return self.undone & ~self._returned

    def standing(self, name: str) -> Floats:
        """A column's values, but NaN on a cancelled line, which sold nothing and made no profit."""
        values = self.records.numbers(name)
        if not (self.roles.marks and self.roles.sums_skip_undone):
            return values
        return np.where(self._cancelled, np.nan, values)

    @cached_property
    def _charged(self) -> Floats:
        """After discounts, and before refunds and cancellations."""
        roles = self.roles
        assert roles.amount
        amounts = self.records.numbers(roles.amount)
        if roles.quantity and roles.priced:
            amounts = amounts * self.records.numbers(roles.quantity)
        amounts = np.abs(amounts)
        if roles.of_whole_order:
            amounts = amounts / self._lines_sharing(self.records.numbers(roles.amount))
        for each in roles.deductions:
            if each.is_refund:  # a refund's own line may have no amount
                amounts = np.where(
                    self.records.numbers(each.column) > 0, np.nan_to_num(amounts), amounts
                )
            else:
                amounts = amounts - self._taken(each, amounts)
        return np.where(self._returned, -np.abs(amounts), amounts)

    @cached_property
    def _refunds(self) -> Floats:
        """A return's own line is the refund already, whatever else it says."""
        taken = (self._taken(e, self._charged) for e in self.roles.deductions if e.is_refund)
        return sum((np.where(self._charged >= 0, e, 0) for e in taken), np.zeros(self._lines))

    def _taken(self, deduction: Deduction, amounts: Floats) -> Floats:
        values = deducted(self.records, deduction.column)
        cells, written = self.records.cells[deduction.column], values
        if deduction.of_whole_order:
            values = values / self._lines_sharing(values)
        if deduction.form == "amount" and cells.dtype == pl.String:  # “10%” beside “$5”
            values = np.where(has_percent_sign(cells).to_numpy(), amounts * written, values)
        counts = self.records.numbers(self.roles.quantity) if self.roles.quantity else values
        return deduction.of(amounts, values, np.abs(counts))

    @cached_property
    def _last_day(self) -> float:
        assert self.days is not None
        return float(np.fmax.reduce(self.days))

    def _marked(self, values_of: Callable[[LineMarks], tuple[str, ...]]) -> Bools:
        found, order = np.zeros(self._lines, bool), self.roles.order
        for marks in filter(values_of, self.roles.marks):
            marked = self.holds(marks.column, values_of(marks))
            found |= marked
            blank = self.records.categories(marks.column)[0] < 0
            # Some exports write the status and the total only on an order's first line.
            if order and self.roles.amount and blank.any():
                orders = distinct_values(self.records.cells[order]).codes
                follows = blank & np.isnan(self.records.numbers(self.roles.amount))
                found |= follows & np.isin(orders, orders[marked & (orders >= 0)])
        return found

    def _lines_sharing(self, amounts: Floats) -> Ints:
        assert self.roles.order is not None
        order = self.records.cells[self.roles.order]
        lines = pl.DataFrame({"unit": self.codes, "order": order, "amount": amounts})
        count = pl.when(pl.col("order").is_null()).then(1).otherwise(pl.len().over(lines.columns))
        return lines.select(count).to_series().to_numpy()

    def _purchase_day(self, pick: np.ufunc) -> Floats:
        assert self.days is not None
        picked = np.full(self.keys.count + 1, np.nan)  # the extra place takes the other lines
        pick.at(picked, self.purchases, self.days)
        return picked[:-1]

    def _sums(self, values: Floats | None, codes: Ints | None = None) -> Floats:
        """In row order, unlike a parallel sum, so that the number of cores changes no digit."""
        codes = self.codes if codes is None else codes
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
