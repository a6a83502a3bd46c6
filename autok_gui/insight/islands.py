"""A flat view of many groups at once: a disc for each, with its area telling its size."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.insight.projection import principal_components
from autok_gui.methods.partition import squared_lengths

_GAP = 0.06  # between discs, whose areas add up to π
_ROUNDS = 300
_PULL = np.array([0.01, 0.03])  # towards the middle; harder from above, since a screen is wide


def islands(points: Floats, labels: Ints) -> Floats:
    """Like groups start side by side, and the most typical points lie in the middle of theirs."""
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    centres = np.array([points[rows].mean(axis=0) for rows in groups])
    radii = np.sqrt([len(rows) / len(points) for rows in groups])
    middles = _packed(principal_components(centres).apply(centres), radii)
    places = np.empty((len(points), 2))
    for rows, centre, middle, radius in zip(groups, centres, middles, radii, strict=True):
        across, up = principal_components(points[rows]).apply(points[rows]).T
        outwards = radius * np.sqrt(_ranks(squared_lengths(points[rows] - centre)))
        # Within each ring in turn, or the dots would bunch along a few spokes.
        rings = (outwards / radius * np.sqrt(len(rows)) / 2).astype(int)
        turns, angles = np.empty(len(rows)), np.arctan2(up, across)
        for ring in np.unique(rings):
            turns[rings == ring] = 2 * np.pi * _ranks(angles[rings == ring])
        places[rows] = middle + (outwards * [np.cos(turns), np.sin(turns)]).T
    return places


def _ranks(values: Floats) -> Floats:
    """From 0 to 1."""
    return (np.argsort(np.argsort(values, kind="stable")) + 0.5) / len(values)


def _packed(middles: Floats, radii: Floats) -> Floats:
    middles = middles + np.random.default_rng(0).normal(0, 0.01, middles.shape)
    needed = (radii + radii[:, None] + _GAP) * (1 - np.eye(len(radii)))
    for left in np.linspace(2, -1, _ROUNDS).clip(0):  # the last rounds only part them
        apart = middles[:, None] - middles
        distances = np.hypot(*apart.T).clip(1e-9)
        pushes = apart * ((needed - distances).clip(0) / distances / 2)[..., None]
        middles = middles * (1 - left * _PULL) + pushes.sum(axis=1)
    return middles
