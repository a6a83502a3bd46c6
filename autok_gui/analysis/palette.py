"""One colour for each group number, the same in the window and the report."""

import colorsys
import re

OUTLIER_COLOUR = "#8a8f98"

# Okabe and Ito's colours for colour-blind readers, then Paul Tol's; all show on light and dark.
_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7b68c8", "#999933",
    "#aa3377", "#44aa99", "#ddcc77", "#117733", "#ee8866", "#99ddff", "#a6761d", "#ffaabb",
)  # fmt: skip
_GOLDEN_RATIO = 0.618034


def colour_of(number: int) -> str:
    if number <= len(_COLOURS):
        return _COLOURS[number - 1]
    channels = colorsys.hls_to_rgb(number * _GOLDEN_RATIO % 1, 0.42 + 0.1 * (number % 3), 0.55)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def is_colour(text: str) -> bool:
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", text))


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on a `#rrggbb` colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"
