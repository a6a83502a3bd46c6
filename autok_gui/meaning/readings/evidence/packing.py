"""Whether each line of a table is a whole basket."""

from collections.abc import Iterator

import polars as pl

from autok_gui.reshape.unpacking import Packing, product_lists
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_ROWS_JUDGED = 2_000
_FEWEST_PRODUCTS = 8  # the answers of a rating scale also recur from column to column
_MOST_WORDS = 6  # in a product's name, on average
_LABELS = (Kind.TEXT, Kind.CATEGORY, Kind.IDENTIFIER, Kind.CHOICES)


def find_packing(table: Table, is_asked: bool) -> Packing | None:
    """Unasked, only where the table holds nothing else to find groups in."""
    usable = set(table.default_columns())
    for packing in _candidates(table, is_asked):
        if (is_asked or usable <= {*packing.columns}) and _holds_baskets(table, packing):
            return packing
    return None


def _candidates(table: Table, is_asked: bool) -> Iterator[Packing]:
    shown = [each for each in table.columns if not each.hidden]
    # Baskets differ in size, so from left to right the columns have ever more blanks.
    run = shown[-1:]
    for column in shown[-2::-1]:
        if column.missing > run[0].missing or not run[0].missing:
            break
        run.insert(0, column)
    if len(run) > 2 and run[0].kind in _LABELS and run[-1].missing > table.row_count / 2:
        earlier = [each for each in shown[: -len(run)] if each.kind in _LABELS]
        # Where every basket has two or three products, the first columns are all full.
        for start in range(max(0, len(earlier) - 8), len(earlier) + 1):
            yield Packing(tuple(each.name for each in (*earlier[start:], *run)))
    for column in shown:
        if column.kind is Kind.TEXT or (is_asked and column.kind in _LABELS):
            yield from (Packing((column.name,), each) for each in column.separator or "|;,")


def _holds_baskets(table: Table, packing: Packing) -> bool:
    """Lists of several lengths, in which the same short names come first and later."""
    head = table.cells.head(_ROWS_JUDGED)
    first = head[packing.columns[0]]
    if packing.separator and (
        first.dtype != pl.String or not first.str.contains(packing.separator, literal=True).any()
    ):
        return False
    lists = product_lists(head, packing)
    products, sizes = lists.explode().drop_nulls(), lists.list.len()
    if (sizes > 1).sum() < len(head) / 4 or sizes.filter(sizes > 0).n_unique() < 3:
        return False
    # A basket holds a product once, where ratings and a day's activities repeat.
    is_set = lists.list.n_unique().sum() >= 0.9 * len(products)
    is_short = products.str.count_matches(r"\S+").sum() <= _MOST_WORDS * len(products)
    recur = _FEWEST_PRODUCTS <= products.n_unique() <= len(products) / 2
    later = lists.list.slice(1).explode().drop_nulls().unique()
    leading = lists.list.first().drop_nulls().unique()
    return is_set and is_short and recur and leading.is_in(later.implode()).sum() > len(leading) / 2
