"""The files to write."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from autok_gui import project
from autok_gui.atomic import same_file
from autok_gui.cli.options.reading import sources
from autok_gui.notices import Message, UserError, message
from autok_gui.progress import Progress
from autok_gui.report.formats import SUFFIXES as REPORT_SUFFIXES
from autok_gui.tables.formats import WRITE_SUFFIXES

if TYPE_CHECKING:
    from autok_gui.analysis.assigning.assign import Assignment
    from autok_gui.analysis.exporting.export import ExportOptions
    from autok_gui.analysis.result import Analysis


def add_options(parser: argparse.ArgumentParser) -> None:
    group = _add_shared_options(parser, table_required=False)
    group.add_argument("--save", type=Path, help="write an .autok project")


def add_assign_options(parser: argparse.ArgumentParser) -> None:
    _add_shared_options(parser, table_required=True)
    parser.set_defaults(save=None)


def _add_shared_options(
    parser: argparse.ArgumentParser, table_required: bool
) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("writing")
    add, tables, reports = group.add_argument, ", ".join(WRITE_SUFFIXES), ", ".join(REPORT_SUFFIXES)
    add("--out", type=Path, required=table_required, help=f"write the labelled table: {tables}")
    add("--units-only", action="store_true", help="list each customer once, not the file's rows")
    add("--sheet-per-group", action="store_true", help="add a sheet for each group to an .xlsx")
    add("--report", type=Path, help=f"write slides or a report: {reports}")
    add("--template", type=Path, metavar="FILE", help="start the slides from this .pptx or .potx")
    add("--title", metavar="TEXT", help="the report's title")
    add(
        "--note",
        nargs=2,
        action="append",
        default=[],
        metavar=("NUMBER", "TEXT"),
        help="your note on the group with this number",
    )
    add("--name-rows", action="store_true", help="let the report name rows and quote cells")
    return group


def check_targets(options: argparse.Namespace) -> None:
    """Before the work, so that a mistyped name costs no time."""
    check_target(options.out, WRITE_SUFFIXES, sources(options))
    check_target(options.save, (project.SUFFIX,), sources(options))
    check_target(options.report, REPORT_SUFFIXES, sources(options))
    _export_options(options).check(options.out or Path())
    if options.template:
        _check_template(options.template, options.report)


def _check_template(template: Path, report: Path | None) -> None:
    from autok_gui.report.slides.template import check_template

    if report is None or report.suffix.lower() != ".pptx":
        raise UserError(
            message("template_needs_slides", "A template is for slides. Add --report FILE.pptx.")
        )
    check_template(template)


def presented(options: argparse.Namespace, analysis: Analysis) -> Analysis:
    """With the title and the notes."""
    if options.title is not None:
        analysis = replace(analysis, settings=replace(analysis.settings, title=options.title))
    labels = {str(group.number): group.label for group in analysis.groups_in_order}
    for number, note in options.note:
        if number not in labels:
            raise UserError(
                message(
                    "unknown_group",
                    "There is no group “{number}” to put a note on. The groups are {numbers}.",
                    number=number,
                    numbers=tuple(labels),
                )
            )
        analysis = analysis.annotated(labels[number], note)
    return analysis


def write_analysis(options: argparse.Namespace, analysis: Analysis, progress: Progress) -> None:
    from autok_gui.analysis.exporting.export import export

    if options.out:
        _tell(export(analysis, options.out, progress, _export_options(options)))
    if options.save:
        from autok_gui.project.archive import save_project

        save_project(analysis, options.save, progress)
    _write_report(options, analysis, None, progress)


def write_assignment(
    options: argparse.Namespace, assignment: Assignment, progress: Progress
) -> None:
    from autok_gui.analysis.exporting.export import export_assignment

    analysis = presented(options, assignment.analysis)
    _tell(export_assignment(assignment, options.out, progress, _export_options(options)))
    _write_report(options, analysis, assignment, progress)


def _write_report(
    options: argparse.Namespace,
    analysis: Analysis,
    assignment: Assignment | None,
    progress: Progress,
) -> None:
    if options.report:
        from autok_gui.report.outline import ReportOptions
        from autok_gui.report.writing import write_report

        write_report(
            analysis,
            options.report,
            progress,
            ReportOptions(options.name_rows, assignment, options.template),
        )


def _export_options(options: argparse.Namespace) -> ExportOptions:
    from autok_gui.analysis.exporting.export import ExportOptions

    return ExportOptions(options.units_only, options.sheet_per_group)


def _tell(notices: Iterable[Message]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def check_target(target: Path | None, suffixes: Sequence[str], read: Sequence[Path]) -> None:
    if target is None:
        return
    if target.suffix.lower() not in suffixes:
        raise UserError(
            message(
                "wrong_suffix",
                "Cannot write “{name}”. End its name in one of: {suffixes}.",
                name=target.name,
                suffixes=", ".join(suffixes),
            )
        )
    if any(same_file(target, source) for source in read):
        raise UserError(
            message(
                "would_replace_source",
                "“{name}” is the table being read. Write the result under another name.",
                name=target.name,
            )
        )
