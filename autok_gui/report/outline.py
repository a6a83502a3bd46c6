"""The report's sections in their order: what was found comes first, and how in an appendix."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from babel.dates import format_date

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.later import later_assignment
from autok_gui.analysis.describing.verdict import grouped_count, headline
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import locale_tag, tr
from autok_gui.insight.phrases import capitalised, is_cryptic
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.report.audience import Shown, shown_of
from autok_gui.report.document import Report, Section
from autok_gui.report.sections import comparisons, methods, named_rows, side_by_side, statistics
from autok_gui.report.sections.basis import basis, grouped_by, period
from autok_gui.report.sections.groups import group_pages
from autok_gui.report.sections.summary import summary
from autok_gui.selection.goal import Goal

_INITIALS = re.compile("(?![^aeiou][aeiou][^aeiou])[a-z]{2,3}")


@dataclass(frozen=True)
class ReportOptions:
    name_rows: bool = False  # never remembered, so that naming people is always a decision
    assignment: Assignment | None = None  # new rows, to show who moved
    template: Path | None = None  # the presentation that slides start from


def default_title(analysis: Analysis) -> str:
    words = Path(analysis.source.name).stem.replace("_", " ").split()
    # A very short word that is no English one is initials, as in “un indicators”.
    words = [w.upper() if _INITIALS.fullmatch(w) and is_cryptic(w) else w for w in words]
    subject = capitalised(" ".join(words))
    found = headline(analysis)
    if analysis.goal is Goal.NATURAL and analysis.k > 1:  # how clear they are is for the summary
        grouped = analysis.units.noun.count(grouped_count(analysis))
        found = tr("{k} groups of {units}", k=analysis.k, units=grouped)
    return f"{subject}: {found}" if subject else found


def report_of(
    analysis: Analysis, options: ReportOptions, progress: Progress, detailed: bool = True
) -> Report:
    assignment = options.assignment or later_assignment(analysis, progress)
    new = assignment.units if assignment else None
    shown = shown_of(analysis, new, progress, names_rows=options.name_rows, detailed=detailed)
    sections, expected = [], shown.analysis.k + 12
    for done, section in enumerate(_sections(shown, assignment)):
        progress.report(min(1, done / expected), message("reporting", "Writing the report"))
        if section and section.blocks:
            sections.append(section)
    appendix = [
        replace(each, heading=tr("Appendix: {title}", title=each.heading))
        for each in sections
        if each.in_appendix
    ]
    today = format_date(date.today(), "long", locale=locale_tag().replace("-", "_"))
    return Report(
        title=analysis.settings.title.strip() or default_title(analysis),
        subtitle=grouped_by(shown),
        byline=" · ".join([analysis.source.name, period(shown) or tr("made on {day}", day=today)]),
        language=locale_tag(),
        sections=[*(each for each in sections if not each.in_appendix), *appendix],
        template=options.template,
    )


def _sections(shown: Shown, assignment: Assignment | None) -> Iterator[Section | None]:
    yield summary(shown)
    yield from group_pages(shown)
    yield from side_by_side.patterns(shown)
    yield side_by_side.side_by_side(shown)
    if assignment:  # the groups may have been renamed since
        yield comparisons.new_rows(shown, replace(assignment, analysis=shown.analysis))
    yield comparisons.known_groups(shown)
    yield basis(shown)
    yield statistics.trust(shown)
    yield side_by_side.map_of_groups(shown)
    yield side_by_side.answers(shown)
    if shown.detailed:
        yield statistics.model_fit(shown)
        yield side_by_side.every_column(shown)
        yield named_rows.example_rows(shown.analysis, shown.progress) if shown.names_rows else None
        yield methods.preparation(shown)
    yield named_rows.members(shown) if shown.names_rows else None
    yield methods.methods(shown)
