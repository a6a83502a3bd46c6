"""Write a report whole or not at all."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from autok_gui.analysis.result import Analysis
from autok_gui.atomic import replacing, same_file
from autok_gui.notices import UserError, message
from autok_gui.progress import Progress
from autok_gui.report.formats import FORMATS, ReportFormat
from autok_gui.report.outline import ReportOptions, report_of


def write_report(
    analysis: Analysis,
    target: Path,
    progress: Progress,
    options: ReportOptions | None = None,
    formats: Sequence[ReportFormat] = FORMATS,
) -> None:
    """In the one of `formats` that has the target's suffix."""
    if options and options.template and same_file(options.template, target):
        raise UserError(
            message(
                "would_replace_template",
                "“{name}” is the template. Write the slides under another name.",
                name=target.name,
            )
        )
    kind = next(each for each in formats if target.suffix.lower() in each.suffixes)
    report = report_of(analysis, options or ReportOptions(), progress, kind.detailed)
    content: bytes = resolve_name(kind.writer)(report, progress)
    progress.check()
    with replacing(target) as draft:
        draft.write_bytes(content)
