"""The report as one HTML file that needs nothing else."""

from collections.abc import Callable

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from autok_gui.analysis.palette import ink_on
from autok_gui.assets import RESOURCES
from autok_gui.charts.description import Chart
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.report.document import Report, printed
from autok_gui.report.drawing.output import PAGE_WIDTH, Drawing, as_svg


def as_html(report: Report, progress: Progress) -> bytes:
    return render(report, progress, lambda drawing: drawing.svg).encode()


def render(
    report: Report, progress: Progress, embed: Callable[[Drawing], str], for_qt: bool = False
) -> str:
    """`embed` gives the markup that shows a drawing."""

    def picture(chart: Chart, indent: int = 0) -> Markup:
        progress.check()
        return Markup(embed(as_svg(chart, PAGE_WIDTH - indent)))

    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "report"),
        autoescape=True,
        finalize=lambda value: printed(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    template = environment.get_template("report.html")
    return template.render(report=report, picture=picture, for_qt=for_qt, ink_on=ink_on, tr=tr)
