"""A colour for each row: by its group, or by its value in a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.charts import colours
from autok_gui.charts.columns import levels_of, writer_of
from autok_gui.charts.description import Key, Legend, Look, Symbol
from autok_gui.i18n import tr
from autok_gui.methods.extras import CoreRows
from autok_gui.methods.results import OUTLIER
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

# Last in a list of looks, these are what the labels UNPLACED and OUTLIER count back to.
UNGROUPED_LOOKS = (Look(OUTLIER_COLOUR, Symbol.RING), Look(OUTLIER_COLOUR, Symbol.CROSS))
_STEPS = len(colours.LOW_TO_HIGH)  # more shades than this cannot be told apart on small dots
_ROWS_FOR_STEPS = 20_000


@dataclass(frozen=True, eq=False)
class Colouring:
    codes: Ints  # row i has `looks[codes[i]]`; a negative code counts from the end
    looks: Sequence[Look]
    legend: Legend


def colour_columns(table: Table) -> list[str]:
    """Categories come first, or the one label among 500 genes would be hard to find."""
    usable = (c for c in table.columns if not c.names_rows and c.missing < table.row_count)
    return [column.name for column in sorted(usable, key=lambda c: c.kind is not Kind.CATEGORY)]


def chosen_colour_column(analysis: Analysis) -> str | None:
    name = analysis.settings.charts.colour_by
    return name if name and name in colour_columns(analysis.table) else None


def group_keys(analysis: Analysis, symbol: Symbol = Symbol.DISC) -> list[Key]:
    names = analysis.names_so_far()
    return [
        Key(Look(group.colour, symbol), f"{group.number}. {names[group.label]}", group.label)
        for group in analysis.groups_in_order
    ]


def mark_keys(analysis: Analysis) -> list[Key]:
    """What the shapes of the dots mean, if they differ."""
    keys = []
    if analysis.fitted.extra(CoreRows):
        keys.append(Key(Look(OUTLIER_COLOUR), tr("Core row")))
        keys.append(Key(Look(OUTLIER_COLOUR, Symbol.RING), tr("Border row")))
    if analysis.clustering.outliers:
        keys.append(Key(UNGROUPED_LOOKS[OUTLIER], tr("Outlier"), OUTLIER))
    return keys


def group_legend(analysis: Analysis) -> Legend:
    """For the looks of `by_group`."""
    return Legend("", [*mark_keys(analysis), *group_keys(analysis)])


def by_group(analysis: Analysis) -> Colouring:
    codes, looks = analysis.clustering.labels, [Look(group.colour) for group in analysis.groups]
    if core_rows := analysis.fitted.extra(CoreRows):
        core = np.zeros(len(codes), bool)
        core[analysis.features.rows] = core_rows.core
        codes = np.where(core | (codes < 0), codes, codes.astype(np.int32) + analysis.k)
        looks += [Look(group.colour, Symbol.RING) for group in analysis.groups]
    return Colouring(codes, [*looks, *UNGROUPED_LOOKS], group_legend(analysis))


def by_column(table: Table, name: str) -> Colouring:
    kind = table.column(name).kind
    if kind in (Kind.NUMBER, Kind.DATE):
        codes, texts = _steps(table, name)
    else:
        codes, levels = levels_of(table, name)
        codes, texts = (codes, list(levels)) if kind is Kind.ORDERED else _commonest(codes, levels)
    has_order = kind in (Kind.NUMBER, Kind.DATE, Kind.ORDERED)
    inks = colours.spread_over(colours.LOW_TO_HIGH, len(texts)) if has_order else colours.CATEGORIES
    keys = [Key(Look(ink), text) for ink, text in zip(inks, texts, strict=False)]
    blank = Key(Look(OUTLIER_COLOUR, Symbol.RING), tr("No value"))
    legend = Legend(table.title(name), [*keys, blank] if (codes < 0).any() else keys)
    return Colouring(codes, [key.look for key in (*keys, blank)], legend)


def _steps(table: Table, name: str) -> tuple[Ints, list[str]]:
    """Ranges with about as many rows each, so that a few large values do not take every shade."""
    values, write = table.numbers(name), writer_of(table.column(name))
    known = values[np.isfinite(values)]
    if not len(known):
        return np.full(len(values), -1), []
    sample = known[sample_rows(len(known), _ROWS_FOR_STEPS)]
    distinct = np.unique(sample)
    if len(distinct) <= _STEPS and np.isin(known, distinct).all():
        edges, texts = distinct[1:], [write(value) for value in distinct.tolist()]
    else:
        edges = _round_edges(np.quantile(sample, np.arange(1, _STEPS) / _STEPS, method="higher"))
        edges = edges[edges > known.min()]
        edges = edges if len(edges) else known[known > known.min()].min(keepdims=True)
        written = [write(edge) for edge in edges.tolist()]
        texts = [
            tr("Under {high}", high=written[0]),
            *(tr("{low} to {high}", low=low, high=high) for low, high in pairwise(written)),
            tr("{low} or more", low=written[-1]),
        ]
    return np.where(np.isfinite(values), np.searchsorted(edges, values, "right"), -1), texts


def _round_edges(edges: Floats) -> Floats:
    """Each with only the digits that tell it from its neighbours."""
    edges = np.unique(edges)
    if len(edges) < 2:
        return edges
    gaps = np.diff(edges)
    nearest = np.minimum(np.r_[gaps, np.inf], np.r_[np.inf, gaps])
    digits = -np.floor(np.log10(nearest / 2)).astype(int)
    return np.unique([round(*pair) for pair in zip(edges.tolist(), digits.tolist(), strict=True)])


def _commonest(codes: Ints, levels: tuple[str, ...]) -> tuple[Ints, list[str]]:
    if len(levels) <= len(colours.CATEGORIES):
        return codes, list(levels)
    counts = np.bincount(codes[codes >= 0], minlength=len(levels))
    kept = np.argsort(-counts, kind="stable")[: len(colours.CATEGORIES) - 1]
    recoded = np.r_[np.full(len(levels), len(kept)), -1]
    recoded[kept] = np.arange(len(kept))
    return recoded[codes], [*(levels[at] for at in kept), tr("Other")]
