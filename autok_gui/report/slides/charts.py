"""Bars and lines as PowerPoint's own charts, and every other chart as a picture."""

import io
import math
from collections.abc import Iterable
from typing import Any

import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_LINE
from pptx.util import Pt

from autok_gui.analysis.palette import ink_on
from autok_gui.charts.colours import INK, LINE, MUTED
from autok_gui.charts.description import BarChart, Chart, LineChart
from autok_gui.i18n import tr
from autok_gui.report.document import printed
from autok_gui.report.drawing.output import as_png
from autok_gui.report.slides.text import Box, Passage, fitted, paint, rgb, write

_SHARE = "0%"
_SHARE_IF_ROOM = '[<0.045]"";0%'  # a narrower part of a stack cannot hold its figure
_PICTURE_SCALE = 0.85  # drawn smaller and enlarged, so that its text suits a slide
_LABEL_WIDTH = 0.4  # of the chart; PowerPoint and LibreOffice wrap categories at about half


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
        _add_bars(slide, chart, box)
    elif isinstance(chart, LineChart) and chart.steps:
        _add_lines(slide, chart, box)
    else:
        picture = as_png(
            chart, round(box.width * _PICTURE_SCALE), round(box.height * _PICTURE_SCALE)
        )
        slide.shapes.add_picture(io.BytesIO(picture), *box.lengths).name = printed(chart.title)


def _add_bars(slide: Any, chart: BarChart, box: Box) -> None:
    count = len(chart.categories)
    size = 14 if count <= 6 and box.width > 600 else 12 if count <= 10 else 10
    room = box.width * _LABEL_WIDTH, 0.85 * box.height / count
    names = [fitted([Passage(name, size)], *room)[0].text for name in chart.categories]
    data = _data(names, _SHARE)
    if chart.starts is not None:  # an unseen first part lines the stacks up on their middles
        data.add_series(" ", _values(chart.starts - chart.starts.min()))
    for bars in chart.series:
        data.add_series(printed(bars.name or chart.title), _values(bars.shares))
    kind = XL_CHART_TYPE.BAR_STACKED if chart.stacked else XL_CHART_TYPE.BAR_CLUSTERED
    made = _add(slide, chart, kind, data, box, size)
    made.category_axis.reverse_order = True
    made.value_axis.visible = made.value_axis.has_major_gridlines = False
    made.value_axis.minimum_scale = 0
    plot = made.plots[0]
    plot.vary_by_categories, plot.gap_width = False, 50
    drawn = list(plot.series)
    if chart.starts is not None:
        drawn.pop(0).format.fill.background()
    if chart.stacked:
        made.value_axis.maximum_scale = max(map(_sum, zip(*(s.values for s in data), strict=True)))
    for series, bars in zip(drawn, chart.series, strict=True):
        paint(series.format.fill, bars.colour)
        for point, colour in zip(series.points, bars.colours, strict=False):
            paint(point.format.fill, colour)
        labels = series.data_labels
        labels.show_value, labels.number_format = True, _SHARE_IF_ROOM if chart.stacked else _SHARE
        labels.font.size = Pt(size)
        labels.font.color.rgb = rgb(ink_on(bars.colour) if chart.stacked else INK)


def _add_lines(slide: Any, chart: LineChart, box: Box) -> None:
    data = _data(chart.steps, _SHARE if chart.y.write(1).endswith("%") else "General")
    looks = []
    for line in chart.lines:
        data.add_series(printed(line.name or chart.title), _values(line.y))
        looks.append((line.colour, line.dashed, 1.5 if line.dashed else 3))
    banded = [(line.colour, line.band) for line in chart.lines if line.band]
    if len(banded) == 1:  # the edges of several bands would hide the lines
        colour, edges = banded[0]
        for name, edge in zip((tr("Lower edge"), tr("Upper edge")), edges, strict=True):
            data.add_series(name, _values(edge))
            looks.append((colour, True, 0.75))
    made = _add(slide, chart, XL_CHART_TYPE.LINE, data, box, 12)
    made.value_axis.major_gridlines.format.line.color.rgb = rgb(LINE)
    made.value_axis.format.line.fill.background()
    for axis, title in ((made.category_axis, chart.x.title), (made.value_axis, chart.y.title)):
        if title:
            write(axis.axis_title.text_frame, [Passage(title, 12, MUTED)])
    for series, (colour, dashed, width) in zip(made.plots[0].series, looks, strict=True):
        series.smooth, series.marker.style = False, XL_MARKER_STYLE.NONE
        stroke = series.format.line
        stroke.color.rgb, stroke.width = rgb(colour), Pt(width)
        stroke.dash_style = MSO_LINE.DASH if dashed else MSO_LINE.SOLID


def _data(categories: Iterable[str], number_format: str) -> Any:
    data = _ChartData(number_format)  # type: ignore[no-untyped-call]
    data.categories = list(map(printed, categories))
    return data


def _add(slide: Any, chart: Chart, kind: XL_CHART_TYPE, data: Any, box: Box, size: int) -> Any:
    shape = slide.shapes.add_chart(kind, *box.lengths, data)
    shape.name, made = printed(chart.title), shape.chart
    made.font.size, made.font.color.rgb = Pt(size), rgb(INK)
    made.has_title, made.has_legend = False, len(data) > 1
    if made.has_legend:
        made.legend.position, made.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    made.category_axis.format.line.color.rgb = rgb(LINE)
    made.category_axis.major_tick_mark = made.value_axis.major_tick_mark = XL_TICK_MARK.NONE
    return made


def _values(values: Iterable[float]) -> list[float | None]:
    return [float(f"{value:.5g}") if math.isfinite(value) else None for value in values]


def _sum(values: Iterable[float | None]) -> float:
    return sum(value or 0 for value in values)
