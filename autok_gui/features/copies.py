"""Find columns that say the same thing, such as a height in centimetres and in inches.

Spearman's correlation is used because it ignores units and log scales, and because groups alone
hardly raise it: k groups strung along a diagonal give only 1 − 1/k².
"""

from collections.abc import Mapping

import numpy as np
import polars as pl

from autok_gui.arrays import Floats, Ints

COPY = (
    0.998  # what is left is rounding; the lengths of a crab's shell, at 0.995, still tell species
)
NEAR_COPY = 0.95  # nine tenths of the variation is shared
# Below this share of the columns, near-copies cannot outvote the rest. They are then mostly
# different measures of a real trait, and weighing them down made labelled tables worse.
SWAYING = 0.25
FEWEST_SHARED_ROWS = 20  # with fewer, unrelated columns can agree by luck


def ranks_of(values: Floats) -> Floats:
    """Each column's mid-ranks as shares from 0 to 1, with NaN for blanks."""
    frame = pl.from_numpy(values, orient="row").fill_nan(None)
    return frame.select((pl.all().rank() - 0.5) / pl.all().count()).to_numpy()


def rank_correlations(ranks: Floats) -> Floats:
    """Between every two columns, over the rows that have both; 0 if those are under half."""
    known = np.isfinite(ranks).astype(np.float32)
    centred = np.nan_to_num(ranks - 0.5).astype(np.float32)
    if known.all():
        shared, squares = np.array(len(ranks)), (centred**2).sum(axis=0, keepdims=True)
    else:
        shared, squares = known.T @ known, known.T @ centred**2
    correlations = centred.T @ centred / np.sqrt(np.maximum(squares * squares.T, 1e-12))
    return np.where(shared >= max(FEWEST_SHARED_ROWS, len(ranks) / 2), correlations, 0)


def copied_numbers(correlations: Floats, blanks: Ints) -> dict[int, int]:
    """For each copy, the column that stands for it: the fullest of its kind, then the first."""
    same = np.abs(correlations) >= COPY
    originals: dict[int, int] = {}
    for column in np.argsort(blanks, kind="stable").tolist():
        for other in np.flatnonzero(same[column]).tolist() if column not in originals else ():
            originals.setdefault(other, column)
    return {copy: original for copy, original in originals.items() if copy != original}


def copied_categories(levels: Mapping[str, Ints]) -> dict[str, str]:
    """For each category that only relabels an earlier one, such as a code for a name, that one."""
    seen: dict[bytes, str] = {}
    copies = {}
    for name, codes in levels.items():
        _, first_rows, level_of = np.unique(codes, return_index=True, return_inverse=True)
        original = seen.setdefault(first_rows[level_of].tobytes(), name)
        if original != name and len(first_rows) > 1:
            copies[name] = original
    return copies


def near_copies(correlations: Floats, columns: int) -> dict[int, list[int]]:
    """For each column whose near-copies would sway the groups of so many `columns`, those."""
    close = np.abs(correlations) >= NEAR_COPY
    swaying = close.sum(axis=1, keepdims=True) > SWAYING * columns
    close &= swaying | swaying.T
    np.fill_diagonal(close, False)
    return {int(i): np.flatnonzero(close[i]).tolist() for i in np.flatnonzero(close.any(axis=1))}
