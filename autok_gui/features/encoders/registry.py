"""The kinds of encoder. A column gets the first that accepts it."""

from autok_gui.features.encoders.base import BalancedEncoder
from autok_gui.features.encoders.categories import CategoryEncoder
from autok_gui.features.encoders.choices import ChoiceEncoder
from autok_gui.features.encoders.numbers import NumberEncoder
from autok_gui.features.encoders.ordered import OrderedEncoder
from autok_gui.features.encoders.text import TextEncoder
from autok_gui.tables.table import Table

EncoderType = type[NumberEncoder] | type[BalancedEncoder]

ENCODERS: list[EncoderType] = [
    NumberEncoder,
    OrderedEncoder,
    ChoiceEncoder,
    TextEncoder,
    CategoryEncoder,
]


def encoder_type(table: Table, name: str) -> EncoderType:
    return next(kind for kind in ENCODERS if kind.accepts(table, name))
