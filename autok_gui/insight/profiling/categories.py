"""Each group's shares of a column's levels, answers or ticks."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Bools, Floats, Ints, sample_rows
from autok_gui.insight.flags import yes_level
from autok_gui.insight.grouped_rows import (
    GroupedRows,
    beyond_chance,
    ratio,
)
from autok_gui.insight.order_statistics import (
    GLIMPSED_ROWS,
    OrderStatistics,
)
from autok_gui.insight.privacy import printable_values
from autok_gui.insight.profiles import TICK, Categories
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import MAX_CATEGORIES, Column, Table

FLAG_LEVELS = ("1", "0")


def profile_category(
    table: Table, column: Column, used: bool, rows: GroupedRows
) -> Iterator[Categories]:
    codes, names = table.categories(column.name)
    totals = np.bincount(codes + 1, minlength=len(names) + 1)[1:]
    printable = printable_values(table, column.name)
    common = [c for c in np.argsort(-totals, kind="stable") if names[c] in printable][
        :MAX_CATEGORIES
    ]
    places = np.full(len(names) + 1, -1)
    places[common] = np.arange(len(common))
    if common and np.count_nonzero(totals) > 1:
        levels, asked = tuple(names[code] for code in common), table.asked(column.name)
        found = _tallied(column, used, places[codes], levels, rows, asked)
        withheld = rows.sums((codes >= 0) & (places[codes] < 0)).sum()
        withheld /= rows.sums(asked).sum() or 1
        if np.count_nonzero(found.overall) + (withheld > 0) > 1:
            yield replace(found, withheld=float(withheld))


def profile_flag(table: Table, column: Column, used: bool, rows: GroupedRows) -> Categories:
    codes = np.nan_to_num(1 - table.numbers(column.name), nan=-1).astype(np.intp)
    return _tallied(column, used, codes, FLAG_LEVELS, rows, table.asked(column.name))


def profile_answer(
    table: Table, column: Column, used: bool, rows: GroupedRows, ranked: OrderStatistics
) -> Categories:
    found = _tallied(column, used, *table.categories(column.name), rows, table.asked(column.name))
    groups = int(np.count_nonzero(found.counts.sum(axis=1)))
    return replace(
        found,
        separation=beyond_chance(ranked.explained, groups, ranked.sampled),
        glimpse=ranked.glimpse,
        ordered=True,
        scale=column.scale,
        middle=column.middle,
        lean=ranked.lean,
    )


def profile_options(
    table: Table, column: Column, used: bool, rows: GroupedRows
) -> Iterator[Categories]:
    for option, ticks in _options_of(table, column):
        found = _tallied(
            option, used, np.where(ticks, 0, 1), (TICK, ""), rows, table.asked(column.name)
        )
        if found.overall.all():
            yield replace(
                found,
                source=column.name,
                levels=(TICK,),
                shares=found.shares[:, :1],
                overall=found.overall[:1],
                rest=found.rest[:, :1],
                counts=found.counts[:, :1],
                is_option=True,
            )


def _options_of(table: Table, column: Column) -> Iterator[tuple[Column, Bools]]:
    """Each option in a multiple-choice column as a column of its own, and the rows that tick it."""
    if column.kind is Kind.OPTION:
        yield column, table.numbers(column.name) > 0
        return
    printable = printable_values(table, column.name)
    for option, ticks in zip(column.levels, table.choices(column.name).T, strict=True):
        if option in printable:
            name = f"{column.name}: {option}"
            yield Column(name, Kind.OPTION, question=column.title, short_name=option), ticks


def _tallied(
    column: Column,
    used: bool,
    codes: Ints,
    levels: tuple[str, ...],
    rows: GroupedRows,
    asked: Bools | None,
) -> Categories:
    """`codes` gives each row's place among the levels, or -1."""
    k, width, bases = rows.k, len(levels) + 1, None
    if asked is not None and not asked[rows.slots <= k].all():
        codes, bases = (
            np.where(asked, codes, -1),
            np.bincount(rows.slots[asked], minlength=k + 2)[:-1],
        )
    cells = rows.slots * width + (codes + 1)
    counts = np.bincount(cells, minlength=(k + 2) * width).reshape(-1, width)[:-1, 1:]
    masses = np.bincount(cells, rows.weights, (k + 2) * width).reshape(-1, width)[:-1, 1:] * 1.0
    sizes, totals = rows.sums(asked)[:, None], masses.sum(axis=0)
    return Categories(
        origin=column,
        source=column.name,
        subject=column.subject,
        question=column.question,
        used=used,
        separation=beyond_chance(
            _tau(masses), int(np.count_nonzero(masses.sum(axis=1))), int(counts.sum())
        ),
        levels=levels,
        yes=None
        if lexicon.says(column.title, "coded_trait") and levels[0].isdecimal()
        else yes_level(levels),
        shares=ratio(masses[:k], sizes[:k]),
        overall=totals / (sizes.sum() or 1),
        rest=ratio(totals - masses[:k], sizes.sum() - sizes[:k]),
        counts=counts,
        bases=bases,
        glimpse=codes[rows.sample[sample_rows(len(rows.sample), GLIMPSED_ROWS)]].astype(np.float32),
    )


def _tau(masses: Floats) -> float:
    if np.count_nonzero(masses.sum(axis=0)) < 2:
        return 0.0
    shares = masses / masses.sum()
    mixed = 1 - (shares.sum(axis=0) ** 2).sum()
    mixed_within = 1 - np.nansum(ratio((shares**2).sum(axis=1), shares.sum(axis=1)))
    return float(1 - mixed_within / mixed)
