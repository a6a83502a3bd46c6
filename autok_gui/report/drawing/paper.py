"""The paper that a chart is drawn on: its fonts, title, caption, legends and axes."""

import io
import math
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from autok_gui.charts.colours import INK, LINE, MUTED, PAPER
from autok_gui.charts.description import Axis, Chart, Legend, Look, Symbol
from autok_gui.charts.ticks import thinned, ticks_of
from autok_gui.charts.wrapping import wrapped
from autok_gui.i18n import tr

DPI = 96  # so that matplotlib's pixels are CSS pixels
POINT = 72 / DPI  # of a pixel
FONT, LINE_HEIGHT = 11, 14
_TITLE_FONT, _MARGIN = 16, 4
_PRINT_DPI = 300
_KEY_WIDTH, _MOST_KEYS, _LEGEND_SHARE = 24, 30, 0.25
_PIXELS_A_TICK = {"x": 90, "y": 55}
# Tried in turn for each letter. The first comes with matplotlib; the others have Korean and the
# other scripts that it lacks, on Windows, macOS and Linux.
_FONTS = (
    "DejaVu Sans", "Malgun Gothic", "Apple SD Gothic Neo", "AppleGothic", "Noto Sans CJK KR",
    "Noto Sans CJK JP", "Noto Sans KR", "NanumGothic", "UnDotum", "Microsoft YaHei", "Yu Gothic",
    "Arial Unicode MS", "WenQuanYi Zen Hei", "Nirmala UI", "Leelawadee UI", "Noto Sans Thai",
    "Noto Sans Devanagari",
)  # fmt: skip
_NO_METADATA = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": {"CreationDate": None},
}
_one_at_a_time = threading.Lock()  # matplotlib's settings are global


@contextmanager
def house_style() -> Iterator[None]:
    settings: dict[Any, Any] = {
        "font.family": [*_installed_fonts(), "sans-serif"],
        "font.sans-serif": _FONTS[0],
        "font.size": FONT * POINT,
        "text.color": INK,
        "text.parse_math": False,  # “$5 to $10” is not a formula
        "svg.fonttype": "none",  # text stays text
        "svg.hashsalt": "autok",
        "axes.edgecolor": LINE,
        "axes.labelcolor": MUTED,
        "axes.spines.top": False,
        "axes.spines.right": False,
        **{f"{side}tick.color": LINE for side in "xy"},
        **{f"{side}tick.labelcolor": MUTED for side in "xy"},
    }
    with _one_at_a_time, style.context("default"), mpl.rc_context(settings):
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


@cache
def _installed_fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [name for name in _FONTS if name in installed]


class Paper:
    """Call `set_legends`, if at all, before `size_plot`. Places count up from the bottom left."""

    def __init__(self, width: int, height: int | None, titled: Chart | None) -> None:
        self.width, self.height = width, height or 0
        self.figure = Figure(dpi=DPI, facecolor=PAPER)
        self._renderer = FigureCanvasAgg(self.figure).get_renderer()  # type: ignore[no-untyped-call]
        self._titled = titled
        self._keys: list[tuple[Look | None, list[str]]] = []  # no look makes a heading
        self._legend_width = 0.0
        self._plot = (0.0, 0.0, 0.0, 0.0)  # left, bottom, right, top

    def measure(self, text: str, size: float = FONT, *, bold: bool = False) -> float:
        font = font_manager.FontProperties(size=size * POINT, weight="bold" if bold else "normal")
        return float(self._renderer.get_text_width_height_descent(text, font, False)[0])

    def wrap(
        self, text: str, width: float, lines: int = 2, size: float = FONT, *, bold: bool = False
    ) -> list[str]:
        # Viewers of an SVG lay the text out themselves, a little differently.
        return wrapped(text, 0.97 * width, partial(self.measure, size=size, bold=bold), lines)

    def write(self, x: float, y: float, text: str, size: float = FONT, **look: Any) -> None:
        place = (x / self.width, y / self.height)
        self.figure.text(*place, text, size=size * POINT, **{"va": "center_baseline", **look})

    def set_legends(self, legends: Sequence[Legend]) -> None:
        room = _LEGEND_SHARE * self.width - _KEY_WIDTH
        for legend in legends:
            if legend.title:
                self._keys.append((None, self.wrap(legend.title, room, 3, bold=True)))
            self._keys += [
                (key.look, self.wrap(key.text, room, 3)) for key in legend.keys[:_MOST_KEYS]
            ]
            if more := len(legend.keys[_MOST_KEYS:]):
                self._keys.append((Look(PAPER), [tr("{n} more", n=more)]))
        widths = [self.measure(t, bold=not look) for look, lines in self._keys for t in lines]
        self._legend_width = 1.03 * max(widths) + _KEY_WIDTH + _MARGIN if widths else 0

    @property
    def plot_width(self) -> float:
        return self.width - self._legend_width - 2 * _MARGIN

    def size_plot(self, natural_height: float) -> float:
        """Give the sheet its height, write around the plot, and return the plot's height."""
        title, caption = self._heading()
        above = _MARGIN + (len(title) * 1.35 * _TITLE_FONT + 8 if title else 0)
        below = _MARGIN + (len(caption) * LINE_HEIGHT + 6 if caption else 0)
        legend = sum(_key_height(look, lines) for look, lines in self._keys)
        wanted = self.height - above - below if self.height else natural_height
        self.height = math.ceil(above + max(wanted, legend) + below)
        self.figure.set_size_inches(self.width / DPI, self.height / DPI)
        top = self.height - above
        self._plot = (_MARGIN, below, _MARGIN + self.plot_width, top)
        for at, line in enumerate(title):
            y = self.height - _MARGIN - (at + 0.5) * 1.35 * _TITLE_FONT
            self.write(_MARGIN, y, line, _TITLE_FONT, weight="bold")
        for at, line in enumerate(reversed(caption)):
            self.write(_MARGIN, _MARGIN + (at + 0.5) * LINE_HEIGHT, line, color=MUTED)
        self._draw_keys(top)
        return top - below

    def axes(self, left: float = 0, bottom: float = 0, right: float = 0, top: float = 0) -> Axes:
        """This far inside each edge of the plot's area."""
        x0, y0, x1, y1 = self._plot
        width, height = max(1, x1 - x0 - left - right), max(1, y1 - y0 - bottom - top)
        corner = ((x0 + left) / self.width, (y0 + bottom) / self.height)
        return self.figure.add_axes((*corner, width / self.width, height / self.height))

    def framed(
        self, x: Axis, y: Axis, xs: tuple[float, float], ys: tuple[float, float], left: float = 0
    ) -> Axes:
        """Axes over these ranges, with room for their ticks and titles, and `left` more."""
        x_title = self._axis_title(x, 0.85 * (self.plot_width - left))
        bottom = len(x_title) * LINE_HEIGHT + (6 if x.ticks == () else 24)
        height = self._plot[3] - self._plot[1] - bottom - _MARGIN
        y_title = self._axis_title(y, height)
        y_ticks = ticks_of(y, min(ys), max(ys), int(height // _PIXELS_A_TICK["y"]))
        if not y.log:
            y_ticks = thinned(y_ticks, height / abs(ys[1] - ys[0]), lambda _: FONT - 2)
        left += len(y_title) * LINE_HEIGHT + max(
            (self.measure(t) + 12 for _, t in y_ticks), default=6
        )
        width = self.plot_width - left
        x_ticks = ticks_of(x, *xs, int(width // _PIXELS_A_TICK["x"]))
        overhangs = [self.measure(text) / 2 for _, text in (*x_ticks[:1], *x_ticks[-1:])] or [0]
        left, right = max(left, overhangs[0]), max(_MARGIN, overhangs[-1])
        x_ticks = thinned(x_ticks, (width - right) / (xs[1] - xs[0]), self.measure)
        axes = self.axes(left, bottom, right, _MARGIN)
        axes.set_yscale("log" if y.log else "linear")
        axes.minorticks_off()
        axes.set_xticks([at for at, _ in x_ticks], [self.plain(text) for _, text in x_ticks])
        axes.set_yticks([at for at, _ in y_ticks], [self.plain(text) for _, text in y_ticks])
        axes.set(xlim=xs, ylim=ys, xlabel="\n".join(x_title), ylabel="\n".join(y_title))
        return axes

    def plain(self, text: str) -> str:
        return self.wrap(text, self.width, 1)[0]

    def saved(self, kind: str) -> bytes:
        content = io.BytesIO()
        self.figure.savefig(content, format=kind, dpi=_PRINT_DPI, metadata=_NO_METADATA.get(kind))
        return content.getvalue()

    def _heading(self) -> tuple[list[str], list[str]]:
        if self._titled is None:
            return [], []
        room, caption = self.width - 2 * _MARGIN, self._titled.caption
        title = self.wrap(self._titled.title, room, 3, _TITLE_FONT, bold=True)
        return title, self.wrap(caption, room, 8) if caption else []

    def _axis_title(self, axis: Axis, room: float) -> list[str]:
        return [line for part in axis.title.splitlines() for line in self.wrap(part, room)]

    def _draw_keys(self, top: float) -> None:
        left = self.width - self._legend_width
        for look, lines in self._keys:
            top -= _key_height(look, lines)
            first = top + (len(lines) - 0.5) * LINE_HEIGHT
            if look:
                middle = [(left + _KEY_WIDTH - 10) / self.width], [first / self.height]
                self.figure.add_artist(Line2D(*middle, markersize=9 * POINT, **marker_style(look)))
            x, weight = (left + _KEY_WIDTH, "normal") if look else (left + 9, "bold")
            for at, line in enumerate(lines):
                self.write(x, first - at * LINE_HEIGHT, line, weight=weight)


def marker_style(look: Look) -> dict[str, Any]:
    return {
        "linestyle": "",
        "marker": "x" if look.symbol is Symbol.CROSS else "o",
        "markeredgecolor": look.colour,
        "markerfacecolor": look.colour if look.symbol is Symbol.DISC else PAPER,
    }


def _key_height(look: Look | None, lines: list[str]) -> float:
    return len(lines) * LINE_HEIGHT + (3 if look else 8)
