"""A chart as SVG, PNG or PDF. Sizes are in CSS pixels; with no height, the content sets it."""

import html
import logging
import re
from dataclasses import dataclass
from pathlib import Path

from autok_gui.atomic import replacing
from autok_gui.charts.alternative_text import alternative_text
from autok_gui.charts.description import Chart
from autok_gui.report.document import printed

PAGE_WIDTH = 680
_PICTURE_WIDTH = 900  # as wide as the text of a landscape page, or a slide


@dataclass(frozen=True)
class Drawing:
    svg: str
    width: int
    height: int


def as_svg(chart: Chart, width: int = PAGE_WIDTH, height: int | None = None) -> Drawing:
    """To stand inside a page, which gives its title and caption."""
    content, width, height = _drawn(chart, "svg", width, height, titled=False)
    svg = content.decode()
    label = html.escape(printed(alternative_text(chart)))
    size = f'role="img" aria-label="{label}" width="{width}" height="{height}"'
    svg = re.sub(r'width="[^"]*" height="[^"]*"', lambda _: size, svg[svg.index("<svg") :], count=1)
    return Drawing(svg, width, height)


def as_png(
    chart: Chart, width: int = PAGE_WIDTH, height: int | None = None, *, titled: bool = False
) -> bytes:
    return _drawn(chart, "png", width, height, titled=titled)[0]


def as_picture(chart: Chart, suffix: str) -> bytes:
    """With its title and caption, to be understood alone."""
    return _drawn(chart, suffix.lower()[1:], _PICTURE_WIDTH, None, titled=True)[0]


def save_picture(chart: Chart, target: Path) -> None:
    content = as_picture(chart, target.suffix)
    with replacing(target) as draft:
        draft.write_bytes(content)


def _drawn(
    chart: Chart, kind: str, width: int, height: int | None, *, titled: bool
) -> tuple[bytes, int, int]:
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it remarks on every font it swaps
    from autok_gui.report.drawing.kinds import draw
    from autok_gui.report.drawing.paper import Paper, house_style

    with house_style():
        sheet = Paper(width, height, chart if titled else None)
        draw(chart, sheet)
        return sheet.saved(kind), sheet.width, sheet.height
