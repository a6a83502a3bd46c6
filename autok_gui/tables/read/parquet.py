"""Cells from a Parquet file, with their stored types."""

from pathlib import Path

import polars as pl

from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.tables.options import ReadOptions
from autok_gui.tables.read import limits
from autok_gui.tables.read.grid import READING, NamedColumns

_SAMPLE_ROWS = 1_000
_BATCH_CELLS = 5_000_000


def read_parquet(path: Path, options: ReadOptions, progress: Progress) -> NamedColumns:
    try:
        source = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        rows, width = source.select(pl.len()).collect().item(), len(source.collect_schema())
        limits.check_shape(rows, width)
        limits.check_memory(rows * width * limits.BYTES_A_CELL)
        # Long text packs small, so the whole is judged by its first rows.
        first = source.head(_SAMPLE_ROWS).collect()
        limits.check_memory(first.estimated_size() * rows / max(first.height, 1))
        wanted = min(rows, options.most_rows or rows)
        step = min(_BATCH_CELLS // max(width, 1), wanted) or 1
        parts = []
        for start in range(0, max(wanted, 1), step):
            progress.report(start / max(wanted, 1), READING)
            parts.append(source.slice(start, step).collect())
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise UserError(
            message(
                "damaged_parquet",
                "This Parquet file is damaged or incomplete. Copy or export it again.",
            )
        ) from error
    return NamedColumns(pl.concat(parts), complete=wanted == rows)
