"""Placing a chart's plot area, which python-pptx has no call for (DrawingML's manualLayout)."""

from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from autok_gui.report.slides.text import Box


def place_plot_area(chart: Any, area: Box, whole: Box) -> None:
    """`area` is measured from the chart's corner. Otherwise long names squeeze the bars."""
    shares = {
        "x": area.left / whole.width,
        "y": area.top / whole.height,
        "w": area.width / whole.width,
        "h": area.height / whole.height,
    }
    layout = parse_xml(
        f'<c:layout {nsdecls("c")}><c:manualLayout><c:layoutTarget val="inner"/>'
        '<c:xMode val="edge"/><c:yMode val="edge"/>'
        + "".join(f'<c:{name} val="{share:.3f}"/>' for name, share in shares.items())
        + "</c:manualLayout></c:layout>"
    )
    plot_area = chart.element.chart.plotArea
    for automatic in plot_area.findall(qn("c:layout")):
        plot_area.remove(automatic)
    plot_area.insert(0, layout)
