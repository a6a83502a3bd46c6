"""The groups beside another grouping: known groups, and those of a later table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.moves import grid
from autok_gui.analysis.assigning.stakes import change_in_words
from autok_gui.analysis.describing.quality import score_text
from autok_gui.arrays import Ints
from autok_gui.charts.colours import ACCENT, PAPER
from autok_gui.charts.description import Cell
from autok_gui.charts.flow import flow_chart
from autok_gui.i18n import number, percent, tr
from autok_gui.insight.agreement import compare_with
from autok_gui.insight.heat import mix
from autok_gui.insight.percentages import percentages
from autok_gui.insight.privacy import is_private, printable_table
from autok_gui.notices import UserError
from autok_gui.report.audience import Shown
from autok_gui.report.document import Block, Bullets, DataTable, Figure, Paragraph, Section, cells

_COUNTS_ACROSS = 10
_MOST_KNOWN_GROUPS = 30  # the commonest; a longer table is not read
_STRONGEST_TINT = 0.4
_NOT_COMPARABLE = ("span_differs", "units_confirmed", "periods_matched")


def known_groups(shown: Shown) -> Section | None:
    analysis, cards, name_rows = shown.analysis, shown.cards, shown.names_rows
    name = analysis.settings.compare_with
    if name is None or analysis.table.column(name).hidden:
        return None
    heading = tr("Compared with “{column}”", column=analysis.table.title(name))
    try:
        agreement = analysis.clustering.agreement(name)
    except UserError as error:
        return Section(heading, [Paragraph(shown.told(error.message))] * shown.detailed)
    detail = tr(
        "{matched} of {rows} rows ({share}) have the known value that is commonest in their "
        "group. The adjusted Rand index is {ari} and the adjusted mutual information {ami}, "
        "where 1 is perfect and 0 is chance.",
        matched=agreement.matched,
        rows=agreement.rows,
        share=percent(agreement.matched / agreement.rows),
        ari=score_text(agreement.ari),
        ami=score_text(agreement.ami),
    )
    blocks: list[Block] = [Paragraph(str(agreement.words), lead=True), Paragraph(detail)]
    if name_rows or not is_private(analysis.table, name):
        if not name_rows:
            agreement = compare_with(
                analysis.clustering.labels, *printable_table(analysis.table, name).categories(name)
            )
        titles = {
            card.label: f"{card.badge}. {card.name}"
            for card in cards
            if card.label not in shown.unfigured
        }
        totals = agreement.counts.sum(axis=0)
        kept = np.sort(np.argsort(-totals, kind="stable")[:_MOST_KNOWN_GROUPS])
        known, counts = [agreement.known_names[at] for at in kept], agreement.counts[:, kept]
        if len(kept) < len(totals):
            known.append(tr("All others"))
            counts = np.c_[counts, agreement.counts.sum(axis=1) - counts.sum(axis=1)]
        order = [agreement.labels.index(label) for label in titles if label in agreement.labels]
        found = [titles[agreement.labels[at]] for at in order]
        blocks += _cross_tables(tr("Group"), known, found, counts[order])
    return Section(heading, blocks)


def new_rows(shown: Shown, assignment: Assignment) -> Section:
    analysis, units = assignment.analysis, assignment.units
    names = analysis.names(shown.progress)
    placed = tr(
        "{units} from “{name}” were placed in these groups.",
        units=units.noun.count(units.table.row_count),
        name=units.source.name,
    )
    shifts = assignment.shifts
    now = percentages([shift.share for shift in shifts])
    before = percentages([shift.group.share for shift in shifts])
    shares = [
        cells(f"{shift.group.number}. {names[shift.group.label]}", number(shift.size), *texts)
        for shift, *texts in zip(shifts, now, before, strict=True)
    ]
    head = cells(tr("Group"), units.noun.heading, tr("Share now"), tr("Share before"))
    doubts = [Paragraph(shown.told(n)) for n in assignment.notices if n.code in _NOT_COMPARABLE]
    periods = [shown.told(each) for each in assignment.period_notices]
    intro = periods if assignment.is_later else [placed, *periods]
    blocks: list[Block] = [*map(Paragraph, intro), *doubts, DataTable(head, shares)]
    if moves := assignment.moves:
        moved = grid(moves, analysis, names)
        tables = _cross_tables(
            tr("From ↓  To →"), moved.column_headings, moved.row_headings, np.array(moved.counts)
        )
        told, *money = change_in_words(assignment, shown.fewest)
        told = " ".join([told, *(each.text for each in doubts)])
        blocks += [Paragraph(" ".join(money))] * bool(money)
        blocks.append(Figure(flow_chart(moved, analysis, told), _moves_heading(assignment)))
        blocks += [replace(table, title=tr("Who moved"), caption=told) for table in tables]
    others = [shown.told(n) for n in assignment.notices if n.code not in _NOT_COMPARABLE]
    others = [text for text in others if text not in periods]
    heading = tr("The later period") if assignment.is_later else tr("The new table")
    return Section(heading, [*blocks, Bullets(others)] if others and shown.detailed else blocks)


def _moves_heading(assignment: Assignment) -> str:
    moves = assignment.moves
    assert moves is not None
    return tr(
        "{units} changed group, {new} came and {gone} left",
        units=assignment.analysis.units.noun.count(moves.changed),
        new=len(moves.previous) - moves.matched,
        gone=len(moves.gone),
    )


def _cross_tables(
    corner: str, across: Sequence[str], down: Sequence[str], counts: Ints
) -> list[DataTable]:
    """Counts shaded by their share of their row, in as many tables as the width needs."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    tables = []
    for part in np.array_split(np.arange(len(across)), -(-len(across) // _COUNTS_ACROSS)):
        rows = [
            [Cell(heading), *(_count(counts[row, at], shares[row, at]) for at in part)]
            for row, heading in enumerate(down)
        ]
        tables.append(DataTable(cells(corner, *(across[at] for at in part)), rows))
    return tables


def _count(count: int, share: float) -> Cell:
    return Cell(number(count), mix(PAPER, ACCENT, _STRONGEST_TINT * share)) if count else Cell("–")
