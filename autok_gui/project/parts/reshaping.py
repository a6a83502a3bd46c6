"""The reshaping as it was asked for and as it was fitted."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Literal

from autok_gui.project.parts.convert import convert
from autok_gui.reshape.options import Keep, Measure, RowsAs, Summary, UnitOptions
from autok_gui.reshape.plan import (
    Deduction,
    LineMarks,
    LineRoles,
    Plan,
    RollUp,
    RowComparison,
    Series,
    Spread,
)


@dataclass(frozen=True)
class StoredMeasure:
    summary: Literal[
        "recency", "orders", "total", "typical", "tenure", "lines",
        "share", "sum", "mean", "count", "distinct", "latest", "together",
    ]  # fmt: skip
    column: str
    level: str


@dataclass(frozen=True)
class StoredKeep:
    column: str
    values: tuple[str, ...]
    without: bool
    low: float | None
    high: float | None
    lab_checks: bool = False


@dataclass(frozen=True)
class StoredUnitOptions:
    swap: bool
    keep: tuple[StoredKeep, ...]
    per: str | None
    date: str | None
    amount: str | None
    extras: tuple[StoredMeasure, ...]
    picked: str | None  # Base64
    reading: str | None = None
    discount: Literal["amount", "percent", "none"] | None = None
    all_rows: bool = True  # format 2 has AutoK's own rules in `keep`
    split_at: int | None = None


@dataclass(frozen=True)
class StoredLineMarks:
    column: str
    reversals: tuple[str, ...]
    undone: tuple[str, ...]
    unsold: tuple[str, ...]


@dataclass(frozen=True)
class StoredDeduction:
    column: str
    form: Literal["amount", "rate", "percent", "quantity", "per_item"]
    is_refund: bool
    of_whole_order: bool


@dataclass(frozen=True)
class StoredLineRoles:
    date: str | None
    date_format: str
    order: str | None
    amount: str | None
    quantity: str | None
    priced: bool
    marks: tuple[StoredLineMarks, ...]
    of_whole_order: bool
    date_parts: tuple[str, ...]
    payment: str | None = None
    outgoing: bool = False
    deductions: tuple[StoredDeduction, ...] = ()
    refunds_once: bool = False
    sums_skip_undone: bool = False


@dataclass(frozen=True)
class StoredRollUp:
    per: str
    roles: StoredLineRoles
    measures: dict[str, StoredMeasure]
    carried: tuple[str, ...]
    told_apart_by: tuple[str, ...]
    describing: tuple[str, ...] = ()


@dataclass(frozen=True)
class StoredSpread:
    per: str
    value: str
    indicator: str | None
    time: tuple[str, ...]
    carried: tuple[str, ...]
    summed: bool
    by_month: bool = False
    by_hour: bool = False


@dataclass(frozen=True)
class StoredSeries:
    columns: tuple[str, ...]
    labels: tuple[str, ...]
    unit: Literal["hour", "day", "week", "month", "quarter", "year", "step"]
    seasons: tuple[int, ...]
    measure: str = ""


@dataclass(frozen=True)
class StoredRowComparison:
    rows_as: Literal["values", "shares", "shape", "log-counts", "ratio"]
    columns: tuple[str, ...]
    divisor: str | None
    series: StoredSeries | None
    not_parts: tuple[str, ...] = ()
    parallel: tuple[StoredSeries, ...] = ()


@dataclass(frozen=True)
class StoredPlan:
    asked: StoredUnitOptions
    roll_up: StoredRollUp | None
    spread: StoredSpread | None
    comparison: StoredRowComparison
    found: tuple[StoredKeep, ...] = ()


def store_plan(plan: Plan) -> StoredPlan:
    asked, step, how = plan.asked, plan.step, plan.comparison
    return convert(
        plan,
        StoredPlan,
        dropped=("step",),
        asked=convert(
            asked,
            StoredUnitOptions,
            keep=tuple(convert(rule, StoredKeep) for rule in asked.keep),
            extras=tuple(map(_store_measure, asked.extras)),
            picked=None if asked.picked is None else b64encode(asked.picked).decode(),
        ),
        roll_up=_store_roll_up(step) if isinstance(step, RollUp) else None,
        spread=convert(step, StoredSpread) if isinstance(step, Spread) else None,
        comparison=convert(
            how,
            StoredRowComparison,
            rows_as=how.rows_as.value,
            series=how.series and convert(how.series, StoredSeries),
            parallel=tuple(convert(each, StoredSeries) for each in how.parallel),
        ),
        found=tuple(convert(rule, StoredKeep) for rule in plan.found),
    )


def load_plan(stored: StoredPlan) -> Plan:
    asked, how = stored.asked, stored.comparison
    spread = stored.spread and convert(stored.spread, Spread)
    return convert(
        stored,
        Plan,
        dropped=("roll_up", "spread"),
        asked=convert(
            asked,
            UnitOptions,
            keep=tuple(convert(rule, Keep) for rule in asked.keep),
            extras=tuple(map(_load_measure, asked.extras)),
            picked=None if asked.picked is None else b64decode(asked.picked, validate=True),
        ),
        step=_load_roll_up(stored.roll_up) if stored.roll_up else spread,
        comparison=convert(
            how,
            RowComparison,
            rows_as=RowsAs(how.rows_as),
            series=how.series and convert(how.series, Series),
            parallel=tuple(convert(each, Series) for each in how.parallel),
        ),
        found=tuple(convert(rule, Keep) for rule in stored.found),
    )


def _store_roll_up(step: RollUp) -> StoredRollUp:
    marks = tuple(convert(each, StoredLineMarks) for each in step.roles.marks)
    deductions = tuple(convert(each, StoredDeduction) for each in step.roles.deductions)
    return convert(
        step,
        StoredRollUp,
        roles=convert(step.roles, StoredLineRoles, marks=marks, deductions=deductions),
        measures={name: _store_measure(each) for name, each in step.measures.items()},
    )


def _load_roll_up(stored: StoredRollUp) -> RollUp:
    marks = tuple(convert(each, LineMarks) for each in stored.roles.marks)
    deductions = tuple(convert(each, Deduction) for each in stored.roles.deductions)
    return convert(
        stored,
        RollUp,
        roles=convert(stored.roles, LineRoles, marks=marks, deductions=deductions),
        measures={name: _load_measure(each) for name, each in stored.measures.items()},
    )


def _store_measure(measure: Measure) -> StoredMeasure:
    return convert(measure, StoredMeasure, summary=measure.summary.value)


def _load_measure(stored: StoredMeasure) -> Measure:
    return convert(stored, Measure, summary=Summary(stored.summary))
