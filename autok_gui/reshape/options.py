"""What the user can ask of the reshaping stage."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from autok_gui.notices import Message

EACH_ROW = ""  # for `per`; no column has an empty name
Discount = Literal["amount", "percent", "none"]


class RowsAs(StrEnum):
    AUTO = "auto"
    VALUES = "values"
    SHARES = "shares"
    SHAPE = "shape"
    LOG_COUNTS = "log-counts"  # log2(1 + counts per million)
    RATIO = "ratio"  # divided by a chosen column
    TOGETHER = "together"  # by the baskets that they share; also the name of that reading


class Summary(StrEnum):
    """One number from all the lines of a unit."""

    RECENCY = "recency"
    ORDERS = "orders"
    TOTAL = "total"
    TYPICAL = "typical"
    TENURE = "tenure"
    LINES = "lines"
    # The rest are of a column.
    SHARE = "share"
    SUM = "sum"
    MEAN = "mean"
    COUNT = "count"
    DISTINCT = "distinct"
    LATEST = "latest"
    TOGETHER = "together"  # how like the product `level` it is, in the baskets that `column` names

    @property
    def needs_column(self) -> bool:
        return list(Summary).index(self) >= list(Summary).index(Summary.SHARE)


@dataclass(frozen=True)
class Measure:
    summary: Summary
    column: str = ""
    level: str = ""  # whose share it is; left empty, each of the column's categories gets one


@dataclass(frozen=True)
class Keep:
    """The rows whose `column` holds one of `values` or, with no values, lies within the range."""

    column: str
    values: tuple[str, ...] = ()  # "" stands for a blank cell
    without: bool = False  # keep all the other values instead
    low: float | None = None  # inclusive; dates count days since 1970
    high: float | None = None
    lab_checks: bool = False  # AutoK's own rule, which also holds for a later run's blanks


@dataclass(frozen=True)
class UnitOptions:
    """Which things are grouped. None lets AutoK decide."""

    swap: bool = False
    keep: tuple[Keep, ...] = ()
    per: str | None = None  # the column whose values are the units, or EACH_ROW
    date: str | None = None  # of a line
    amount: str | None = None  # of a line
    extras: tuple[Measure, ...] = ()
    picked: bytes | None = None  # a bit for each record, set if its unit was selected on the map
    reading: str | None = None  # which of several ways to build the same units
    discount: Discount | None = None  # what a column of discounts holds
    all_rows: bool = False  # also those that AutoK would leave out
    split_at: int | None = None  # the last day of the earlier of two periods, since 1970


@dataclass(frozen=True)
class ReshapeOptions:
    units: UnitOptions = field(default_factory=UnitOptions)
    rows_as: RowsAs = RowsAs.AUTO
    divisor: str | None = None  # for RowsAs.RATIO


@dataclass(frozen=True)
class Alternative:
    """One way to read the table, as the options that ask for it."""

    title: Message
    asked: ReshapeOptions
    score: float = 0.0
    is_current: bool = False
    label: Message | None = None  # for a unit: "customers"


@dataclass(frozen=True)
class Question:
    text: Message
    answers: tuple[Alternative, ...]


@dataclass(frozen=True)
class Doubts:
    """What else the table might be taken for. Projects do not store it."""

    units: tuple[Alternative, ...] = ()
    others: tuple[Alternative, ...] = ()
    questions: tuple[Question, ...] = ()

    def __add__(self, more: "Doubts") -> "Doubts":
        return Doubts(
            self.units + more.units, self.others + more.others, self.questions + more.questions
        )
