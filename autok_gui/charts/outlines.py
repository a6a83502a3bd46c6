"""Lines around the groups on the map, for when the dots' colours show something else."""

from collections.abc import Collection

import contourpy
import numpy as np

from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats
from autok_gui.charts.description import Line
from autok_gui.charts.map_layout import MapLayout

_ROWS_LOOKED_AT = 30_000
_ENOUGH = 1000  # of a group's rows, for a steady outline
_HELD = 0.9  # the share of a group's rows that its outline surrounds
# In widths of the map. A narrower kernel circles single dots, and a wider one fills in a ring.
_KERNEL = (0.015, 0.04)
_CELL = 0.0125
_GRID = np.arange(-0.125, 1.125, _CELL)  # with room for a kernel at the map's edge


def group_outlines(
    analysis: Analysis, layout: MapLayout, without: Collection[int] = ()
) -> list[Line]:
    """Each group's highest density region (Hyndman 1996), by a Gaussian kernel estimate."""
    home, rows = layout.home, layout.cloud.order[:_ROWS_LOOKED_AT]
    corner = np.array([home.left, home.bottom])
    size = np.array([home.right, home.top]) - corner
    places = (layout.cloud.places(slice(_ROWS_LOOKED_AT)) - corner) / size
    labels = np.where((np.abs(places - 0.5) < 0.51).all(1), analysis.clustering.labels[rows], -1)
    lines = []
    for group in analysis.groups:
        if group.label not in without and len(members := places[labels == group.label][:_ENOUGH]):
            for loop in _loops(members):
                x, y = (corner + loop * size).T
                lines.append(Line("", group.colour, x, y))
    return lines


def _loops(members: Floats) -> list[Floats]:
    from scipy.ndimage import gaussian_filter

    kernel = np.clip(members.std(axis=0) * len(members) ** (-1 / 6), *_KERNEL)  # Scott's rule
    cells = np.searchsorted(_GRID, members - _CELL / 2)
    counts = np.zeros((len(_GRID), len(_GRID)))
    np.add.at(counts, (cells[:, 1], cells[:, 0]), 1)
    density = gaussian_filter(counts, kernel[::-1] / _CELL, mode="constant")
    # Somewhat lower, so that the line passes outside the dots and not through them.
    level = 0.6 * np.quantile(density[cells[:, 1], cells[:, 0]], 1 - _HELD)
    return [
        np.asarray(loop) for loop in contourpy.contour_generator(_GRID, _GRID, density).lines(level)
    ]
