"""Rows that have a latitude and a longitude, and the coasts and frontiers to draw under them."""

import math
from functools import cache

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.assets import RESOURCES
from autok_gui.charts.cloud import Bounds
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Table

BORDERS_FILE = RESOURCES / "maps" / "borders.npz"
STEPS_A_DEGREE = 100

_MOST_LATITUDE = 80  # nearer to a pole, a degree of longitude shrinks to nothing
_CELLS_ACROSS = 100
_LEAST_CELL = 0.01  # degrees, or about a kilometre
_PAGE_SHAPE = 0.6  # height for width


def degree_columns(table: Table) -> tuple[str, str] | None:
    """The longitude and the latitude."""
    found = {c.meaning.role: c.name for c in reversed(table.columns) if c.kind is Kind.NUMBER}
    east, north = found.get(Role.LONGITUDE), found.get(Role.LATITUDE)
    return (east, north) if east and north else None


def in_degrees(table: Table, longitude: str, latitude: str) -> tuple[Floats, Floats]:
    """NaN where a row has no place: off the globe, or at 0, 0, which stands for unknown."""
    east, north = table.numbers(longitude), table.numbers(latitude)
    placed = (np.abs(east) <= 360) & (np.abs(north) <= 90) & ((east != 0) | (north != 0))
    east, north = (
        np.where(placed, (east + 180) % 360 - 180, np.nan),
        np.where(placed, north, np.nan),
    )
    # Rows on both sides of the date line stay together.
    if placed.any() and np.ptp(east[placed] % 360) < np.ptp(east[placed]) - 90:
        east %= 360
    return east, north


def blurred(east: Floats, north: Floats) -> tuple[Floats, Floats]:
    """Each row anywhere in its cell of a grid, so that no home can be read off the map."""
    places = np.array([east, north])
    known = places[:, np.isfinite(east)]
    cell = max(_LEAST_CELL, np.ptp(known, axis=1).max() / _CELLS_ACROSS if known.size else 0)
    east, north = cell * (np.floor(places / cell) + np.random.default_rng(0).random(places.shape))
    return east, north


def true_aspect(box: Bounds) -> float:
    """Of the equirectangular projection that is true in the middle of the box."""
    return 1 / math.cos(math.radians(min(abs(box.bottom + box.top) / 2, _MOST_LATITUDE)))


def framed(box: Bounds) -> Bounds:
    """Widened or heightened to the shape of a picture on a page."""
    shape = _PAGE_SHAPE / true_aspect(box)
    half = max(box.right - box.left, (box.top - box.bottom) / shape) / 2
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    return Bounds(x - half, x + half, y - half * shape, y + half * shape)


def borders(box: Bounds, margin: float = 0) -> Floats:
    """The points in the box, or up to `margin` times its size beyond. NaN breaks the line."""
    reach = margin * max(box.right - box.left, box.top - box.bottom)
    points = (
        np.concatenate([_world(), _world() + np.array([360, 0])]) if box.right > 180 else _world()
    )
    low, high = np.array([box.left, box.bottom]) - reach, np.array([box.right, box.top]) + reach
    inside = ((points >= low) & (points <= high)).all(axis=1)
    kept: Floats = np.where(inside[:, None], points, np.nan)[inside | np.roll(inside, 1)]
    return kept


@cache
def _world() -> Floats:
    with np.load(BORDERS_FILE) as stored:
        points = np.cumsum(stored["steps"], axis=1, dtype=float).T / STEPS_A_DEGREE
        lines: Floats = np.insert(points, stored["ends"], np.nan, axis=0)
    return lines
