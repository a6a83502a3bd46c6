"""Why there are this many groups, and how firm each is."""

from autok_gui.analysis.describing import quality
from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.result import Analysis
from autok_gui.charts.curve import curve_chart
from autok_gui.charts.quality import neighbour_chart, silhouette_chart
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.report.document import Block, DataTable, Figure, Paragraph, Section, cells


def trust(analysis: Analysis, progress: Progress) -> Section:
    blocks: list[Block] = [Paragraph(quality.why_this_k(analysis))]
    if analysis.k:
        blocks.append(_firmness(analysis, progress))
    charts = curve_chart(analysis), neighbour_chart(analysis), silhouette_chart(analysis, progress)
    figures = [Figure(chart, chart.title) for chart in charts if chart]
    return Section(tr("How far to trust the groups"), blocks, figures)


def _firmness(analysis: Analysis, progress: Progress) -> DataTable:
    silhouette = analysis.clustering.silhouette(progress)
    stability = quality.group_stability(analysis, progress)
    rows = [
        cells(
            f"{card.badge}. {card.name}",
            quality.score_text(silhouette.group_means[card.label]) if silhouette else "–",
            quality.stability_in_words(stability, card.label),
        )
        for card in group_cards(analysis)
    ]
    notes = (
        tr("A silhouette near 1 means that a group stands apart, and near 0 that it blends in."),
        quality.about_stability(stability),
        tr(quality.STABILITY_MEANING),
    )
    head = cells(tr("Group"), tr("Silhouette"), tr("Stability"))
    return DataTable(head, rows, caption=" ".join(notes))
