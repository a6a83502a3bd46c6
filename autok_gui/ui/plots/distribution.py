"""One column's values in each group: boxes for numbers, stacked shares for categories."""

import numpy as np
import pyqtgraph as pg

from autok_gui.analysis.cards import Card
from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.i18n import percent, tr
from autok_gui.insight.heat import mix
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.insight.wording import amount
from autok_gui.report.svg import round_ticks
from autok_gui.ui import theme
from autok_gui.ui.plots.base import Plot
from autok_gui.ui.text import rich, shortened

MOST_TICKS = 25
LEVELS_SHOWN = 6
# Unlike the groups' own colours, since these stand for categories.
_LEVEL_COLOURS = ("#3d5a80", "#98c1d9", "#ee9b6c", "#8e6c8a", "#c9cf8a", "#5f9e8f")


class DistributionPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Distribution by group"))
        self.setMouseEnabled(False, False)
        self._legend = pg.LegendItem(labelTextColor=theme.current().text, verSpacing=-7)
        self._legend.setParentItem(self.getViewBox())
        self._legend.anchor((1, 0), (1, 0))

    def show_column(self, column: Numbers | Categories | None, cards: list[Card]) -> None:
        self.clear()
        self._legend.clear()
        self._legend.setVisible(isinstance(column, Categories))
        if column is None:
            return
        step = -(-len(cards) // MOST_TICKS)
        ticks = [(place, card.badge) for place, card in enumerate(cards, 1)][::step]
        self.getAxis("bottom").setTicks([[(0, tr("All")), *(ticks if step == 1 else ticks[1:])]])
        name = shortened(column.name, 24)
        if isinstance(column, Numbers):
            self.name_axes(tr("{column} (box: middle half; line: middle 80%)", column=name), "")
            self._draw_boxes(column, cards)
        else:
            self.name_axes(tr("{column} in each group", column=name), "")
            self._draw_shares(column, cards)

    def _draw_boxes(self, column: Numbers, cards: list[Card]) -> None:
        colours, labels = theme.current(), [card.label for card in cards]
        quantiles = np.vstack([column.overall_quantiles, column.quantiles[labels]])
        x = np.flatnonzero(np.isfinite(quantiles[:, 0]))
        low, lower, median, upper, high = quantiles[x].T
        inks = np.array([OUTLIER_COLOUR, *(card.colour for card in cards)])[x].tolist()
        self.plot(x.repeat(2), np.c_[low, high].ravel(), connect="pairs", pen=colours.muted)
        width = min(0.6, 0.08 * (len(cards) + 1))
        fills = [mix(colours.surface, ink, 0.7) for ink in inks]
        self.addItem(
            pg.BarGraphItem(x=x, y0=lower, y1=upper, width=width, brushes=fills, pens=inks)
        )
        ends = np.c_[x - width / 2, x + width / 2].ravel()
        self.plot(ends, median.repeat(2), connect="pairs", pen=pg.mkPen(colours.text, width=1.5))
        ticks = round_ticks(low.min(), high.max(), 4)
        self.getAxis("left").setTicks([[(tick, amount(column, tick)) for tick in ticks]])
        self.setXRange(-0.5, len(cards) + 0.5, padding=0)
        self.setYRange(low.min(), high.max(), padding=0.08)

    def _draw_shares(self, column: Categories, cards: list[Card]) -> None:
        shares = np.vstack([column.overall, column.shares[[card.label for card in cards]]])
        shares = np.nan_to_num(shares)
        # The categories that matter most to some group, which need not be the commonest.
        levels = np.sort(np.argsort(-shares.max(axis=0), kind="stable")[:LEVELS_SHOWN])
        layers = [
            (column.levels[level], shares[:, level], colour)
            for level, colour in zip(levels, _LEVEL_COLOURS, strict=False)
        ]
        rest = 1 - shares[:, levels].sum(axis=1)
        if rest.max() > 1e-9:
            layers.append((tr("Other or blank"), rest, theme.current().line))
        x, base = np.arange(len(shares)), np.zeros(len(shares))
        bars = []
        for name, heights, colour in layers:
            bar = pg.BarGraphItem(
                x=x, y0=base, height=heights, width=0.7, brush=colour, pen=theme.current().surface
            )
            self.addItem(bar)
            bars.append((bar, rich(shortened(name, 18))))
            base = base + heights
        for bar, name in reversed(bars):
            self._legend.addItem(bar, name)
        for sample, _ in self._legend.items:
            sample.setEnabled(False)  # a click would hide its bars
        self.getAxis("left").setTicks([[(tick, percent(tick)) for tick in (0, 0.5, 1)]])
        self.setXRange(-0.5, 1.33 * len(shares) - 0.5, padding=0)
        self.setYRange(0, 1, padding=0.06)
