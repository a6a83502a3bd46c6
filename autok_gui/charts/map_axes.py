"""What the map can put along its axes, and where that places each row."""

from dataclasses import dataclass

import numpy as np

from autok_gui.analysis.chart_options import MapView
from autok_gui.analysis.result import Analysis
from autok_gui.arrays import Floats, sample_rows
from autok_gui.charts.columns import dimension_titles, levels_of, writer_of
from autok_gui.charts.description import Axis
from autok_gui.charts.map_geography import blurred, degree_columns, in_degrees
from autok_gui.charts.wrapping import abridged
from autok_gui.i18n import percent, tr
from autok_gui.insight.islands import islands
from autok_gui.insight.phrases import capitalised, mentioned, quoted, uncapitalised
from autok_gui.insight.projection import (
    Projection,
    discriminants,
    neighbour_embedding,
    principal_components,
)
from autok_gui.insight.topics import is_asked, topic_of
from autok_gui.progress import Progress
from autok_gui.tables.kind import Kind
from autok_gui.tables.meaning import Role
from autok_gui.tables.table import Column, Table

_PLACED_KINDS = (Kind.NUMBER, Kind.DATE, Kind.CATEGORY, Kind.ORDERED, Kind.OPTION)
_FEWEST_EMBEDDED = 10  # t-SNE needs a few neighbours for each row
_CATEGORY_WIDTH = 0.7
_COLUMNS_NAMED = 2
_NAMED_SHARE = 0.7  # of the strongest correlation with an axis, for another column to be named
_NAME_LETTERS = 44  # shared among the columns named on an axis
_ROWS_CORRELATED = 2000


@dataclass(frozen=True)
class Plane:
    view: MapView
    across: str = ""  # the columns, in the view by columns
    up: str = ""  # empty spreads the rows at random, so that those of one column do not overlap
    blurred: bool = False  # of places that may be homes


@dataclass(frozen=True, eq=False)
class Coordinate:
    axis: Axis
    values: Floats  # for each row of the table; NaN where it has no place
    method: str = ""  # how the axis was made, in technical terms


def possible_views(analysis: Analysis) -> list[MapView]:
    rows, width = analysis.features.points.shape
    possible = {
        MapView.PLACES: degree_columns(analysis.table) is not None,
        MapView.OVERVIEW: width > 1 or not axis_columns(analysis),
        MapView.SEPARATING: width > 2 and analysis.k > 1,
        MapView.NEIGHBOURS: width > 2 and rows >= _FEWEST_EMBEDDED,
        MapView.COLUMNS: bool(axis_columns(analysis)),
    }
    return [view for view in MapView if possible[view]]


def axis_columns(analysis: Analysis) -> list[str]:
    """Those used come first."""
    table, used = analysis.table, set(analysis.features.recipe.columns)
    used -= {*analysis.features.recipe.texts}
    names = [
        column.name
        for column in table.columns
        if (column.kind in _PLACED_KINDS or (column.name in used and column.kind != Kind.CHOICES))
        and column.missing < table.row_count
    ]
    return sorted(names, key=lambda name: name not in used)


def plain_plane(analysis: Analysis) -> Plane:
    """The default, which knows nothing of the groups and so cannot flatter them."""
    used = analysis.features.recipe.columns
    if len(used) > 2 or not set(used) <= set(axis_columns(analysis)):
        return Plane(MapView.OVERVIEW)
    return Plane(MapView.COLUMNS, used[0], "".join(used[1:]))


def chosen_plane(analysis: Analysis) -> Plane:
    options = analysis.settings.charts
    view = options.view if options.view and options.view in possible_views(analysis) else None
    if view in (None, MapView.PLACES):
        degrees = degree_columns(analysis.table)
        if not view and analysis.features.recipe.is_text and analysis.k > 1:
            return Plane(MapView.SEPARATING)  # two directions cannot hold a dozen themes
        return Plane(MapView.PLACES, *degrees) if degrees else plain_plane(analysis)
    if view and view is not MapView.COLUMNS:
        return Plane(view)
    names = axis_columns(analysis)
    across = options.across if options.across in names else names[0]
    others = [name for name in names[:2] if name != across]
    up = options.up if options.up in ("", *names) else next(iter(others), "")
    return Plane(MapView.COLUMNS, across or "", up or "")


def caveat(view: MapView) -> str:
    """What must be said wherever this view is shown."""
    if view is MapView.SEPARATING:
        return tr("This view is chosen to pull the groups apart, so it flatters the gaps.")
    if view is MapView.NEIGHBOURS:
        return tr("t-SNE flatters the gaps: it shows who is near whom, but not how far.")
    return ""


def coordinates(
    analysis: Analysis, table: Table, plane: Plane, progress: Progress
) -> list[Coordinate]:
    """Across, then up."""
    points = analysis.features.points
    if plane.view is MapView.PLACES:
        degrees = in_degrees(table, plane.across, plane.up)
        degrees = blurred(*degrees) if plane.blurred else degrees
        return [Coordinate(Axis(ticks=()), values) for values in degrees]
    if plane.view is MapView.COLUMNS:
        return [_by_column(analysis, table, *pair) for pair in enumerate((plane.across, plane.up))]
    if plane.view is MapView.NEIGHBOURS:
        return _by_neighbours(analysis, progress)
    if plane.view is MapView.SEPARATING and analysis.features.recipe.is_text:
        return _on_islands(analysis)
    if plane.view is MapView.SEPARATING:
        projection = discriminants(points, analysis.partition.labels)
        names = [tr("Separating direction {n} (linear discriminant)", n=n) for n in (1, 2)]
        if analysis.k < 3:
            names[1] = tr("The main direction of the remaining variation")
    else:
        projection = principal_components(points)
        names = [
            tr(
                "Principal component {n}: {share} of all variation",
                n=n,
                share=percent(float(share)),
            )
            for n, share in enumerate(projection.explained, 1)
        ]
    return _projected(analysis, projection, names)


def _by_column(analysis: Analysis, table: Table, seed: int, name: str) -> Coordinate:
    random = np.random.default_rng(seed)
    if not name:
        return Coordinate(Axis(ticks=()), random.random(table.row_count))
    column = table.column(name)
    if column.kind in (Kind.NUMBER, Kind.DATE) and name not in analysis.features.recipe.categories:
        title = f"{column.title} ({column.unit})" if column.unit else column.title
        return Coordinate(Axis(title, write=writer_of(column)), table.numbers(name))
    codes, levels = levels_of(table, name)
    shifts = (random.random(len(codes)) - 0.5) * _CATEGORY_WIDTH
    ticks = [(at, abridged(level, 18)) for at, level in enumerate(levels)]
    return Coordinate(Axis(column.title, ticks), np.where(codes < 0, np.nan, codes + shifts))


def _by_neighbours(analysis: Analysis, progress: Progress) -> list[Coordinate]:
    features = analysis.features
    keeper = analysis.clusterings[analysis.fitted.partitions[0].k]  # the same for every k
    sample, found = keeper.remember("t-SNE", lambda: neighbour_embedding(features.points, progress))
    places = np.full((2, analysis.table.row_count), np.nan)
    places[:, features.rows[sample]] = found.T
    return [
        Coordinate(Axis(tr("t-SNE {n} (no units: similar rows lie close)", n=n), ()), values)
        for n, values in enumerate(places, 1)
    ]


def _on_islands(analysis: Analysis) -> list[Coordinate]:
    features, places = analysis.features, np.full((2, analysis.table.row_count), np.nan)
    places[:, features.rows] = islands(features.points, analysis.partition.labels).T
    titles = tr("The most typical comments lie in the middle of their theme"), ""
    return [Coordinate(Axis(title, ()), each) for title, each in zip(titles, places, strict=True)]


def _projected(analysis: Analysis, projection: Projection, names: list[str]) -> list[Coordinate]:
    features = analysis.features
    places = np.full((2, analysis.table.row_count), np.nan)
    places[:, features.rows] = projection.apply(features.points).T
    places[:, features.aside_rows] = projection.apply(features.aside_points).T
    sample = sample_rows(len(features.points), _ROWS_CORRELATED)
    points, titles = _standardised(features.plain_points(sample)), dimension_titles(analysis)
    correlations = _standardised(places[:, features.rows[sample]].T).T @ points / len(sample)
    columns = [analysis.table.column(name) for name in features.sources]
    return [
        Coordinate(Axis(_direction(along, columns, titles), ticks=()), values, name)
        for name, along, values in zip(names, correlations, places, strict=True)
    ]


def _standardised(values: Floats) -> Floats:
    spreads = values.std(axis=0)
    scores: Floats = (values - values.mean(axis=0)) / np.where(spreads > 0, spreads, np.inf)
    return scores


def _direction(correlations: Floats, columns: list[Column], titles: list[str]) -> str:
    """What lies at the ends of an axis, by the columns that follow it most closely."""
    strengths = np.abs(correlations).round(9) * [each.kind is not Kind.TEXT for each in columns]
    ends: dict[bool, list[str]] = {False: [], True: []}
    named: list[str] = []
    for at in np.argsort(-strengths, kind="stable")[:_COLUMNS_NAMED].tolist():
        text = _when_high(columns[at], titles[at])
        fits = not named or len(text) + sum(map(len, named)) <= _NAME_LETTERS
        if fits and strengths[at] > _NAMED_SHARE * strengths.max() and text not in named:
            named.append(text)
            ends[bool(correlations[at] > 0)].append(text)
    low, high = (", ".join([*texts[:1], *map(uncapitalised, texts[1:])]) for texts in ends.values())
    return " | ".join(filter(None, (low and f"← {low}", high and f"{high} →")))


def _when_high(column: Column, title: str) -> str:
    has_level, subject = title != column.title, column.subject
    if is_asked(subject):
        subject = capitalised(topic_of((subject,), 0).text)
        title = title.replace(column.subject, subject)
    if column.scale == "rank":  # a high number is a low rank
        return tr("{item} ranked low", item=subject)
    if column.kind is Kind.ORDERED and not column.levels[0].isdigit():
        return f"{subject}: {column.levels[-1]}"
    if column.kind is Kind.OPTION or has_level:
        return title
    if column.meaning.role is Role.FLAG:
        return quoted(title)
    return tr("Higher {column}", column=mentioned(uncapitalised(title), title))
