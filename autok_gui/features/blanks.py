"""Fill blanks from similar rows.

A column's median would pile the filled rows up where no real row lies, and so invent a group.
So would the mean of neighbours that disagree. Here a row takes the real values of one donor:
the most central of five donors that are close to it in the columns it does have.
"""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.notices import message
from autok_gui.progress import Progress

NEIGHBOURS = 5
MOST_DONORS = 2000
FEWEST_DONORS = 400
WORK = 3e9  # rows with blanks × donors × dimensions
BLOCK_CELLS = 500_000


def choose_donors(points: Floats, widths: Sequence[int], blank_rows: int) -> Floats:
    """A sample of the points with their own blanks filled; smaller when there is much to fill."""
    most = WORK / (max(blank_rows, MOST_DONORS) * max(points.shape[1], 15))
    chosen = sample_rows(len(points), int(np.clip(most, FEWEST_DONORS, MOST_DONORS)))
    donors = np.random.default_rng(0).permutation(points[chosen])
    lacking = np.flatnonzero(np.isnan(donors).all(axis=0))
    if len(lacking):  # a column so empty that the sample missed its values
        holders = [np.argmin(np.isnan(points[:, dimension])) for dimension in lacking]
        donors = np.vstack([donors, points[np.unique(holders)]])
    _complete(donors, widths)
    return donors


def fill_blanks(
    points: Floats, rows: Ints, donors: Floats, widths: Sequence[int], progress: Progress
) -> None:
    """Fill the blanks in these rows of `points`, in place."""
    centre, unit = _units(donors, widths)
    teams = min(NEIGHBOURS, len(donors))
    team_size = len(donors) // teams
    scaled = ((donors[: teams * team_size] - centre) / unit).astype(np.float32)
    terms = np.vstack([-2 * scaled.T, scaled.T**2])
    step = max(1, BLOCK_CELLS // max(len(donors), teams * points.shape[1]))
    for start in range(0, len(rows), step):
        progress.report(start / len(rows), message("filling", "Filling blanks from similar rows"))
        block = points[rows[start : start + step]]
        blank = np.isnan(block)
        known = np.where(blank, 0, np.clip((block - centre) / unit, -1e3, 1e3))
        distances = np.hstack([known, ~blank], dtype=np.float32) @ terms
        # The nearest of each fifth of the donors: much faster than the five nearest of all.
        near = distances.reshape(len(block), teams, team_size).argmin(axis=2)
        near += np.arange(teams) * team_size
        offers = scaled[near] * blank[:, None]
        offers -= offers.mean(axis=1, keepdims=True)
        central = np.einsum("ijk,ijk->ij", offers, offers).round(4).argmin(axis=1)
        lent = donors[near[np.arange(len(block)), central]]
        points[rows[start : start + step]] = np.where(blank, lent, block)


def _units(donors: Floats, widths: Sequence[int]) -> tuple[Floats, Floats]:
    """Centre and unit for each dimension, so that every column has an equal say in similarity."""
    starts = np.cumsum(widths) - widths
    spread = np.sqrt(np.add.reduceat(np.nanvar(donors, axis=0), starts))
    return np.nanmean(donors, axis=0), np.repeat(np.where(spread > 0, spread, 1), widths)


def _complete(donors: Floats, widths: Sequence[int]) -> None:
    """Fill the donors' own blanks, each from the closest donor that has the value."""
    blank = np.isnan(donors)
    needy = np.flatnonzero(blank.any(axis=1))
    if not len(needy):
        return
    centre, unit = _units(donors, widths)
    values = np.nan_to_num((donors - centre) / unit).astype(np.float32)
    known = (~blank).astype(np.float32)
    squares = values[needy] ** 2 @ known.T + known[needy] @ (values**2).T
    squares -= 2 * values[needy] @ values.T
    # A column that either row lacks counts as an ordinary mismatch.
    distances = squares + (2 * len(widths) / donors.shape[1]) * (
        donors.shape[1] - known[needy] @ known.T
    )
    for start, width in zip(np.cumsum(widths) - widths, widths, strict=True):
        takers, givers = blank[needy, start], np.flatnonzero(~blank[:, start])
        closest = givers[distances[takers][:, givers].argmin(axis=1)]
        donors[needy[takers], start : start + width] = donors[closest, start : start + width]
