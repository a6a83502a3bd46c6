"""How each kind of chart is drawn."""

from collections.abc import Callable
from typing import Any

from autok_gui.charts import description
from autok_gui.charts.flow import FlowChart
from autok_gui.report.drawing import bars, flow, grids, heat, lines, scatter
from autok_gui.report.drawing.paper import Paper

_DRAWERS: dict[type[description.Chart], Callable[[Any, Paper], None]] = {
    description.LineChart: lines.draw_lines,
    description.BarChart: bars.draw_bars,
    description.BoxChart: bars.draw_boxes,
    description.ScatterChart: scatter.draw_scatter,
    description.GridChart: grids.draw_grid,
    description.HeatChart: heat.draw_heat,
    FlowChart: flow.draw_flow,
}


def draw(chart: description.Chart, sheet: Paper) -> None:
    _DRAWERS[type(chart)](chart, sheet)
