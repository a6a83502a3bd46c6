"""The sheets that sum up the groups in an exported workbook. Figures are real numbers."""

import math
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from autok_gui.analysis.assigning.assign import Assignment
from autok_gui.analysis.assigning.moves import grid
from autok_gui.analysis.describing import findings
from autok_gui.analysis.describing.cards import full_cards
from autok_gui.analysis.describing.summary import all_notices, settings_in_words
from autok_gui.analysis.describing.verdict import headline
from autok_gui.analysis.redaction import too_few
from autok_gui.analysis.result import Analysis, Group
from autok_gui.i18n import tr
from autok_gui.insight.profiles import Categories, Numbers
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.reshape.units import Units
from autok_gui.tables.options import RESULT_COLUMNS
from autok_gui.tables.write.sheet import Formatted, Sheet

Line = Sequence[object]

_GROUP_HEADINGS = RESULT_COLUMNS[:2]
_SHARE, _COUNT, _SCORE = "0.0%", "#,##0", "0.00"
_P_VALUE = '[<0.001]"<0.001";0.000'
_SECONDS_A_DAY = 86_400
_MOST_DECIMALS = 8


def analysis_sheets(analysis: Analysis, progress: Progress) -> list[Sheet]:
    return [
        Sheet(tr("Groups"), list(_groups(analysis, progress))),
        Sheet(tr("Profiles"), list(_profiles(analysis, progress))),
        Sheet(tr("Differences"), list(_differences(analysis, progress))),
        _settings(analysis),
    ]


def assignment_sheets(assignment: Assignment, progress: Progress) -> list[Sheet]:
    names = assignment.analysis.names(progress)
    shifts: list[Line] = [
        [*_GROUP_HEADINGS, _counted(assignment.units), tr("Share (%)"), tr("Share before (%)")]
    ]
    for shift in assignment.shifts:
        shares = _in_percent(shift.share), _in_percent(shift.group.share)
        shifts.append([shift.group.number, names[shift.group.label], shift.size, *shares])
    sheets = [Sheet(tr("Groups"), shifts)]
    if assignment.moves:
        moved = grid(assignment.moves, assignment.analysis, names)
        lines = [
            [heading, *row] for heading, row in zip(moved.row_headings, moved.counts, strict=True)
        ]
        sheets.append(
            Sheet(tr("Who moved"), [[tr("From ↓  To →"), *moved.column_headings], *lines])
        )
    if assignment.is_later:
        return [*sheets[1:], *analysis_sheets(assignment.analysis, progress)]
    return [*sheets, _settings(assignment.analysis)]


def _groups(analysis: Analysis, progress: Progress) -> Iterator[Line]:
    figures, withheld = _leading_figures(analysis), too_few(analysis)
    head = [*_GROUP_HEADINGS, _counted(analysis.units), tr("Share (%)"), *figures]
    yield [*head, tr("What sets it apart"), tr("Rule"), tr("Your note")]
    for card in full_cards(analysis, progress):
        if card.label == OUTLIER:
            yield ["Outlier", None, card.size]
            continue
        told = [
            *(each[card.label] for each in figures.values()),
            " ".join(card.sentences),
            card.rule,
        ]
        size = card.size, _in_percent(card.share)
        shown = [None] * len(told) if card.label in withheld else told
        yield [analysis.groups[card.label].number, card.name, *size, *shown, card.note]


def _leading_figures(analysis: Analysis) -> dict[str, list[Formatted]]:
    """Each group's outcome and money, by heading and then by label."""
    figures = {}
    if outcome := findings.outcome(analysis):
        form = _SHARE if outcome.in_percent else "#,##0.00"
        figures[outcome.title] = outcome.values, form
        figures[tr("{figure}: 95% interval, from", figure=outcome.title)] = outcome.lows, form
        figures[tr("{figure}: 95% interval, to", figure=outcome.title)] = outcome.highs, form
    if money := findings.amount_shares(analysis):
        amount = findings.amount_title(analysis, money.column)
        figures[tr("Total of {things}", things=amount)] = money.totals, _COUNT
        figures[tr("Share of {things}", things=amount)] = money.shares, _SHARE
    return {
        heading: [Formatted(value, form) for value in values]
        for heading, (values, form) in figures.items()
    }


def _with_figures(analysis: Analysis) -> list[Group]:
    """These sheets get passed on without the rows, and an average of so few gives each away."""
    withheld = too_few(analysis)
    return [group for group in analysis.groups_in_order if group.label not in withheld]


def _profiles(analysis: Analysis, progress: Progress) -> Iterator[Line]:
    """A line for each number column, and for each value of the others."""
    profile, names = analysis.clustering.profile(progress), analysis.names(progress)
    differences, groups = findings.differences(analysis, progress), _with_figures(analysis)
    everyone = tr("All groups") if profile.unplaced else tr("All rows")
    titles = [f"{group.number}. {names[group.label]}" for group in groups]
    yield [tr("Column"), tr("Figure"), everyone, *titles, tr("Separation"), tr("Role")]
    sizes = profile.total, *(group.size for group in groups)
    yield [analysis.units.noun.heading, tr("Count"), *(Formatted(n, _COUNT) for n in sizes)]
    for column in profile.columns:
        signs = ["", *(differences[column.name].sign(group.label) for group in groups)]
        role = tr("Made the groups") if column.used else tr("Describes them")
        for figure, overall, values in _figures(column):
            line = overall, *(values[group.label] for group in groups)
            written = [_written(column, *pair) for pair in zip(line, signs, strict=True)]
            yield [
                _title(analysis, column),
                figure,
                *written,
                Formatted(column.separation, "0%"),
                role,
            ]
            signs = [""] * len(signs)  # a mark is the whole column's, so it stands once
        if isinstance(column, Categories) and column.bases is not None:
            bases = column.base or 0, *(int(column.bases[group.label]) for group in groups)
            yield [_title(analysis, column), tr("Asked"), *(Formatted(n, _COUNT) for n in bases)]
    yield []
    yield [tr("Note"), findings.differences_note()]


def _figures(column: Numbers | Categories) -> Iterator[tuple[str, float, Sequence[float]]]:
    if isinstance(column, Numbers):
        figure = tr("Median") if column.by_median else tr("Average")
        yield (
            f"{figure} ({column.unit})" if column.unit else figure,
            column.overall,
            column.values.tolist(),
        )
        return
    for at, level in enumerate(column.levels):
        yield level, float(column.overall[at]), column.shares[:, at].tolist()


def _written(column: Numbers | Categories, value: float, sign: str) -> Formatted | None:
    """The mark is part of the number's format, so that the cell can still be calculated with."""
    if not math.isfinite(value):
        return None
    cell: float | date = value
    if isinstance(column, Categories) or column.percent:
        form = _SHARE
    elif column.date:
        cell, form = date(1970, 1, 1) + timedelta(math.floor(value)), "yyyy-mm-dd"
    elif column.duration and value >= 0:
        cell, form = value / _SECONDS_A_DAY, "[h]:mm:ss"
    else:
        scale = min(filter(None, (column.spread, abs(column.overall), 1000)))
        decimals = min(_MOST_DECIMALS, max(0, 2 - math.floor(math.log10(scale))))
        form = f"{_COUNT}.{'0' * decimals}".rstrip(".")
    return Formatted(cell, f'{form}" {sign}"' if sign else form, bold=bool(sign))


def _differences(analysis: Analysis, progress: Progress) -> Iterator[Line]:
    """Each group against the other rows. Columns that made the groups have no p-value."""
    profile, names = analysis.clustering.profile(progress), analysis.names(progress)
    differences, groups = findings.differences(analysis, progress), _with_figures(analysis)
    yield [tr("Column"), *_GROUP_HEADINGS, tr("Effect size"), tr("Corrected p-value"), tr("Mark")]
    for column in profile.columns:
        found = differences[column.name]
        for group in groups:
            label = group.label
            p_value = None if found.p_values is None else Formatted(found.p_values[label], _P_VALUE)
            effect = Formatted(found.effects[label], _SCORE)
            yield [
                _title(analysis, column),
                group.number,
                names[label],
                effect,
                p_value,
                found.sign(label),
            ]


def _settings(analysis: Analysis) -> Sheet:
    lines = [
        (tr("Setting"), tr("Value")),
        *([(tr("Title"), analysis.settings.title)] if analysis.settings.title else []),
        (tr("Result"), headline(analysis)),
        *settings_in_words(analysis),
        *((tr("Note"), str(notice)) for notice in all_notices(analysis)),
    ]
    return Sheet(tr("Settings"), lines)


def _title(analysis: Analysis, column: Numbers | Categories) -> str:
    """With its question, which a sheet has room for."""
    asked = column if isinstance(column, Categories) else analysis.table.column(column.source)
    return f"{asked.question} – {column.title}" if asked.question else column.title


def _counted(units: Units) -> str:
    return units.noun.heading if units.per else tr("Rows")


def _in_percent(share: float) -> float:
    return round(100 * share, 2)
