"""Columns of whole numbers that measure nothing: ids, counters, postcodes, years and codes."""

import re

import numpy as np
import polars as pl

from autok_gui.arrays import Floats
from autok_gui.notices import Message, message
from autok_gui.tables.columns.cells import sampled, spread
from autok_gui.tables.columns.names import Hint, hint
from autok_gui.tables.kind import Kind

IDENTIFIER = message("identifier", "It identifies rows and does not measure them.")
DATE = message("date", "It holds dates or times, which would split the rows by when they happened.")
NAMED_LABELS = {
    Hint.POSTCODE: message("postcode", "Postcodes are labels, not amounts."),
    Hint.PHONE: message("phone", "Phone numbers are labels, not amounts."),
}
_COUNTER = message("counter", "It only counts the rows.")
_YEAR = message("year", "It holds calendar years, which say when and not how much.")
CODE = message("code", "Its numbers are codes, not amounts.")
MOST_CATEGORIES = 60
_SAMPLE = 2_000
Verdict = tuple[Kind, Message | None]


def judge_numbers(name: str, cells: pl.Series, values: Floats) -> Verdict:
    """`values` are the column's finite numbers. A measurement gets (NUMBER, None)."""
    sample = values[spread(len(values), _SAMPLE)]
    named = hint(name)
    if (sample != np.round(sample)).any():
        return (Kind.DATE, DATE) if _are_dates(sample, named, whole=False) else (Kind.NUMBER, None)
    written = [
        cell.strip() for cell in sampled(cells.drop_nulls(), _SAMPLE).cast(pl.String).to_list()
    ]
    if named in NAMED_LABELS and np.median(sample) >= (500 if named == Hint.POSTCODE else 1e5):
        return Kind.IDENTIFIER, NAMED_LABELS[named]
    if _share(r".*[^-+−\d\s.,'’()e].*", written) > 0.5:
        return Kind.NUMBER, None
    if _are_years(sample, named):
        return Kind.DATE, _YEAR
    if named != Hint.IDENTIFIER and _are_dates(sample, named, whole=True):
        return Kind.DATE, DATE
    if named == Hint.MEASURE:
        return Kind.NUMBER, None
    return _judge_whole(name, named, written, sample, values)


def _judge_whole(
    name: str, named: Hint | None, written: list[str], sample: Floats, values: Floats
) -> Verdict:
    distinct = len(np.unique(sample))
    few = distinct <= min(MOST_CATEGORIES, len(sample) / 2)
    if _counts_up(values) or (distinct == len(sample) and _is_counter(values)):
        return Kind.IDENTIFIER, _COUNTER
    # “Purchase number” may be a count, and counts are small and repeat.
    may_count = few and sample.min() < 2 and re.search(r"(?i)(?:num|number)$", name)
    if named == Hint.IDENTIFIER and not may_count:
        return Kind.IDENTIFIER, IDENTIFIER
    zero_led = _share(r"'?0[0-9 ]+", written) > 0
    if zero_led or named == Hint.CODE or (named == Hint.CLASS and (few or _same_length(sample))):
        return (Kind.CATEGORY, None) if few else (Kind.IDENTIFIER, CODE)
    if _share(r"'?\+[0-9 ]{8,}", written) > 0.5:
        return Kind.IDENTIFIER, NAMED_LABELS[Hint.PHONE]
    if _are_long_ids(sample) and _share(r"'?[0-9]+(?:\.0)?", written) > 0.9:
        return Kind.IDENTIFIER, IDENTIFIER
    return Kind.NUMBER, None


def _share(pattern: str, cells: list[str]) -> float:
    return len(re.findall(f"(?m)^{pattern}$", "\n".join(cells))) / len(cells)


def are_codes(sample: Floats) -> bool:
    """A few numbers of one length, far apart, that each recur: 236220, 311811, 722511.

    Amounts that recur are rounded, or end as prices do.
    """
    low, high = np.fmin.reduce(sample), np.fmax.reduce(sample)
    if not (100 <= low < high < 10 ** len(f"{low:.0f}") and low.is_integer()):
        return False
    sample = sample[~np.isnan(sample)]
    levels = np.unique(sample)
    if len(levels) < 3 or (levels != np.round(levels)).any():
        return False
    rounded = (levels % (5 if low < 1000 else 50) == 0) | np.isin(levels % 100, (49, 90, 95, 99))
    if low < 1000:
        rounded |= levels % 10 == 9
    step = np.gcd.reduce(np.diff(levels).astype(np.int64))
    sparse = (high - low) / step >= 10 * len(levels)
    return bool(sparse and rounded.mean() < 0.7 and len(sample) >= 5 * len(levels))


def _same_length(sample: Floats) -> bool:
    return bool(sample.min() > 0 and len(f"{sample.min():.0f}") == len(f"{sample.max():.0f}"))


def _are_long_ids(sample: Floats) -> bool:
    """Amounts this large are rounded, or vary in length."""
    rounded = (sample % 100 == 0).mean() > 0.5
    long = sample.min() >= 1e8 and _same_length(sample) and not rounded
    return bool(long or np.median(sample) >= 1e15)


def _counts_up(values: Floats) -> bool:
    """A count that now and then starts again, or slips."""
    return len(values) >= 20 and bool((np.diff(values[:_SAMPLE]) == 1).mean() > 0.9)


def _is_counter(values: Floats) -> bool:
    """All different, though so close together that a measurement would have repeated itself."""
    count, in_order = len(values), np.diff(values)
    if count < 3:
        return False
    if (in_order == in_order[0]).all() and (abs(in_order[0]) == 1 or count >= 10):
        return True
    # The middle half, so that one stray number cannot hide a counter.
    low, high = np.quantile(values, [0.25, 0.75])
    span = 2 * (high - low) + 1
    expected_repeats = count**2 / (2 * span)
    dense = count >= 8 and values.max() - values.min() + 1 == count
    return bool(dense or expected_repeats > 8) and pl.Series(values).n_unique() == count


def _are_years(sample: Floats, named: Hint | None) -> bool:
    if named in (Hint.YEAR, Hint.DATE):
        known = sample[sample != 0]  # 0 often stands for “never”
        return len(known) > 0 and bool(((known >= 1500) & (known <= 2200)).mean() > 0.95)
    return named != Hint.MEASURE and bool(sample.min() >= 1900 and sample.max() <= 2040)


def _are_dates(sample: Floats, named: Hint | None, whole: bool) -> bool:
    if named == Hint.DATE:
        return whole or bool(sample.min() > 1900)  # 2024.07, or Excel's count of days
    if not whole or sample.max() < 190_001 or (named == Hint.MEASURE and len(sample) < 20):
        return False
    for digits_after_month in (0, 2, 6, 8):  # 202407, 20240727, and those with a time
        months, rest = np.divmod(sample, 10**digits_after_month)
        year, month = np.divmod(months, 100)
        day = rest // 10 ** (digits_after_month - 2) if digits_after_month else 1
        valid = (year >= 1900) & (year <= 2100) & (month >= 1) & (month <= 12)
        if (valid & (day >= 1) & (day <= 31)).mean() > 0.95:
            return True
    return False
