"""Total, subtotal and average rows. A label alone is no proof: a firm may be called Total."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
import polars as pl

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.tables.columns.cells import spread
from autok_gui.tables.read.layout.aggregates import among_countries, summary_block
from autok_gui.tables.read.layout.outlined import outlined_sections
from autok_gui.tables.read.layout.parents import Section, find_parents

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
_EDGE_ROWS = 8
_MOST_COLUMNS = 12
_MOST_REPORT_ROWS = 100_000  # a longer table is a list of records, not a report with parent rows
_MOST_PARTS = 4  # such as everyone, men and women


@dataclass(frozen=True, eq=False)
class Totals:
    rows: Ints
    levels: tuple[list[Section], ...] = ()  # the subtotals among them, the innermost first


def find_totals(labels: list[pl.Series], numbers: list[Floats], gaps: Mapping[int, str]) -> Totals:
    """Summary rows, given the columns that could name them and the numbers.

    `gaps` has the rows that follow a blank line or a heading, with the heading's text.
    """
    if not numbers:
        return Totals(_plain_totals(labels))
    count = len(numbers[0])
    numbers = list(islice(filter(_varies, numbers), _MOST_COLUMNS))
    if count < 4 or not numbers:
        return Totals(np.empty(0, np.int64))
    found = np.zeros(count, bool)
    levels: list[list[Section]] = []
    if labels:
        found |= among_countries(labels)
        found[summary_block(labels, numbers, gaps)] = True
        levels = _mark_labelled(found, labels, numbers)
    if labels and count <= _MOST_REPORT_ROWS and not found.all():
        parents = _mark_parents(found, labels, numbers)
        levels = (parents or _mark_outlined(found, labels, numbers)) + levels
        _mark_further_statistics(found, labels)
    for row in _ends(found):
        found[row] = _is_unlabelled_sum(row, numbers, found)
    return Totals(np.flatnonzero(found), tuple(levels))


def names_a_sum(cells: pl.Series) -> Bools:
    return _matching([cells], _LABEL, len(cells))


def without_summary_words(label: str) -> str:
    """“North” for “North total”."""
    words = rf"(?i)(?:^|\b)(?:{_SUM}|{_MEAN}|계)(?: (?:for|of))?(?:\b|$)|[합총소]계$|평균$"
    return re.sub(words, "", label).strip(" :-–()[]*")


def _mark_labelled(
    found: Bools, labels: list[pl.Series], numbers: list[Floats]
) -> list[list[Section]]:
    count = len(found)
    rows = np.flatnonzero(_matching(labels, _LABEL, count) & ~found)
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
        # A label that is common in the table, such as a rating of “Average”, is a value.
        for row, is_sum in zip(rows[edge], plain_sum[edge], strict=True):
            found[row] |= _is_summary([values[row] for values in numbers], columns, is_sum)
    return [sums or means]


def _mark_parents(
    found: Bools, labels: list[pl.Series], numbers: list[Floats]
) -> list[list[Section]]:
    """Where each place has a row for everyone, for men and for women, the three go together."""
    rows = np.flatnonzero(~found)
    values = np.column_stack(numbers)[rows]
    period = _cycle([column.gather(rows) for column in labels])
    blocks = rows.reshape(-1, period)
    levels = []
    for level in find_parents(values[::period]):
        found[blocks[[section.row for section in level]]] = True
        levels.append(_in_table(level, blocks))
    return levels


def _mark_outlined(
    found: Bools, labels: list[pl.Series], numbers: list[Floats]
) -> list[list[Section]]:
    rows = np.flatnonzero(~found)
    sections = outlined_sections(
        [column.gather(rows) for column in labels], np.column_stack(numbers)[rows]
    )
    found[rows[[section.row for section in sections]]] = True
    return [_in_table(sections, rows[:, None])]


def _in_table(sections: list[Section], blocks: Ints) -> list[Section]:
    """`blocks` has, for each position that the sections count, its rows in the table."""
    return [
        Section(int(blocks[row, 0]), range(blocks[members[0], 0], blocks[members[-1], -1] + 1))
        for row, members in sections
    ]


def _mark_further_statistics(found: Bools, labels: list[pl.Series]) -> None:
    """Rows such as “SD”, that come next to a summary row wherever they come at all."""
    for column in labels if found.any() else ():
        named = column.str.contains(rf"(?i)^\W*(?:{_STATISTIC})\W*$").fill_null(False).to_numpy()
        runs = np.cumsum(~(named | found))
        beside = np.isin(runs, runs[found])
        for name in column.filter(named & ~found).unique():
            rows = (column == name).fill_null(False).to_numpy()
            found |= rows & (rows.sum() > 1 and beside[rows].all())


def _cycle(labels: list[pl.Series]) -> int:
    """How many labels a column repeats in turn; 1 if none does."""
    for column in labels:
        period = column.n_unique()
        in_turn = 1 < period <= _MOST_PARTS and len(column) % period == 0 and len(column) > period
        if in_turn and not column.has_nulls() and column[period:].equals(column[:-period]):
            return period
    return 1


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


def _subtotals(rows: Ints, numbers: list[Floats]) -> list[Section]:
    """Those that add up the rows between them and the next labelled row."""
    bounds = np.concatenate([[-1], rows, [len(numbers[0])]])
    lengths = np.diff(bounds) - 1
    votes = np.zeros((2, len(rows)))
    for values in numbers:
        running = np.concatenate([[0], np.nancumsum(values)])
        between = running[bounds[1:]] - running[bounds[:-1] + 1]
        votes += [_close(values[rows], between[:-1]), _close(values[rows], between[1:])]
    filled = sum(~np.isnan(values[rows]) for values in numbers)
    adds_up: Bools = votes.max(axis=0) >= np.maximum(filled / 2, 1)
    several = np.where(votes.argmax(axis=0), lengths[1:], lengths[:-1]) > 1
    # Among many rows with such a label, a few add up by chance, and more repeat a neighbour.
    return _sections(bounds, adds_up, votes) if (adds_up & several).mean() >= 0.3 else []


def _section_means(rows: Ints, numbers: list[Floats], found: Bools) -> list[Section]:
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
            votes[side] += _close(values[rows], mean) | rounded & (abs(mean - values[rows]) < most)
    filled = sum(~np.isnan(values[rows]) for values in numbers)
    agrees: Bools = votes[votes.sum(axis=1).argmax()] > filled / 2
    return _sections(bounds, agrees, votes) if agrees.sum() >= max(0.6 * len(rows), 2) else []


def _sections(bounds: Ints, chosen: Bools, votes: Floats) -> list[Section]:
    """`votes` are for the rows above, and for the rows below, each of the inner `bounds`."""
    starts = np.arange(len(chosen)) + votes.argmax(axis=0)
    return [
        Section(int(bounds[at + 1]), range(bounds[starts[at]] + 1, bounds[starts[at] + 1]))
        for at in np.flatnonzero(chosen)
    ]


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
