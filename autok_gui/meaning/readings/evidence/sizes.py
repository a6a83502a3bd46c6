"""What the overall size of rows has to do with their groups."""

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Table

_ROWS = 5_000
_ENOUGH_COLUMNS = 200
_WINDOWS = (4, 8, 16, 32)  # across the range: wide ones for few rows, narrow for tight groups
_VALLEY = 0.3  # of the lower of the peaks on its two sides
_SURE = 3.6  # standard errors, since many windows are tried; no valley in 1,800 normal samples
_SMALLEST_GROUP = 0.08
_SIZES_VARY, _SIZES_APART = 1.3, 1.5
_VISIBLE = 0.05  # of a row's average
# How much of the groups' differences one factor must explain. Two columns agree easily.
_ONLY_SIZE, _ONLY_SIZE_OF_TWO = 0.8, 0.98


def levels_hold_groups(table: Table, columns: tuple[str, ...]) -> bool:
    """Whether the rows' averages fall into crowds with real gaps between them."""
    values = _sample(table, columns)
    known = np.isfinite(values).sum(axis=1)
    levels = np.nansum(values, axis=1)[known > 0] / known[known > 0]
    if (levels >= 0).all():
        levels = np.log(levels[levels > 0])
    return len(levels) > 0 and _has_valley(np.sort(levels))


def _has_valley(ordered: Floats) -> bool:
    """A window that holds far fewer values than one on each side, by a Poisson test."""
    low, high = np.quantile(ordered, [0.02, 0.98])
    centres = np.linspace(low, high, 100)
    below = np.searchsorted(ordered, centres) / len(ordered)
    is_inside = np.minimum(below, 1 - below) >= _SMALLEST_GROUP
    for windows in _WINDOWS:
        reach = (high - low) / windows / 2
        starts, ends = (np.searchsorted(ordered, centres + each) for each in (-reach, reach))
        counts = ends - starts
        peaks = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
        is_sure = peaks - counts > _SURE * np.sqrt(peaks + counts)
        if (is_inside & is_sure & (counts <= _VALLEY * peaks)).any():
            return True
    return False


def size_factors(table: Table, columns: tuple[str, ...], labels: Ints) -> Floats | None:
    """Each group's size, as a log, if its means are near enough another's times one factor."""
    amounts = [table.column(name) for name in columns]
    if len(amounts) < 2 or any(c.kind is not Kind.NUMBER or c.percent for c in amounts):
        return None
    values, labels = _sample(table, columns), labels[sample_rows(table.row_count, _ROWS)]
    groups, sizes = np.unique(labels[labels >= 0], return_counts=True)
    if len(groups) < 2 or (values < 0).any():
        return None
    values = np.where(np.isnan(values), 0, values)
    means = np.array([values[labels == group].mean(axis=0) for group in groups])
    means = means[:, means.any(axis=0)]
    # The small addition keeps a column that is zero in one group from deciding everything.
    logs = np.log(means + 1e-3 * means.mean(axis=0))
    factors: Floats = logs.mean(axis=1)
    if np.ptp(factors) < np.log(_SIZES_APART):
        return None
    # A few rows of next to nothing would outweigh all that sets the large groups apart.
    large = sizes >= _SMALLEST_GROUP * sizes.sum()
    explained = min(_share_of_size(logs, sizes), _share_of_size(logs[large], sizes[large]))
    return factors if explained >= (_ONLY_SIZE if len(columns) > 2 else _ONLY_SIZE_OF_TWO) else None


def _share_of_size(logs: Floats, sizes: Ints) -> float:
    """Of the differences between groups' mean logs."""
    if len(logs) < 2:
        return 1.0
    logs = logs - np.average(logs, axis=0, weights=sizes)
    return float(sizes @ logs.mean(axis=1) ** 2 / (sizes @ (logs**2).mean(axis=1)))


def are_counts_of_one_size(table: Table, columns: tuple[str, ...]) -> bool:
    """Whether whole numbers rise and fall together, as those of large and small towns do."""
    if len(columns) < 3 or any(table.column(name).kind is not Kind.NUMBER for name in columns):
        return False
    is_whole = not (_sample(table, columns[:_ENOUGH_COLUMNS]) % 1 > 0).any()
    return is_whole and _size_explains(table, columns, _ONLY_SIZE, _SIZES_APART)


def sizes_differ(table: Table, columns: tuple[str, ...]) -> bool:
    """As the populations of towns do, and pupils' total marks do not."""
    return _size_explains(table, columns, 0.5, _SIZES_APART)


def size_hides_shapes(table: Table, columns: tuple[str, ...]) -> bool:
    """Whether rows differ most by one factor of size, and beneath it by more than noise."""
    if not _size_explains(table, columns, 0.5, _SIZES_VARY):
        return False
    values = _sample(table, columns)
    logs = np.log1p(values[(values >= 0).all(axis=1)])
    shapes = logs - logs.mean(axis=1, keepdims=True)
    first, *rest, _ = np.linalg.eigvalsh(np.cov(shapes.T))[::-1]
    # Noise alone takes the first variance up to the edge of the Marchenko–Pastur law.
    by_chance = np.mean([first, *rest]) * (1 + np.sqrt(len(rest) / len(logs))) ** 2
    return bool(first > by_chance and first > len(columns) * _VISIBLE**2)


def _size_explains(table: Table, columns: tuple[str, ...], share: float, factor: float) -> bool:
    values = _sample(table, columns[:_ENOUGH_COLUMNS])
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) < 2 or (values < 0).any():
        return False
    logs = np.log1p(values)
    size = logs.mean(axis=1).var()
    return bool(size > np.log(factor) ** 2 and size >= share * logs.var(axis=0).mean())


def _sample(table: Table, columns: tuple[str, ...]) -> Floats:
    rows = sample_rows(table.row_count, _ROWS)
    return np.column_stack([table.numbers(name)[rows] for name in columns])
