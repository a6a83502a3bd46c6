"""What the owner wants to change, such as churn or spend: each group's rate or mean."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.i18n import number, percent
from autok_gui.insight.grouped_rows import ratio, without_noise
from autok_gui.insight.phrases import mentioned, uncapitalised, with_unit
from autok_gui.insight.privacy import FEWEST_PEOPLE

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True, eq=False)
class Estimates:
    """Arrays are by label, NaN where a group has too few values."""

    values: Floats
    lows: Floats  # of the confidence interval
    highs: Floats
    overall: float  # of the rows that have a group
    is_rate: bool
    differs: Bools  # from the other groups together, beyond chance


@dataclass(frozen=True, eq=False)
class Outcome(Estimates):
    column: str
    title: str
    in_percent: bool
    unit: str

    @property
    def in_text(self) -> str:
        words = self.title if self.title.startswith("“") else uncapitalised(self.title)
        return words if self.is_rate else mentioned(words, self.title)

    def text(self, value: float) -> str:
        if math.isnan(value):
            return "–"
        if self.in_percent:
            return percent(value)
        # To the same decimal place for all, at which the groups' range has two figures.
        spread = float(np.nanmax(self.values) - np.nanmin(self.values))
        digits = magnitude(value) - magnitude(spread) + 2 if value and spread > 0 else 3
        return with_unit(number(value, min(max(digits, 1), 6)), self.unit)


def magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def estimate(values: Floats, labels: Ints, k: int, weights: Floats | None) -> Estimates:
    """Wilson's interval for values of 0 and 1, and Student's for others. Blanks are left out.

    Under a survey weight, rows count by their effective number (Kish, 1965).
    """
    members = np.bincount(labels[labels >= 0], minlength=k)
    counted = (labels >= 0) & np.isfinite(values)
    values, labels = values[counted], labels[counted]
    weights = np.ones(len(values)) if weights is None else weights[counted]
    is_rate = bool(((values == 0) | (values == 1)).all())
    overall = float(ratio(weights @ values, weights.sum()))
    offsets = values - overall
    parts = weights, weights**2, weights * offsets, weights * offsets**2
    sums = np.array([np.bincount(labels, each, k) for each in parts], float)
    sizes, gaps, variances = _moments(sums)
    rest_sizes, rest_gaps, rest_variances = _moments(sums.sum(axis=1, keepdims=True) - sums)
    apart = np.abs(gaps - rest_gaps)

    scale = float(np.abs(values).mean()) if len(values) else 0
    means = without_noise(ratio(np.bincount(labels, weights * values, k), sums[0]), scale)
    # The mean of the few who have a value, in a larger group, would give theirs away.
    counts = np.bincount(labels, minlength=k)
    means[counts < np.minimum(FEWEST_PEOPLE, members)] = np.nan
    if is_rate:
        spare = _Z**2 / sizes
        middles = (means + spare / 2) / (1 + spare)
        margins = np.sqrt(spare * (means * (1 - means) + spare / 4)) / (1 + spare)
        lows, highs = ((middles + side * margins).round(12) + 0.0 for side in (-1, 1))
        errors = np.sqrt(overall * (1 - overall) * (1 / sizes + 1 / rest_sizes))
        p_values = np.array([2 * NormalDist().cdf(-z) for z in ratio(apart, errors)])
    else:
        from scipy.special import stdtr, stdtrit

        margins = stdtrit(sizes - 1, (1 + CONFIDENCE) / 2) * np.sqrt(variances / sizes)
        lows, highs = means - margins, means + margins
        errors = np.sqrt(variances / sizes + rest_variances / rest_sizes) + 1e-9 * scale
        p_values = 2 * stdtr(np.minimum(sizes, rest_sizes) - 1, -ratio(apart, errors))
    differs = p_values * (k if k > 2 else 1) < 1 - CONFIDENCE
    differs &= np.isfinite(means)
    overall = float(without_noise(np.array(overall), scale))
    return Estimates(means, lows, highs, overall, is_rate, differs)


def _moments(sums: Floats) -> tuple[Floats, Floats, Floats]:
    """The effective number of rows, their mean and their variance."""
    mass, squared_mass, first, second = sums
    sizes, means = ratio(mass**2, squared_mass), ratio(first, mass)
    spread = np.maximum(ratio(second, mass) - means**2, 0)
    return np.where(sizes > 0, sizes, np.nan), means, ratio(spread * sizes, (sizes - 1).round(9))
