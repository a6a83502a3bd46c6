"""Who the groups are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.describing.cards import Card
from autok_gui.analysis.describing.verdict import headline, verdict_in_words
from autok_gui.analysis.redaction import Redact
from autok_gui.analysis.result import Analysis
from autok_gui.charts.description import Chart
from autok_gui.charts.groups import contrast_chart, sizes_chart
from autok_gui.charts.map import map_chart
from autok_gui.charts.profiles import answer_charts, profile_grids
from autok_gui.charts.shapes import shape_chart
from autok_gui.i18n import percent, tr
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.report.document import DataTable, Figure, GroupPage, Paragraph, Section
from autok_gui.report.sections.named_rows import typical_names

_GROUPS_ACROSS = 6  # as many as a page has room for, beside the names and all rows
_QUESTIONS_SHOWN, _QUESTIONS_CONSIDERED = 6, 15


def overview(
    analysis: Analysis, cards: Sequence[Card], name_rows: bool, redact: Redact, progress: Progress
) -> Section:
    blocks = [
        Paragraph(headline(analysis), lead=True),
        Paragraph(verdict_in_words(analysis)),
    ]
    kept = (each for each in analysis.units.statements if each.code == "rows_kept")
    blocks += [Paragraph(str(redact(each))) for each in kept]
    if unplaced := int(np.count_nonzero(analysis.clustering.labels == UNPLACED)):
        left_out = tr(
            "Left out because of blanks: {units} ({share}).",
            units=analysis.units.noun.count(unplaced),
            share=percent(unplaced / analysis.table.row_count),
        )
        blocks.append(Paragraph(left_out))
    sizes = Figure(sizes_chart(analysis, cards))
    dots = Figure(map_chart(analysis, progress, names=name_rows), tr("Map of the groups"))
    return Section(tr("Overview"), [*blocks, sizes, dots])


def portraits(
    analysis: Analysis, cards: Sequence[Card], name_rows: bool, progress: Progress
) -> Section:
    typical = typical_names(analysis, progress) if name_rows else {}
    found = [
        GroupPage(
            card,
            note=[line for line in analysis.groups[card.label].note.splitlines() if line.strip()],
            typical=typical.get(card.label, ""),
            chart=_own_chart(analysis, card, progress),
        )
        for card in cards
        if card.label != OUTLIER
    ]
    outliers = [GroupPage(card) for card in cards if card.label == OUTLIER]
    return Section(tr("The groups"), found, details=outliers)


def _own_chart(analysis: Analysis, card: Card, progress: Progress) -> Chart | None:
    if line := shape_chart(analysis, progress, card.label):
        return replace(line, title=tr("This group over time"))
    return contrast_chart(analysis, card, progress)


def shapes(analysis: Analysis, progress: Progress) -> Section | None:
    """The lines alone, since each group's own chart has its spread."""
    chart = shape_chart(analysis, progress)
    if chart is None:
        return None
    lines = [replace(line, band=None) for line in chart.lines]
    together = replace(chart, lines=lines, caption=tr("A line is the group's median."))
    return Section(chart.title, [Figure(together)])


def differences(analysis: Analysis, progress: Progress, without: frozenset[int]) -> Section:
    grids = profile_grids(analysis, progress, groups_across=_GROUPS_ACROSS, without=without)
    tables = [DataTable(grid.head, grid.rows, caption=grid.caption) for grid in grids]
    return Section(tr("How the groups differ"), tables)


def answers(analysis: Analysis, progress: Progress) -> Section:
    """The most separating question of each scale, then the next: six rankings would be dull."""
    by_scale = defaultdict(list)
    for chart in answer_charts(analysis, progress, most=_QUESTIONS_CONSIDERED):
        by_scale[tuple(bars.name for bars in chart.series)].append(chart)
    in_turns = (chart for turn in zip_longest(*by_scale.values()) for chart in turn if chart)
    charts = islice(in_turns, _QUESTIONS_SHOWN)
    return Section(tr("How they answered"), [Figure(chart, chart.title) for chart in charts])
