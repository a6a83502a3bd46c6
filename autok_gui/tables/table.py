"""A table as it was read: the original cells, and what each column holds."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints
from autok_gui.notices import Message, UserError, message
from autok_gui.tables.columns.dates import parse_dates
from autok_gui.tables.columns.numbers import parse_numbers
from autok_gui.tables.kind import Kind
from autok_gui.tables.options import Outline, ReadOptions

MAX_CATEGORIES = 200
_MICROSECONDS_A_DAY = 86_400e6


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    set_aside: Message | None = None  # why it is not clustered on by default
    missing: int = 0
    mean: float | None = None  # number columns only
    percent: bool = False  # written as 12.5%, held as 0.125
    decimal: str = "."
    unit: str = ""  # written after the numbers, as in 70 kg
    date_format: str | None = None
    names_rows: bool = False  # the best column to call a row by


@dataclass(frozen=True, eq=False)
class Table:
    """`cells` is text for a text file, and keeps the stored types of other files."""

    name: str
    cells: pl.DataFrame
    columns: tuple[Column, ...]
    options: ReadOptions = field(default_factory=ReadOptions)
    notices: tuple[Message, ...] = ()
    outline: Outline = field(default_factory=Outline, repr=False)  # not kept in projects
    parsed: dict[str, Floats] = field(default_factory=dict, repr=False)  # cache of `numbers`

    @property
    def row_count(self) -> int:
        return self.cells.height

    def column(self, name: str) -> Column:
        return self._by_name[name]

    def default_columns(self) -> tuple[str, ...]:
        """The measurements or, in a table that has none, the categories."""
        usable = [column for column in self.columns if column.set_aside is None]
        measurements = tuple(column.name for column in usable if column.kind == Kind.NUMBER)
        return measurements or tuple(c.name for c in usable if c.kind == Kind.CATEGORY)

    def numbers(self, name: str) -> Floats:
        """Read-only float64 values, NaN where there is none. Dates count days since 1970."""
        if name not in self.parsed:
            self.parsed[name] = read_only(self._values(name))
        return self.parsed[name]

    def categories(self, name: str) -> tuple[Ints, tuple[str, ...]]:
        """A code for each row, -1 where blank, and the label of each code in sorted order."""
        if name not in self._coded:
            self._coded[name] = _encode(as_text(self.cells[name]))
        return self._coded[name]

    def text(self, row: int, name: str) -> str:
        cells = self.cells.get_column(name)
        if cells.dtype == pl.String:
            return cells[int(row)] or ""
        if cells.dtype.is_integer() or cells.dtype == pl.Float64:  # quick, for painting
            value = cells[int(row)]
            return "" if value is None else str(value).removesuffix(".0")
        return as_text(cells.slice(int(row), 1))[0] or ""

    def row_name(self, row: int) -> str:
        """The row's name or id, or else its number."""
        name = next((column.name for column in self.columns if column.names_rows), None)
        return (self.text(row, name).strip() if name else "") or str(row + 1)

    def sort_key(self, name: str) -> pl.Series:
        """Values that sort as the user expects, null where blank."""
        column, cells = self.column(name), self.cells[name]
        if cells.dtype != pl.String:
            return cells
        if column.kind == Kind.NUMBER or column.date_format:
            return pl.Series(name, self.numbers(name), nan_to_null=True)
        whole = cells.cast(pl.Int128, strict=False)
        return whole if whole.null_count() == cells.null_count() else cells.str.to_lowercase()

    def with_kind(self, name: str, kind: Kind) -> "Table":
        """The same table with the user's choice of kind, which overrules any reason found."""
        changed = replace(self.column(name), kind=kind, set_aside=None, mean=None)
        if kind == Kind.NUMBER:
            changed = self._as_number(changed)
        else:
            changed = replace(changed, missing=blank_count(self.cells[name]))
        if kind == Kind.CATEGORY:
            self._check_category(name)
        elif kind != Kind.NUMBER:
            reason = message("kind_chosen", "You marked it as something other than a measurement.")
            changed = replace(changed, set_aside=reason)
        return replace(self, columns=tuple(changed if c.name == name else c for c in self.columns))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _coded(self) -> dict[str, tuple[Ints, tuple[str, ...]]]:
        return {}

    def _values(self, name: str) -> pl.Series:
        column, cells = self.column(name), self.cells[name]
        if column.date_format and cells.dtype == pl.String:
            cells = parse_dates(cells, column.date_format)
        if cells.dtype in (pl.Date, pl.Datetime):
            return cells.dt.epoch("us") / _MICROSECONDS_A_DAY
        if not cells.dtype.is_numeric() and cells.dtype != pl.Boolean:
            cells = as_text(cells)
        return parse_numbers(cells, column.decimal, column.unit)

    def _as_number(self, column: Column) -> Column:
        values = self.numbers(column.name)
        missing = int(np.isnan(values).sum())
        if missing == len(values):
            raise UserError(
                message(
                    "no_numbers",
                    "“{column}” holds no numbers. Make it a category instead.",
                    column=column.name,
                )
            )
        return replace(column, missing=missing, mean=float(np.nanmean(values)))

    def _check_category(self, name: str) -> None:
        distinct = self.cells[name].drop_nulls().n_unique()
        if distinct > MAX_CATEGORIES:
            raise UserError(
                message(
                    "too_many_categories",
                    "“{column}” has {distinct} different values, and a category can have at most "
                    "{most}. Choose another kind for it.",
                    column=name,
                    distinct=distinct,
                    most=MAX_CATEGORIES,
                )
            )


def read_only(values: pl.Series) -> Floats:
    array = values.rechunk().to_numpy()  # to_numpy alone would join the chunks under the GIL
    array.flags.writeable = False
    return array


def as_text(cells: pl.Series) -> pl.Series:
    """Cells of any type as a spreadsheet would show them: 3, not 3.0."""
    if cells.dtype.is_float():
        return cells.cast(pl.String).str.strip_suffix(".0")
    if cells.dtype == pl.Datetime:
        zone = "%:z" if getattr(cells.dtype, "time_zone", None) else ""
        return cells.dt.to_string("%Y-%m-%d %H:%M:%S%.f" + zone)
    if cells.dtype == pl.Duration:
        return cells.dt.to_string("polars")
    if cells.dtype.is_nested() or cells.dtype == pl.Binary:
        shown = [None if cell is None else str(cell) for cell in cells.to_list()]
        return pl.Series(cells.name, shown, pl.String)
    return cells.cast(pl.String)


def blank_count(cells: pl.Series) -> int:
    if cells.dtype != pl.String:
        return cells.null_count()
    return cells.null_count() + int((cells.str.strip_chars() == "").sum())


def _encode(cells: pl.Series) -> tuple[Ints, tuple[str, ...]]:
    """“North”, “north” and “North ” are one category, under its commonest spelling."""
    cell, label = pl.col("cell"), pl.col("label")
    spellings = (
        cells.rename("cell")
        .drop_nulls()
        .value_counts()
        .sort("count", "cell", descending=[True, False])
        .with_columns(label=cell.str.strip_chars())
        .filter(label != "")
        .with_columns(label.first().over(label.str.normalize("NFKC").str.to_lowercase()))
    )
    order = (label.cast(pl.Float64, strict=False), label.str.to_lowercase())
    labels = spellings.select(label.unique()).sort(order, nulls_last=True)["label"]
    code_of = spellings["label"].cast(pl.Enum(labels)).to_physical().cast(pl.Int32)
    codes = cells.replace_strict(spellings["cell"], code_of, default=-1, return_dtype=pl.Int32)
    array = codes.fill_null(-1).to_numpy()
    array.flags.writeable = False
    return array, tuple(labels)
