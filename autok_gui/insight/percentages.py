"""Parts of a whole as percentages that add up to 100."""

from collections.abc import Sequence

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.i18n import number, percent


def percentages(shares: Floats | Sequence[float]) -> list[str]:
    """Rounded by largest remainder, and to tenths if a part would come to nothing."""
    parts = np.asarray(shares, float)
    steps = 1000 if ((parts != 0) & (np.abs(parts) < 0.005)).any() else 100
    exact = (parts * steps).round(9)
    rounded = np.floor(exact)
    rounded[np.argsort(rounded - exact, kind="stable")[: round(exact.sum() - rounded.sum())]] += 1
    # `percent` never turns a part into nothing or the whole.
    return [
        percent(share) if whole in (0, steps) else f"{number(100 * whole / steps, 6)}%"
        for share, whole in zip(parts, rounded, strict=True)
    ]
