"""Millions of dots as one image. After one pass over the points, the work is per pixel."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.charts.cloud import Bounds, Cloud
from autok_gui.methods.partition import blocks

NOTHING = -1
# Points outside the view pile up on the rim of this margin, too far out for their dots to show.
_MARGIN = 8


class Raster:
    """The pixel that each point falls on, for one view. Row 0 is at the bottom."""

    def __init__(self, cloud: Cloud, view: Bounds, width: int, height: int) -> None:
        self._shape = height + 2 * _MARGIN, width + 2 * _MARGIN
        left, bottom = cloud.origin
        self._pixels = np.empty(len(cloud.order), np.intp)
        for part in blocks(len(cloud.order), 4):  # small enough to stay in the cache
            up = _along(cloud.y[part], view.bottom - bottom, view.top - bottom, height)
            across = _along(cloud.x[part], view.left - left, view.right - left, width)
            self._pixels[part] = up * self._shape[1] + across
        counts = np.bincount(self._pixels, minlength=np.prod(self._shape))
        self._counts = counts.astype(np.int32).reshape(self._shape)
        self.visible_count = int(self._counts[1:-1, 1:-1].sum())

    def visible(self) -> Ints:
        in_view = np.pad(np.ones(np.subtract(self._shape, 2), bool), 1).ravel()
        return np.flatnonzero(in_view[self._pixels]) if self.visible_count else np.arange(0)

    def uppermost(self, radius: float, points: Ints | None = None) -> Ints:
        """For each pixel, the last of `points` whose dot covers it, or NOTHING."""
        last = np.full(self._shape, NOTHING, np.int32)
        if points is None:
            last.ravel()[self._pixels] = np.arange(len(self._pixels), dtype=np.int32)
        else:
            last.ravel()[self._pixels[points]] = points
        return _spread(last, radius, np.maximum)

    def crowding(self, radius: float) -> Ints:
        """For each pixel, how many dots cover it."""
        return _spread(self._counts, radius, np.add)


def _along(offsets: Floats, low: float, high: float, pixels: int) -> Ints:
    scale = pixels / ((high - low) or 1.0)
    with np.errstate(over="ignore"):
        places = offsets - np.float32(low - _MARGIN / scale)
        places *= np.float32(scale)
    return np.clip(places, 0, pixels + 2 * _MARGIN - 1, out=places).astype(np.int32)


def _spread(image: Ints, radius: float, combine: np.ufunc) -> Ints:
    """Combine each pixel with those within `radius`, and cut off the margin."""
    height, width = np.subtract(image.shape, 2 * _MARGIN)
    reach = range(-int(radius), int(radius) + 1)
    first, *others = (
        image[_MARGIN + up :, _MARGIN + across :][:height, :width]
        for up in reach
        for across in reach
        if up**2 + across**2 <= radius**2
    )
    spread = first.copy()
    for shifted in others:
        combine(spread, shifted, out=spread)
    return spread
