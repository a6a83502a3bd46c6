"""Columns as questions whose answers a spreadsheet's formulas can score."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.i18n import tr
from autok_gui.insight.privacy import is_private, printable_values
from autok_gui.tables.columns.cells import folded
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_MOST_LEVELS = 20
_TAIL = 0.005  # beyond this a number counts as the edge, so that a typo cannot decide alone


@dataclass(frozen=True, eq=False)
class Closed:
    """A question with a list of answers."""

    name: str
    levels: tuple[str, ...]
    coding: Floats  # levels × terms. A blank is all zeros: the average answer, or no tick.
    is_tick: bool = False

    def codes(self, table: Table, name: str) -> Ints:
        """Each row's place among the levels, or -1."""
        codes, labels = table.categories(name)
        if self.is_tick:
            return np.maximum(codes, 0)
        places = {folded(level): at for at, level in enumerate(self.levels)}
        return np.array([*(places.get(folded(label), -1) for label in labels), -1])[codes]

    def terms(self, table: Table, name: str) -> tuple[Floats, Bools]:
        """Rows × terms, and which rows have an answer."""
        codes = self.codes(table, name)
        return np.vstack([self.coding, np.zeros(self.coding.shape[1])])[codes], codes >= 0


@dataclass(frozen=True)
class Numeric:
    name: str
    low: float
    high: float
    knee: float | None  # well above it, values are on a log scale
    centre: float = 0.0
    unit: float = 1.0

    def terms(self, table: Table, name: str) -> tuple[Floats, Bools]:
        values = table.numbers(name).clip(self.low, self.high)
        values = np.arcsinh(values / self.knee) if self.knee else values
        return np.nan_to_num((values - self.centre) / self.unit)[:, None], np.isfinite(values)


Question = Closed | Numeric


def candidates(analysis: Analysis, rows: Ints) -> Iterator[Question]:
    """The columns that the groups were found from, if one cell of a form can answer them."""
    table, recipe = analysis.table, analysis.features.recipe
    for column in map(table.column, recipe.layout):
        if is_private(table, column.name) or column.wording:
            continue
        question: Question | None = None
        if column.kind is Kind.OPTION:
            question = Closed(column.name, (tr("No"), tr("Yes")), np.array([[0.0], [2.0]]), True)
        elif column.kind in (Kind.ORDERED, Kind.CATEGORY):
            question = _closed(table, column.name, rows)
        elif column.kind is Kind.NUMBER and Notation.DURATION not in column.notations:
            question = _numeric(table, column.name, rows, recipe.numbers[column.name].knee)
        if question:
            yield question


def _closed(table: Table, name: str, rows: Ints) -> Closed | None:
    printable = printable_values(table, name)
    levels = tuple(level for level in table.categories(name)[1] if level in printable)
    is_ordered = table.column(name).kind is Kind.ORDERED
    coding = np.arange(len(levels), dtype=float)[:, None] if is_ordered else np.eye(len(levels))
    codes = Closed(name, levels, coding).codes(table, name)[rows]
    given = codes[codes >= 0]
    if len(np.unique(given)) < 2 or len(levels) > _MOST_LEVELS:
        return None
    spread = np.sqrt(coding[given].var(axis=0).sum())
    return Closed(name, levels, (coding - coding[given].mean(axis=0)) / spread)


def _numeric(table: Table, name: str, rows: Ints, knee: float | None) -> Numeric | None:
    known = table.numbers(name)[rows]
    known = known[np.isfinite(known)]
    low, high = np.quantile(known, [_TAIL, 1 - _TAIL]).tolist() if len(known) else (0, 0)
    if low == high:
        return None
    terms, answered = Numeric(name, low, high, knee).terms(table, name)
    values = terms[rows][answered[rows]]
    return Numeric(name, low, high, knee, float(values.mean()), float(values.std()))
