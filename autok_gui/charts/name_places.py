"""Where names go on a map so that they cover neither dots nor each other. All in pixels.

This is the greedy method of Yoeli (1972): each name in turn takes its best free position.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.charts.description import Tag

_DOT_RADIUS, _BADGE_RADIUS = 3, 12
_GAP = 7  # between a dot's middle and its name
_FURTHER = (20, 36, 56, 80)  # the gaps tried for a name that must be written
_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


@dataclass(frozen=True)
class PlacedName:
    index: int
    anchor: tuple[float, float]
    middle: tuple[float, float]
    box: tuple[slice, slice]
    leader: tuple[float, float] | None  # where a line from the dot ends, if the name is far off

    def leader_start(self, badges: Floats) -> tuple[float, float]:
        """At the edge of a badge, whose number it would otherwise strike through."""
        way = np.subtract(self.leader or self.anchor, self.anchor)
        is_badge = (np.abs(badges - self.anchor).sum(axis=1) < 1).any()
        x, y = self.anchor + is_badge * _BADGE_RADIUS * way / max(1.0, float(np.hypot(*way)))
        return x, y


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
    # Other dots may be written over as a last resort, but not those that the names are about.
    taken = _covered(shape, badges, _BADGE_RADIUS) | _covered(shape, anchors[:insisted], _GAP - 3)
    dotted = _covered(shape, dots, _DOT_RADIUS)
    placed: list[PlacedName] = []
    for index in np.flatnonzero(((anchors >= 0) & (anchors <= area)).all(axis=1)).tolist():
        gaps = (_GAP, *_FURTHER) if index < insisted else (_GAP,)
        spots = _spots(index, anchors[index], sizes[index], gaps, area)
        free = (s for s in spots if not (dotted[s.box].any() or _clash(taken, s)))
        best = next(free, None)
        if best is None and index < insisted:
            best = min(spots, key=lambda s: (_clash(taken, s), dotted[s.box].sum()), default=None)
        if best is not None:
            taken[best.box] = taken[_leader_pixels(best)] = True
            placed.append(best)
    return placed


def _clash(taken: Bools, name: PlacedName) -> int:
    """How many taken pixels lie under the name and its leader."""
    return int(taken[name.box].sum() + taken[_leader_pixels(name)].sum())


def _leader_pixels(name: PlacedName) -> tuple[Ints, Ints]:
    """From where it leaves the dot's own badge."""
    start = np.array(name.anchor)
    way = np.subtract(name.leader or name.anchor, start)
    length = max(1.0, float(np.hypot(*way)))
    steps = np.arange(math.sqrt(2) * _BADGE_RADIUS + 2, length - 1, 0.5) / length
    x, y = (start + steps[:, None] * way).astype(np.intp).T
    return x, y


def _spots(
    index: int, anchor: Floats, size: Floats, gaps: Sequence[int], area: tuple[float, float]
) -> list[PlacedName]:
    """The positions inside the area, the best first."""
    (x, y), (width, height), spots = anchor.tolist(), size.tolist(), []
    for gap, (across, up) in product(gaps, _DIRECTIONS):
        reach = gap / math.hypot(across, up)
        end = x + across * reach, y + up * reach
        left, top = end[0] + (across - 1) * width / 2, end[1] + (up - 1) * height / 2
        if 0 <= left <= area[0] - width and 0 <= top <= area[1] - height:
            box = slice(round(left), round(left + width)), slice(round(top), round(top + height))
            middle = left + width / 2, top + height / 2
            spots.append(PlacedName(index, (x, y), middle, box, end if gap > _GAP else None))
    return spots


def _covered(shape: tuple[int, int], places: Floats, radius: int) -> Bools:
    covered = np.zeros(shape, bool)
    inside = ((places >= 0) & (places < shape)).all(axis=1)
    for x, y in places[inside].astype(int).tolist():
        covered[max(0, x - radius) : x + radius, max(0, y - radius) : y + radius] = True
    return covered
