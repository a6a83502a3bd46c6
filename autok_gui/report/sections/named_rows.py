"""Everything that points to single rows. People are named only with “Name example rows”."""

from itertools import zip_longest

from autok_gui.analysis.describing.cards import examples, group_cards, row_title, telling_columns
from autok_gui.analysis.redaction import has_public_names
from autok_gui.analysis.result import Analysis
from autok_gui.i18n import number, percent, tr
from autok_gui.insight.phrases import spaced
from autok_gui.progress import Progress
from autok_gui.report.audience import Shown
from autok_gui.report.document import DataTable, Section, cells
from autok_gui.tables.kind import Kind

_EXAMPLE_COLUMNS = 4
_CENTRAL_ROWS, _BORDERLINE_ROWS = 3, 2
_MOST_EXTREMES = 30
_MOST_DIGITS = 5
_NAMES_ACROSS = 4
_MOST_ON_SLIDES = 300
_MOST_MEMBERS = 3000  # in all the lists together, which is about fifteen pages


def typical_names(shown: Shown) -> dict[int, str]:
    """A sentence for each label. Places and products are named without being asked for."""
    analysis = shown.analysis
    if not (_has_names(analysis) if shown.names_rows else has_public_names(analysis.units)):
        return {}
    return {
        label: tr(
            "Most typical: {names}.",
            names=[spaced(row_title(analysis, row)) for row in found.central[:_CENTRAL_ROWS]],
        )
        for label, found in enumerate(examples(analysis, shown.progress))
        if found.central
    }


def example_rows(analysis: Analysis, progress: Progress) -> Section:
    table, found, tables = analysis.table, examples(analysis, progress), []
    for card in group_cards(analysis):
        telling = telling_columns(analysis, card.label)
        columns = [name for name in telling if not table.column(name).hidden][:_EXAMPLE_COLUMNS]
        kinds = {
            tr("Typical"): found[card.label].central[:_CENTRAL_ROWS],
            tr("Borderline"): found[card.label].borderline[:_BORDERLINE_ROWS],
        }
        rows = [
            cells(row_title(analysis, row), kind, *(_value(analysis, row, c) for c in columns))
            for kind in kinds
            for row in kinds[kind]
        ]
        head = cells("", "", *map(table.title, columns))
        tables.append(DataTable(head, rows, f"{card.badge}. {card.name}"))
    details = [each for each in (*tables, _extremes(analysis)) if each.rows]
    return Section(tr("Typical and borderline rows"), details, in_appendix=True)


def members(shown: Shown) -> Section | None:
    analysis = shown.analysis
    has_room = shown.detailed or analysis.table.row_count <= _MOST_ON_SLIDES
    if not (has_room and _has_names(analysis)):
        return None
    everyone_fits, tables = analysis.table.row_count <= _MOST_MEMBERS, []
    for card in group_cards(analysis):
        rows = analysis.clustering.rows_of(card.label)
        listed = rows if everyone_fits else rows[: _MOST_MEMBERS // analysis.k]
        names = sorted((row_title(analysis, row) for row in listed.tolist()), key=str.casefold)
        lines = zip_longest(*[iter(names)] * _NAMES_ACROSS, fillvalue="")
        more = len(rows) - len(listed)
        caption = tr("{more} more are in the exported table.", more=more) if more else ""
        title = f"{card.badge}. {card.name}"
        tables.append(DataTable([], [cells(*line) for line in lines], title, caption, prose=True))
    return Section(tr("Members"), tables, in_appendix=True)


def _has_names(analysis: Analysis) -> bool:
    return any(column.names_rows for column in analysis.table.columns)


def _extremes(analysis: Analysis) -> DataTable:
    features, table = analysis.features, analysis.table
    blamed = [features.recipe.columns[at] for at in features.aside_columns[:_MOST_EXTREMES]]
    rows = [
        cells(row_title(analysis, row), table.title(name), _value(analysis, row, name))
        for row, name in zip(features.aside_rows.tolist(), blamed, strict=False)
        if not table.column(name).hidden
    ]
    more = len(features.aside_rows) - len(rows)
    caption = tr("{more} more are marked in the exported table.", more=more) if more else ""
    head = cells(tr("Row"), tr("Column"), tr("Value"))
    return DataTable(head, rows, tr("Rows with extreme values"), caption, prose=True)


def _value(analysis: Analysis, row: int, name: str) -> str:
    """As written, unless it is a number with more digits than anyone reads."""
    table = analysis.table
    text, column = table.shown_text(row, name), table.column(name)
    if column.kind is not Kind.NUMBER or sum(map(str.isdigit, text)) <= _MOST_DIGITS:
        return text
    value = float(table.numbers(name)[row])
    return percent(value) if column.percent else f"{number(value, 4)} {column.unit}".rstrip()
