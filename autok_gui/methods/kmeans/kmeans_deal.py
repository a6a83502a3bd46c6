"""Deal a handful of heavy points into k groups, by Hartigan's rule from many starts at once."""

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.partition import squared_lengths

DEALS = 16


def best_deal(
    points: Floats, weights: Floats, k: int, rng: np.random.Generator
) -> tuple[Floats, float]:
    """The centres of the best deal found, and the weighted squared distances to them."""
    count, runs = len(points), np.arange(DEALS)
    origin = weights @ points / weights.sum()
    points = points - origin
    products, lengths = points @ points.T, squared_lengths(points)
    labels = rng.permuted(np.tile(np.arange(count) % k, (DEALS, 1)), axis=1)
    for _ in range(count):
        held = (labels[:, None, :] == np.arange(k)[:, None]) * weights  # runs × groups × points
        sizes = held.sum(axis=2, keepdims=True)
        shares = held / np.where(sizes > 0, sizes, 1)
        towards = shares @ products
        distances = (shares * towards).sum(axis=2, keepdims=True) - 2 * towards + lengths
        # What each point adds to each group's error: by staying in its own, or by joining another.
        after = np.where(held > 0, sizes - weights, sizes + weights)
        added = distances * weights * np.divide(sizes, after, np.zeros_like(after), where=after > 0)
        gains = np.take_along_axis(added, labels[:, None, :], axis=1) - added
        group, point = np.divmod(gains.reshape(DEALS, -1).argmax(axis=1), count)
        moving = gains[runs, group, point] > 0
        if not moving.any():
            break
        labels[runs[moving], point[moving]] = group[moving]
    costs = (held * distances).sum(axis=(1, 2))
    return shares[costs.argmin()] @ points + origin, float(costs.min())
