"""Each group's line over time, and its high and low points in words."""

from collections.abc import Iterator

import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.i18n import mark, number, tr
from autok_gui.reshape.options import RowsAs
from autok_gui.reshape.plan import Series
from autok_gui.reshape.shape_words import typical_line


def every_series(analysis: Analysis) -> list[Series]:
    """Such as boardings and exits, over the same hours."""
    comparison = analysis.units.plan.comparison
    return [comparison.series, *comparison.parallel] if comparison.series else []


def typical_lines(analysis: Analysis, series: Series) -> Floats:
    """By label, and last for all the groups together."""
    labels = analysis.clustering.labels

    def work_out() -> Floats:
        members = [*(labels == label for label in range(analysis.k)), labels >= 0]
        return np.array([typical_line(analysis.table, series, each) for each in members])

    return analysis.clustering.remember(("lines", series.columns), work_out)


def turning_points(analysis: Analysis, label: int) -> Iterator[str]:
    """The peak of each measure, and then its low. Nothing unless rows are compared by shape."""
    measures = every_series(analysis) if analysis.units.rows_as is RowsAs.SHAPE else []
    ends = (
        (1, mark("High point, {step}: {times} times their own average ({all} overall).")),
        (-1, mark("Low point, {step}: {times} times their own average ({all} overall).")),
    )
    for side, template in ends:
        points = []
        for series in measures:
            own, usual = typical_lines(analysis, series)[[label, -1]]
            if np.isfinite(own).any():
                at = int(np.nanargmax(side * own))
                step = f"{series.measure} " * (len(measures) > 1) + series.labels[at]
                points.append((own[at], usual[at], step))
        for times, overall, step in sorted(points, reverse=side > 0):
            yield tr(template, step=step, times=_multiple(times), all=_multiple(overall))


def _multiple(times: float) -> str:
    return number(round(times, 1 if times >= 2 else 2))
