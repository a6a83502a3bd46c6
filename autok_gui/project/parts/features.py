"""The prepared points, the recipe for further rows, and the options that it came from."""

from dataclasses import dataclass
from typing import Literal

from autok_gui.arrays import Floats, Ints
from autok_gui.features.matrix import CategoryRule, Features, NumberRule, Recipe
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.project.parts.convert import convert, require
from autok_gui.project.parts.messages import (
    StoredMessage,
    load_messages,
    store_messages,
)
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class StoredPreparing:
    columns: tuple[str, ...] | None
    scale: Literal["auto", "standard", "robust", "range", "none"]
    fill_blanks: bool
    tame_skew: bool
    set_aside_extremes: bool


@dataclass(frozen=True, eq=False)
class StoredNumberRule:
    knee: float | None
    ordinary: Floats
    centre: float
    factor: float


@dataclass(frozen=True)
class StoredCategoryRule:
    levels: tuple[str, ...]
    pooled: bool
    weight: float


@dataclass(frozen=True, eq=False)
class StoredRecipe:
    columns: tuple[str, ...]
    numbers: dict[str, StoredNumberRule]
    categories: dict[str, StoredCategoryRule]
    fill_blanks: bool
    donors: Floats
    usual_distances: Floats | None


@dataclass(frozen=True, eq=False)
class StoredFeatures:
    points: Floats
    rows: Ints
    aside_points: Floats
    aside_rows: Ints
    aside_columns: Ints
    recipe: StoredRecipe
    notices: tuple[StoredMessage, ...]


def store_preparing(options: PrepareOptions) -> StoredPreparing:
    return convert(options, StoredPreparing, scale=options.scale.value)


def load_preparing(stored: StoredPreparing) -> PrepareOptions:
    return convert(stored, PrepareOptions, scale=Scale(stored.scale))


def store_features(features: Features) -> StoredFeatures:
    recipe, notices = _store_recipe(features.recipe), store_messages(features.notices)
    return convert(features, StoredFeatures, recipe=recipe, notices=notices)


def load_features(stored: StoredFeatures, table: Table) -> Features:
    recipe, notices = _load_recipe(stored.recipe), load_messages(stored.notices)
    features = convert(stored, Features, recipe=recipe, notices=notices)
    require(features.points.shape == (len(features.rows), len(features.sources)))
    require({*recipe.columns} <= {column.name for column in table.columns})
    for rows in (features.rows, features.aside_rows):
        require(((rows >= 0) & (rows < table.row_count)).all())
    return features


def _store_recipe(recipe: Recipe) -> StoredRecipe:
    return convert(
        recipe,
        StoredRecipe,
        numbers={name: convert(rule, StoredNumberRule) for name, rule in recipe.numbers.items()},
        categories={
            name: convert(rule, StoredCategoryRule) for name, rule in recipe.categories.items()
        },
    )


def _load_recipe(stored: StoredRecipe) -> Recipe:
    return convert(
        stored,
        Recipe,
        numbers={name: convert(rule, NumberRule) for name, rule in stored.numbers.items()},
        categories={name: convert(rule, CategoryRule) for name, rule in stored.categories.items()},
    )
