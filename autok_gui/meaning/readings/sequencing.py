"""Genes counted in samples: the samples are what is grouped, whatever their depth."""

from collections.abc import Iterator, Sequence

import numpy as np

from autok_gui.meaning.readings.evidence.glance import Glance
from autok_gui.meaning.readings.evidence.periods import numbers_among
from autok_gui.meaning.readings.proposal import AS_IT_IS, Comparison, Unit
from autok_gui.notices import UserError, message
from autok_gui.reshape import assay
from autok_gui.reshape.options import EACH_ROW, ReshapeOptions, RowsAs, UnitOptions
from autok_gui.reshape.plan import RowComparison
from autok_gui.tables.table import Table

_FEWEST_SAMPLES = 4
_FEWEST_GENES = 1_000  # as columns, which pixels and products seldom reach
_DEEP = 100_000  # reads in a sample
_TITLE = message("each_sample", "Each dot is a sample")


def units(glance: Glance, asked: UnitOptions) -> Iterator[Unit]:
    table, samples = glance.table, [each.name for each in glance.measurements]
    if asked.swap or len(samples) < max(_FEWEST_SAMPLES, len(glance.columns) / 3):
        return
    measured = set(samples)
    heading = next((c.name for c in glance.columns if c.name not in measured), None)
    if assay.is_assay(table, heading, samples) and assay.are_alike(table, samples):
        yield Unit(AS_IT_IS, EACH_ROW, lambda: None, "samples", _TITLE, swap=True)


def comparisons(
    table: Table, columns: Sequence[str], asked: ReshapeOptions
) -> Iterator[Comparison]:
    depth, is_asked = assay.depth_column(table), asked.rows_as is RowsAs.LOG_COUNTS and columns
    if not (depth or is_asked or len(columns) >= _FEWEST_GENES):
        return
    genes = tuple(name for name in numbers_among(table, columns) if name != depth)
    if len(genes) < 2 and is_asked:
        raise UserError(
            message("no_counts", "Log counts need at least two columns of numbers. Choose more.")
        )
    if is_asked or (genes and (depth or _are_reads(table, genes))):
        yield Comparison(0.99, RowComparison(RowsAs.LOG_COUNTS, genes, depth))


def _are_reads(table: Table, genes: Sequence[str]) -> bool:
    """For samples that are already in rows."""
    means = np.array([table.column(name).mean or 0 for name in genes])
    if means.sum() < _DEEP or not assay.is_skewed(means):
        return False
    return not any(((each < 0) | (each % 1 > 0)).any() for each in map(table.numbers, genes))
