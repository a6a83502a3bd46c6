"""The report's sections in their order: who the groups are comes first, the statistics last."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from babel.dates import format_date

from autok_gui import __version__
from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.redaction import Redactor, shareable, too_few
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import language, tr
from autok_gui.notices import Message, message
from autok_gui.progress import Progress
from autok_gui.report.document import Report, Section
from autok_gui.report.sections import comparisons, groups, methods, named_rows, statistics


@dataclass(frozen=True)
class ReportOptions:
    name_rows: bool = False  # never remembered, so that naming people is always a decision
    assignment: Assignment | None = None  # new rows, to show who moved


def default_title(analysis: Analysis) -> str:
    return tr("Groups in {table}", table=Path(analysis.source.name).stem.replace("_", " "))


def report_of(analysis: Analysis, options: ReportOptions, progress: Progress) -> Report:
    name_rows, assignment = options.name_rows, options.assignment
    analysis = analysis if name_rows else shareable(analysis)
    unfigured = frozenset() if name_rows else too_few(analysis)
    if assignment:  # the groups may have been renamed since
        assignment = replace(assignment, analysis=analysis)
    every = [analysis.units, *([assignment.units] if assignment else [])]
    tables = [table for units in every for table in (units.source, units.records, units.table)]
    redact = _unchanged if name_rows else Redactor(tables)
    cards = full_cards(analysis, progress)
    builders: tuple[Callable[[], Section | None], ...] = (
        lambda: groups.overview(analysis, cards, name_rows, redact, progress),
        lambda: groups.portraits(
            analysis, [c for c in cards if c.label not in unfigured], name_rows, progress
        ),
        lambda: groups.shapes(analysis, progress) if not unfigured else None,
        lambda: groups.differences(analysis, progress, unfigured),
        lambda: groups.answers(analysis, progress) if not unfigured else None,
        lambda: comparisons.new_rows(assignment, redact, progress),
        lambda: comparisons.known_groups(analysis, cards, name_rows),
        lambda: named_rows.example_rows(analysis, progress) if name_rows else None,
        lambda: named_rows.members(analysis) if name_rows else None,
        lambda: statistics.trust(analysis, progress),
        lambda: methods.preparation(analysis, redact),
        lambda: methods.methods(analysis, redact, progress),
    )
    sections = []
    for done, build in enumerate(builders):
        progress.report(done / len(builders), message("reporting", "Writing the report"))
        if (section := build()) and (section.blocks or section.details):
            sections.append(section)
    today = format_date(date.today(), "long", locale="en_GB" if language() == "en" else language())
    return Report(
        title=analysis.settings.title.strip() or default_title(analysis),
        byline=f"{analysis.source.name} · {today} · AutoK {__version__}",
        language=language(),
        sections=sections,
    )


def _unchanged(notice: Message) -> Message:
    return notice
