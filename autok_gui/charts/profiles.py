"""How the groups differ: the table of groups by columns, and each column's own chart."""

from collections.abc import Mapping, Sequence

import numpy as np

from autok_gui.analysis.describing.cards import Card, group_cards
from autok_gui.analysis.describing.findings import differences, differences_note
from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.analysis.result import Analysis
from autok_gui.charts.answers import answer_bars, category_bars, option_bars, question_bars
from autok_gui.charts.colours import LINE, PAPER
from autok_gui.charts.description import Axis, BarChart, BoxChart, Cell, GridChart
from autok_gui.charts.ticks import padded
from autok_gui.i18n import tr
from autok_gui.insight import heat
from autok_gui.insight.differences import Difference
from autok_gui.insight.profiles import Categories, Numbers, Profile
from autok_gui.insight.wording import exact_amount
from autok_gui.progress import Progress

ProfileColumn = Numbers | Categories
_MOST_SIDE_BY_SIDE = 6  # groups; with more, a question's bars run off the page


def everyone(profile: Profile) -> str:
    """What to call the overall figures."""
    return tr("All groups") if profile.unplaced else tr("Overall")


def marked_text(column: ProfileColumn, label: int, found: Mapping[str, Difference]) -> str:
    sign = found[column.name].sign(label) if column.name in found else ""
    return f"{heat.cell_text(column, label)}\N{NO-BREAK SPACE}{sign}".strip()


def profile_note(profile: Profile, shown: Sequence[ProfileColumn]) -> str:
    notes = [
        tr("Averages: orange is above the overall figure, and blue below."),
        tr("Separation is the share of a column's variation that lies between the groups."),
    ]
    if profile.weight:
        notes.append(tr("The figures follow the survey weight."))
    if not all(column.used for column in shown):
        notes += [tr("Columns in italics were not used to find the groups."), differences_note()]
    if len(shown) < (count := len(profile.columns)):
        notes.append(
            tr("These are the top {shown} of {count} columns.", shown=len(shown), count=count)
        )
    return " ".join(notes)


def profile_grids(
    analysis: Analysis,
    progress: Progress,
    groups_across: int = 7,
    most_rows: int = 25,
    without: frozenset[int] = frozenset(),
    fewest: int = 0,
) -> list[GridChart]:
    """As many as it takes to show every group."""
    analysis.clustering.describe(progress)
    profile, cards = analysis.clustering.profile(progress), group_cards(analysis)
    cards = [card for card in cards if card.label not in without]
    found = differences(analysis, progress)
    shown = _most_telling(profile.columns, found, most_rows)
    parts = -(-len(cards) // groups_across) if shown else 0
    grids = []
    for part in range(parts):
        some = cards[len(cards) * part // parts : len(cards) * (part + 1) // parts]
        head = [Cell(""), Cell(tr("Separation"), muted=True), Cell(everyone(profile), muted=True)]
        head += [Cell(_named(card), card.colour) for card in some]
        rows = [_grid_row(column, some, found, fewest) for column in shown]
        grids.append(
            GridChart(tr("How the groups differ"), profile_note(profile, shown), head, rows)
        )
    return grids


def _most_telling(
    columns: Sequence[ProfileColumn], found: Mapping[str, Difference], most: int
) -> list[ProfileColumn]:
    """A third of the places go to real differences, or a survey's questions would take them all."""
    marked = [column for column in columns if found[column.name].marked.any()][: most // 3]
    kept = {*marked, *[column for column in columns if column not in marked][: most - len(marked)]}
    return [column for column in columns if column in kept]


def _grid_row(
    column: ProfileColumn, cards: Sequence[Card], found: Mapping[str, Difference], fewest: int
) -> list[Cell]:
    return [
        Cell(heat.heading(column), muted=not column.used),
        Cell(heat.separation_text(column), heat.mix(PAPER, LINE, column.separation)),
        Cell(heat.cell_text(column, None)),
        *(group_figure(column, card.label, fewest, found) for card in cards),
    ]


def group_figure(
    column: ProfileColumn, label: int, fewest: int, found: Mapping[str, Difference]
) -> Cell:
    """A dash where it would be the average of under `fewest` values."""
    if isinstance(column, Numbers) and column.counts[label] < fewest:
        return Cell("–")
    return Cell(marked_text(column, label, found), heat.cell_colour(column, label, PAPER))


def column_chart(
    profile: Profile, column: ProfileColumn, cards: Sequence[Card]
) -> BarChart | BoxChart:
    if isinstance(column, Categories) and column.bases is not None:
        cards = [card for card in cards if column.bases[card.label]]
    names, labels = [everyone(profile), *map(_named, cards)], [card.label for card in cards]
    colours = [OUTLIER_COLOUR, *(card.colour for card in cards)]
    if isinstance(column, Numbers):
        return _boxes(profile, column, names, labels, colours)
    shares = np.nan_to_num(np.vstack([column.overall, column.shares[labels]]))
    if column.is_option:
        return option_bars(column, names, shares, colours)
    return (answer_bars if column.ordered else category_bars)(column, names, shares)


def _questions(profile: Profile, groups: int) -> list[list[Categories]]:
    """The columns that share each chart of answers, the most separating first."""
    found: dict[object, list[Categories]] = {}
    for column in profile.columns:
        if isinstance(column, Categories) and (column.ordered or column.is_option):
            shares_one = column.is_option and column.question and groups <= _MOST_SIDE_BY_SIDE
            found.setdefault((column.question,) if shares_one else column.name, []).append(column)
    return list(found.values())


def _question_chart(
    profile: Profile, columns: Sequence[Categories], cards: Sequence[Card]
) -> BarChart:
    if len(columns) > 1:
        return question_bars(columns, {_named(card): card for card in cards})
    chart = column_chart(profile, columns[0], cards)
    assert isinstance(chart, BarChart)
    return chart


def answer_charts(
    analysis: Analysis, progress: Progress, most: int = 6, without: frozenset[int] = frozenset()
) -> list[BarChart]:
    analysis.clustering.describe(progress)
    profile, cards = analysis.clustering.profile(progress), group_cards(analysis)
    cards = [card for card in cards if card.label not in without]
    return [
        _question_chart(profile, each, cards) for each in _questions(profile, len(cards))[:most]
    ]


def _boxes(
    profile: Profile, column: Numbers, names: list[str], labels: list[int], colours: list[str]
) -> BoxChart:
    quantiles = np.vstack([column.overall_quantiles, column.quantiles[labels]])
    caption = tr("A box holds the middle half, and its line the middle 80%.")
    if profile.sampled:
        caption += " " + tr("Boxes use a sample of {rows} rows.", rows=profile.sampled)
    span = padded(float(np.nanmin(quantiles)), float(np.nanmax(quantiles)))
    axis = Axis(column.title, write=lambda value: exact_amount(column, value))
    return BoxChart(column.title, caption, names, colours, quantiles, axis, span)


def _named(card: Card) -> str:
    return f"{card.badge}. {card.name}"
