"""Total, subtotal and average rows. A label alone is no proof: a firm may be called Total."""

from collections.abc import Callable

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.tables.columns.cells import spread

_SUM = (
    r"(?:grand ?|sub-? ?)?total(?:s|e|es|t)?|totaal|sum|summe|suma|somme|soma|gesamt\w*|insgesamt"
    r"|zwischensumme|celkem|razem|toplam|итого?|всего"
    r"|[합총소누] *계|총 *합계?|合 *[計计]|[総總小总][計计]"
)
_STATISTIC = (
    r"all|overall|average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|sd|st\.? ?dev"
    r"|std\.?(?: dev)?|standard deviation|mittelwert|durchschnitt|moyenne|среднее"
    r"|계|전 *체|전 *국|평 *균|중앙값|최[대소댓솟]값?|표준 ?편차|平均|計"
)
_LABEL = rf"(?i)(?:^|[ (\[*])(?:{_SUM}|{_STATISTIC})(?:$|[ :()\]*])|[합총소]계"
_SUM_LABEL = rf"(?i)^\W*(?:{_SUM})\W*$"
_SUBTOTAL_LABEL = r"(?i)\bsub-? ?total|grand total|zwischensumme|[소합총] *계\W*$|小計"
_EDGE_ROWS = 8
_MOST_COLUMNS = 12


def find_totals(labels: list[pl.Series], numbers: list[Floats]) -> Ints:
    """Positions of summary rows, given the columns that could name them and the numbers."""
    if not numbers:
        return _plain_totals(labels)
    count = len(numbers[0])
    numbers = [values for values in numbers if _varies(values)][:_MOST_COLUMNS]
    if count < 4 or not numbers:
        return np.empty(0, np.int64)
    rows = np.flatnonzero(_matching(labels, _LABEL, count))
    texts = [column.gather(rows) for column in labels]
    found = np.zeros(count, bool)
    if len(rows):
        found[rows] = _matching(texts, _SUBTOTAL_LABEL, len(rows)) | _are_subtotals(rows, numbers)
        plain_sum = _matching(texts, _SUM_LABEL, len(rows))
        edge = _at_edge(rows, count)
        rest = np.ones(count, bool)
        rest[rows[edge]] = False
        rest &= ~found
        if edge.any() and rest.sum() > 1:
            columns = [values[rest] for values in numbers]
            # A label that is common in the table, such as a rating of “Average”, is a value.
            for row, is_sum in zip(rows[edge], plain_sum[edge], strict=True):
                found[row] |= _is_summary([values[row] for values in numbers], columns, is_sum)
    for row in _ends(found):
        found[row] = _is_unlabelled_sum(row, numbers, found)
    return np.flatnonzero(found)


def _plain_totals(labels: list[pl.Series]) -> Ints:
    count = len(labels[0]) if labels else 0
    rows = np.flatnonzero(_matching(labels, _SUM_LABEL, count))
    return rows if list(rows) == [count - 1] else rows[:0]


def _varies(values: Floats) -> bool:
    sample = values[spread(len(values), 500)]
    return len(np.unique(sample[~np.isnan(sample)])) > 1


def _matching(columns: list[pl.Series], pattern: str, count: int) -> Bools:
    found = np.zeros(count, bool)
    for column in columns:
        found |= column.str.contains(pattern).fill_null(False).to_numpy()
    return found


def _at_edge(rows: Ints, count: int) -> Bools:
    """In an unbroken run of labelled rows at the top or the bottom."""
    order = np.arange(len(rows))
    top = (rows == order) & (rows < _EDGE_ROWS)
    bottom = (count - rows == len(rows) - order) & (count - rows <= _EDGE_ROWS)
    edge: Bools = top | bottom
    return edge


def _ends(found: Bools) -> tuple[int, int]:
    return int(found.argmin()), len(found) - 1 - int(found[::-1].argmin())


def _close(value: Floats | float, wanted: Floats | float, share: float = 0.002) -> Bools:
    return np.asarray((np.abs(value - wanted) <= share * np.abs(wanted)) & (wanted != 0))


def _are_subtotals(rows: Ints, numbers: list[Floats]) -> Bools:
    """Does each row add up the two or more rows between it and the labelled row next to it?"""
    bounds = np.concatenate([[-1], rows, [len(numbers[0])]])
    long_enough = np.diff(bounds) > 2
    votes = np.zeros((2, len(rows)))
    for values in numbers:
        running = np.concatenate([[0], np.nancumsum(values)])
        between = np.where(long_enough, running[bounds[1:]] - running[bounds[:-1] + 1], np.nan)
        votes += [_close(values[rows], between[:-1]), _close(values[rows], between[1:])]
    filled = sum(~np.isnan(values[rows]) for values in numbers)
    adds_up: Bools = votes.max(axis=0) >= np.maximum(filled / 2, 1)
    # Among many rows with such a label, a few add up by chance.
    return adds_up if adds_up.mean() >= 0.3 else np.zeros_like(adds_up)


def _is_summary(row: list[float], columns: list[Floats], labelled_sum: bool) -> bool:
    pairs = [
        (value, known)
        for value, column in zip(row, columns, strict=True)
        if not np.isnan(value) and len(known := column[~np.isnan(column)]) > 1
    ]
    if not pairs:
        return labelled_sum
    if labelled_sum and any(abs(value) > 1.5 * np.abs(known).max() for value, known in pairs):
        return True
    statistics: list[Callable[[Floats], float]] = [np.sum, np.mean, np.median, np.min, np.max, len]
    statistics.append(lambda known: float(np.std(known, ddof=1)))
    for statistic in statistics:
        agree = sum(_rounds_to(float(statistic(known)), value, known) for value, known in pairs)
        if agree > len(pairs) * (0.4 if labelled_sum else 0.7):
            return True
    return False


def _rounds_to(exact: float, shown: float, known: Floats) -> bool:
    rounded = any(round(exact, digits) == shown for digits in range(4))
    return bool(_close(shown, exact) or (rounded and abs(exact - shown) < 0.1 * known.std()))


def _is_unlabelled_sum(row: int, numbers: list[Floats], found: Bools) -> bool:
    """A first or last row such as “World”, or one with no name, that adds up all the others."""
    filled = [values for values in numbers if not np.isnan(values[row])]
    sample = spread(len(found), 200)
    sample = sample[~found[sample] & (sample != row)]
    largest = [values for values in filled if not (values[sample] >= values[row]).any()]
    if found[row] or len(sample) < 4:
        return bool(found[row])
    sums = sum(
        bool(_close(values[row], np.nansum(values[~found]) - values[row])) for values in largest
    )
    return sums >= 2 or (sums == 1 and len(filled) <= 2 and len(sample) >= 10)
