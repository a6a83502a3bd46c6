"""Bars and lines as PowerPoint's own charts, and every other chart as a picture."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_LINE
from pptx.util import Pt

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.alternative_text import alternative_text
from autok_gui.charts.colours import LINE
from autok_gui.charts.description import BarChart, Chart, LineChart
from autok_gui.report.document import printed
from autok_gui.report.drawing.output import as_png
from autok_gui.report.slides.drawingml import describe, label_every, place_plot_area
from autok_gui.report.slides.text import (
    QUIET,
    TEXT,
    Box,
    Passage,
    ems,
    fitted,
    paint,
    points,
    set_colour,
    write,
)

_SHARE = "0%"
_THINNEST_WITH_FIGURE = 8  # points; thinner bars are read off an axis
_LEGEND_SIZE = 11
_PICTURE_SCALE = 0.85  # drawn smaller and enlarged, so that its text suits a slide
_LABEL_WIDTH = 0.46  # of the chart, at most


class _ChartData(CategoryChartData):
    """python-pptx would store a label such as “=1+1” in the chart's workbook as a formula."""

    @property
    def xlsx_blob(self) -> bytes:
        blob = io.BytesIO()
        with xlsxwriter.Workbook(blob, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for row, category in enumerate(self.categories, 1):
                sheet.write_string(row, 0, category.label)
            for column, series in enumerate(self, 1):
                form = book.add_format({"num_format": series.number_format})
                sheet.write_string(0, column, series.name)
                sheet.write_column(1, column, series.values, form)
        return blob.getvalue()


def add_chart(slide: Any, chart: Chart, box: Box) -> None:
    if isinstance(chart, BarChart):
        shape = _add_bars(slide, chart, box)
    elif isinstance(chart, LineChart) and chart.steps:
        shape = _add_lines(slide, chart, box)
    else:
        shape = _add_picture(slide, chart, box)
    describe(shape, chart.title, alternative_text(chart))


def _add_picture(slide: Any, chart: Chart, box: Box) -> Any:
    content = as_png(chart, round(box.width * _PICTURE_SCALE), round(box.height * _PICTURE_SCALE))
    # A long legend makes it taller than was asked, so its width follows from its height.
    left, top, width, height = box.lengths
    picture = slide.shapes.add_picture(io.BytesIO(content), left, top, height=height)
    picture.left += (width - picture.width) // 2
    return picture


def _add_bars(slide: Any, chart: BarChart, box: Box) -> Any:
    count = len(chart.categories)
    size: float = 14 if count <= 6 and box.width > 600 else 12 if count <= 10 else 10
    room = 0.9 * box.width * _LABEL_WIDTH, 0.85 * (box.height - _legend_height(chart, box)) / count
    names = [fitted([Passage(name, size)], *room)[0] for name in chart.categories]
    size = min(name.size for name in names)
    data = _data((name.text for name in names), _SHARE)
    leftmost = 0.0 if chart.starts is None else float(chart.starts.min())
    if chart.starts is not None:  # an unseen first part lines the stacks up on their middles
        data.add_series(" ", _values(chart.starts - leftmost))
    for bars in chart.series:
        data.add_series(printed(bars.name or chart.title), _values(bars.shares))
    kind = XL_CHART_TYPE.BAR_STACKED if chart.stacked else XL_CHART_TYPE.BAR_CLUSTERED
    shape = _add(slide, kind, data, box, size)
    made = shape.chart
    made.category_axis.reverse_order = True
    made.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW  # clear of negative bars
    made.value_axis.minimum_scale = chart.span[0] if chart.starts is None else 0
    made.value_axis.maximum_scale = chart.span[1] - leftmost
    plot = made.plots[0]
    plot.vary_by_categories, plot.gap_width = False, 50 if count > 3 else 110
    drawn = list(plot.series)
    if chart.starts is not None:
        drawn.pop(0).format.fill.background()
        made.category_axis.format.line.fill.background()
    for series, bars in zip(drawn, chart.series, strict=True):
        paint(series.format.fill, bars.colour)
        series.invert_if_negative = False
        for point, colour in zip(series.points, bars.colours, strict=False):
            paint(point.format.fill, colour)

    left = min(_LABEL_WIDTH * box.width, (1.1 * max(ems(name.text) for name in names) + 2) * size)
    area = Box(left, 0, 0.98 * box.width - left, box.height - _legend_height(chart, box))
    thickness = area.height / count / (0.5 + (1 if chart.stacked else len(drawn)))
    has_figures = (
        thickness >= _THINNEST_WITH_FIGURE or chart.starts is not None or chart.series[0].texts
    )
    made.value_axis.visible = made.value_axis.has_major_gridlines = not has_figures
    if has_figures:
        size = max(_THINNEST_WITH_FIGURE, min(size, math.floor(thickness)))
        narrowest = ems("00%") * size / area.width * made.value_axis.maximum_scale
        _write_figures(drawn, chart, size * box.unit, narrowest)
    else:
        set_colour(made.value_axis.major_gridlines.format.line.color, LINE)
    area = area.without(top=0 if has_figures else 2 * size)
    x, w, y, h = left / box.width, area.width / box.width, area.top, area.height
    place_plot_area(made, x=x, w=w, y=y / box.height, h=h / box.height)
    return shape


def _write_figures(drawn: Sequence[Any], chart: BarChart, size: float, narrowest: float) -> None:
    """A part of a stack that is under `narrowest` has no room for its figure."""
    for series, bars in zip(drawn, chart.series, strict=True):
        labels = series.data_labels
        labels.show_value, labels.font.size = True, points(size)
        labels.number_format = f'[<{narrowest:.3f}]"";{_SHARE}' if chart.stacked else _SHARE
        set_colour(labels.font.color, ink_on(bars.colour) if chart.stacked else TEXT)
        for point, text in zip(series.points, bars.texts, strict=False):
            write(point.data_label.text_frame, [Passage(text, size, TEXT, bars is chart.series[0])])
            point.data_label.position = XL_LABEL_POSITION.OUTSIDE_END


def _legend_height(chart: BarChart, box: Box) -> float:
    """Entries stand in columns as wide as the widest, once they need more than a line."""
    widths = [(ems(bars.name) + 2) * _LEGEND_SIZE for bars in chart.series]
    if len(widths) < 2:
        return 0
    across = (
        len(widths) if sum(widths) < 0.9 * box.width else max(1, int(0.9 * box.width / max(widths)))
    )
    return min(0.4 * box.height, 14 + 1.6 * _LEGEND_SIZE * math.ceil(len(widths) / across))


def _add_lines(slide: Any, chart: LineChart, box: Box) -> Any:
    form = _SHARE if chart.y.write(1).endswith("%") else "General"
    data = _data(chart.steps, form)
    for line in chart.lines:
        data.add_series(printed(line.name or chart.title), _values(line.y))
    shape = _add(slide, XL_CHART_TYPE.LINE, data, box, _LEGEND_SIZE)
    made = shape.chart
    made.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    widest = (max(map(ems, chart.steps)) + 2) * _LEGEND_SIZE
    label_every(made, math.ceil(widest * len(chart.steps) / (0.8 * box.width)))
    made.value_axis.major_gridlines.format.line.width = Pt(0.5)
    made.value_axis.tick_labels.number_format = form
    set_colour(made.value_axis.major_gridlines.format.line.color, LINE)
    made.value_axis.format.line.fill.background()
    for axis, title in ((made.category_axis, chart.x.title), (made.value_axis, chart.y.title)):
        if title:
            write(axis.axis_title.text_frame, [Passage(title, _LEGEND_SIZE, QUIET)], box.unit)
    for series, line in zip(made.plots[0].series, chart.lines, strict=True):
        series.smooth, series.marker.style = False, XL_MARKER_STYLE.NONE
        stroke = series.format.line
        set_colour(stroke.color, line.colour)
        stroke.width = Pt(1.5 if line.dashed else 3)
        stroke.dash_style = MSO_LINE.DASH if line.dashed else MSO_LINE.SOLID
    return shape


def _data(categories: Iterable[str], number_format: str) -> Any:
    data = _ChartData(number_format)  # type: ignore[no-untyped-call]
    data.categories = list(map(printed, categories))
    return data


def _add(slide: Any, kind: XL_CHART_TYPE, data: Any, box: Box, size: float) -> Any:
    shape = slide.shapes.add_chart(kind, *box.lengths, data)
    made = shape.chart
    made.font.size = points(size * box.unit)
    set_colour(made.font.color, TEXT)
    made.has_title, made.has_legend = False, len(data) > 1
    if made.has_legend:
        made.legend.font.size = points(_LEGEND_SIZE * box.unit)
        set_colour(made.legend.font.color, TEXT)
        made.legend.position, made.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    set_colour(made.category_axis.format.line.color, LINE)
    made.category_axis.major_tick_mark = made.value_axis.major_tick_mark = XL_TICK_MARK.NONE
    return shape


def _values(values: Iterable[float]) -> list[float | None]:
    return [float(f"{value:.5g}") if math.isfinite(value) else None for value in values]
