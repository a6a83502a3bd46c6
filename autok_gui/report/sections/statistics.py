"""Why there are this many groups, and how firm each is."""

from autok_gui.analysis.describing import quality
from autok_gui.analysis.describing.cards import group_cards
from autok_gui.analysis.describing.verdict import verdict_in_words
from autok_gui.analysis.model_fit import model_tables
from autok_gui.analysis.result import Analysis
from autok_gui.charts.curve import curve_chart
from autok_gui.charts.quality import neighbour_chart, silhouette_chart
from autok_gui.i18n import tr
from autok_gui.progress import Progress
from autok_gui.report.audience import Shown
from autok_gui.report.document import (
    Block,
    DataTable,
    Figure,
    Paragraph,
    Section,
    cells,
    group_cell,
)

_GROUPS_ACROSS = 8


def trust(shown: Shown) -> Section:
    analysis, progress = shown.analysis, shown.progress
    blocks: list[Block] = [Paragraph(verdict_in_words(analysis))]
    if analysis.k:
        blocks.append(_firmness(analysis, progress))
    if shown.detailed:
        ruled = (card for card in shown.described if card.rule)
        if rules := [[group_cell(card), *cells(card.rule, card.rule_accuracy)] for card in ruled]:
            blocks.append(DataTable([], rules, tr("Rules of thumb"), prose=True))
        charts = (
            curve_chart(analysis),
            neighbour_chart(analysis),
            silhouette_chart(analysis, progress),
        )
        blocks += [Figure(chart, chart.title) for chart in charts if chart]
    return Section(tr("How far to trust the groups"), blocks, in_appendix=True)


def model_fit(shown: Shown) -> Section:
    tables = [
        DataTable(cells(*each.head), [cells(*row) for row in each.rows], each.title, each.caption)
        for each in model_tables(shown.analysis, shown.unfigured, _GROUPS_ACROSS)
    ]
    return Section(tr("Model fit"), tables, in_appendix=True)


def _firmness(analysis: Analysis, progress: Progress) -> DataTable:
    silhouette = analysis.clustering.silhouette(progress)
    stability = quality.group_stability(analysis, progress)
    rows = [
        [
            group_cell(card),
            *cells(
                quality.score_text(silhouette.group_means[card.label]) if silhouette else "–",
                quality.stability_in_words(stability, card.label),
            ),
        ]
        for card in group_cards(analysis)
    ]
    notes = [
        tr("A silhouette near 1 means that a group stands apart, and near 0 that it blends in."),
        tr(
            "A stability near 1 means that it comes back with the same members in {rounds} random "
            "samples (the mean Jaccard index with its best match).",
            rounds=stability.rounds,
        )
        if stability.rounds
        else quality.about_stability(stability),
    ]
    head = cells(tr("Group"), tr("Silhouette"), tr("Stability"))
    return DataTable(head, rows, caption=" ".join(notes), parts=[50, 25, 25])
