"""An ordered answer as one dimension: its position on the scale."""

from autok_gui.features.encoders.numbers import NumberEncoder
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table


class OrderedEncoder(NumberEncoder):
    """A tick box is a scale of two steps."""

    stored_as = "ordered"
    bounded = True

    @classmethod
    def accepts(cls, table: Table, name: str) -> bool:
        return table.column(name).kind in (Kind.ORDERED, Kind.OPTION)
