"""What the map can put along its axes, and where that places each row."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from autok_gui.arrays import Floats
from autok_gui.features.matrix import Features
from autok_gui.i18n import percent, tr
from autok_gui.insight.projection import Projection, principal_components
from autok_gui.tables.kind import Kind
from autok_gui.tables.table import Column, Table

_CATEGORY_WIDTH = 0.7
_COLUMNS_NAMED = 2


class Derived(Enum):
    FIRST_COMPONENT = auto()
    SECOND_COMPONENT = auto()
    SPREAD = auto()  # random heights, so that the rows of a single column do not overlap


AxisSource = str | Derived  # a column's name, or something worked out
COMPONENTS = (Derived.FIRST_COMPONENT, Derived.SECOND_COMPONENT)


@dataclass(frozen=True, eq=False)
class Axis:
    title: str
    values: Floats  # for each row of the table; NaN where it has no place
    column: Column | None = None
    levels: tuple[str, ...] = ()  # a category's labels, which stand at 0, 1, 2…


def default_sources(features: Features) -> tuple[AxisSource, AxisSource]:
    recipe = features.recipe
    if len(recipe.columns) > 2:
        return COMPONENTS
    return recipe.columns[0], recipe.columns[1] if len(recipe.columns) == 2 else Derived.SPREAD


def possible_sources(table: Table, features: Features) -> dict[AxisSource, str]:
    """Each source with its name for a list."""
    sources: dict[AxisSource, str] = {}
    if features.points.shape[1] > 1:
        sources = {each: tr("Overview {n}", n=n) for n, each in enumerate(COMPONENTS, 1)}
    for column in table.columns:
        has_places = column.kind in (Kind.NUMBER, Kind.DATE, Kind.CATEGORY)
        if (has_places and column.missing < table.row_count) or column.name in features.sources:
            sources[column.name] = column.name
    return {**sources, Derived.SPREAD: tr("Spread at random")}


def make_axes(table: Table, features: Features, sources: tuple[AxisSource, ...]) -> list[Axis]:
    components = _components(table, features) if set(sources) & set(COMPONENTS) else {}
    axes = []
    for seed, source in enumerate(sources):
        if source in components:
            axes.append(components[source])
        elif isinstance(source, str):
            axes.append(_column_axis(table, features, source, seed))
        else:
            axes.append(Axis("", np.random.default_rng(seed).random(table.row_count)))
    return axes


def _column_axis(table: Table, features: Features, name: str, seed: int) -> Axis:
    column = table.column(name)
    if column.kind is not Kind.CATEGORY and name not in features.recipe.categories:
        return Axis(name, table.numbers(name), column)
    codes, levels = table.categories(name)
    shifts = (np.random.default_rng(seed).random(len(codes)) - 0.5) * _CATEGORY_WIDTH
    return Axis(name, np.where(codes < 0, np.nan, codes + shifts), column, levels)


def _components(table: Table, features: Features) -> dict[AxisSource, Axis]:
    projection = principal_components(features.points)
    places = np.full((table.row_count, 2), np.nan)
    places[features.rows] = projection.apply(features.points)
    places[features.aside_rows] = projection.apply(features.aside_points)
    return {
        source: Axis(_component_title(features, projection, axis), places[:, axis])
        for axis, source in enumerate(COMPONENTS)
    }


def _component_title(features: Features, projection: Projection, axis: int) -> str:
    weights = dict.fromkeys(features.recipe.columns, 0.0)
    for name, loading in zip(features.sources, projection.axes[:, axis], strict=True):
        weights[name] += loading**2
    heaviest = sorted(weights, key=lambda name: -weights[name])[:_COLUMNS_NAMED]
    named = [name for name in heaviest if weights[name] > weights[heaviest[0]] / 4]
    share = percent(float(projection.explained[axis]))
    if sum(weights[name] for name in named) < 0.5:
        return tr("Overview {n} ({share})", n=axis + 1, share=share)
    return tr("Overview {n} ({share}): {columns}", n=axis + 1, share=share, columns=named)
