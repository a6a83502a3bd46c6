"""L_total against the number of groups."""

import math
from collections.abc import Sequence

import numpy as np

from autok_gui.analysis.describing.summary import alpha_in_digits
from autok_gui.analysis.result import Analysis
from autok_gui.charts.colours import ACCENT, CAUTION, GOOD
from autok_gui.charts.description import Axis, Line, LineChart, Symbol, Tag
from autok_gui.i18n import number, tr
from autok_gui.methods.criterion import CurvePoint, bands, l_total

_MOST_TICKS = 25
_LEAST_SHARE = 1e-9  # of the highest point; zero has no logarithm
_ROOM_FOR_PARTS = 6  # times below the lowest total, which is enough to see the two parts cross
_LEAST_RANGE = 1.25  # or a flat curve would look steep
_PADDING = 0.13


def curve_chart(analysis: Analysis) -> LineChart | None:
    if analysis.alpha is None or len(analysis.curve) < 2:
        return None
    return l_total_chart(analysis.curve, analysis.alpha, analysis.k)


def l_total_chart(
    curve: Sequence[CurvePoint],
    alpha: float,
    k: int,
    *,
    parts: bool = False,
    span: tuple[int, int] | None = None,
) -> LineChart:
    """`span` is the range of k to leave room for, while the curve is still growing.

    The scale is logarithmic, since on a plain one the high end of the range flattens the dip.
    """
    ks = np.array([float(point.k) for point in curve])
    totals = np.array([l_total(point, alpha) for point in curve])
    floor = _LEAST_SHARE * (totals.max() or 1)
    totals = totals.clip(floor)
    banded = {band.k for band in bands(curve)}
    points = [Symbol.DISC if point.k in banded else Symbol.RING for point in curve]
    lines = [Line("", ACCENT, ks, totals, points=points)]
    if parts:
        l1, l2 = np.array([(alpha * each.l1, (1 - alpha) * each.l2) for each in curve]).T
        lines += [
            Line(tr("α·L1: rows to their centre"), GOOD, ks, l1.clip(floor), dashed=True),
            Line(tr("(1 − α)·L2: centre to centre"), CAUTION, ks, l2.clip(floor), dashed=True),
        ]
    return LineChart(
        tr("L_total curve"),
        tr(
            "L_total at α = {alpha}, on a log scale. Lower is better, and the ring marks the "
            "result shown.",
            alpha=alpha_in_digits(alpha),
        ),
        _count_axis(*(span or (curve[0].k, curve[-1].k))),
        _cost_axis(totals.min() / (_ROOM_FOR_PARTS if parts else 1), totals.max()),
        lines,
        ringed=Tag(k, float(totals[ks == k][0]), tr("{k} groups", k=k)),
    )


def _count_axis(low: int, high: int) -> Axis:
    step = math.ceil((high - low + 1) / _MOST_TICKS)
    margin = 0.4 + 0.03 * (high - low)
    ticks = [(k, str(k)) for k in range(low, high + 1, step)]
    return Axis(tr("Number of groups"), ticks, span=(low - margin, high + margin))


def _cost_axis(low: float, high: float) -> Axis:
    high = max(high, _LEAST_RANGE * low)
    values = [float(f"{value:.2g}") for value in np.geomspace(low, high, 3)]
    margin = (high / low) ** _PADDING
    ticks = [(value, number(value)) for value in values]
    return Axis(tr("Score (L_total)"), ticks, span=(low / margin, high * margin), log=True)
