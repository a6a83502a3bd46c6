"""What was asked of the methods, and what they fitted."""

from dataclasses import dataclass
from typing import Any, Literal

from autok_gui.arrays import Floats, Ints
from autok_gui.methods.anchors import Anchors, MeasuredAnchors
from autok_gui.methods.extras import CoreRows, Exemplars, NeighbourCurve, Tree
from autok_gui.methods.likelihood import Likelihoods
from autok_gui.methods.options import FitOptions
from autok_gui.methods.registry import METHODS, all_parameters
from autok_gui.methods.results import OUTLIER, Fitted, Model, Partition, Storable
from autok_gui.project.parts.convert import convert, require
from autok_gui.project.parts.messages import (
    StoredMessage,
    load_messages,
    store_messages,
)
from autok_gui.project.parts.objects import StoredObject, load_object, store_object
from autok_gui.selection.offer import on_offer

SHARED_TYPES: tuple[type[Storable], ...] = (
    Anchors,
    MeasuredAnchors,
    Tree,
    CoreRows,
    NeighbourCurve,
    Exemplars,
    Likelihoods,
)
StoredVerdict = Literal["clear", "weak", "none"]


@dataclass(frozen=True)
class StoredFitOptions:
    method: str
    seed: int
    k_min: int
    k_max: int
    values: dict[str, Any]  # by parameter name


@dataclass(frozen=True, eq=False)
class StoredPartition:
    labels: Ints
    centres: Floats
    sizes: Ints
    l1: float
    l2: float
    model: StoredObject


@dataclass(frozen=True, eq=False)
class StoredFit:
    options: StoredFitOptions
    partitions: tuple[StoredPartition, ...]
    notices: tuple[StoredMessage, ...]
    extras: tuple[StoredObject, ...]


def store_options(options: FitOptions) -> StoredFitOptions:
    return convert(options, StoredFitOptions, values=dict(options.values))


def load_options(stored: StoredFitOptions) -> FitOptions:
    require(stored.method in on_offer())
    parameters = all_parameters()
    values = {name: parameters[name].domain.read(value) for name, value in stored.values.items()}
    return convert(stored, FitOptions, values=values)


def store_fit(fitted: Fitted) -> StoredFit:
    return convert(
        fitted,
        StoredFit,
        options=store_options(fitted.options),
        partitions=tuple(
            convert(each, StoredPartition, model=store_object(each.model))
            for each in fitted.partitions
        ),
        notices=store_messages(fitted.notices),
        extras=tuple(map(store_object, fitted.extras)),
    )


def load_fit(stored: StoredFit, points: Floats) -> Fitted:
    method = stored.options.method
    partitions = tuple(
        convert(each, Partition, model=load_model(each.model, method)) for each in stored.partitions
    )
    for each in partitions:
        require(each.labels.shape == (len(points),))
        require(each.centres.shape == (len(each.sizes), points.shape[1]))
        require(OUTLIER <= each.labels.min() <= each.labels.max() < each.k)
    return convert(
        stored,
        Fitted,
        options=load_options(stored.options),
        partitions=partitions,
        notices=load_messages(stored.notices),
        extras=tuple(_load_object(each, method) for each in stored.extras),
    )


def load_model(stored: StoredObject, method: str) -> Model:
    model = _load_object(stored, method)
    if not isinstance(model, Model):
        raise ValueError(f"{stored.kind} is no model")
    return model


def _load_object(stored: StoredObject, method: str) -> Storable:
    return load_object(stored, (*SHARED_TYPES, *METHODS[method].stored_types()))
