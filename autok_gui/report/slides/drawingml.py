"""What python-pptx has no call for, written as DrawingML (ECMA-376)."""

from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from autok_gui.report.document import printed

_NO_STYLE_NO_GRID = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def describe(shape: Any, name: str, alternative_text: str) -> None:
    shape.name = printed(name)
    shape.element.xpath(".//p:cNvPr")[0].set("descr", printed(alternative_text))


def set_language(slide: Any, tag: str) -> None:
    """For the spelling checker, and for where lines may break."""
    for run in slide.element.xpath(".//a:rPr"):
        run.set("lang", tag)


def fade_fill(shape: Any, opacity: float) -> None:
    """A faint shade of the text's colour suits a dark template as well as a light one."""
    alpha = parse_xml(f'<a:alpha {nsdecls("a")} val="{opacity * 100_000:.0f}"/>')
    shape.element.xpath("p:spPr/a:solidFill/*")[0].append(alpha)


def rule_rows(frame: Any, headed: bool) -> None:
    """In place of a table's style: a hairline under each row, and the accent under the head."""
    frame.element.xpath(".//a:tableStyleId")[0].text = _NO_STYLE_NO_GRID
    for place, row in enumerate(frame.element.xpath(".//a:tr")):
        is_head = headed and not place
        width, colour, kept = (19050, "accent1", 100) if is_head else (6350, "tx1", 20)
        for cell in row.tc_lst:
            line = (
                f'<a:lnB {nsdecls("a")} w="{width}"><a:solidFill><a:schemeClr val="{colour}">'
                f'<a:lumMod val="{kept * 1000}"/><a:lumOff val="{(100 - kept) * 1000}"/>'
                "</a:schemeClr></a:solidFill></a:lnB>"
            )
            cell.get_or_add_tcPr().insert(0, parse_xml(line))


def label_every(chart: Any, step: int) -> None:
    """Of a chart's categories, so that the labels have room to stay level."""
    (axis,) = chart.element.xpath(".//c:catAx")
    axis.xpath("c:lblOffset")[0].addnext(parse_xml(f'<c:tickLblSkip {nsdecls("c")} val="{step}"/>'))


def place_plot_area(chart: Any, **shares: float) -> None:
    """By x, y, w and h, as shares of the chart. Otherwise long names squeeze the bars."""
    layout = parse_xml(
        f'<c:layout {nsdecls("c")}><c:manualLayout><c:layoutTarget val="inner"/>'
        '<c:xMode val="edge"/><c:yMode val="edge"/>'
        + "".join(f'<c:{name} val="{shares[name]:.3f}"/>' for name in "xywh")
        + "</c:manualLayout></c:layout>"
    )
    plot_area = chart.element.chart.plotArea
    for automatic in plot_area.findall(qn("c:layout")):
        plot_area.remove(automatic)
    plot_area.insert(0, layout)
