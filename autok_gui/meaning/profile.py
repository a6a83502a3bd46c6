"""What a column's values show, whatever it is called. Each fact is a word that roles.py weighs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
import polars as pl

from autok_gui import lexicon
from autok_gui.arrays import Floats
from autok_gui.assets import RESOURCES
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.columns.dates import fit_dates
from autok_gui.tables.columns.notation import Notation
from autok_gui.tables.columns.numbers import are_plain, is_missing
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import FEW_VALUES, Column, Table, as_text

_SAMPLE, _SHAPES = 2_000, 100
_REMARKS = (Notation.FLAG, Notation.LIMIT, Notation.LABEL)  # a code may carry these too
_SHAPED = {
    "emails": r"\S+@\S+\.\w+",
    "phones": r"'?\+[0-9 -]{8,}|\(?\d{2,4}\)?[- .]\d{3,4}[- .]\d{4}",
    "digits": r".*\d.*",
    "capitalised": r"[^\W\d_a-z][^\s\d]*(?: [^\W\d_a-z][^\s\d]*){1,3}",
    "response_ids": r"R_\w{10,}",  # Qualtrics'
}


@dataclass(frozen=True, eq=False)
class Profile:
    facts: frozenset[str]
    sample: Floats  # the numbers of the same rows in every column; empty for words
    distinct: int = 0  # of whole numbers
    low: float = np.nan
    high: float = np.nan


def profile_columns(table: Table) -> dict[str, Profile]:
    rows = spread(table.row_count, _SAMPLE)
    sample = table.cells if len(rows) == table.row_count else table.cells[rows]
    profiles = {}
    for column, cells in zip(table.columns, sample, strict=True):
        values = _numbers(table, column, cells)
        if values is None:
            profiles[column.name] = Profile(frozenset(_of_words(column, cells)), np.empty(0))
        else:
            profiles[column.name] = _of_numbers(column, cells, values, values[rows])
    return profiles


def _numbers(table: Table, column: Column, cells: pl.Series) -> Floats | None:
    """Also of a column that has been taken for codes, as in a saved project."""
    if column.kind is Kind.NUMBER:
        return table.numbers(column.name)
    is_label = column.kind in (Kind.CATEGORY, Kind.IDENTIFIER, Kind.DATE)
    is_bare = cells.dtype.is_numeric() or (cells.dtype == pl.String and are_plain(cells))
    if is_label and is_bare and cells.count() and not column.value_labels:
        return table.cells[column.name].cast(pl.Float64, strict=False).to_numpy()
    return None


def _of_numbers(column: Column, cells: pl.Series, values: Floats, sample: Floats) -> Profile:
    known = sample[~np.isnan(sample)]
    if len(known) < _SHAPES < len(sample) < len(values):  # mostly blank
        known = values[~np.isnan(values)][:_SAMPLE]
    if not len(known):
        return Profile(frozenset({"numbers"}), sample)
    low, high, mean = known.min(), known.max(), known.mean()
    facts = {
        "numbers": True,
        "dressed": bool(column.unit or column.percent or {*column.notations} - {*_REMARKS}),
        "fractional": (known != np.round(known)).any(),
        "positive": low >= 0,
        "near_one": low >= 0 and 0.9 < mean < 1.1,
        "averages_one": low > 0 and abs(mean - 1) < 0.005,
        "large": mean >= 500,
        "serials": low > 1900,  # 2024.07, or Excel's count of days
    }
    may_tell = cells.dtype == pl.String and not (facts["fractional"] and are_plain(cells))
    written = "\n".join(filter(None, cells.to_list())) if may_tell else ""
    if re.search(r"[^-+\d\s.,e]", written):
        facts["currency"] = cells.str.contains(r"\p{Sc}").any()
        facts["dressed"] |= cells.str.contains(r"[^-+−\d\s.,'’()e]").sum() > cells.count() / 2
    distinct = 0
    if not (facts["dressed"] or facts["fractional"]):
        levels = np.unique(known)
        distinct = len(levels)
        facts |= _of_whole(known, levels, values)
        facts["packed_dates"] = 190_000 < levels[distinct // 2] < 2.2e13 and bool(fit_dates(cells))
        facts["zero_led"] = bool(re.search(r"\n *'?0[0-9][0-9 ]*\n", f"\n{written}\n"))
        facts["phones"] = low > 1e7 and written.count("+") > len(known) / 2
    return Profile(frozenset(f for f, holds in facts.items() if holds), sample, distinct, low, high)


def _of_whole(known: Floats, levels: Floats, values: Floats) -> dict[str, bool]:
    low, high, distinct = levels[0], levels[-1], len(levels)
    few = distinct <= min(FEW_VALUES, len(known) / 2)
    same_length = low > 0 and len(f"{low:.0f}") == len(f"{high:.0f}")
    years = known[known != 0]  # 0 often stands for “never”
    median = np.partition(known, len(known) // 2)[len(known) // 2]
    return {
        "whole": True,
        "few": few,
        "handful": few and distinct <= 7,
        "two": distinct == 2,
        "yes_no": low >= 0 and high <= 1,
        "different": distinct > 0.5 * len(known),
        "dense": 2 * distinct > high - low,
        "same_length": same_length,
        "tally": few and low < 2,
        "skewed": known.mean() > 1.3 * median and not same_length,
        # 1, 1, 2, 3, 3, 3: each thing's rows stand together.
        "runs": low <= 1 and distinct >= 15 and _rises_by_one(values[:_SAMPLE]),
        "counts_up": _counts_up(values, distinct == len(known)),
        "years": median <= 9999
        and len(years) > 0
        and ((years >= 1500) & (years <= 2200)).mean() > 0.95,
        "excel_days": low > 15_000 and high < 55_000,
        "recent_days": low > 36_500 and high < 48_000 and distinct >= 20 and (levels % 10).any(),
        "recent_years": low >= 1900 and high <= 2040,
        # Amounts this large are rounded, or vary in length.
        "long_ids": median >= 1e15
        or (low >= 1e8 and same_length and (known % 100 == 0).mean() <= 0.5),
        "far_apart": same_length and len(known) >= 5 * distinct and _are_far_apart(levels),
    }


def _counts_up(values: Floats, all_different: bool) -> bool:
    """In steps, or all different though so close that a measurement would have repeated itself."""
    if len(values) >= 20 and (np.diff(values[:_SAMPLE]) == 1).mean() > 0.9:
        return True  # it may start again, or slip
    values = values[~np.isnan(values)] if all_different else values[:0]
    count, steps = len(values), np.diff(values)
    if count < 3:
        return False
    if (steps == steps[0]).all() and (abs(steps[0]) == 1 or count >= 10):
        return True
    # The middle half, so that one stray number cannot hide a counter.
    low, high = np.quantile(values, [0.25, 0.75])
    expected_repeats = count**2 / (4 * (high - low) + 2)
    dense = count >= 8 and np.ptp(values) + 1 == count
    return bool(dense or expected_repeats > 8) and pl.Series(values).n_unique() == count


def _rises_by_one(values: Floats) -> bool:
    steps = np.diff(values)
    return bool(((steps == 0) | (steps == 1)).all() and values.mean() > values[-1] / 3 > 4)


def _are_far_apart(levels: Floats) -> bool:
    """As 236220, 311811 and 722511 are. Amounts that recur are rounded, or end as prices do."""
    if len(levels) < 3 or not 100 <= levels[0] < 1e15:
        return False
    rounded = (levels % (5 if levels[0] < 1000 else 50) == 0) | np.isin(
        levels % 100, (49, 90, 95, 99)
    )
    if levels[0] < 1000:
        rounded |= levels % 10 == 9
    step = np.gcd.reduce(np.diff(levels).astype(np.int64))
    return bool(np.ptp(levels) / step >= 10 * len(levels) and rounded.mean() < 0.7)


def _of_words(column: Column, cells: pl.Series) -> Iterator[str]:
    yield column.kind.value
    if column.kind not in (Kind.CATEGORY, Kind.IDENTIFIER, Kind.TEXT) or cells.dtype.is_nested():
        return
    yield "words"
    spellings = (cell.strip() for cell in dict.fromkeys(as_text(cells).to_list()) if cell)
    labels = dict(column.value_labels)
    levels = [labels.get(cell, cell) for cell in islice(filter(None, spellings), _SHAPES)]
    if 0 < len(levels) <= 3:
        meant = [cell for cell in levels if lexicon.means(cell, "no")]
        meant += [cell for cell in levels if not is_missing(cell)]
        tests = {
            "two": len({cell.lower() for cell in meant}) == 2,
            "yes_no": bool(meant) and all(lexicon.means(cell, "yes", "no") for cell in meant),
            "outcomes": any(lexicon.says(cell, "outcome_event") for cell in levels),
        }
        yield from (fact for fact, holds in tests.items() if holds)
    yield from ["several"] * (len(levels) > 6)
    yield from (
        f for f, shape in _SHAPED.items() if _share(levels, re.compile(shape).fullmatch) > 0.5
    )
    # The lists know only common names, so most of a column goes unrecognised.
    yield from ["given_names"] * (len(levels) > 2 and _share(levels, _names_person) >= 0.3)


def _names_person(cell: str) -> bool:
    given = cell.rpartition(",")[2].lower().split()  # “Ann Lee” and “Lee, Ann”
    if len(cell) == 3 and lexicon.says(cell, "short_name"):
        return True
    return 0 < len(given) <= 4 and given[0].rstrip(".") in _first_words()


@cache
def _first_words() -> frozenset[str]:
    names = (RESOURCES / "words" / "given_names.txt").read_text("utf-8").split()
    return frozenset((*names, *lexicon.entries("honorific")))


def _share(levels: Sequence[str], holds: Callable[[str], object]) -> float:
    return sum(bool(holds(level)) for level in levels) / max(1, len(levels))
