"""The heat map of rows by columns, ordered by group and then by similarity."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.describing.cards import row_title
from autok_gui.analysis.palette import OUTLIER_COLOUR
from autok_gui.analysis.redaction import has_public_names, shareable
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, Ints, sample_rows
from autok_gui.charts.colouring import by_column, colour_columns, group_keys
from autok_gui.charts.colours import BELOW_TO_ABOVE, NO_VALUE
from autok_gui.charts.columns import dimension_titles
from autok_gui.charts.description import Axis, HeatChart, Key, Legend, Look, Strip, Symbol
from autok_gui.charts.heat_trees import branches, grouped_tree, leaves, ward_tree
from autok_gui.i18n import tr
from autok_gui.insight.privacy import is_private, printable_table
from autok_gui.methods.extras import Tree
from autok_gui.methods.results import OUTLIER
from autok_gui.progress import Progress
from autok_gui.reshape.options import RowsAs
from autok_gui.tables.kind import Kind

_MOST_LINES = ON_SCREEN = 1000  # about the pixels that a page or a screen has for them
ON_PAPER = 80  # columns, so that each has its name
_LEAST_OF_GROUP = 5
_FULL_SHADE = 2.5  # standard deviations
_ROWS_FOR_SCALE = 20_000


@dataclass(frozen=True, eq=False)
class HeatOrder:
    rows: Ints  # of the table, from the top
    dimensions: Ints  # of the prepared points, from the left
    scores: Floats  # rows × dimensions, in standard deviations; NaN for blanks
    row_tree: Floats  # SciPy's linkage matrix
    column_tree: Floats


def heat_order(analysis: Analysis, progress: Progress, most_columns: int = ON_PAPER) -> HeatOrder:
    numbers = tuple(group.number for group in analysis.groups)
    return analysis.clustering.remember(
        ("heat map", numbers, most_columns), lambda: _order(analysis, most_columns, progress)
    )


def chosen_strip(analysis: Analysis, progress: Progress) -> str:
    """Unless one is chosen: the known groups, or else the unused category that fits them best."""
    table, settings = analysis.table, analysis.settings
    possible = ("", *colour_columns(table))
    for name in (settings.charts.strip, settings.compare_with):
        if name is not None and name in possible:
            return name
    unused = (
        each.source for each in analysis.clustering.profile(progress).columns if not each.used
    )
    return next((n for n in unused if n in possible and table.column(n).kind is Kind.CATEGORY), "")


def heat_chart(
    analysis: Analysis, progress: Progress, *, names: bool = False, most_columns: int = ON_PAPER
) -> HeatChart:
    """Without `names`, it holds nothing that could point to a person."""
    analysis = analysis if names else shareable(analysis)
    analysis.clustering.describe(progress)
    table, order = analysis.table, heat_order(analysis, progress, most_columns)
    strips = [_group_strip(analysis, order.rows)]
    if (column := chosen_strip(analysis, progress)) and (names or not is_private(table, column)):
        strips.append(_column_strip(analysis, column, order.rows, names))
    titles, (lines, width) = dimension_titles(analysis), order.scores.shape
    caption = [tr("Rows follow Ward’s tree within each group, and then between the groups.")]
    if _own_tree(analysis):
        caption = [tr("Rows follow the tree that the groups were cut from.")]
    if len(order.column_tree):
        caption.append(tr("Columns follow Ward’s tree of the values shown."))
    if np.isnan(order.scores).any():
        caption.append(tr("Grey cells are blank."))
    if lines < table.row_count:
        caption.append(tr("{dots} of all {rows} are drawn.", dots=lines, rows=table.row_count))
    if width < len(titles):
        text = tr(
            "These {shown} of {count} columns differ most between the groups.",
            shown=width,
            count=len(titles),
        )
        caption.append(text)
    row_ticks = [(at, row_title(analysis, row)) for at, row in enumerate(order.rows.tolist())]
    is_named = names or has_public_names(analysis.units, or_codes=True)
    scale = tr("Standard deviations")
    if analysis.units.rows_as is not RowsAs.VALUES:
        scale = f"{scale} ({analysis.units.value_title})"
    ends = [(-2, "−2"), (0, tr("Average")), (2, "+2")]
    return HeatChart(
        title=tr("Heat map of {table}", table=table.name),
        caption=" ".join(caption),
        values=(order.scores / _FULL_SHADE).clip(-1, 1),
        colours=BELOW_TO_ABOVE,
        scale=Axis(scale, [(at / _FULL_SHADE, text) for at, text in ends]),
        x=Axis(
            tr("Columns ({n})", n=width), [(at, titles[d]) for at, d in enumerate(order.dimensions)]
        ),
        y=Axis(
            str(analysis.units.noun.count(lines)),
            row_ticks if is_named else (),
        ),
        strips=strips,
        borders=_borders(analysis.clustering.labels[order.rows]).tolist(),
        row_tree=branches(order.row_tree),
        column_tree=branches(order.column_tree),
    )


def _group_strip(analysis: Analysis, rows: Ints) -> Strip:
    keys, inks = (
        group_keys(analysis),
        [*(group.colour for group in analysis.groups), OUTLIER_COLOUR],
    )
    if analysis.clustering.outliers:
        keys.append(Key(Look(OUTLIER_COLOUR), tr("Outliers"), OUTLIER))
    labels = analysis.clustering.labels[rows].tolist()
    return Strip([inks[label] for label in labels], Legend(tr("Groups"), keys))


def _column_strip(analysis: Analysis, name: str, rows: Ints, names: bool) -> Strip:
    def solid(look: Look) -> Look:
        return look if look.symbol is Symbol.DISC else Look(NO_VALUE)

    colouring = by_column(analysis.table if names else printable_table(analysis.table, name), name)
    keys = [Key(solid(key.look), key.text) for key in colouring.legend.keys]
    inks = [solid(colouring.looks[code]).colour for code in colouring.codes[rows].tolist()]
    return Strip(inks, Legend(colouring.legend.title, keys))


def _order(analysis: Analysis, most_columns: int, progress: Progress) -> HeatOrder:
    features = analysis.features
    lines, row_tree = _lines(analysis, progress)
    usual = features.plain_points(sample_rows(len(features.points), _ROWS_FOR_SCALE))
    spreads = usual.std(axis=0)
    scores = (features.plain_points(lines) - usual.mean(axis=0)) / np.where(
        spreads > 0, spreads, np.inf
    )
    progress.check()
    dimensions, column_tree = _columns(analysis, scores, lines, spreads, most_columns)
    rows, sources, scores = features.rows[lines], features.sources, scores[:, dimensions]
    for at, name in enumerate(sources[dimension] for dimension in dimensions):
        if name in features.recipe.numbers:
            scores[np.isnan(analysis.table.numbers(name)[rows]), at] = np.nan
    return HeatOrder(rows, dimensions, scores, row_tree, column_tree)


def _own_tree(analysis: Analysis) -> Tree | None:
    """The one that the groups were cut from, if all of it can be drawn."""
    tree = analysis.fitted.extra(Tree)
    return tree if tree and len(analysis.features.points) <= _MOST_LINES else None


def _lines(analysis: Analysis, progress: Progress) -> tuple[Ints, Floats]:
    """The points to draw, from the top, and their tree."""
    if tree := _own_tree(analysis):
        return tree.leaves[leaves(tree.merges)], tree.merges
    points, labels, parts = analysis.features.points, analysis.partition.labels, []
    for label in [*(group.label for group in analysis.groups_in_order), OUTLIER]:
        progress.check()
        members = np.flatnonzero(labels == label)
        wanted = max(_LEAST_OF_GROUP, _MOST_LINES * len(members) // len(points))
        parts += [members[sample_rows(len(members), wanted)]] if len(members) else []
    merges = grouped_tree([points[part] for part in parts])
    return np.concatenate(parts)[leaves(merges)], merges


def _columns(
    analysis: Analysis, scores: Floats, lines: Ints, spreads: Floats, most: int
) -> tuple[Ints, Floats]:
    """Time keeps its order. Otherwise similar columns go together, if need be only the telling."""
    sources = analysis.features.sources
    if series := analysis.units.series:
        time = {name: at for at, name in enumerate(series.columns)}
        order = np.argsort([time.get(name, len(time)) for name in sources], kind="stable")
        return order, np.empty((0, 4))
    groups = np.split(scores * spreads, _borders(analysis.partition.labels[lines]))
    between = np.sum([len(group) * group.mean(axis=0) ** 2 for group in groups], axis=0)
    kept = np.sort(np.argsort(-between, kind="stable")[:most])
    merges = ward_tree(scores[:, kept].T)
    return kept[leaves(merges)], merges


def _borders(labels: Ints) -> Ints:
    return np.flatnonzero(np.diff(labels)) + 1
