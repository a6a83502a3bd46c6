"""An order of the rows that follows from their values, so that sorting a table changes nothing."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Ints
from autok_gui.features.encoders.numbers import NumberEncoder
from autok_gui.features.encoders.registry import encoder_type
from autok_gui.progress import Progress
from autok_gui.tables.table import Table

# A total that was added up in another order differs in its last bits.
_NOISY_BITS = 20
_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio, which spreads bits well


def canonical_order(table: Table, columns: Sequence[str], progress: Progress) -> Ints:
    """By a hash of each row. Only rows that are equal in these columns keep the file's order."""
    hashes = np.zeros(table.row_count, np.uint64)
    for name in sorted(columns):
        progress.check()
        if issubclass(encoder_type(table, name), NumberEncoder):
            values = table.numbers(name) + 0.0  # −0 becomes 0
            values[np.isnan(values)] = np.inf  # NaN has many bit patterns
            bits = values.view(np.uint64)
            bits += 1 << (_NOISY_BITS - 1)
            bits >>= _NOISY_BITS
        else:
            bits = table.categories(name)[0].astype(np.uint64)
        hashes += bits
        hashes *= _ODD
        hashes ^= hashes >> 29
    # With each row's position in the low bits, a plain sort does the work of a stable argsort.
    low = np.uint64((1 << table.row_count.bit_length()) - 1)
    hashes *= _ODD
    hashes &= ~low
    hashes |= np.arange(table.row_count, dtype=np.uint64)
    hashes.sort()
    return (hashes & low).astype(np.intp)
