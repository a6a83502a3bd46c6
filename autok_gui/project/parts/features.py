"""The prepared points, the recipe for further rows, and the options that it came from."""

from dataclasses import dataclass, field
from typing import Literal

from autok_gui.arrays import Bools, Floats, Ints
from autok_gui.features.damping import Damping
from autok_gui.features.encoders.registry import ENCODERS
from autok_gui.features.matrix import Features, Recipe, Weighing
from autok_gui.features.options import PrepareOptions, Scale
from autok_gui.project.parts.convert import convert, require
from autok_gui.project.parts.messages import (
    StoredMessage,
    load_messages,
    store_messages,
)
from autok_gui.project.parts.objects import StoredObject, load_object, store_object
from autok_gui.tables.table import Table


@dataclass(frozen=True)
class StoredPreparing:
    columns: tuple[str, ...] | None
    scale: Literal["auto", "standard", "robust", "range", "none"]
    fill_blanks: bool
    tame_skew: bool
    set_aside_extremes: bool
    weigh_columns: bool = False
    alike: tuple[str, ...] = ()
    weight: str | None = None
    relative_answers: bool = False
    even_total: str | None = None


@dataclass(frozen=True)
class StoredWeighing:
    copies: dict[str, str] = field(default_factory=dict)
    near: dict[str, tuple[str, ...]] = field(default_factory=dict)
    idle: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class StoredDamping:
    gains: Floats
    axes: Floats
    factors: Floats


@dataclass(frozen=True, eq=False)
class StoredRecipe:
    columns: tuple[str, ...]
    layout: tuple[str, ...]
    encoders: dict[str, StoredObject]
    fill_blanks: bool
    donors: Floats
    usual_distances: Floats | None
    weighing: StoredWeighing = field(default_factory=StoredWeighing)
    ratings: tuple[tuple[str, ...], ...] = ()
    weight: str | None = None
    relative: bool = False
    clips: bool = False
    damping: StoredDamping | None = None


@dataclass(frozen=True, eq=False)
class StoredFeatures:
    points: Floats
    rows: Ints
    aside_points: Floats
    aside_rows: Ints
    aside_columns: Ints
    recipe: StoredRecipe
    notices: tuple[StoredMessage, ...]
    blanks: Bools | None = None
    aside_blanks: Bools | None = None
    loads: Floats | None = None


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
    require(features.loads is None or features.loads.shape == features.rows.shape)
    require(recipe.damping is None or len(recipe.damping.gains) == len(features.sources))
    named = {*recipe.columns, *recipe.weighing.set_aside, *recipe.weighing.copies.values()}
    require(named | {recipe.weight} <= {None, *(column.name for column in table.columns)})
    require(all({*block} <= {*recipe.numbers} for block in recipe.ratings))
    for rows, blanks in (
        (features.rows, features.blanks),
        (features.aside_rows, features.aside_blanks),
    ):
        require(blanks is None or blanks.shape == (len(rows), len(recipe.columns)))
        require(((rows >= 0) & (rows < table.row_count)).all())
    return features


def _store_recipe(recipe: Recipe) -> StoredRecipe:
    encoders = {name: store_object(each) for name, each in recipe.encoders.items()}
    weighing = convert(recipe.weighing, StoredWeighing)
    damping = recipe.damping and convert(recipe.damping, StoredDamping)
    return convert(recipe, StoredRecipe, encoders=encoders, weighing=weighing, damping=damping)


def _load_recipe(stored: StoredRecipe) -> Recipe:
    require(stored.encoders.keys() == {*stored.columns} == {*stored.layout})
    encoders = {name: load_object(each, ENCODERS) for name, each in stored.encoders.items()}
    weighing = convert(stored.weighing, Weighing)
    if damping := stored.damping and convert(stored.damping, Damping):
        require(damping.axes.shape == (len(damping.gains), len(damping.factors)))
    return convert(stored, Recipe, encoders=encoders, weighing=weighing, damping=damping)
