"""Find idle columns: those that only blur the groups that other columns hold.

Groups show in a column as humps, or between columns as dependence. A column with neither is idle.
The tests never look at a clustering, so they cannot pick out the columns that flatter one.
"""

from collections.abc import Sequence
from math import erfc, log, sqrt

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.modes import unimodality

FEWEST_ROWS = 50  # with fewer, a telling column too often looks idle
BINS = 5  # enough to see a ring or a chequerboard
STRICT = 0.001  # the chance that unrelated columns give any telling column at all
LENIENT = 0.01  # the share of idle columns among the further ones that are kept
HUMPS = 0.05  # the level at which the telling columns count as showing groups
FAR_OUT = 6.0  # standard deviations; values kept out there are a small group
COMPONENTS = 3  # the directions in which four groups can differ
HARMLESS = 0.15  # a smaller share of idle columns blurs too little to be worth a mistake
SWAMPING = 10  # this many idle columns, if they are also two in three, hide even related ones


def idle_columns(points: Floats, widths: Sequence[int], measured: Bools, bins: Ints) -> Bools:
    """Which columns to set aside. None, unless the others have something to show.

    `points` has NaN for blanks. `measured` marks the columns of numbers, and `bins` holds each
    cell's bin or level, from 0 to BINS − 1, or −1 for a blank.
    """
    nothing = np.zeros(len(widths), bool)
    if len(points) < FEWEST_ROWS:
        return nothing
    column_of = np.repeat(np.arange(len(widths)), widths)
    starts = np.cumsum(widths) - widths
    standard = _standardised(points)
    level = 2 * STRICT / len(widths) ** 2
    if _plainly_related(bins, level).mean() > 1 - HARMLESS:
        return nothing
    pairs = _independence(bins)
    related = pairs.min(axis=1) < level
    if (~related).mean() < HARMLESS:
        return nothing
    one_hump = np.ones(len(widths))
    one_hump[measured] = [unimodality(points[:, start]) for start in starts[measured]]
    telling = related | (one_hump < STRICT / len(widths))
    if not telling.any():
        return nothing

    # The benefit of the doubt: whatever follows the telling columns even faintly is kept.
    components = _components(standard[:, telling[column_of]])
    following = np.minimum.reduceat(_regression(standard, components), starts) * widths
    p_values = np.min([pairs[:, telling].min(axis=1) * telling.sum(), following, one_hump], axis=0)
    idle = _false_discovery_rates(np.where(telling, 0, p_values)) > LENIENT
    idle &= ~(measured & (np.abs(standard).max(axis=0)[starts] > FAR_OUT))
    if idle.mean() < HARMLESS or _hold_something_together(standard[:, starts[idle]]):
        return nothing

    numbers = standard[:, starts[telling & measured]]
    humps = [*one_hump[telling], *map(unimodality, _components(_dequantised(numbers)).T)]
    swamped = swamp(int(idle.sum()), int((~idle).sum())) and (related & measured).sum() > 1
    return idle if min(humps) < HUMPS or swamped else nothing


def swamp(idle: int, telling: int) -> bool:
    """Whether so many idle columns would drown whatever the others hold."""
    return idle >= max(SWAMPING, 2 * telling)


def _standardised(points: Floats) -> Floats:
    known = np.isfinite(points)
    means = np.nansum(points, axis=0) / np.maximum(known.sum(axis=0), 1)
    centred = np.where(known, points - means, 0)
    standard: Floats = centred / np.maximum(centred.std(axis=0), 1e-12)
    return standard


def _dequantised(standard: Floats) -> Floats:
    """Each value spread over its step, since sums of ratings would show a valley at every step."""
    steps = [np.median(np.diff(np.unique(column))) for column in standard.T]
    spread: Floats = np.random.default_rng(0).uniform(-0.5, 0.5, standard.shape) * steps
    return standard + spread


def _plainly_related(bins: Ints, level: float) -> Bools:
    """By correlation, which settles most tables at a small part of the G-tests' cost."""
    standard = _standardised(np.where(bins < 0, np.nan, bins)).astype(np.float32)
    scores = (standard.T @ standard) ** 2 / len(bins)
    np.fill_diagonal(scores, 0)
    related: Bools = scores.max(axis=1) > -2 * np.log(level)  # a bound on the χ² quantile
    return related


def _independence(bins: Ints) -> Floats:
    """The p-value of a G-test for every two columns, with 1 on the diagonal."""
    count = bins.shape[1]
    indicators = (bins[:, None] == np.arange(BINS)[:, None]).reshape(len(bins), -1)
    marks = indicators.astype(np.float32)
    observed = (marks.T @ marks).astype(np.int16).reshape(BINS, count, BINS, count)
    margins = observed.sum(axis=2)  # for each bin of a column, its rows that the other one has
    x_log_x = np.arange(len(bins) + 1) * np.log(np.arange(len(bins) + 1).clip(1))
    own = x_log_x[margins].sum(axis=0)
    joint = sum(x_log_x[part].sum(axis=1) for part in observed)
    g = 2 * (joint - own - own.T + x_log_x[margins.sum(axis=0)])
    g /= 1 + (BINS + 1) ** 2 / (6 * len(bins))  # Williams's correction, for equal bins
    free = np.maximum(np.count_nonzero(margins, axis=0) - 1, 0)
    p_values = np.where(free * free.T > 0, _chi_square_tail((free * free.T).clip(1), g), 1)
    np.fill_diagonal(p_values, 1)
    return p_values


def _components(standard: Floats) -> Floats:
    """The leading principal components, each of unit length."""
    scores, sizes, _ = np.linalg.svd(standard, full_matrices=False)
    return scores[:, :COMPONENTS][:, sizes[:COMPONENTS] > 1e-6]


def _regression(standard: Floats, components: Floats) -> Floats:
    """The p-value of each dimension's regression on the components, by the score test."""
    return _chi_square_tail(components.shape[1], ((components.T @ standard) ** 2).sum(axis=0))


def _chi_square_tail(freedom: int | Ints, values: Floats) -> Floats:
    """By Wilson and Hilferty's cube root. SciPy's takes longer to import than a small table."""
    variance = 2 / (9 * freedom)
    scores = (np.cbrt(values.clip(0) / freedom) - 1 + variance) / np.sqrt(variance)
    known = np.linspace(-6, 12, 181)
    logs = [log(erfc(each / sqrt(2)) / 2) for each in known]
    return np.asarray(np.exp(np.interp(scores, known, logs)))


def _false_discovery_rates(p_values: Floats) -> Floats:
    """Benjamini and Hochberg's. SciPy has it in `stats`, whose import would delay the answer."""
    order = np.argsort(-p_values)
    rates = np.empty_like(p_values)
    rates[order] = np.minimum.accumulate(
        p_values[order] * len(order) / np.arange(len(order), 0, -1)
    )
    return rates


def _hold_something_together(standard: Floats) -> bool:
    """Many faint columns can hold groups between them, and pass the Marchenko–Pastur edge."""
    rows, width = standard.shape
    edge = np.sqrt(rows) + np.sqrt(width)
    return bool(np.linalg.norm(standard, 2) > edge + 1)  # noise all but never passes it by 1
