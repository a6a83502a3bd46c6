"""The groups beside each other: in the few columns that differ most, and in all of them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, zip_longest

from autok_gui.analysis.describing.lines import every_series
from autok_gui.charts.description import Cell
from autok_gui.charts.groups import all_of
from autok_gui.charts.map import map_chart
from autok_gui.charts.profiles import ProfileColumn, answer_charts, group_figure, profile_grids
from autok_gui.charts.shapes import shapes_together
from autok_gui.i18n import tr
from autok_gui.insight import heat
from autok_gui.insight.facts import facts_about
from autok_gui.insight.measure_wording import listed
from autok_gui.report.audience import Shown
from autok_gui.report.document import DataTable, Figure, Paragraph, Section, cells, group_cell

_MOST_COLUMNS, _FEWEST_COLUMNS, _LETTERS_ACROSS = 6, 4, 180
_LONGEST_TITLE = 60  # letters, of the columns that it names
_GROUPS_ACROSS = 6  # as many as a page has room for, beside the names and all rows
_QUESTIONS_SHOWN, _QUESTIONS_CONSIDERED = 3, 15


def patterns(shown: Shown) -> Iterator[Section]:
    for series in every_series(shown.analysis) if len(shown.described) > 1 else ():
        chart = shapes_together(shown.analysis, series, shown.unfigured, shown.progress)
        finding = tr("Each group has its own pattern over time")
        heading = f"{finding}: {series.measure}" if series.measure else finding
        yield Section(heading, [Figure(chart)])


def side_by_side(shown: Shown) -> Section | None:
    cards = shown.described
    if len(cards) < 2 or shown.analysis.units.series:
        return None
    if not (columns := _most_different(shown)):
        return None
    head = cells(tr("Group"), *map(heat.heading, columns))
    rows = [
        [group_cell(card), *(group_figure(each, card.label, shown.fewest, {}) for each in columns)]
        for card in cards
    ]
    overall = [all_of(cards[0].noun), *(heat.cell_text(column, None) for column in columns)]
    rows.append([Cell(text, muted=True) for text in overall])
    caption = tr(
        "Orange is above the figure for all {things}, and blue below.", things=cards[0].noun.plural
    )
    parts = [26, *[74 // len(columns)] * len(columns)]
    return Section(_finding(columns), [DataTable(head, rows, caption=caption, parts=parts)])


def _most_different(shown: Shown) -> list[ProfileColumn]:
    """First each group's own strongest mark, so that no group looks like everyone."""
    profile = shown.analysis.profile(shown.progress)
    marks = zip_longest(*(facts_about(profile, card.label)[:2] for card in shown.described))
    leading = [fact.column for turn in marks for fact in turn if fact]
    chosen = list(dict.fromkeys([*leading, *profile.columns]))[:_MOST_COLUMNS]
    while (
        len(chosen) > _FEWEST_COLUMNS and len("".join(map(heat.heading, chosen))) > _LETTERS_ACROSS
    ):
        chosen.pop()
    return sorted(chosen, key=lambda column: -column.separation)


def _finding(columns: list[ProfileColumn]) -> str:
    titles = [listed(column) for column in columns[:3]]
    while len(titles) > 1 and len("".join(titles)) > _LONGEST_TITLE:
        titles.pop()
    return tr("The groups differ most in {columns}", columns=titles)


def map_of_groups(shown: Shown) -> Section:
    chart = map_chart(shown.analysis, shown.progress, names=shown.names_rows)
    return Section(tr("Map of the groups"), [Figure(chart)], in_appendix=not chart.borders)


def every_column(shown: Shown) -> Section:
    analysis, without = shown.analysis, shown.unfigured
    grids = profile_grids(
        analysis, shown.progress, _GROUPS_ACROSS, without=without, fewest=shown.fewest
    )
    tables = [DataTable(grid.head, grid.rows, caption=grid.caption) for grid in grids]
    return Section(tr("How the groups differ"), tables, in_appendix=True)


def answers(shown: Shown) -> Section:
    """The most separating question of each scale, then the next: three rankings would be dull."""
    by_scale = defaultdict(list)
    for chart in answer_charts(
        shown.analysis, shown.progress, _QUESTIONS_CONSIDERED, shown.unfigured
    ):
        by_scale[tuple(bars.name for bars in chart.series)].append(chart)
    in_turns = (chart for turn in zip_longest(*by_scale.values()) for chart in turn if chart)
    charts = islice(in_turns, _QUESTIONS_SHOWN)
    blocks = [block for each in charts for block in (Paragraph(each.title, True), Figure(each))]
    return Section(tr("How they answered"), blocks, in_appendix=True)
