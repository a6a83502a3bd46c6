"""Where names go on a map so that they cover neither dots nor each other. All in pixels.

This is the greedy method of Yoeli (1972): each name in turn takes its best free position.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Bools, Floats
from autok_gui.charts.description import Tag

_DOT_RADIUS, _BADGE_RADIUS = 3, 12
_GAP = 7  # between a dot's middle and its name
_FURTHER = (20, 36, 56, 80)  # the gaps tried for a name that must be written
_DIRECTIONS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True)
class PlacedName:
    index: int
    middle: tuple[float, float]
    leader: tuple[float, float] | None  # where a line from the dot ends, if the name is far off


def places_of(tags: Sequence[Tag]) -> Floats:
    return np.array([(tag.x, tag.y) for tag in tags], float).reshape(-1, 2)


def place_names(
    anchors: Floats,
    sizes: Floats,
    insisted: int,
    *,
    area: tuple[float, float],
    dots: Floats,
    badges: Floats,
) -> list[PlacedName]:
    """Names of these widths and heights beside their anchors, inside an area from (0, 0)."""
    shape = (max(1, int(area[0])), max(1, int(area[1])))
    written = _covered(shape, badges, _BADGE_RADIUS)
    dotted = _covered(shape, dots, _DOT_RADIUS)
    placed = []
    for index in np.flatnonzero(((anchors >= 0) & (anchors <= area)).all(axis=1)).tolist():
        gaps = np.repeat([_GAP, *_FURTHER] if index < insisted else [_GAP], len(_DIRECTIONS))
        directions = np.resize(_DIRECTIONS, (len(gaps), 2))
        ends = anchors[index] + directions * (gaps / np.hypot(*directions.T))[:, None]
        middles = ends + directions * sizes[index] / 2
        corners = np.hstack([middles - sizes[index] / 2, middles + sizes[index] / 2])
        inside = np.flatnonzero((corners[:, :2] >= 0).all(1) & (corners[:, 2:] <= area).all(1))
        boxes = corners.round().astype(int).tolist()
        spots = {
            at: np.s_[boxes[at][0] : boxes[at][2], boxes[at][1] : boxes[at][3]] for at in inside
        }
        best = next(
            (at for at, s in spots.items() if not (dotted[s].any() or written[s].any())), None
        )
        if best is None and index < insisted:
            best = min(spots, key=lambda at: written[spots[at]].sum(), default=None)
        if best is not None:
            written[spots[best]] = True
            leader = tuple(ends[best]) if gaps[best] > _GAP else None
            placed.append(PlacedName(index, tuple(middles[best]), leader))
    return placed


def _covered(shape: tuple[int, int], places: Floats, radius: int) -> Bools:
    covered = np.zeros(shape, bool)
    inside = ((places >= 0) & (places < shape)).all(axis=1)
    for x, y in places[inside].astype(int).tolist():
        covered[max(0, x - radius) : x + radius, max(0, y - radius) : y + radius] = True
    return covered
