"""The colours of charts, apart from the groups' own."""

from collections.abc import Sequence

import numpy as np

from autok_gui.insight.heat import mix

# On paper. The window swaps these for its theme's.
INK, MUTED, LINE, PAPER = "#1d2330", "#5d6677", "#d5d9e2", "#ffffff"
ACCENT, GOOD, CAUTION = "#2259c9", "#17784a", "#96610a"

NO_VALUE = "#c3c7cf"
# Paul Tol's muted and vibrant schemes, in an order unlike that of the groups' colours.
CATEGORIES = (
    "#5548b0", "#ee7733", "#33bbee", "#cc3311", "#117733", "#ddcc77",
    "#aa4499", "#44aa99", "#882255", "#999933", "#ffaabb", "#8c613c",
)  # fmt: skip
# Viridis (Smith and van der Walt), without the ends that vanish on dark and on white.
LOW_TO_HIGH = ("#4b2f87", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#f0d91e")
# From ColorBrewer's RdBu and PuOr (Cynthia Brewer): blue is below and orange above, as in Profiles.
BELOW_TO_ABOVE = ("#2166ac", "#67a9cf", "#f7f7f7", "#f1a340", "#b35806")
NEUTRAL = "#dfe1e6"


def spread_over(scale: Sequence[str], count: int) -> list[str]:
    """`count` colours evenly spaced from one end of `scale` to the other."""
    steps = np.linspace(0, len(scale) - 1, count).tolist()
    return [mix(scale[int(at)], scale[min(int(at) + 1, len(scale) - 1)], at % 1) for at in steps]
