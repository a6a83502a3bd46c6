"""The silhouette plot, and the distances off which a method's reach is read."""

import numpy as np

from autok_gui.analysis.describing.cards import Card, group_cards
from autok_gui.analysis.describing.quality import silhouette_in_words
from autok_gui.analysis.result import Analysis
from autok_gui.charts.colours import INK
from autok_gui.charts.description import Axis, Line, LineChart, Ticks
from autok_gui.i18n import percent, tr
from autok_gui.insight.scores import Silhouette
from autok_gui.methods.extras import NeighbourCurve
from autok_gui.progress import Progress

_STEPS = 600  # along a whole chart, which is about one for each pixel
_GAP = 0.012  # between groups, as a share of the width
_BETWEEN_NUMBERS = 0.06


def neighbour_chart(analysis: Analysis, reach: float | None = None) -> LineChart | None:
    """`reach` is where the line stands, if not where it did in the fit."""
    curve = analysis.fitted.extra(NeighbourCurve)
    if curve is None:
        return None
    level = curve.level if reach is None else reach
    shares = np.linspace(0, 1, min(_STEPS, len(curve.distances)))
    distances = np.quantile(curve.distances, shares)
    # A few far rows would flatten the rest of the curve.
    top = max(1.2 * float(np.quantile(curve.distances, 0.995)), 1.35 * level)
    across = tr("Rows, by the reach they need to take in {n} rows", n=curve.neighbours)
    return LineChart(
        tr("Distance to neighbours"),
        tr("The dashed line is eps. Rows under it are crowded enough to found a group."),
        Axis(across, [(share, percent(share)) for share in (0.25, 0.5, 0.75)], span=(0, 1)),
        Axis(tr("Reach"), span=(0, top)),
        [Line("", INK, shares, distances)],
        level=level,
    )


def silhouette_chart(analysis: Analysis, progress: Progress) -> LineChart | None:
    found = analysis.clustering.silhouette(progress)
    if found is None:
        return None
    meaning = tr("Rows near 1 sit well inside their group, and rows near 0 on a border.")
    if analysis.method.follows_shapes:
        meaning = tr("It favours round groups, so rings and crescents score badly.")
    lines, ticks = _outlines(found, group_cards(analysis))
    return LineChart(
        tr("Silhouette plot"),
        f"{silhouette_in_words(found)} {meaning}",
        Axis(tr("Rows of each group"), ticks, span=(-0.01, 1.01)),
        Axis(tr("Silhouette"), span=(min(0, float(found.values.min())) - 0.03, 1.03)),
        lines,
        level=found.mean,
    )


def _outlines(found: Silhouette, cards: list[Card]) -> tuple[list[Line], Ticks]:
    """A group's width is its share of the rows, whatever its share of the sample."""
    gap, sizes = min(_GAP, 0.2 / len(cards)), np.array([card.size for card in cards])
    widths = np.maximum(sizes / sizes.sum(), gap)
    widths *= (1 - gap * (len(cards) - 1)) / widths.sum()
    lines, ticks = [], list[tuple[float, str]]()
    for card, width, end in zip(cards, widths, np.cumsum(widths + gap) - gap, strict=True):
        values = np.sort(found.values[found.labels == card.label])
        steps = min(len(values), max(2, round(_STEPS * width)))
        heights = values[np.linspace(len(values) - 1, 0, steps).round().astype(int)]
        edges = np.linspace(end - width, end, steps + 1).repeat(2)
        lines.append(Line("", card.colour, edges, np.r_[0, heights.repeat(2), 0], filled=True))
        if not ticks or end - width / 2 - ticks[-1][0] >= _BETWEEN_NUMBERS:
            ticks.append((end - width / 2, card.badge))
    return lines, ticks
