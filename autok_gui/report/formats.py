"""The formats that a report can be written in. Light enough to import at start-up."""

from dataclasses import dataclass

from autok_gui.i18n import mark


@dataclass(frozen=True)
class ReportFormat:
    description: str
    suffixes: tuple[str, ...]
    writer: str  # "module:function", which takes (report, progress) and returns the file's bytes
    detailed: bool = True  # for a reader, and not for an audience


FORMATS = (
    ReportFormat(
        mark("PowerPoint slides"), (".pptx",), "autok_gui.report.slides.deck:as_slides", False
    ),
    ReportFormat(mark("Web page"), (".html", ".htm"), "autok_gui.report.html:as_html"),
)
TEMPLATE_SUFFIXES = (".pptx", ".potx")
SUFFIXES = tuple(suffix for kind in FORMATS for suffix in kind.suffixes)
