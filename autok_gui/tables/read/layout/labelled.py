"""Rows with a word such as Total or Average. That alone is no proof: a firm may be called Total."""

import re
from collections.abc import Callable

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.tables.read.layout.parents import Subtotal

_SUM = (
    r"(?:grand ?|sub-? ?)?total(?:s|e|es|t)?|totaal|sum|summe|suma|somme|soma|gesamt\w*|insgesamt"
    r"|zwischensumme|celkem|razem|toplam|итого?|всего"
    r"|[합총소누] *계|총 *합계?|合 *[計计]|[総總小总][計计]"
)
_MEAN = r"averages?|avg|mean|mittelwert|durchschnitt|moyenne|среднее|평 *균|平均"
_STATISTIC = (
    rf"{_MEAN}|all|overall|median|min(?:imum)?|max(?:imum)?|count|sd|st\.? ?dev"
    r"|std\.?(?: dev)?|standard deviation"
    r"|계|전 *체|전 *국|중앙값|최[대소댓솟]값?|표준 ?편차|計"
)
_LABEL = rf"(?i)(?:^|[ (\[*])(?:{_SUM}|{_STATISTIC})(?:$|[ :()\]*])|[합총소]계|평균$"
_MEAN_LABEL = rf"(?i)(?:^|[ (\[*])(?:{_MEAN})(?:$|[ .:()\]*])|평균$"
_SUM_LABEL = rf"(?i)^\W*(?:{_SUM})\W*$"
_SUBTOTAL_LABEL = r"(?i)\bsub-? ?total|grand total|zwischensumme|[소합총] *계\W*$|小計"
_COUNT_LABEL = r"(?i)^\W*(?:n|responses|(?:응답자?|사례|표본) ?수)\W*$"
_EDGE_ROWS = 8
_SMALL = 20  # ratings and counts below this equal a sum or a mean by chance


def names_a_sum(cells: pl.Series) -> Bools:
    return _matching([cells], _LABEL, len(cells))


def without_summary_words(label: str) -> str:
    """“North” for “North total”."""
    words = rf"(?i)(?:^|\b)(?:{_SUM}|{_MEAN}|계)(?: (?:for|of))?(?:\b|$)|[합총소]계$|평균$"
    return re.sub(words, "", label).strip(" :-–()[]*")


def mark_labelled(
    found: Bools, labels: list[pl.Series], numbers: list[Floats]
) -> list[list[Subtotal]]:
    count = len(found)
    counts = _count_rows(labels, numbers)
    rows = np.union1d(np.flatnonzero(_matching(labels, _LABEL, count) & ~found), counts)
    if not len(rows):
        return []
    texts = [column.gather(rows) for column in labels]
    sums = _subtotals(rows, numbers)
    found[rows] = _matching(texts, _SUBTOTAL_LABEL, len(rows))
    found[[section.row for section in sums]] = True
    means = _section_means(rows[_matching(texts, _MEAN_LABEL, len(rows))], numbers, found)
    found[[section.row for section in means]] = True
    plain_sum = _matching(texts, _SUM_LABEL, len(rows))
    edge = _at_edge(rows, count)
    rest = ~found
    rest[rows[edge]] = False
    if edge.any() and rest.sum() > 1:
        columns = [values[rest] for values in numbers]
        own = _has_own_label(texts, [column.filter(rest) for column in labels])
        for row, is_sum, is_own in zip(rows[edge], plain_sum[edge], own[edge], strict=True):
            cells = [values[row] for values in numbers]
            found[row] |= _is_summary(cells, columns, is_sum) if is_own else _is_sum(cells, columns)
    found[counts] = True
    return [sums or means]


def _count_rows(labels: list[pl.Series], numbers: list[Floats]) -> Ints:
    """N also means no, so at the foot of a table it must hold about the number of rows."""
    count = len(numbers[0])
    tail = np.arange(max(count - _EDGE_ROWS, 0), count)
    named = _matching([column.gather(tail) for column in labels[:1]], _COUNT_LABEL, len(tail))
    values = np.array([column[tail] for column in numbers])
    is_count = (values >= count / 2) & (values < count) & (values % 1 == 0)
    is_highest = values >= np.array([np.fmax.reduce(column) for column in numbers])[:, None]
    return tail[named & ((is_count & is_highest).mean(axis=0) > 0.5)] if named.any() else tail[:0]


def mark_further_statistics(found: Bools, labels: list[pl.Series]) -> None:
    """Rows such as “SD”, that come next to a summary row wherever they come at all."""
    for column in labels if found.any() else ():
        named = column.str.contains(rf"(?i)^\W*(?:{_STATISTIC})\W*$").fill_null(False).to_numpy()
        runs = np.cumsum(~(named | found))
        beside = np.isin(runs, runs[found])
        for name in column.filter(named & ~found).unique():
            rows = (column == name).fill_null(False).to_numpy()
            found |= rows & (rows.sum() > 1 and beside[rows].all())


def plain_totals(labels: list[pl.Series]) -> Ints:
    count = len(labels[0]) if labels else 0
    rows = np.flatnonzero(_matching(labels, _SUM_LABEL, count))
    return rows if list(rows) == [count - 1] else rows[:0]


def _matching(columns: list[pl.Series], pattern: str, count: int) -> Bools:
    found = np.zeros(count, bool)
    for column in columns:
        found |= column.str.contains(pattern).fill_null(False).to_numpy()
    return found


def _has_own_label(texts: list[pl.Series], ordinary: list[pl.Series]) -> Bools:
    """A label that ordinary rows have too, such as “Not at all” or “Average”, is a value."""
    own = [
        text.str.contains(_LABEL) & ~text.is_in(others.drop_nulls().implode())
        for text, others in zip(texts, ordinary, strict=True)
    ]
    found: Bools = np.any([each.fill_null(False).to_numpy() for each in own], axis=0)
    return found


def _at_edge(rows: Ints, count: int) -> Bools:
    """In an unbroken run of labelled rows at the top or the bottom."""
    order = np.arange(len(rows))
    top = (rows == order) & (rows < _EDGE_ROWS)
    bottom = (count - rows == len(rows) - order) & (count - rows <= _EDGE_ROWS)
    edge: Bools = top | bottom
    return edge


def is_close(value: Floats | float, wanted: Floats | float, share: float = 0.002) -> Bools:
    return np.asarray((np.abs(value - wanted) <= share * np.abs(wanted)) & (wanted != 0))


def _subtotals(rows: Ints, numbers: list[Floats]) -> list[Subtotal]:
    """Those that add up the rows between them and the next labelled row."""
    bounds = np.concatenate([[-1], rows, [len(numbers[0])]])
    lengths = np.diff(bounds) - 1
    votes, telling = np.zeros((2, len(rows))), np.zeros(len(rows), bool)
    for values in numbers:
        running = np.concatenate([[0], np.nancumsum(values)])
        between = running[bounds[1:]] - running[bounds[:-1] + 1]
        agree = np.array([is_close(values[rows], side) for side in (between[:-1], between[1:])])
        votes += agree
        telling |= agree.any(axis=0) & _is_telling(values[rows])
    filled = sum(~np.isnan(values[rows]) for values in numbers)
    adds_up: Bools = votes.max(axis=0) >= np.maximum(filled / 2, 1)
    several = np.where(votes.argmax(axis=0), lengths[1:], lengths[:-1]) > 1
    # Among many rows with such a label, a few add up by chance, and more repeat a neighbour.
    sure = several & adds_up & (telling | (adds_up.mean() >= 0.75))
    return _sections(bounds, adds_up, votes) if sure.mean() >= 0.3 else []


def _is_telling(values: Floats) -> Bools:
    telling: Bools = (np.abs(values) >= _SMALL) | (values % 1 > 0)
    return telling


def _section_means(rows: Ints, numbers: list[Floats], found: Bools) -> list[Subtotal]:
    """Those that hold the means of the rows between them and the next of `rows`."""
    if len(rows) < 2:
        return []
    bounds = np.concatenate([[-1], rows, [len(found)]])
    votes = np.zeros((2, len(rows)))
    for values in numbers:
        counted = ~found & ~np.isnan(values)
        running = np.pad(
            np.cumsum([np.where(counted, values, 0), counted], axis=1), [(0, 0), (1, 0)]
        )
        sums, counts = running[:, bounds[1:]] - running[:, bounds[:-1] + 1]
        means = sums / np.where(counts > 2, counts, np.nan)
        # Whole numbers are often a rounded mean by chance, so rounding must cost little.
        most = 0.05 * np.nanstd(values)
        for side, mean in enumerate((means[:-1], means[1:])):
            rounded = np.any([mean.round(digits) == values[rows] for digits in range(3)], axis=0)
            rounded &= abs(mean - values[rows]) < most
            votes[side] += is_close(values[rows], mean) | rounded
    filled = sum(~np.isnan(values[rows]) for values in numbers)
    agrees: Bools = votes[votes.sum(axis=1).argmax()] > filled / 2
    telling = np.any([_is_telling(values[rows]) for values in numbers], axis=0)
    sure = (agrees & telling).sum() >= max(0.6 * len(rows), 2)
    return _sections(bounds, agrees, votes) if sure else []


def _sections(bounds: Ints, chosen: Bools, votes: Floats) -> list[Subtotal]:
    """`votes` are for the rows above, and for the rows below, each of the inner `bounds`."""
    starts = np.arange(len(chosen)) + votes.argmax(axis=0)
    return [
        Subtotal(int(bounds[at + 1]), range(bounds[starts[at]] + 1, bounds[starts[at] + 1]))
        for at in np.flatnonzero(chosen)
    ]


def _is_sum(row: list[float], columns: list[Floats]) -> bool:
    sums = is_close(np.array(row), np.array([np.nansum(column) for column in columns]))
    return bool(sums.sum() > np.isfinite(row).sum() / 2)


def _is_summary(row: list[float], columns: list[Floats], labelled_sum: bool) -> bool:
    pairs = [
        (value, known)
        for value, column in zip(row, columns, strict=True)
        if not np.isnan(value) and len(known := column[~np.isnan(column)]) > 1
    ]
    if not pairs:
        return labelled_sum
    if not labelled_sum and len(pairs) < 3 and not _is_telling(np.array(row)).any():
        return False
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
    return bool(is_close(shown, exact) or (rounded and abs(exact - shown) < 0.1 * known.std()))
