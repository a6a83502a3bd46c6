"""Rows that are pictures: finding the columns that hold a square image's pixels."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.tables.table import Table

_PIXEL_WORD = re.compile(r"pix|(?<![a-z])px|픽셀|화소")
_SMALLEST_NAMED_SIDE = 3
_SMALLEST_SIDE = 6
_ROWS_LOOKED_AT = 200
_LEAST_SMOOTHNESS = 0.15  # survey answers have none, and a series in time has less than none

_found: WeakKeyDictionary[Table, dict[str, tuple[str, ...]]] = WeakKeyDictionary()


def picture_side(table: Table, columns: Sequence[str]) -> int | None:
    """Pixels along each side, if most of `columns` belong to a square picture."""
    return math.isqrt(len(pixel_columns(table, columns))) or None


def pixel_columns(table: Table, columns: Sequence[str]) -> tuple[str, ...]:
    """All the picture's columns, with those not clustered on, such as corners that never vary."""
    stem = _shared_stem(tuple(columns))
    if stem is None:
        return ()
    by_stem = _found.setdefault(table, {})
    if stem not in by_stem:
        by_stem[stem] = _square_among(table, stem)
    return by_stem[stem]


def pictures(table: Table, columns: Sequence[str], rows: Ints) -> Floats:
    """Rows × side × side, from 0 for the paper to 1 for the fullest ink."""
    names = pixel_columns(table, columns)
    usual = _pixels(table, names, _spread_rows(table))
    low, high = usual.min(), usual.max()
    ink = np.clip((_pixels(table, names, rows) - low) / (high - low or 1), 0, 1)
    # Strokes lie on a plain ground, which is mostly 0. In photographs, high values are bright.
    strokes = np.mean(usual == low) > 0.3
    shades: Floats = ink if strokes else 1 - ink
    return shades


@lru_cache(maxsize=4)
def _shared_stem(columns: tuple[str, ...]) -> str | None:
    stems = Counter(map(_stem, columns))
    return next((stem for stem, count in stems.items() if count > len(columns) / 2), None)


def _stem(name: str) -> str:
    return re.sub(r"\d+", "#", name.lower())


def _square_among(table: Table, stem: str) -> tuple[str, ...]:
    names = tuple(column.name for column in table.columns if _stem(column.name) == stem)
    side = math.isqrt(len(names))
    if len(names) == side**2 and side >= _SMALLEST_NAMED_SIDE and _PIXEL_WORD.search(stem):
        return names
    if side < _SMALLEST_SIDE or len(names) > side**2 + 1:
        return ()
    rows = _spread_rows(table)
    if len(names) > side**2:
        # With no header, the picture's label is one more column: the end less like its neighbour.
        ends = [table.numbers(name)[rows] for name in (*names[:2], *names[-2:])]
        first, _, last = np.nansum(np.abs(np.diff(ends, axis=0)), axis=1)
        names = names[1:] if first > last else names[:-1]
    return names if _smoothness(_pixels(table, names, rows)) > _LEAST_SMOOTHNESS else ()


def _smoothness(images: Floats) -> float:
    """How much better pixels that touch correlate than those half a line apart."""
    images = images - images.mean(axis=0)
    down, across = images[:, 1:] * images[:, :-1], images[:, :, 1:] * images[:, :, :-1]
    apart = images * np.roll(images, images.shape[2] // 2, axis=2)
    return float((min(down.mean(), across.mean()) - apart.mean()) / (images.var() or 1))


def _spread_rows(table: Table) -> Ints:
    return np.arange(0, table.row_count, math.ceil(table.row_count / _ROWS_LOOKED_AT))


def _pixels(table: Table, names: Sequence[str], rows: Ints) -> Floats:
    side = math.isqrt(len(names))
    values = np.column_stack([table.numbers(name)[rows] for name in names])
    return np.nan_to_num(values).reshape(len(rows), side, side)
