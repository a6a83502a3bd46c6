"""Which columns describe the groups, and by which kind of figure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.features.survey_weight import row_weights
from autok_gui.insight.grouped_rows import (
    GroupedRows,
    examine,
    group_rows,
)
from autok_gui.insight.order_statistics import (
    OrderStatistics,
    order_statistics,
)
from autok_gui.insight.privacy import is_private
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.profiling.categories import (
    profile_answer,
    profile_category,
    profile_flag,
    profile_options,
)
from autok_gui.insight.profiling.numbers import profile_numbers
from autok_gui.insight.topics import NEAR
from autok_gui.methods.results import OUTLIER
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.table import Column, Table

# Means, medians and shares use every row. Ranks and other quantiles use about this many cells.
SAMPLE_CELLS = 500_000
FEWEST_SAMPLED = 10_000
BLOCK_CELLS = 100_000  # ranked at once, which keeps Cancel quick
# So few unplaced rows are counted with the others, and "overall" is the whole table. Many, such as
# those who skipped a survey, would put every group above it.
FEW_UNPLACED = 0.05
FEWEST_OPINIONS = 3


def profile(
    table: Table,
    labels: Ints,
    k: int,
    used: tuple[str, ...],
    progress: Progress,
    aside_rows: Ints | None = None,
    weight: str | None = None,
) -> Profile:
    """Describe the groups in `labels`, one for each row of the table.

    Every member counts. Where `aside_rows` would distort a column's means, medians stand in.
    """
    in_use = frozenset(used)
    columns = [c for c in table.columns if k and c.name != weight and _describes(table, c, in_use)]
    most = max(FEWEST_SAMPLED, SAMPLE_CELLS // max(1, len(columns)))
    if np.count_nonzero(labels < OUTLIER) <= FEW_UNPLACED * len(labels):
        labels = np.maximum(labels, OUTLIER)
    rows = group_rows(labels, k, most, row_weights(table, weight))
    extreme = np.empty(0, np.intp) if aside_rows is None else aside_rows
    activity = message("describing", "Describing the groups")
    found: list[Numbers | Categories] = []
    places = {column.name: at for at, column in enumerate(table.columns)}
    for done, (column, ranked) in enumerate(_ranked(table, columns, rows)):
        progress.report(done / len(columns), activity)
        is_used = column.name in in_use
        at = places[column.name]
        near = table.columns[max(0, at - NEAR) : at + NEAR + 1]
        found += (
            replace(each, neighbours=near) if each.origin is column else each
            for each in _profiled(table, column, is_used, rows, ranked, extreme)
        )
    if _holds_opinions(table):
        found = [replace(c, is_opinion=True) if isinstance(c, Categories) else c for c in found]
    found.sort(key=lambda column: -column.separation)
    total = int(rows.sizes.sum())
    sampled = len(rows.sample) if len(rows.sample) < total else None
    return Profile(
        rows.sizes[:k],
        total,
        tuple(found),
        sampled,
        len(labels) - total,
        weight,
        table,
        examine(rows),
    )


def _profiled(
    table: Table,
    column: Column,
    used: bool,
    rows: GroupedRows,
    ranked: OrderStatistics | None,
    extreme: Ints,
) -> Iterator[Numbers | Categories]:
    if column.kind is Kind.CATEGORY:
        yield from profile_category(table, column, used, rows)
    elif column.kind in (Kind.CHOICES, Kind.OPTION):
        yield from profile_options(table, column, used, rows)
    elif ranked and column.kind is Kind.ORDERED:
        yield profile_answer(table, column, used, rows, ranked)
    elif ranked and _is_flag(table, column, ranked):
        yield profile_flag(table, column, used, rows)
    elif ranked:
        yield profile_numbers(table, column, used, rows, ranked, extreme)


def _is_flag(table: Table, column: Column, ranked: OrderStatistics) -> bool:
    low, *_, high = ranked.overall_quantiles
    if column.percent or column.unit or column.wording or low < 0 or high > 1:
        return False
    values = table.numbers(column.name)
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def _holds_opinions(table: Table) -> bool:
    meanings = [column.meaning for column in table.columns]
    opinions = sum(each.role is Role.FLAG and each.names("opinion") for each in meanings)
    return opinions >= FEWEST_OPINIONS and any(each.names("trait") for each in meanings)


def _describes(table: Table, column: Column, used: frozenset[str]) -> bool:
    # The results of an earlier export would only describe the groups by themselves.
    wanted = column.name in used or (column.describes and column.name not in RESULT_COLUMNS)
    return wanted and not is_private(table, column.name)


def _ranked(
    table: Table, columns: Sequence[Column], rows: GroupedRows
) -> Iterator[tuple[Column, OrderStatistics | None]]:
    """Each column with its order statistics, if its values have an order and vary."""
    step = max(1, BLOCK_CELLS // max(1, len(rows.sample)))
    for start in range(0, len(columns), step):
        block = columns[start : start + step]
        names = [c.name for c in block if c.kind in (Kind.NUMBER, Kind.DATE, Kind.ORDERED)]
        found = {}
        if names:
            values = np.array([table.numbers(name)[rows.sample] for name in names])
            found = dict(zip(names, order_statistics(values, rows), strict=True))
        yield from ((column, found.get(column.name)) for column in block)
