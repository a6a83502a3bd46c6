"""What a chart shows, in words, for a reader who cannot see it."""

from collections.abc import Iterator

import numpy as np

from autok_gui.charts.description import BarChart, Chart, LineChart, ScatterChart
from autok_gui.i18n import tr


def alternative_text(chart: Chart) -> str:
    parts = (part.strip().rstrip(".") for part in (chart.title, chart.caption, *_content(chart)))
    return " ".join(f"{part}." for part in parts if part)


def _content(chart: Chart) -> Iterator[str]:
    if isinstance(chart, BarChart):
        for at, category in enumerate(chart.categories):
            figures = (f"{bars.name} {bars.text_at(at)}".strip() for bars in chart.series)
            yield f"{category}: {', '.join(figures)}"
    elif isinstance(chart, LineChart):
        for line in chart.lines:
            if np.isfinite(line.y).any():
                high, low = (
                    chart.steps[at] if chart.steps else chart.x.write(float(line.x[at]))
                    for at in (int(np.nanargmax(line.y)), int(np.nanargmin(line.y)))
                )
                name = line.name or chart.y.title
                yield tr(
                    "{line} is highest at {high} and lowest at {low}", line=name, high=high, low=low
                )
    elif isinstance(chart, ScatterChart):
        yield from (axis.title for axis in (chart.x, chart.y))
        names = {
            key.text.partition(".")[0]: key.text for each in chart.legends for key in each.keys
        }
        for badge in (each for each in chart.badges if np.isfinite([each.x, each.y]).all()):
            across, up = (
                np.clip(int(3 * (value - axis.span[0]) / np.ptp(axis.span)), 0, 2)
                if axis.span
                else 1
                for value, axis in ((badge.x, chart.x), (badge.y, chart.y))
            )
            yield f"{names.get(badge.text, badge.text)}: {_places()[up][across]}"


def _places() -> tuple[tuple[str, str, str], ...]:
    return (
        (tr("bottom left"), tr("at the bottom"), tr("bottom right")),
        (tr("on the left"), tr("in the middle"), tr("on the right")),
        (tr("top left"), tr("at the top"), tr("top right")),
    )
