"""The reshaping as it was fitted: all that is needed to do the same to new rows."""

from dataclasses import dataclass, field
from typing import Literal

from autok_gui.arrays import Floats
from autok_gui.reshape.options import Keep, Measure, RowsAs, Summary, UnitOptions

Period = Literal["hour", "day", "week", "month", "quarter", "year", "step"]
DeductionForm = Literal["amount", "rate", "percent", "quantity", "per_item"]


@dataclass(frozen=True)
class LineMarks:
    """A column that marks lines as no purchases, though their amounts may be positive."""

    column: str
    reversals: tuple[str, ...]  # lines of their own, which take an amount off
    undone: tuple[str, ...]  # the status of a sale that no longer counts
    unsold: tuple[str, ...]  # payments and quotes among invoices


@dataclass(frozen=True)
class Deduction:
    """A column of discounts or refunds that the lines' amounts do not yet allow for."""

    column: str
    form: DeductionForm
    is_refund: bool
    of_whole_order: bool = False  # the order's, written on each of its lines

    def of(self, amounts: Floats, values: Floats, quantities: Floats) -> Floats:
        """The money that the column's `values` take off `amounts`."""
        if self.form == "amount":
            return values
        if self.form == "per_item":
            return values * quantities
        whole = {"rate": 1, "percent": 100}.get(self.form) or quantities + (quantities == 0)
        return amounts * values / whole


@dataclass(frozen=True)
class LineRoles:
    """The part that each column plays in an order line; None where no column does."""

    date: str | None = None
    date_format: str = ""
    order: str | None = None
    amount: str | None = None  # the line's total or, if `priced`, the price of one
    quantity: str | None = None
    priced: bool = False
    marks: tuple[LineMarks, ...] = ()
    of_whole_order: bool = False  # the amount is the order's, written on each of its lines
    date_parts: tuple[str, ...] = ()  # the month and perhaps the day, where `date` is a year
    payment: str | None = None  # a line with one, and no amount, only settles an earlier sale
    outgoing: bool = False  # the lines with a minus count, and the others only fill up again
    deductions: tuple[Deduction, ...] = ()
    refunds_once: bool = True  # older projects take a refund off both as a mark and as a line
    sums_skip_undone: bool = True  # older projects add up the other columns of cancelled lines

    @property
    def columns(self) -> tuple[str, ...]:
        named = filter(None, (self.date, self.order, self.amount, self.quantity))
        marked = (each.column for each in self.marks)
        return (*named, *self.date_parts, *marked, *(each.column for each in self.deductions))

    @property
    def order_columns(self) -> tuple[str, ...]:
        """Those in which the lines of one order agree. A year or a month holds many orders."""
        if self.order:
            return (self.order,)
        is_coarse = self.date_format == "%Y" and len(self.date_parts) < 2
        return () if self.date is None or is_coarse else (self.date, *self.date_parts)


@dataclass(frozen=True)
class RollUp:
    """Each unit's lines become its measures."""

    per: str
    roles: LineRoles
    measures: dict[str, Measure]  # by the name of the column that each one becomes
    carried: tuple[str, ...]  # constant for a unit
    told_apart_by: tuple[str, ...] = ()  # such as the first name, where `per` is the last
    describing: tuple[str, ...] = ()  # the measures that groups are not found from by default

    @property
    def naming(self) -> tuple[str, ...]:
        return (*self.told_apart_by, self.per)

    @property
    def likenesses(self) -> tuple[str, ...]:
        """The built columns that say what each unit is bought with."""
        return tuple(name for name, m in self.measures.items() if m.summary is Summary.TOGETHER)

    @property
    def inputs(self) -> tuple[str, ...]:
        summed = (measure.column for measure in self.measures.values() if measure.column)
        return (self.per, *self.told_apart_by, *self.roles.columns, *summed)


@dataclass(frozen=True)
class Spread:
    """A long table gets a column for each indicator or, if it has none, for each period."""

    per: str
    value: str
    indicator: str | None
    time: tuple[str, ...]  # a date, or a year and a month; or two categories, such as sex and age
    carried: tuple[str, ...]
    summed: bool = False  # sales by category add up over time, and none is 0; a level does not
    by_month: bool = False  # each unit has its own day of the month
    by_hour: bool = False  # there are several values a day, and the days are averaged

    @property
    def naming(self) -> tuple[str, ...]:
        return (self.per,)

    @property
    def inputs(self) -> tuple[str, ...]:
        return (self.per, self.value, *([self.indicator] if self.indicator else []), *self.time)


Step = RollUp | Spread


@dataclass(frozen=True)
class Series:
    """Columns that are one measure over time, from first to last."""

    columns: tuple[str, ...]
    labels: tuple[str, ...]
    unit: Period
    seasons: tuple[int, ...] = ()  # each column's place in the year, week or day, if it has one
    measure: str = ""  # what the headers say beside the period


@dataclass(frozen=True)
class RowComparison:
    rows_as: RowsAs = RowsAs.VALUES  # never AUTO
    columns: tuple[str, ...] = ()  # those that are divided
    divisor: str | None = None  # for shares, None divides by the sum of `columns`
    series: Series | None = None
    not_parts: tuple[str, ...] = ()  # chosen for shares, but subtotals or no part of the total
    parallel: tuple[Series, ...] = ()  # further measures over the same periods

    @property
    def inputs(self) -> tuple[str, ...]:
        return (*self.columns, *([self.divisor] if self.divisor else []))


@dataclass(frozen=True)
class Plan:
    asked: UnitOptions = field(default_factory=UnitOptions)
    step: Step | None = None
    comparison: RowComparison = field(default_factory=RowComparison)
    found: tuple[Keep, ...] = ()  # AutoK's own rules

    @property
    def rules(self) -> tuple[Keep, ...]:
        return (*self.found, *self.asked.keep)
