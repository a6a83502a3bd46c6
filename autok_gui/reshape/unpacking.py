"""A table with a whole basket on each line becomes a line for each product in each basket."""

from dataclasses import dataclass

import polars as pl

from autok_gui.notices import Message, message
from autok_gui.reshape.derived import DESCRIBES, Made, table_of
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Meaning, Role
from autok_gui.tables.table import Column, Table, as_text

_BASKET, _PRODUCT = message("basket", "Basket"), message("product", "Product")


@dataclass(frozen=True)
class Packing:
    columns: tuple[str, ...]  # with a product in each, or one with a list of them
    separator: str = ""


def product_lists(cells: pl.DataFrame, packing: Packing) -> pl.Series:
    text = pl.DataFrame([as_text(cells[name]) for name in packing.columns])
    if packing.separator:
        lists = text.to_series().str.split(packing.separator)
    else:
        lists = text.select(pl.concat_list(pl.all())).to_series()
    product = pl.element().str.strip_chars()
    return lists.list.eval(product.filter(product != "")).fill_null([])


def unpacked(table: Table, packing: Packing) -> Table:
    """A basket is called by the number of its row."""
    basket, product = _BASKET.template, _PRODUCT.template
    lines = pl.DataFrame({product: product_lists(table.cells, packing)}).with_row_index(basket, 1)
    lines = lines.explode(product).drop_nulls()

    def made(title: Message, of: str) -> Made:
        meaning = Meaning(Role.IDENTIFIER, of, sure=1.0, concepts=(of,))
        column = Column(title.template, Kind.IDENTIFIER, DESCRIBES, meaning=meaning, wording=title)
        return Made(column, lines[title.template].cast(pl.String))

    return table_of(table, [made(_BASKET, "order"), made(_PRODUCT, "product")], "unpacked")
