"""Hartigan moves, which escape many of Lloyd's dead ends (Hartigan and Wong, 1979)."""

import numpy as np

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.kmeans.sample import WeightedSample
from autok_gui.methods.partition import group_sums, squared_lengths
from autok_gui.progress import Progress

MOST_ROUNDS = 500  # only a guard: the moves end by themselves, since each lowers L1
# On wide tables without groups, moves go on for hundreds of rounds that gain under 0.5% in all.
MOST_VISITED_CELLS = 20_000_000
STARTS = 16  # enough to find the best grouping of a dozen points nearly always
# A gain below this share of a point's average error may be rounding.
LEAST_GAIN = 1e-9
# In this many dimensions, hundreds of points want to move and hardly affect each other's gain.
CROWD_DIMENSIONS = 40
CROWD = 4  # fewer moves than this nearly always share no group anyway


def refine_by_hartigan(
    sample: WeightedSample, centres: Floats, most_steps: int, progress: Progress
) -> Floats:
    """Move points while that lowers L1, counting how both centres would shift.

    Each point of `sample` must stand for one row. `most_steps` caps Lloyd's steps.
    """
    k, everyone = len(centres), np.arange(len(sample))
    labels = sample.distances(centres).argmin(axis=0)
    sizes = np.bincount(labels, minlength=k)
    sums = group_sums(sample.points, labels, k)
    steps = 0
    for done in range(MOST_ROUNDS):
        progress.check()
        centres = sums / np.maximum(sizes, 1)[:, None]
        distances = sample.distances(centres)
        own = distances[labels, everyone]
        distances[labels, everyone] = np.inf
        least = LEAST_GAIN * float(np.abs(own).mean())
        # Lloyd's moves are safe to make all together, so they go first.
        movers: Ints = np.flatnonzero(own - distances.min(axis=0) > least)
        if len(movers):
            targets = distances[:, movers].argmin(axis=0)
            steps += 1
        elif done * sample.points.size < MOST_VISITED_CELLS:
            movers, targets = _hartigan_moves(distances, own, labels, sizes, least)
            together = _safe_crowd(
                sample.points, centres, sizes, movers, labels[movers], targets, least
            )
            kept = together or _sharing_no_group(labels[movers], targets)
            movers, targets = movers[kept], targets[kept]
        if not len(movers) or steps > most_steps:
            break
        changes = _changes(labels[movers], targets, k)
        sums += changes @ sample.points[movers]
        sizes += changes.sum(axis=1)
        labels[movers] = targets
    return centres


def _hartigan_moves(
    others: Floats, own: Floats, labels: Ints, sizes: Ints, least: float
) -> tuple[Ints, Ints]:
    """The points whose move alone would lower L1, best first, and where each would go."""
    leaving = own * np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)[labels]
    joining = others * (sizes / (sizes + 1))[:, None]
    gains = leaving - joining.min(axis=0)
    movers = np.flatnonzero(gains > least)
    movers = movers[np.argsort(-gains[movers], kind="stable")]
    return movers, joining[:, movers].argmin(axis=0)


def _safe_crowd(
    points: Floats,
    centres: Floats,
    sizes: Ints,
    movers: Ints,
    sources: Ints,
    targets: Ints,
    least: float,
) -> slice | None:
    """The first moves, if a crowd of them lowers L1 when all are made at once."""
    if points.shape[1] < CROWD_DIMENSIONS:
        return None
    count = len(movers) * 2 // 3  # if all moved, many would only swap back
    while count >= CROWD:
        crowd = slice(count)
        moving, changes = (
            points[movers[crowd]],
            _changes(sources[crowd], targets[crowd], len(sizes)),
        )
        arrivals = changes.sum(axis=1)
        pulls = changes @ moving - arrivals[:, None] * centres
        rise = squared_lengths(moving - centres[targets[crowd]]).sum()
        rise -= squared_lengths(moving - centres[sources[crowd]]).sum()
        after = sizes + arrivals
        if after.all() and squared_lengths(pulls) @ (1 / after) - rise > least:
            return crowd
        count //= 2
    return None


def _sharing_no_group(sources: Ints, targets: Ints) -> list[int]:
    """Moves that cannot spoil each other."""
    touched: set[int] = set()
    kept = []
    for move, groups in enumerate(zip(sources.tolist(), targets.tolist(), strict=True)):
        if touched.isdisjoint(groups):
            touched.update(groups)
            kept.append(move)
    return kept


def _changes(sources: Ints, targets: Ints, k: int) -> Ints:
    """A column for each move, with 1 for the group that it joins and -1 for the one it leaves."""
    changes = np.zeros((k, len(sources)), np.int64)
    changes[targets, np.arange(len(sources))] = 1
    changes[sources, np.arange(len(sources))] = -1
    return changes


def hartigan_from_many_starts(
    points: Floats, weights: Floats, ks: range, rng: np.random.Generator
) -> list[tuple[Floats, float]]:
    """Groups a handful of heavy points. Gives each k's best centres and weighted squared error."""
    count, groups = len(points), np.arange(ks[-1])[:, None]
    origin = weights @ points / weights.sum()
    points = points - origin
    products, lengths = points @ points.T, squared_lengths(points)
    dealt = [rng.permuted(np.tile(np.arange(count) % k, (STARTS, 1)), axis=1) for k in ks]
    labels, k_of_run = np.vstack(dealt), np.repeat(ks, STARTS)

    def measure(runs: Ints) -> tuple[Floats, Floats, Floats]:
        held = (labels[runs, None, :] == groups) * weights  # runs × groups × points
        flat = held.reshape(-1, count)
        sizes = flat @ np.ones((count, 1))
        shares = flat / np.where(sizes > 0, sizes, 1)
        towards = shares @ products
        distances = np.einsum("gp,gp->g", shares, towards)[:, None] - 2 * towards + lengths
        return held, sizes.reshape(len(runs), -1, 1), distances.reshape(held.shape)

    runs = everyone = np.arange(len(labels))
    for _ in range(count):
        held, sizes, distances = measure(runs)
        # What each point adds to each group's error: by staying in its own, or by joining another.
        after = sizes + (weights - 2 * held)
        added = distances * weights * sizes / np.where(after > 0, after, np.inf)
        gains = np.take_along_axis(added, labels[runs, None, :], axis=1) - added
        gains[k_of_run[runs, None] <= groups.T] = 0
        group, point = np.divmod(gains.reshape(len(runs), -1).argmax(axis=1), count)
        moving = gains[np.arange(len(runs)), group, point] > 0
        runs = runs[moving]
        if not len(runs):
            break
        labels[runs, point[moving]] = group[moving]
    held, sizes, distances = measure(everyone)
    costs, shares = (held * distances).sum(axis=(1, 2)), held / np.where(sizes > 0, sizes, 1)
    best = costs.reshape(-1, STARTS).argmin(axis=1) + everyone[::STARTS]
    return [
        (shares[run, :k] @ points + origin, float(costs[run]))
        for k, run in zip(ks, best, strict=True)
    ]
