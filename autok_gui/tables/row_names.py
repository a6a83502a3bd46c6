"""Tell apart rows of one name, such as six districts called 중구."""

from collections.abc import Sequence

import polars as pl

_MOST_ROWS = 200_000  # the window waits for this


def qualifiers(names: pl.Series, labels: Sequence[pl.Series]) -> dict[int, str]:
    """For each row whose name is shared, its cell in the first of `labels` that settles most."""
    if len(names) > _MOST_ROWS or not labels:
        return {}
    rows = (names.is_duplicated() & names.is_not_null()).arg_true()
    if not 0 < len(rows) < len(names) / 2:
        return {}

    def told_apart(label: pl.Series) -> int:
        return pl.DataFrame([names.gather(rows), label.gather(rows)]).n_unique()

    best = max(labels, key=told_apart)
    if told_apart(best) == names.gather(rows).n_unique():
        return {}
    cells = zip(rows, best.gather(rows).cast(pl.String).str.strip_chars(), strict=True)
    return {row: cell for row, cell in cells if cell}
