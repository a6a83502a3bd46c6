"""Fewer coordinates for a table wider than it is long: n rows span at most n dimensions."""

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.methods.kmeans.full_pass import middle_of
from autok_gui.methods.partition import blocks
from autok_gui.progress import Progress

# Equal rows make the products singular. This share of their trace outweighs their rounding.
RIDGE = 1e-11
# Multiplications between two looks at Cancel, which take a few hundredths of a second.
STEP_WORK = 1 << 30


def in_span(points: Floats, progress: Progress) -> Floats:
    """The same rows, the same distances apart, in as many columns as there are rows."""
    count, origin = len(points), middle_of(points)
    unit = float(np.ptp(points, axis=0).max()) or 1.0
    products = np.zeros((count, count))
    for columns in blocks(points.shape[1], count**2, STEP_WORK):
        progress.check()
        block = (points[:, columns] - origin[columns]) / unit
        products += block @ block.T
    products[np.diag_indices(count)] += RIDGE * (products.trace() or 1)
    spanned: Floats = np.linalg.cholesky(products) * unit
    return spanned
