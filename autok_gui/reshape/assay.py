"""Genes or the like in rows, measured in samples across the top."""

from collections.abc import Sequence

import numpy as np

from autok_gui import lexicon
from autok_gui.arrays import Bools, Floats, sample_rows
from autok_gui.notices import message
from autok_gui.tables.meaning import PEOPLE, Role
from autok_gui.tables.table import Column, Table, as_text

SAMPLE = message("assay.sample", "Sample")
DEPTH = message("assay.depth", "Total count")
_ACCESSION = r"^(?:ENS[A-Z]*[GT]\d|AT\dG\d|FBgn\d|WBGene\d|[NX][MR]_\d|OTU|ASV|\d+_(?:\w_)?at$)"
_HOUSEKEEPING = ("ACTB", "GAPDH", "Actb", "Gapdh")
# HTSeq and STAR list the reads that belong to no gene among the genes.
_UNASSIGNED = r"^(?:__[a-z_]+|N_(?:unmapped|multimapping|noFeature|ambiguous))$"
_FEWEST_NAMED, _FEWEST_UNNAMED, _FEWEST_FOR_DEPTH = 20, 2_000, 200  # rows
_JUDGED_ROWS, _JUDGED_SAMPLES = 2_000, 24
_SKEWED = 2  # the mean of the genes, in medians
_WIDE_RANGE = 100  # from a rare gene to a common one
_ALIKE = 0.6  # the usual correlation of two samples


def is_assay(table: Table, heading: str | None, samples: Sequence[str]) -> bool:
    """`heading` is the column that names the rows."""
    if heading is None or table.row_count < _FEWEST_NAMED:
        return False
    column, names = table.column(heading), as_text(table.cells[heading])
    if column.meaning.of in PEOPLE or column.meaning.role in (Role.PERSON_NAME, Role.CONTACT):
        return False
    head = names.head(_JUDGED_ROWS)
    if head.str.contains(r"\S \S+ \S|@").sum() > len(head) / 2:
        return False  # a transcript may be of an interview
    if lexicon.says(column.full_title, "assayed") or names.is_in(_HOUSEKEEPING).any():
        return True
    if head.str.contains(_ACCESSION).sum() > len(head) / 2:
        return True
    if column.meaning.of or table.row_count < _FEWEST_UNNAMED:
        return False
    values = _glimpse(table, samples)
    rare, common = np.quantile(values.mean(axis=0), [0.1, 0.95])
    is_wide = common > _WIDE_RANGE * max(rare, 1)
    return bool(is_wide and (values % 1 == 0).all() and are_alike(table, samples))


def are_alike(table: Table, samples: Sequence[str]) -> bool:
    """Samples agree on which genes are common. The columns of a table of results do not."""
    values = np.arcsinh(_glimpse(table, samples))
    values = values[np.ptp(values, axis=1) > 0]
    pairs = np.triu_indices(len(values), 1)
    return len(values) > 2 and bool(np.median(np.corrcoef(values)[pairs]) > _ALIKE)


def are_reads(table: Table, samples: Sequence[str]) -> bool:
    """Counts, in which a few genes have most, and not values that are already on a log scale."""
    if table.row_count < _FEWEST_FOR_DEPTH or any((table.numbers(n) < 0).any() for n in samples):
        return False
    return is_skewed(_glimpse(table, samples).mean(axis=0))


def is_skewed(means: Floats) -> bool:
    found = means[means > 0]
    return len(found) > 0 and bool(found.mean() > _SKEWED * np.median(found))


def gene_rows(table: Table, heading: str) -> Bools:
    return ~as_text(table.cells[heading]).str.contains(_UNASSIGNED).fill_null(False).to_numpy()


def is_annotation(column: Column) -> bool:
    """Where a gene lies and how long it is, as featureCounts writes before the samples."""
    return lexicon.means(column.name, "gene_annotation")


def lists_samples(swapped: Table) -> bool:
    return _is_worded(swapped.columns[0], SAMPLE.key)


def depth_column(swapped: Table) -> str | None:
    return next((each.name for each in swapped.columns if _is_worded(each, DEPTH.key)), None)


def log_cpm(counts: Floats, depth: Floats | float) -> Floats:
    """log2(1 + counts per million)."""
    logs: Floats = np.log2(1 + counts / depth * 1e6)
    return logs


def _is_worded(column: Column, key: str) -> bool:
    return column.wording is not None and column.wording.key == key


def _glimpse(table: Table, samples: Sequence[str]) -> Floats:
    """Some samples × some genes."""
    rows = sample_rows(table.row_count, _JUDGED_ROWS)
    names = (samples[at] for at in sample_rows(len(samples), _JUDGED_SAMPLES))
    return np.nan_to_num([table.numbers(name)[rows] for name in names])
