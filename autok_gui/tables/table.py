"""A table as it was read: the original cells, and what each column holds."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.i18n import number
from autok_gui.notices import Message
from autok_gui.tables.columns.cells import FEW_CELLS, cells_that
from autok_gui.tables.columns.choices import is_tick, ticks_of
from autok_gui.tables.columns.dates import column_days, read_days
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import parse_numbers
from autok_gui.tables.columns.tallies import MOST_SITES, tallies
from autok_gui.tables.columns.vocabulary import answer_key
from autok_gui.tables.headers import in_words
from autok_gui.tables.identity import TableIdentity
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.options import Outline, ReadOptions
from autok_gui.tables.row_names import qualifiers

FEW_VALUES = 60  # up to here a column is a category
MAX_CATEGORIES = 200  # or up to here, if the user says so
_FEW_TO_COUNT = 500  # up to here Python counts sooner than polars
_SHARE_DIGITS = 4


@dataclass(frozen=True)
class Routing:
    """Who was asked a question: those whom the gate led to it, or who answered any of `columns`."""

    columns: tuple[str, ...]  # the question's own, and any neighbours that are skipped with it
    gate: str = ""  # an earlier question
    skipped: tuple[str, ...] = ()  # the gate's answers that lead past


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
    notations: tuple[Notation, ...] = ()  # what its cells may hold besides a plain number
    date_format: str | None = None
    names_rows: bool = False  # the best column to call a row by
    ignored: bool = False  # it does not even describe the groups
    missing_codes: tuple[float, ...] = ()  # numbers that stand for no value, such as -99
    missing_answers: tuple[str, ...] = ()  # a category's words for it, such as “Don't know”
    loose_stops: bool = False  # “North.” is the category “North”
    meaning: Meaning = field(default_factory=Meaning)

    # Ordered answers and multiple choice.
    levels: tuple[str, ...] = ()  # the answers from low to high, or the options
    scale: str = ""  # what the answers rate, such as "agreement"; empty for the user's own order
    middle: float | None = None  # the position of the neutral point, on a scale with two sides
    separator: str = ""  # between the options in a cell
    routing: Routing | None = None  # None if everybody was asked

    # What people call it. `name` stays the key in settings, recipes and exports.
    question: str = ""  # the stem that its block of columns shares
    short_name: str = ""  # without that stem
    keyword: str = ""  # a word of that stem, where another block has the same items
    own_name: str = ""  # given by the user
    wording: Message | None = None  # for a column that AutoK built, in the current language

    # What the file itself says of it.
    hidden: bool = False
    label: str = ""  # the question's text, where the name is only a code such as Q1
    value_labels: tuple[tuple[str, str], ...] = ()  # (code, label); the cells hold the codes
    declared_missing: tuple[tuple[float, float], ...] = ()  # inclusive ranges
    declared_missing_text: tuple[str, ...] = ()
    measure: str = ""  # SPSS's level: "nominal", "ordinal" or "scale"
    spss_format: str = ""  # such as DOLLAR12.2
    declared_weight: bool = False  # SPSS's WEIGHT BY

    @property
    def title(self) -> str:
        """What to call it wherever people read."""
        return (
            f"{self.keyword}: {self.subject}"
            if self.keyword and not self.own_name
            else self.subject
        )

    @property
    def subject(self) -> str:
        """Like `title`, for a sentence that says itself what was asked."""
        is_worded = self.wording or self.label
        return (
            self.own_name
            or self.short_name
            or (self.full_title if is_worded else in_words(self.name))
        )

    @property
    def full_title(self) -> str:
        return str(self.wording or self.label or self.name)

    @property
    def describes(self) -> bool:
        """Whether it may describe the groups even when they are not found from it."""
        return not self.ignored and self.kind not in (Kind.IDENTIFIER, Kind.TEXT)


@dataclass(frozen=True, eq=False)
class Join:
    """Another table whose columns were looked up for each row. New rows look them up again."""

    table: "Table"
    key: tuple[str, ...]
    own_key: tuple[str, ...]  # in `table`
    names: dict[str, str]  # what each of its columns is called after the join
    summed: bool = False  # it has several rows for a key, which were counted and added up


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
    hidden_rows: tuple[int, ...] = ()  # hidden in the workbook
    # By column, the cells that are blank in the file and were given the name above them.
    carried_down: dict[str, Bools] = field(default_factory=dict, repr=False)
    identity: TableIdentity = field(default_factory=TableIdentity, repr=False)
    joins: tuple[Join, ...] = field(default=(), repr=False)

    @property
    def row_count(self) -> int:
        return self.cells.height

    def column(self, name: str) -> Column:
        return self._by_name[name]

    def title(self, name: str) -> str:
        return self.column(name).title

    def holds_same(self, other: "Table") -> bool:
        """Whether the two differ at most in what their columns are called, or in what describes."""
        return self is other or (self.cells is other.cells and self._meanings == other._meanings)

    def default_columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.set_aside is None)

    @cached_property
    def tallies(self) -> frozenset[str]:
        """The columns of counts, if it counts many kinds of thing, such as species."""
        names = (c.name for c in self.columns if c.kind is Kind.NUMBER)
        is_short = self.row_count <= MOST_SITES
        return tallies({name: self.numbers(name) for name in names if is_short})

    def numbers(self, name: str) -> Floats:
        """Read-only float64 values, NaN where there is none.

        Dates count days since 1970, ordered answers their position from 1, and options 0 or 1
        for those who were asked.
        """
        if name not in self.parsed:
            self.parsed[name] = self._meant_numbers(self.column(name))
        return self.parsed[name]

    def categories(self, name: str) -> tuple[Ints, tuple[str, ...]]:
        """A code for each row, -1 where blank, and each code's label, in scale or sorted order."""
        if name not in self._coded:
            self._coded[name] = self._categories(self.column(name))
        return self._coded[name]

    def choices(self, name: str) -> Bools:
        """For a list in a cell: whether each row ticks each of the column's `levels`."""
        column = self.column(name)
        codes, lists = self.categories(name)
        return ticks_of(lists, column.levels, column.separator)[codes]

    def answers(self, name: str) -> pl.Series:
        """The cells as text, with a file's labels in place of its codes, and null for no answer."""
        column = self.column(name)
        text = self._answers(column)
        if keys := {*map(answer_key, column.missing_answers)}:
            none = [cell for cell in text.unique().drop_nulls() if answer_key(cell) in keys]
            text = text.set(text.is_in(none).fill_null(False), None)
        return text

    def filled(self, name: str) -> Bools:
        """Which cells hold anything, even “Don't know”, that the file does not call missing."""
        if name not in self._filled:
            self._filled[name] = self._gave(name, bool)
        return self._filled[name]

    def asked(self, name: str) -> Bools | None:
        """Which rows were asked the question; None if all were."""
        routing = self.column(name).routing
        if routing and routing not in self._asked:
            self._asked[routing] = self._led_by(routing)
        return self._asked[routing] if routing else None

    def base(self, name: str) -> int:
        """How many rows were asked the question."""
        asked = self.asked(name)
        return self.row_count if asked is None else int(np.count_nonzero(asked))

    def _led_by(self, routing: Routing) -> Bools | None:
        present = [name for name in routing.columns if name in self._by_name]
        if not routing.gate:
            signs = [*map(self.filled, present)]
        else:  # some platforms write a 0 for each option that they did not show
            signs = [self._gave(name, is_tick) for name in present]
        if routing.gate in self._by_name:
            signs.append(self._gave(routing.gate, lambda answer: answer not in routing.skipped))
        asked: Bools = np.any(signs, axis=0)
        return asked if present and not asked.all() else None

    def _gave(self, name: str, fits: Callable[[str], bool]) -> Bools:
        """Which rows have an answer that fits, whatever was since set to count as missing."""
        text = self._answers(replace(self.column(name), missing_codes=()))
        return cells_that(lambda cell: cell.strip() and fits(cell.strip()), text)

    def _answers(self, column: Column) -> pl.Series:
        text = as_text(self.cells[column.name])
        if column.missing_codes or column.declared_missing:
            values = read_only(self._values(column))
            text = text.set(pl.Series(_stand_for_none(column, values)), None)
        if column.declared_missing_text:
            text = text.set(text.is_in(column.declared_missing_text).fill_null(False), None)
        return text.replace(self._labels[column.name]) if column.value_labels else text

    def text(self, row: int, name: str) -> str:
        cells = self.cells.get_column(name)
        if cells.dtype == pl.String:
            text = cells[int(row)] or ""
        elif cells.dtype.is_integer() or cells.dtype == pl.Float64:  # quick, for painting
            value = cells[int(row)]
            text = "" if value is None else str(value).removesuffix(".0")
        else:
            text = as_text(cells.slice(int(row), 1))[0] or ""
        return self._labels[name].get(text, text) if name in self._labels else text

    def shown_text(self, row: int, name: str) -> str:
        """Like `text`, but a share that is held as a bare number is written as a percentage."""
        if self.cells[name].dtype == pl.Float64 and self.column(name).percent:
            share = self.cells[name][int(row)]
            return "" if share is None else f"{number(100 * share, _SHARE_DIGITS)}%"
        return self.text(row, name)

    def row_name(self, row: int) -> str:
        """The row's name or id, or else its number."""
        column = next((column.name for column in self.columns if column.names_rows), None)
        name = (self.text(row, column).strip() if column else "") or str(row + 1)
        return f"{name} ({self._qualifiers[row]})" if row in self._qualifiers else name

    @cached_property
    def _qualifiers(self) -> dict[int, str]:
        """Of the labels before the name, which lists of places have, the nearest is tried first."""
        at = next((at for at, column in enumerate(self.columns) if column.names_rows), 0)
        before = [c for c in self.columns[:at] if c.kind is Kind.CATEGORY and not c.hidden]
        labels = [self.answers(column.name) for column in before[:-4:-1]]
        return qualifiers(self.cells[self.columns[at].name], labels) if labels else {}

    def sort_key(self, name: str) -> pl.Series:
        """Values that sort as the user expects, null where blank."""
        column, cells = self.column(name), self.cells[name]
        if cells.dtype != pl.String:
            return cells
        if column.kind in (Kind.NUMBER, Kind.ORDERED) or column.date_format:
            return pl.Series(name, self.numbers(name), nan_to_null=True)
        whole = cells.cast(pl.Int128, strict=False)
        return whole if whole.null_count() == cells.null_count() else cells.str.to_lowercase()

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _coded(self) -> dict[str, tuple[Ints, tuple[str, ...]]]:
        return {}

    @cached_property
    def _filled(self) -> dict[str, Bools]:
        return {}

    @cached_property
    def _asked(self) -> dict[Routing, Bools | None]:
        return {}

    @cached_property
    def _labels(self) -> dict[str, dict[str, str]]:
        return {c.name: dict(c.value_labels) for c in self.columns if c.value_labels}

    @cached_property
    def _meanings(self) -> list[Column]:
        return [replace(c, own_name="", ignored=False, set_aside=None) for c in self.columns]

    def _meant_numbers(self, column: Column) -> Floats:
        if column.kind in (Kind.ORDERED, Kind.OPTION):
            codes, _ = self.categories(column.name)
            values = np.where(codes < 0, np.nan, codes + float(column.kind == Kind.ORDERED))
        else:
            values = without_codes(column, read_only(self._values(column)))
        values.flags.writeable = False
        return values

    def _categories(self, column: Column) -> tuple[Ints, tuple[str, ...]]:
        codes, labels = _encode(self.answers(column.name), "." * column.loose_stops)
        if column.kind == Kind.ORDERED:
            places = {answer_key(level): place for place, level in enumerate(column.levels)}
            recoded = [*(places.get(answer_key(label), -1) for label in labels), -1]
            codes, labels = np.array(recoded, np.int32)[codes], column.levels
        elif column.kind == Kind.OPTION:
            codes, labels = np.array([*map(is_tick, labels), 0], np.int32)[codes], ("0", "1")
            if (asked := self.asked(column.name)) is not None:
                codes[~asked & (codes == 0)] = -1
        codes.flags.writeable = False
        return codes, labels

    def _values(self, column: Column) -> pl.Series:
        cells = self.cells[column.name]
        if cells.dtype == pl.Duration and Notation.DURATION in column.notations:
            return cells.dt.total_microseconds() / 1e6
        if column.date_format:
            of_events = column.meaning.role is Role.EVENT_DATE
            return pl.Series(column_days(cells, column.date_format, of_events))
        if cells.dtype in (pl.Date, pl.Datetime):
            return pl.Series(read_days(cells, ""))
        if not cells.dtype.is_numeric() and cells.dtype != pl.Boolean:
            cells = as_text(cells)
        return parse_numbers(cells, column.decimal, column.unit, None, column.notations)


def without_codes(column: Column, values: Floats) -> Floats:
    if column.missing_codes or column.declared_missing:
        values = np.where(_stand_for_none(column, values), np.nan, values)
    values.flags.writeable = False
    return values


def _stand_for_none(column: Column, values: Floats) -> Bools:
    """Which cells hold a code for a missing value."""
    none = np.isin(values, column.missing_codes)
    for low, high in column.declared_missing:
        none |= (values >= low) & (values <= high)
    return none


def read_only(values: pl.Series) -> Floats:
    array = values.rechunk().to_numpy()  # to_numpy alone would join the chunks under the GIL
    array.flags.writeable = False
    return array


def as_text(cells: pl.Series) -> pl.Series:
    """Cells of any type as a spreadsheet would show them: 3, not 3.0."""
    if cells.dtype == pl.String:
        return cells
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


def cell_counts(cells: pl.Series) -> dict[str, int]:
    """How often each cell that is not blank occurs, commonest first."""
    if len(cells) <= _FEW_TO_COUNT:
        counts: Mapping[str, int] = Counter(as_text(cells).to_list())
    else:
        found, times = cells.rename("cell").value_counts().get_columns()
        counts = dict(zip(as_text(found).to_list(), times.to_list(), strict=True))
    filled = (each for each in counts.items() if each[0] and each[0].strip())
    return dict(sorted(filled, key=lambda each: (-each[1], each[0])))


def blank_count(cells: pl.Series) -> int:
    if cells.dtype != pl.String:
        return cells.null_count()
    if len(cells) <= _FEW_TO_COUNT:
        return len(cells) - sum(cell_counts(cells).values())
    return cells.null_count() + int((cells.str.strip_chars() == "").sum())


def _encode(cells: pl.Series, ending: str) -> tuple[Ints, tuple[str, ...]]:
    """“North”, “north” and “North ” are one category, under its commonest spelling."""
    spelling: dict[str, str] = {}
    label_of = {
        cell: spelling.setdefault(
            unicodedata.normalize("NFKC", cell.strip()).lower().rstrip(ending), cell.strip()
        )
        for cell in cell_counts(cells)
    }
    labels = sorted(spelling.values(), key=_natural_order)
    places = {label: place for place, label in enumerate(labels)}
    code_of = {cell: places[label] for cell, label in label_of.items()}
    if len(cells) <= FEW_CELLS or not code_of:
        return np.fromiter(map(code_of.get, cells.to_list(), repeat(-1)), np.int32), tuple(labels)
    codes = cells.replace_strict(code_of, default=-1, return_dtype=pl.Int32)
    return codes.fill_null(-1).to_numpy(), tuple(labels)


def _natural_order(label: str) -> tuple[float, str]:
    """Numbers by size, then words."""
    is_number = re.fullmatch(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", label)
    return float(label) if is_number else math.inf, label.lower()
