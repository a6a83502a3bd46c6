"""A diffusion map (Coifman and Lafon, 2006): near means that a walk from like to like soon leads
from one to the other."""

import numpy as np

from autok_gui.arrays import Floats, unit_rows

_LINKS = 16
_LEAPS = 0.07  # of the steps, or twenty ways to write “Love it” would be an island
_STEPS = 8


def diffusion_map(alike: Floats, dimensions: int) -> Floats:
    """A point on the unit sphere for each row of the square matrix `alike`."""
    from scipy.linalg import eigh

    count, alike = len(alike), alike.clip(0)
    links = min(_LINKS, max(3, count // 15))
    least = np.partition(alike, -links, axis=1)[:, -links, None]
    near, far = alike * (alike >= least), (alike * (alike < least)) ** 2 + 1e-6
    weights = near + _LEAPS * near.sum() / far.sum() * far
    weights = (weights + weights.T) / 2
    roots = np.sqrt(weights.sum(axis=1))
    # Where every walk ends up in the long run tells no text from another.
    walk = weights / np.outer(roots, roots) - np.outer(roots, roots) / (roots @ roots)
    rates, vectors = eigh(walk, subset_by_index=(count - dimensions, count - 1))
    lasting = (rates.clip(0) / max(rates[-1], 1e-9)) ** _STEPS
    return unit_rows((vectors * lasting)[:, ::-1].astype(np.float64))
