"""Who the groups are."""

from collections.abc import Sequence

from autok_gui.analysis import summary
from autok_gui.analysis.cards import Card
from autok_gui.analysis.result import Analysis
from autok_gui.charts.groups import contrast_chart, sizes_chart
from autok_gui.charts.map import map_chart
from autok_gui.charts.profiles import answer_charts, profile_grids
from autok_gui.charts.shapes import shape_chart
from autok_gui.i18n import tr
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.report.document import DataTable, Figure, Paragraph, Portrait, Section
from autok_gui.report.sections.named_rows import typical_names

_GROUPS_ACROSS = 6  # as many as a page has room for, beside the names and all rows


def overview(
    analysis: Analysis, cards: Sequence[Card], name_rows: bool, progress: Progress
) -> Section:
    blocks = [
        Paragraph(summary.headline(analysis), lead=True),
        Paragraph(summary.verdict_in_words(analysis)),
    ]
    sizes = Figure(sizes_chart(analysis, cards))
    dots = Figure(map_chart(analysis, progress, names=name_rows), tr("Map of the groups"))
    return Section(tr("Overview"), [*blocks, sizes, dots])


def portraits(
    analysis: Analysis, cards: Sequence[Card], name_rows: bool, progress: Progress
) -> Section:
    typical = typical_names(analysis, progress) if name_rows else {}
    found = [
        Portrait(
            card,
            note=[line for line in analysis.groups[card.label].note.splitlines() if line.strip()],
            typical=typical.get(card.label, ""),
            chart=shape_chart(analysis, progress, card.label)
            or contrast_chart(analysis, card, progress),
        )
        for card in cards
        if card.label != OUTLIER
    ]
    outliers = [Portrait(card) for card in cards if card.label == OUTLIER]
    return Section(tr("The groups"), found, details=outliers)


def shapes(analysis: Analysis, progress: Progress) -> Section | None:
    chart = shape_chart(analysis, progress)
    return Section(chart.title, [Figure(chart)]) if chart else None


def differences(analysis: Analysis, progress: Progress) -> Section:
    grids = profile_grids(analysis, progress, groups_across=_GROUPS_ACROSS)
    tables = [DataTable(grid.head, grid.rows, caption=grid.caption) for grid in grids]
    return Section(tr("How the groups differ"), tables)


def answers(analysis: Analysis, progress: Progress) -> Section:
    charts = answer_charts(analysis, progress)
    return Section(tr("How they answered"), [Figure(chart, chart.title) for chart in charts])
