"""A table of sums leaves a cell blank where there was nothing to add up, as a pivot table does."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.notices import message
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import currency_signs
from autok_gui.tables.columns.zeros import COMMON_ZEROS, names_amount
from autok_gui.tables.table import Column

_SUM_OF_OTHERS = message("sum_of_others", "It is the sum of the other columns.")
_SAMPLE, _MOST_COMPARED = 2_000, 200
_THIN_TAIL = 0.04  # of a column's values
_TOGETHER = 0.3  # a correlation
_CLEARLY_OPPOSED = 4.5  # standard errors of a correlation


def with_blank_zeros(
    columns: Mapping[str, Column], cells: Mapping[str, pl.Series], parsed: Mapping[str, Floats]
) -> dict[str, Column]:
    """The columns that read differently, if the table is one of sums."""
    names = list(columns)
    rows = spread(len(cells[names[0]]), _SAMPLE)
    has_total = lexicon.says(names[-1], "grand_total")
    is_pivot = has_total or lexicon.says(names[0], "row_labels")
    body = names[1:] if is_pivot else names  # a pivot table's labels may be numbers too
    sample = {name: parsed[name][rows] for name in body if name in parsed}
    if is_pivot:
        total, parts = _parts_of_pivot(sample, has_total)
    else:
        total, parts = None, _parts_without_zeros(sample, cells)
    changed = {
        name: replace(columns[name], notations=(*columns[name].notations, Notation.BLANK))
        for name in parts
        if np.isnan(parsed[name]).any()
    }
    if total and len(parts) == len(sample) - 1:
        changed[total] = replace(columns[total], set_aside=_SUM_OF_OTHERS)
    return changed


def _parts_of_pivot(sample: Mapping[str, Floats], has_total: bool) -> tuple[str | None, list[str]]:
    """Sums are shown by their total or, without one, by being mostly blank."""
    total, parts = _total_and_parts(sample)
    is_sparse = len(sample) > 1 and np.isnan(list(sample.values())).mean() > 0.5
    return total, list(sample) if is_sparse and not has_total else parts


def _parts_without_zeros(sample: Mapping[str, Floats], cells: Mapping[str, pl.Series]) -> list[str]:
    if not any(np.isnan(values).any() for values in sample.values()):
        return []
    _, parts = _total_and_parts(sample)
    is_of_sums = _leave_zeros_out([sample[name] for name in parts])
    return parts if is_of_sums else _bought_by_some(sample, cells) or _tallies(sample)


def _total_and_parts(sample: Mapping[str, Floats]) -> tuple[str | None, list[str]]:
    """A total, and the run of columns beside it that add up to it: no averages do."""
    names = list(sample)
    for at in [at for at, name in enumerate(names) if lexicon.says(name, "total")][-3:]:
        for side in (names[:at][::-1], names[at + 1 :]):
            sums = np.cumsum([np.nan_to_num(sample[name]) for name in side], axis=0)
            for count in range(len(side), 1, -1):
                if np.isclose(sums[count - 1], sample[names[at]], rtol=0.005).mean() > 0.95:
                    return names[at], side[:count]
    return None, []


def _leave_zeros_out(parts: list[Floats]) -> bool:
    """A spreadsheet's sum also skips gaps, but those are few, or stand beside written zeros."""
    values = np.array(parts)
    return bool(parts and np.isnan(values).mean() >= COMMON_ZEROS and not (values == 0).any())


def _bought_by_some(sample: Mapping[str, Floats], cells: Mapping[str, pl.Series]) -> list[str]:
    """Amounts that are blank where others are filled: those who buy wine buy no nappies.

    Gaps fall at random, or together.
    """
    amounts = [
        name
        for name, values in sample.items()
        if 0 < np.isnan(values).mean() < 1
        and not (values <= 0).any()
        and names_amount(name, in_money=bool(currency_signs(cells[name])))
    ]
    if len(amounts) < 3 or not _leave_zeros_out([sample[name] for name in amounts]):
        return []
    blanks = np.isnan([sample[name] for name in amounts[:_MOST_COMPARED]])
    is_opposed = np.corrcoef(blanks).min() * np.sqrt(blanks.shape[1]) < -_CLEARLY_OPPOSED
    return amounts if is_opposed else []


def _tallies(sample: Mapping[str, Floats]) -> list[str]:
    """Counts that are left blank for none: many of 1, and ever fewer up to a top of their own.

    Ratings and codes share their top, and those who skip one of them skip the next.
    """

    def thins_out(values: Floats) -> bool:
        known = values[~np.isnan(values)]
        if not 0 < len(known) <= (1 - COMMON_ZEROS) * len(values) or known.min() != 1:
            return False
        counts = np.unique(known, return_counts=True)[1]
        is_falling = counts[:2].max() == counts.max() and counts[-1] <= _THIN_TAIL * len(known)
        return bool(is_falling and not (known % 1).any())

    labels = "category", "code", "coded", "grade", "rank"
    names = [
        n for n, values in sample.items() if thins_out(values) and not lexicon.says(n, *labels)
    ]
    if len(names) < 3 or len({np.nanmax(sample[name]) for name in names}) < 2:
        return []
    together = np.corrcoef(np.isnan([sample[name] for name in names[:_MOST_COMPARED]]))
    return names if np.median(together[np.triu_indices_from(together, 1)]) < _TOGETHER else []
