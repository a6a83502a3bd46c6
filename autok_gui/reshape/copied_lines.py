"""Find orders that are listed twice, as where two exports overlap."""

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, sample_rows
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table

_ROWS = 20_000
_FEWEST_ORDERS = 3
_MOSTLY, _FEW = 0.9, 0.1


def copied_lines(records: Table, order: str) -> Bools:
    """The second copy of each such order's lines.

    A till also writes two equal lines for two equal items, but then not for the whole basket.
    """
    none, rows = np.zeros(records.row_count, bool), sample_rows(records.row_count, _ROWS)
    shown = (
        c for c in records.columns if not c.hidden and c.meaning.role is not Role.EARLIER_RESULT
    )
    cells = records.cells.select(
        c.name for c in shown if not records.cells[c.name].dtype.is_nested()
    )
    if not cells[rows].hash_rows().is_duplicated().any():
        return none
    lines = pl.DataFrame({"order": records.cells[order], "line": cells.hash_rows()})
    lines = lines.with_columns(
        times=pl.len().over("line"), earlier=pl.int_range(pl.len()).over("line")
    )
    times, is_doubled = pl.col("times"), (pl.col("times") % 2 == 0).all()
    orders = (
        lines.drop_nulls()
        .group_by("order")
        .agg(doubled=is_doubled, most=times.max(), is_basket=pl.n_unique("line") > 1)
        .sort("order")
    )
    suspects, is_copied = orders.filter(pl.col("most") > 1), pl.col("doubled")
    if orders["is_basket"].sum() >= _FEWEST_ORDERS:
        telling = suspects.filter("is_basket")["doubled"]
        is_copied &= pl.col("is_basket") | is_copied.shift(1) | is_copied.shift(-1)
    elif len(suspects) < _FEW * len(orders) and suspects["most"].max() == 2:
        telling = suspects["doubled"]
    else:  # tickets often come in pairs, but not order after order
        telling = orders["doubled"].shift(-1, fill_value=True).filter(orders["doubled"])
    if len(telling) < _FEWEST_ORDERS or telling.sum() < _MOSTLY * len(telling):
        return none
    in_copied_order = pl.col("order").is_in(orders.filter(is_copied)["order"].implode())
    is_copy = (in_copied_order & (2 * pl.col("earlier") >= times)).fill_null(False)
    return lines.select(is_copy).to_series().to_numpy()
