"""The kinds of chart. All text is plain, and all colours are "#rrggbb"."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from autok_gui.arrays import Floats, Ints
from autok_gui.i18n import number, percent

Ticks = Sequence[tuple[float, str]]
BAND_OPACITY = 0.16
_BAR_THICKNESS = 0.8


def in_full(value: float) -> str:
    """1,200,000 and not 1.2e+06."""
    return number(value, 12)


@dataclass(frozen=True)
class Axis:
    title: str = ""
    ticks: Ticks | None = None  # None leaves it to the drawer to pick round values
    write: Callable[[float], str] = in_full  # the text for a value that the drawer picked
    span: tuple[float, float] | None = None  # None fits the values
    log: bool = False


class Symbol(Enum):
    DISC = auto()
    RING = auto()
    CROSS = auto()


@dataclass(frozen=True)
class Look:
    colour: str
    symbol: Symbol = Symbol.DISC


@dataclass(frozen=True)
class Key:
    """A line of a legend."""

    look: Look
    text: str
    label: int | None = None  # the group that it stands for


@dataclass(frozen=True)
class Legend:
    title: str
    keys: Sequence[Key]


@dataclass(frozen=True)
class Tag:
    """Text that belongs to a place in the chart."""

    x: float
    y: float
    text: str
    colour: str = ""


@dataclass(frozen=True)
class Names:
    """Rows' names, the most wanted first. They are written where they fit."""

    tags: Sequence[Tag] = ()
    selected: int = 0  # this many of the first are ringed
    insisted: int = 0  # and this many are written even where there is no room


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    caption: str  # how to read it


@dataclass(frozen=True, eq=False)
class Line:
    name: str  # empty keeps it out of the legend
    colour: str
    x: Floats
    y: Floats
    band: tuple[Floats, Floats] | None = None  # lower and upper edges, shaded
    dashed: bool = False
    filled: bool = False  # solid down to zero
    points: Sequence[Symbol] = ()  # drawn at each value


@dataclass(frozen=True, eq=False)
class LineChart(Chart):
    x: Axis
    y: Axis
    lines: Sequence[Line]
    ringed: Tag | None = None
    level: float | None = None  # a dashed line across
    steps: Sequence[str] = ()  # the name of every x, if all the lines share evenly spaced ones

    @property
    def legend(self) -> Legend:
        return Legend("", [Key(Look(line.colour), line.name) for line in self.lines if line.name])


@dataclass(frozen=True, eq=False)
class Bars:
    name: str  # empty keeps it out of the legend
    colour: str
    shares: Floats  # from 0 to 1, for each category
    colours: Sequence[str] = ()  # one for each category, in place of `colour`
    texts: Sequence[str] = ()  # each bar's figure, where `shares` are only lengths

    def colour_at(self, category: int) -> str:
        return self.colours[category] if self.colours else self.colour

    def text_at(self, category: int) -> str:
        return self.texts[category] if self.texts else percent(self.shares[category])


@dataclass(frozen=True)
class Piece:
    left: float
    share: float
    top: float
    thickness: float
    colour: str
    text: str


@dataclass(frozen=True, eq=False)
class BarChart(Chart):
    """Horizontal bars of shares, with the first category at the top."""

    categories: Sequence[str]
    series: Sequence[Bars]
    stacked: bool  # otherwise side by side
    axis: Axis
    starts: Floats | None = None  # where each stack begins, left of zero, if the bars diverge

    @property
    def legend(self) -> Legend:
        return Legend("", [Key(Look(bars.colour), bars.name) for bars in self.series if bars.name])

    @property
    def span(self) -> tuple[float, float]:
        """Bars side by side leave room for their figures."""
        longest = max((piece.left + piece.share for piece in self.pieces), default=0) or 1
        return self.axis.span or (0, longest * (1 if self.stacked else 1.15))

    @property
    def pieces(self) -> list[Piece]:
        """Every rectangle. A category's stripe runs from its position to the next."""
        pieces, count = [], 1 if self.stacked else len(self.series)
        for category in range(len(self.categories)):
            left = 0.0 if self.starts is None else float(self.starts[category])
            for position, bars in enumerate(self.series):
                share, thickness = float(bars.shares[category]), _BAR_THICKNESS / count
                top = category + (1 - _BAR_THICKNESS) / 2 + thickness * (position % count)
                if not math.isnan(share):
                    look = bars.colour_at(category), bars.text_at(category)
                    pieces.append(Piece(left, share, top, thickness, *look))
                    left += share * self.stacked
        return pieces


@dataclass(frozen=True, eq=False)
class BoxChart(Chart):
    """Horizontal boxes, with the first category at the top."""

    categories: Sequence[str]
    colours: Sequence[str]
    quantiles: Floats  # categories × (10%, 25%, 50%, 75%, 90%); NaN where all are blank
    axis: Axis
    span: tuple[float, float]


@dataclass(frozen=True, eq=False)
class ScatterChart(Chart):
    x: Axis
    y: Axis
    places: Floats  # dots × 2, in the order of drawing
    codes: Ints  # each dot's position in `looks`
    looks: Sequence[Look]
    legends: Sequence[Legend]
    badges: Sequence[Tag]  # the groups' numbers
    outlines: Sequence[Line]  # around the groups, when the dots' colours show something else
    names: Names
    borders: Sequence[Floats] = ()  # coasts and frontiers, each points × 2; NaN breaks a line
    aspect: float | None = None  # how much longer a unit is drawn up than across


@dataclass(frozen=True)
class Cell:
    text: str
    colour: str = ""  # behind the text
    muted: bool = False
    bold: bool = False
    ink: str = ""  # of its bar or, if it has none, of a square before the text
    bar: float | None = None  # its length, from 0 to 1
    below: Sequence[str] = ()  # further lines


@dataclass(frozen=True, eq=False)
class GridChart(Chart):
    """A table with shaded cells. The first cell of a row is its heading."""

    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True, eq=False)
class Strip:
    """A band of colours beside a heat map, one for each of its lines."""

    colours: Sequence[str]
    legend: Legend


@dataclass(frozen=True, eq=False)
class HeatChart(Chart):
    values: Floats  # lines × columns, from -1 to 1; NaN for blanks
    colours: Sequence[str]  # evenly spaced from -1 to 1
    scale: Axis
    x: Axis  # column i stands at i
    y: Axis  # line i stands at i, from the top
    strips: Sequence[Strip]  # the first shows the groups
    borders: Sequence[int]  # the lines at which another group begins
    row_tree: Floats  # brackets × 4 corners × (line, height from 0 to 1)
    column_tree: Floats  # likewise; empty where the columns are in the order of time
