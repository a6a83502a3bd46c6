"""Just enough SVG for the report's figures, in the subset that both browsers and Qt draw."""

import html
import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.i18n import number
from autok_gui.plain_text import one_line

INK, MUTED, LINE, PAPER, ACCENT = "#1d2330", "#5d6677", "#d5d9e2", "#ffffff", "#2259c9"
FONT_SIZE = 11
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class Figure:
    svg: str
    width: int
    height: int


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._parts: list[str] = []

    def add(self, tag: str, content: str = "", **attributes: object) -> None:
        written = "".join(
            f' {name.replace("_", "-")}="{_attribute(value)}"' for name, value in attributes.items()
        )
        self._parts.append(f"<{tag}{written}>{_escaped(content)}</{tag}>")

    def text(
        self, x: float, y: float, text: str, anchor: str = "middle", **attributes: object
    ) -> None:
        """Centred on `y`."""
        style = {"fill": INK, **attributes}
        self.add("text", text, x=x, y=y + 0.35 * FONT_SIZE, text_anchor=anchor, **style)

    def line(self, xs: Iterable[float], ys: Iterable[float], **attributes: object) -> None:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
        self.add("polyline", "", points=points, **{"fill": "none", **attributes})

    def figure(self, title: str) -> Figure:
        width, height = self.width, self.height
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{_escaped(title)}" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'font-size="{FONT_SIZE}"><rect width="{width}" height="{height}" fill="{PAPER}"/>'
        )
        return Figure("".join([opening, *self._parts, "</svg>"]), width, height)


class Chart(Canvas):
    """A canvas with two axes. `x` and `y` turn values into places on it."""

    def __init__(self, width: int, height: int, xs: Floats, ys: Floats) -> None:
        super().__init__(width, height)
        self.x_range, self.y_range = _padded(xs), _padded(ys)
        self._left, self._right, self._top, self._bottom = 0, width - 14, 8, height - 38

    def axes(
        self, x_name: str, y_name: str, x_ticks: Ticks | None = None, y_ticks: Ticks | None = None
    ) -> None:
        """Call this first: the room that the ticks need decides where everything else goes."""
        x_ticks = ticks(*self.x_range, self.width // 90) if x_ticks is None else x_ticks
        y_ticks = ticks(*self.y_range, self.height // 55) if y_ticks is None else y_ticks
        self._left = round(26 + max((text_width(text) for _, text in y_ticks), default=0))
        left, right, top, bottom = self._left, self._right, self._top, self._bottom
        self.line([left, left, right], [top, bottom, bottom], stroke=LINE)
        for value, text in x_ticks:
            self.text(float(self.x(value)), bottom + 11, text, fill=MUTED)
        for value, text in y_ticks:
            self.text(left - 5, float(self.y(value)), text, "end", fill=MUTED)
        self.text((left + right) / 2, self.height - 9, fitted(x_name, right - left), fill=MUTED)
        turned = f"translate(7 {(top + bottom) / 2}) rotate(-90)"
        self.text(0, 0, fitted(y_name, bottom - top), fill=MUTED, transform=turned)

    def x(self, values: Floats | float) -> Floats:
        return np.asarray(np.interp(values, self.x_range, (self._left, self._right)))

    def y(self, values: Floats | float) -> Floats:
        return np.asarray(np.interp(values, self.y_range, (self._bottom, self._top)))

    def level(self, value: float) -> None:
        y = float(self.y(value))
        self.line([self._left, self._right], [y, y], stroke=INK, stroke_dasharray="4 3")


def round_ticks(low: float, high: float, count: int) -> list[float]:
    """About `count` round values from `low` to `high`."""
    if not high > low:
        return [low]
    rough = (high - low) / count
    unit = 10.0 ** math.floor(math.log10(rough))
    step = unit * min((1, 2, 5, 10), key=lambda times: abs(math.log(times * unit / rough)))
    return [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def ticks(
    low: float, high: float, count: int, write: Callable[[float], str] | None = None
) -> Ticks:
    return [(t, write(t) if write else number(t, 12)) for t in round_ticks(low, high, count)]


def text_width(text: str) -> float:
    """A generous guess, since the reader's fonts are unknown."""
    return FONT_SIZE * sum(_ems(letter) for letter in text)


def fitted(text: str, width: float) -> str:
    """On one line, with its middle left out if it is too long."""
    text = one_line(text)
    keep = min(len(text), int(width / 3))
    shown = text
    while keep > 1 and text_width(shown) > width:
        keep -= 1
        shown = text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]
    return shown


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.7 if letter.isupper() else 0.32 if letter in " .,:il" else 0.6


def _padded(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = 0.04 * (high - low) or max(1.0, 0.04 * abs(low))
    return low - margin, high + margin


def _attribute(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else _escaped(str(value))


def _escaped(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text))
