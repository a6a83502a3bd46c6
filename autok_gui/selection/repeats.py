"""Copies of a row are not more evidence: forty rows pasted 15 times are still forty rows."""

import numpy as np

from autok_gui.arrays import Ints, sample_rows
from autok_gui.methods.dataset import Dataset
from autok_gui.methods.partition import blocks
from autok_gui.methods.rounding import count_values
from autok_gui.progress import Progress

LOOKED_AT = 4000
MOSTLY_DISTINCT = 0.8  # with more different rows than this share, copies change nothing
FEWEST_DISTINCT = 12  # fewer different rows are kinds, such as products, and so groups
FINE_COLUMN = 0.5  # values for each different row, in a column too fine for rows to tie by chance
FEW_LONE_ROWS = 0.1  # where rows tie by chance, many more than this share are still alone
ROOM = 10  # possible combinations of values for each one that occurs


def uncopied_rows(dataset: Dataset, progress: Progress) -> Ints | None:
    """The first of each set of equal rows, if those are copies rather than equal answers."""
    points = dataset.points[sample_rows(len(dataset), LOOKED_AT)]
    # Equal rows have equal sums, and others all but never.
    mixer = np.random.default_rng(0).normal(size=points.shape[1])
    counts = np.unique((points * mixer).sum(axis=1), return_counts=True)[1]
    if not FEWEST_DISTINCT <= len(counts) <= MOSTLY_DISTINCT * len(points):
        return None
    values = count_values(points)
    columns = np.where(
        dataset.categorical, dataset.widths, values[np.cumsum(dataset.widths) - dataset.widths]
    )
    fine = points.shape[1] > 1 and values.max() >= FINE_COLUMN * len(counts)
    roomy = np.log(columns).sum() > np.log(ROOM * len(counts))
    if not (roomy and (fine or (counts == 1).mean() < FEW_LONE_ROWS)):
        return None
    sums = []
    for rows in blocks(*dataset.points.shape):
        progress.check()
        sums.append((dataset.points[rows] * mixer).sum(axis=1))
    return np.sort(np.unique(np.concatenate(sums), return_index=True)[1])
