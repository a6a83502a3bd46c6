"""Swap rows and columns, for a table that has its samples across the top."""

from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.meaning.kinds import IDENTIFIER, with_meanings_for
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.reshape import assay
from autok_gui.reshape.derived import DESCRIBES, Made, numbers_column, table_of
from autok_gui.reshape.units import Units
from autok_gui.tables.kind import Kind
from autok_gui.tables.read.limits import MAX_COLUMNS
from autok_gui.tables.table import MAX_CATEGORIES, Column, Table, as_text, blank_count
from autok_gui.tables.unique_names import free_name, unique_names

MOST_VARIED = 2_000  # the rows that are kept of a long table
_MOST_ROWS_OF_WORDS = 20
_FEWEST_GENES = 0.25  # of the original's, for a new sample's total to be like theirs
_SWAPPING = message("swapping", "Swapping rows and columns")


def swapped(table: Table, progress: Progress, like: Units | None = None) -> Table:
    """The first column of labels gives the new headers. A row of words becomes a category.

    New samples are swapped `like` the original's: with its genes, and with totals if it has them.
    """
    heading, samples = _layout(table)
    if len(samples) < (1 if like else 3):
        raise UserError(
            message(
                "nothing_to_swap",
                "Swapping needs at least three columns of numbers, one for each thing to group.",
            )
        )
    is_assay = (
        assay.lists_samples(like.records) if like else assay.is_assay(table, heading, samples)
    )
    genes, depths = np.ones(table.row_count, bool), None
    if is_assay and heading:
        samples = [
            name for name in samples if not assay.is_annotation(table.column(name))
        ] or samples
        genes = assay.gene_rows(table, heading)
        if assay.depth_column(like.records) if like else assay.are_reads(table, samples):
            _require_whole_samples(table, like)
            depths = np.array([np.nansum(table.numbers(name)[genes]) for name in samples])
    first, *names = unique_names(["Name", *_headers(table, heading)])
    rows: Ints
    if table.row_count < MAX_COLUMNS:
        rows = np.flatnonzero(genes)
    elif like:
        rows = np.flatnonzero(pl.Series(names).is_in(like.records.cells.columns))
    else:
        rows = _most_varied(table, samples, depths, genes, progress)

    wording = assay.SAMPLE if is_assay else None
    naming = Column(first, Kind.IDENTIFIER, IDENTIFIER, names_rows=True, wording=wording)
    made = [Made(naming, pl.Series(first, samples))]
    if depths is not None:
        name = free_name(assay.DEPTH.template, {first, *names})
        made.append(numbers_column(name, depths, wording=assay.DEPTH, set_aside=DESCRIBES))
    values = np.column_stack([table.numbers(name)[rows] for name in samples])
    for at, row in enumerate(rows.tolist()):
        progress.report(at / len(rows), _SWAPPING)
        name, has_words = names[row], np.isnan(values[at]).mean() > 0.5
        new = _words(table, row, samples, name) if has_words else numbers_column(name, values[at])
        made.append(Made(replace(new.column, short_name=name), new.cells) if is_assay else new)
    records = table_of(table, made, "swapped")
    # A gene's symbol is no word: AGE, REST and MARCH1 mean nothing of the kind.
    return records if is_assay else with_meanings_for(records, records.cells.columns)


def _layout(table: Table) -> tuple[str | None, list[str]]:
    """The column that names the rows, and those that would become rows."""
    shown = [column for column in table.columns if not column.hidden]
    samples = [c.name for c in shown if _is_sample(table, c, is_first=c is shown[0])]
    taken = set(samples)
    return next((c.name for c in shown if c.name not in taken and not c.missing), None), samples


def _headers(table: Table, heading: str | None) -> list[str]:
    if heading is None:
        return [f"Row {row + 1}" for row in range(table.row_count)]
    labels = as_text(table.cells[heading]).replace(dict(table.column(heading).value_labels))
    return labels.fill_null("").str.strip_chars().to_list()


def _most_varied(
    table: Table, samples: list[str], depths: Floats | None, among: Bools, progress: Progress
) -> Ints:
    """In the file's order, with any rows of words. One column at a time, to spare memory."""
    known, means, squares = np.zeros((3, table.row_count))
    for at, name in enumerate(samples):
        progress.report(at / len(samples), _SWAPPING)
        values = table.numbers(name)
        if depths is not None:
            values = assay.log_cpm(values, depths[at] or np.nan)
        known += ~np.isnan(values)
        step = np.nan_to_num(values - means)  # Welford's update
        means += step / known.clip(1)
        squares += step * np.nan_to_num(values - means)
    is_filled = known >= len(samples) / 2
    candidates = np.flatnonzero(among & is_filled)
    variances = squares[candidates] / known[candidates]
    varied = candidates[np.argsort(-variances, kind="stable")[:MOST_VARIED]]
    has_text = table.cells[samples[0]].is_not_null().to_numpy()
    return np.union1d(varied, np.flatnonzero((known == 0) & has_text)[:_MOST_ROWS_OF_WORDS])


def _require_whole_samples(table: Table, like: Units | None) -> None:
    if like and table.row_count < _FEWEST_GENES * like.source.row_count:
        raise UserError(
            message(
                "too_few_genes",
                "“{name}” has {rows} rows and the original {before}, so its samples’ total counts "
                "are not like the original’s. Use the counts of all the genes.",
                name=table.name,
                rows=table.row_count,
                before=like.source.row_count,
            )
        )


def _is_sample(table: Table, column: Column, is_first: bool) -> bool:
    if column.kind is Kind.NUMBER:
        return True
    if is_first or column.date_format or table.cells[column.name].dtype.is_temporal():
        return False
    return bool(np.isfinite(table.numbers(column.name)).mean() >= 0.5)


def _words(table: Table, row: int, samples: list[str], name: str) -> Made:
    cells = pl.Series(name, [table.text(row, sample) or None for sample in samples], pl.String)
    is_category = cells.n_unique() <= min(MAX_CATEGORIES, len(cells) / 2)
    kind = Kind.CATEGORY if is_category else Kind.TEXT
    return Made(Column(name, kind, DESCRIBES, blank_count(cells)), cells)
