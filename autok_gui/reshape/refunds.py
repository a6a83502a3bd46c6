"""Some exports record one refund twice: on the sale's line, and as a line of its own."""

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints


def repeating_lines(
    units: Ints, orders: pl.Series | None, taken_off: Floats, paid_back: Floats
) -> Ints:
    """The lines that pay a unit back what is taken off one of its lines, or one of its orders."""
    lines = pl.DataFrame({"unit": units, "taken": taken_off, "paid": paid_back}).with_row_index()
    order = pl.lit(None) if orders is None else orders.cast(pl.String)
    lines = lines.fill_nan(0).with_columns(order=pl.coalesce(order, pl.format("#{}", "index")))
    sales, refunds = (
        lines.filter(pl.col(name) > 0).select("index", "unit", "order", amount=name)
        for name in ("taken", "paid")
    )
    found = []
    for ones, others in (("index", "index"), ("order", "index"), ("order", "order")):
        pairs = _sums(sales, ones).join(_sums(refunds, others), ["unit", "amount", "nth"])
        sold, paid = (pairs[name].explode().drop_nulls() for name in ("lines", "lines_right"))
        sales = sales.filter(~pl.col("index").is_in(sold.implode()))
        refunds = refunds.filter(~pl.col("index").is_in(paid.implode()))
        found.append(paid.to_numpy())
    return np.concatenate(found)


def _sums(lines: pl.DataFrame, by: str) -> pl.DataFrame:
    """Equal sums of one unit are numbered, so that each pairs with one other at most."""
    sums = lines.group_by("unit", key=by, maintain_order=True).agg(
        pl.sum("amount").round(2), lines="index"
    )
    return sums.with_columns(nth=pl.int_range(pl.len()).over("unit", "amount"))
