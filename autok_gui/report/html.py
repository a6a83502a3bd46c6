"""The report as one HTML file that needs nothing else."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from autok_gui.analysis.palette import ink_on
from autok_gui.analysis.result import Analysis
from autok_gui.assets import RESOURCES
from autok_gui.atomic import replacing
from autok_gui.progress import Progress
from autok_gui.report.content import Content, content_of
from autok_gui.report.svg import Figure


def write_html(
    analysis: Analysis, target: Path, progress: Progress, name_rows: bool = False
) -> None:
    page = render(content_of(analysis, progress, name_rows))
    progress.check()
    with replacing(target) as draft:
        draft.write_text(page, "utf-8", "replace")


def render(content: Content, held_back: list[Figure] | None = None) -> str:
    """For print, pass `held_back`: the figures go there, and leave numbered gaps in the page."""
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("report.html")
    return template.render(report=content, held_back=held_back, ink_on=ink_on)
