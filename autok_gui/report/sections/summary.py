"""The whole story on one page: each group's name, size, outcome or money, and what marks it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from autok_gui.analysis.clustering import UNPLACED
from autok_gui.analysis.describing.cards import Card
from autok_gui.analysis.describing.findings import amount_shares, amount_words, outcome
from autok_gui.analysis.describing.key_finding import finding_of
from autok_gui.analysis.describing.verdict import headline, verdict_in_words, why_left_out
from autok_gui.analysis.result import Analysis
from autok_gui.charts.description import Cell
from autok_gui.i18n import number, percent, tr
from autok_gui.insight.bars import bar
from autok_gui.insight.facts import Fact
from autok_gui.insight.outcome import Outcome
from autok_gui.insight.outcome_columns import outcome_values
from autok_gui.insight.phrases import capitalised
from autok_gui.insight.profiles import Numbers
from autok_gui.report.audience import Shown
from autok_gui.report.document import DataTable, Paragraph, Section, cells, group_cell
from autok_gui.report.sections.named_rows import typical_names

_FEW_GROUPS, _MOST_ON_A_SLIDE = 5, 8
_MOST_BARS = 3
_LONGEST_SCALE = 10
_NAME, _BAR = 22, 13  # percent of the width; what marks a group takes the rest


def summary(shown: Shown) -> Section:
    analysis, cards, noun = shown.analysis, shown.cards, shown.analysis.units.noun
    amounts = [(c.money.value, c.money.text) if c.money else (0, "") for c in cards]
    shares = [(card.share, card.share_text) for card in cards]
    longest = max((share for share, _ in (*shares, *amounts)), default=0)  # one scale for both
    sizes = zip(_bars(cards, shares, longest), cards, strict=True)
    bars = [(noun.heading, [replace(cell, below=[number(card.size)]) for cell, card in sizes])]
    if found := amount_shares(analysis):
        title = tr("Share of {things}", things=amount_words(analysis, found))
        bars.append((title, _bars(cards, amounts, longest)))
    if rates := outcome(analysis):
        values = [(c.outcome.value, c.outcome.text) if c.outcome else (0, "") for c in cards]
        is_signed = any(value < 0 for value, _ in values)
        longest = 0 if is_signed else max((value for value, _ in values), default=0)
        bars.insert(1, (capitalised(rates.title), _bars(cards, values, longest)))
    finding = finding_of(analysis)
    if finding.fact and len(bars) < _MOST_BARS:
        bars.insert(1, _behind(finding.fact, shown))
    typical = typical_names(shown)
    head = cells(tr("Group"), *(title for title, _ in bars), tr("What marks it"))
    rows = [
        [
            group_cell(card),
            *(column[at] for _, column in bars),
            _marks(card, len(cards), typical.get(card.label), is_narrow=bool(finding.fact)),
        ]
        for at, card in enumerate(cards)
    ]
    widths = [_NAME, *[_BAR] * len(bars)]
    caption = " ".join(_footnotes(shown))
    table = DataTable(head, rows, caption=caption, prose=True, parts=[*widths, 100 - sum(widths)])
    blocks = [table] if rows else [Paragraph(caption)]
    return Section(finding.text or headline(analysis), blocks)


def _behind(fact: Fact, shown: Shown) -> tuple[str, list[Cell]]:
    """Every group's figure for what the title says of one."""
    column, labels = fact.column, [card.label for card in shown.described]
    if isinstance(column, Numbers):
        labels = [label for label in labels if column.counts[label] >= shown.fewest]
    found = {label: bar(column, label, fact.levels) for label in labels}
    lengths = [each.length for each in found.values()]
    figures = [
        (found[card.label].length, found[card.label].value) if card.label in found else (0, "")
        for card in shown.cards
    ]
    title = next(iter(found.values())).title
    return title, _bars(shown.cards, figures, max(lengths) if min(lengths) >= 0 else 0)


def _marks(card: Card, groups: int, typical: str | None, is_narrow: bool) -> Cell:
    """Fewer groups leave room to say more of each."""
    if groups > _FEW_GROUPS and card.marks:
        return Cell(card.marks if groups <= _MOST_ON_A_SLIDE else card.sentences[0])
    facts = card.sentences[: 2 if typical or is_narrow or groups == _FEW_GROUPS else 3]
    first, *others = [*facts, *filter(None, [typical])] or [""]
    return Cell(first, below=others)


def _bars(
    cards: Sequence[Card], figures: Sequence[tuple[float, str]], longest: float
) -> list[Cell]:
    return [
        Cell(text or "–", bold=True, ink=card.colour, bar=max(0, value / longest) if longest else 0)
        for card, (value, text) in zip(cards, figures, strict=True)
    ]


def _scale_of(analysis: Analysis, rates: Outcome) -> Iterator[str]:
    """A score means nothing without its ends. Only a short scale's are nobody's own figure."""
    if not rates.is_rate and rates.column in analysis.table.cells.columns:
        values = outcome_values(analysis.table, rates.column)[0]
        low, high = np.nanmin(values), np.nanmax(values)
        if high - low <= _LONGEST_SCALE and not np.nansum(values % 1):
            yield tr("It runs from {low} to {high}.", low=low, high=high)


def _footnotes(shown: Shown) -> Iterator[str]:
    analysis = shown.analysis
    yield f"{headline(analysis)}. {verdict_in_words(analysis)}"
    if rates := outcome(analysis):
        overall = rates.text(rates.overall)
        yield tr("{outcome} overall: {value}.", outcome=capitalised(rates.title), value=overall)
        yield from _scale_of(analysis, rates)
        if not rates.differs.any():
            yield tr("The differences in it could be chance.")
    if analysis.features.recipe.weight:
        yield tr("The figures follow the survey weight.")
    yield from (shown.told(each) for each in analysis.units.statements if each.code == "rows_kept")
    if unplaced := int(np.count_nonzero(analysis.clustering.labels == UNPLACED)):
        yield tr(
            "{why}: {units} ({share}).",
            why=why_left_out(analysis),
            units=analysis.units.noun.count(unplaced),
            share=percent(unplaced / analysis.table.row_count),
        )
